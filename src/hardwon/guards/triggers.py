"""Read a guard as a person writes it, and refuse one that is wrong or could be slow."""

import re
import shlex
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import cast, get_args

from hardwon.core.errors import InputError
from hardwon.core.records import Episode, Experience, Guard, Trigger, TriggerKind
from hardwon.core.redact import REDACTED, redact
from hardwon.guards.globs import MOST_CHOICES, choices
from hardwon.guards.moments import MOMENTS
from hardwon.guards.needs import CONDITIONS, NEEDS, REREAD, alternatives, values_of
from hardwon.guards.patterns import fault_in_regex, longest_literal
from hardwon.guards.programs import SPELLED_OTHERWISE, is_flag
from hardwon.guards.shell import program_name

MOST_TRIGGERS, _PATTERN_CHARS = 20, 300

TRIGGER_FORMS = f"command:WORDS, path:GLOB, text:PATTERN, tool:NAME, or {', '.join(MOMENTS)}"
CONDITION_FORMS = "changed:GLOB, branch:GLOB, message:PATTERN, input:PATTERN or file:PATTERN"
NEED_FORMS = "ran:WORDS, changed:GLOB, message:PATTERN, committed or reread"

_PATTERNS = ("text", "message", "input", "file")
_WITHOUT_A_VALUE = ("committed", REREAD)
_KINDS = "|".join({*get_args(TriggerKind), *CONDITIONS, *NEEDS})
# A comma that another term follows, as in `command:yarn,command:npm`.
_NEXT_TERM = rf",\s*(?=(?:{_KINDS}):|(?:{'|'.join((*MOMENTS, *_WITHOUT_A_VALUE))})\s*(?:,|$))"


def checked_written(written: Sequence[str]) -> tuple[str, ...]:
    if isinstance(written, str) or not all(isinstance(one, str) for one in written):
        raise InputError("A guard's triggers, conditions and needs are each a list of texts.")
    return tuple(written)


def parse_triggers(written: Sequence[str]) -> tuple[Trigger, ...]:
    """Parse triggers that are written as `kind:pattern` or a moment's name."""
    parts = (("moment", ":", x) if x in MOMENTS else x.partition(":") for x in parse_terms(written))
    return checked_triggers([Trigger(cast(TriggerKind, kind), value) for kind, _, value in parts])


def parse_terms(written: Sequence[str]) -> tuple[str, ...]:
    """Tidy some triggers, conditions or needs. Empty ones are left out."""
    terms = []
    for one in filter(str.strip, written):
        kind, colon, value = one.partition(":")
        if kind.strip() in _PATTERNS:
            terms.append(f"{kind.strip()}:{value}")
        elif len(several := re.split(_NEXT_TERM, one)) > 1:
            terms += parse_terms(several)
        elif any("," in choice.strip().partition(" ")[0] for choice in choices(value)):
            raise InputError(f"{redact(one)[:80]!r} is a list. Repeat the option for each item.")
        else:
            terms.append(f"{kind.strip()}{colon}{value.strip()}")
    return tuple(dict.fromkeys(terms))


def checked_triggers(triggers: Sequence[Trigger]) -> tuple[Trigger, ...]:
    return checked_guard(Guard(tuple(triggers))).triggers


def checked_guard(guard: Guard, place: object = None) -> Guard:
    at = f"{place}: " if place else ""
    faults = {
        "trigger": {str(one): fault_in(one) for one in guard.triggers},
        "condition": {x: _fault_in_term(x, CONDITIONS, CONDITION_FORMS) for x in guard.conditions},
        "need": {one: _fault_in_term(one, NEEDS, NEED_FORMS) for one in guard.needs},
    }
    for name, each in faults.items():
        if len(each) > MOST_TRIGGERS:
            raise InputError(f"{at}A guard takes up to {MOST_TRIGGERS} {name}s, not {len(each)}.")
        for written, fault in each.items():
            if fault:
                raise InputError(f"{at}{redact(written)[:80]!r} can't be a {name}: {fault}.")
    if (guard.conditions or guard.needs) and not guard.triggers:
        raise InputError(f"{at}Conditions and needs must have a trigger, such as commit.")
    has_none = (x.kind in ("path", "text") or str(x) in ("push", "finish") for x in guard.triggers)
    if values_of("message", (*guard.conditions, *guard.needs)) and all(has_none):
        raise InputError(f"{at}Only a commit or a pull request has a message. Use commit or pr.")
    return guard


