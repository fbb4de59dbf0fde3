"""Read a trigger as a person writes it, and refuse one that is wrong or could be slow."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from re import _parser  # type: ignore[attr-defined]
from typing import Any, cast, get_args

from hardwon.core.errors import InputError
from hardwon.core.records import Episode, Experience, Trigger, TriggerKind
from hardwon.core.redact import REDACTED, redact
from hardwon.guards.matching import is_flag

MOST_TRIGGERS, _PATTERN_CHARS = 20, 300
# Each further repeat that can take the same characters multiplies the time by a line's length.
_MOST_OVERLAPPING = 2
# A repeat of up to this many is as good as written out.
_FEW = 4
_REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT)
_SAMPLE = [*map(chr, range(9, 127)), "é"]
_CLASSES = {
    value[1][0][1]: escape for escape, value in _parser.CATEGORIES.items() if value[0] is _parser.IN
}
_FORMS = "command:WORDS, path:GLOB, text:PATTERN or tool:NAME"


def checked_written(written: Sequence[str]) -> tuple[str, ...]:
    if isinstance(written, str) or not all(isinstance(one, str) for one in written):
        raise InputError(f"Triggers are a list, and each is {_FORMS}.")
    return tuple(written)


def parse_triggers(written: Sequence[str]) -> tuple[Trigger, ...]:
    """Parse triggers written as `kind:pattern`, leaving out empty ones."""
    parts = (one.partition(":") for one in written if one.strip())
    triggers = (
        Trigger(cast(TriggerKind, kind.strip()), pattern if kind == "text" else pattern.strip())
        for kind, _, pattern in parts
    )
    return checked_triggers(tuple(dict.fromkeys(triggers)))


def checked_triggers(triggers: Sequence[Trigger], place: object = None) -> tuple[Trigger, ...]:
    at = f"{place}: " if place else ""
    if len(triggers) > MOST_TRIGGERS:
        raise InputError(f"{at}A guard takes up to {MOST_TRIGGERS} triggers, not {len(triggers)}.")
    for trigger in triggers:
        if fault := fault_in(trigger):
            raise InputError(f"{at}{redact(str(trigger))[:80]!r} can't be a trigger: {fault}.")
    return tuple(triggers)


def with_sound_triggers(experience: Experience) -> Experience:
    """Drop the triggers that redaction has changed, since they would match other calls."""
    if isinstance(experience, Episode) or not (experience.triggers or experience.fix):
        return experience
    guards = (
        replace(guard, triggers=tuple(one for one in guard.triggers if not fault_in(one)))
        for guard in experience.guards
    )
    fix = experience.fix if experience.fix and not fault_in(experience.fix.mistake) else None
    return replace(experience.with_guards([guard for guard in guards if guard.triggers]), fix=fix)


def fault_in(trigger: Trigger) -> str | None:
    pattern = trigger.pattern
    if trigger.kind not in get_args(TriggerKind):
        return f"write it as {_FORMS}"
    if not pattern.strip() or len(pattern) > _PATTERN_CHARS or not pattern.isprintable():
        return f"its pattern takes 1 to {_PATTERN_CHARS} characters, on one line"
    if REDACTED in redact(pattern):
        return "it holds a secret, which would be stored"
    if trigger.kind == "command":
        return _fault_in_command(pattern)
    if trigger.kind == "path" and ".." in pattern.split("/"):
        return "a glob starts at the repository's root, and has no .."
    return _fault_in_regex(pattern) if trigger.kind == "text" else None


def required_texts(trigger: Trigger) -> list[str]:
    """Return texts that must be in `searched_text` of any call that a trigger matches."""
    if trigger.kind == "text":
        parsed = _parser.parse(trigger.pattern)
        runs = "".join(chr(value) if op is _parser.LITERAL else "\n" for op, value in parsed)
        return [] if parsed.state.flags & re.IGNORECASE else [max(runs.split("\n"), key=len)]
    words = [trigger.pattern] if trigger.kind == "path" else []
    if trigger.kind == "command":
        program, *arguments = shlex.split(trigger.pattern)
        spelled_once = (word for word in arguments if word[:2] == "--" or not is_flag(word))
        words = [program.rpartition("/")[2], *spelled_once]
    pieces = (piece for word in words for piece in re.split(r"\[.*\]|[*?/\"'\\]", word))
    return [piece for piece in pieces if piece.strip(".")]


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


def _fault_in_regex(pattern: str) -> str | None:
    try:
        if re.search(pattern, ""):
            return "it matches every text"
    except (re.error, OverflowError) as error:
        return f"it is no regular expression ({error}). Put a \\ before each of ( [ . * + ? in it"
    if _could_be_slow(_parser.parse(pattern)):
        return "it could take very long, since its repeats can match one text in many ways"
    return None


def _could_be_slow(items: Any) -> bool:
    """Whether a pattern nests repeats that match the same characters, or has many in a row."""
    repeats: list[set[str]] = []
    for op, value in _flattened(items):
        if op in (_parser.GROUPREF, _parser.GROUPREF_EXISTS):
            return True
        if op in _REPEATS and value[1] > 1 and _is_ambiguous(value[2]):
            return True
        if op in _REPEATS and value[1] > _FEW:
            repeats.append(_characters(value[2]))
        elif op in (_parser.LITERAL, _parser.IN):
            # A repeat has one place to end, if it can't take the character after it.
            repeats = [taken for taken in repeats if taken & _characters([(op, value)])]
        if any(sum(one in taken for taken in repeats) > _MOST_OVERLAPPING for one in _SAMPLE):
            return True
    optional = sum(op in _REPEATS and value[0] != value[1] for op, value in _flattened(items))
    return optional + sum(op is _parser.BRANCH for op, _ in _flattened(items)) > _FEW**2


def _is_ambiguous(repeated: Any) -> bool:
    """Whether a repeated group has a choice, and no character that sets its repetitions apart."""
    choices = [item for item in _flattened(repeated) if item[0] in (*_REPEATS, _parser.BRANCH)]
    branches = (value[1] for op, value in choices if op is _parser.BRANCH)
    for starts in ([_characters(way[:1]) for way in ways] for ways in branches):
        if not all(starts) or sum(map(len, starts)) > len(set().union(*starts)):
            return True
    inner = [_characters(value[2]) for op, value in choices if op in _REPEATS]
    while len(repeated) == 1 and repeated[0][0] is _parser.SUBPATTERN:
        repeated = repeated[0][1][3]
    separators = {chr(value) for op, value in repeated if op is _parser.LITERAL}
    return len(inner) > 1 or any(not separators - taken for taken in inner)


def _flattened(items: Any) -> Iterator[tuple[Any, Any]]:
    """Yield each item of a parsed pattern and those nested in it, except within a simple repeat."""
    for op, value in items:
        yield op, value
        if op is _parser.BRANCH:
            yield from (item for way in value[1] for item in _flattened(way))
        elif op in (_parser.SUBPATTERN, _parser.ASSERT, _parser.ASSERT_NOT):
            yield from _flattened(value[-1])
        elif op is _parser.ATOMIC_GROUP:
            yield from _flattened(value)
        elif op in (*_REPEATS, _parser.POSSESSIVE_REPEAT):
            yield from (item for item in _flattened(value[2]) if item[0] in _REPEATS)


def _characters(items: Any) -> set[str]:
    """Return the sample characters that some item can match."""
    taken: set[str] = set()
    for op, value in items:
        if op is _parser.LITERAL:
            taken.add(chr(value))
        elif op is _parser.RANGE:
            taken |= {one for one in _SAMPLE if value[0] <= ord(one) <= value[1]}
        elif op is _parser.CATEGORY:
            taken |= set(filter(re.compile(_CLASSES[value]).match, _SAMPLE))
        elif op is _parser.IN and value[0][0] is _parser.NEGATE:
            taken |= set(_SAMPLE) - _characters(value[1:])
        elif op is _parser.IN:
            taken |= _characters(value)
        elif op in (_parser.SUBPATTERN, *_REPEATS):
            taken |= _characters(value[-1])
        else:
            taken |= set(_SAMPLE) - ({chr(value)} if op is _parser.NOT_LITERAL else set())
    return taken