def with_sound_guards(experience: Experience) -> Experience:
    """Drop the triggers that redaction has changed, and any guard whose other terms it has."""
    if isinstance(experience, Episode) or not (experience.guards or experience.fix):
        return experience
    guards = (
        replace(guard, triggers=tuple(one for one in guard.triggers if not fault_in(one)))
        for guard in experience.guards
        if not any(
            _fault_in_term(x, CONDITIONS | NEEDS, "") for x in guard.conditions + guard.needs
        )
    )
    fix = experience.fix if experience.fix and not fault_in(experience.fix.mistake) else None
    return replace(experience.with_guards([guard for guard in guards if guard.triggers]), fix=fix)


def fault_in(trigger: Trigger) -> str | None:
    is_moment = trigger.kind == "moment"
    if trigger.kind not in get_args(TriggerKind) or (is_moment and trigger.pattern not in MOMENTS):
        return f"write it as {TRIGGER_FORMS}"
    return _fault_in_value(trigger.kind, trigger.pattern)


def required_texts(kind: str, pattern: str) -> list[str]:
    """Return texts that must be in `searched_text` of any call that a trigger matches."""
    if kind == "text":
        return [longest_literal(pattern)]
    words = [re.sub(r"\{.*\}", "*", pattern)] if kind in ("path", "moment") else []
    if kind == "command":
        program, *arguments = shlex.split(pattern)
        if (program, *arguments[:1]) == ("git", "push"):  # it need not say where it goes
            arguments = ["push", *filter(is_flag, arguments)]
        spelled_once = (word for word in arguments if word[:2] == "--" or not is_flag(word))
        named = (program_name(program), *(x for x in spelled_once if x not in SPELLED_OTHERWISE))
        words = [word.lower() for word in named]
    pieces = (piece for word in words for piece in re.split(r"\[.*\]|[*?/\"'\\]", word))
    return [piece for piece in pieces if piece.strip(".")]


def _fault_in_term(term: str, kinds: Collection[str], forms: str) -> str | None:
    kind, colon, value = term.partition(":")
    if kind not in kinds or bool(colon) == (kind in _WITHOUT_A_VALUE):
        return f"write it as {forms}"
    values = alternatives(value) if kind == "ran" else [value] if colon else []
    return next(filter(None, (_fault_in_value(kind, one) for one in values)), None)


def _fault_in_value(kind: str, value: str) -> str | None:
    if not value.strip() or len(value) > _PATTERN_CHARS or not value.isprintable():
        return f"its pattern takes 1 to {_PATTERN_CHARS} characters, on one line"
    if REDACTED in redact(value):
        return "it holds a secret, which would be stored"
    return _FAULTS[kind](value) if kind in _FAULTS else None


def _fault_in_glob(glob: str) -> str | None:
    if ".." in glob.split("/"):
        return "a glob starts at the repository's root, and has no .."
    return f"it has over {MOST_CHOICES} choices" if choices(glob)[MOST_CHOICES:] else None


def _fault_in_command(pattern: str) -> str | None:
    try:
        program, *arguments = shlex.split(pattern)
    except ValueError:
        return "a quote is not closed"
    if {"&&", "||", "|", ";", ">", ">>"} & {program, *arguments}:
        return "it takes the words of one command, so give each command a trigger of its own"
    if not program or is_flag(program) or "=" in program:
        return "it starts with a program's name, or with * for any"
    return None


_FAULTS: dict[str, Callable[[str], str | None]] = {
    **dict.fromkeys(("command", "ran"), _fault_in_command),
    **dict.fromkeys(("path", "changed", "branch"), _fault_in_glob),
    **dict.fromkeys(_PATTERNS, fault_in_regex),
}
