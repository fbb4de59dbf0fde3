"""A shared lesson's file: a few lines of YAML, and then the text."""

import re
from collections.abc import Sequence
from dataclasses import replace

import yaml

from hardwon.core.errors import InputError
from hardwon.core.files import decode
from hardwon.core.json_files import validated
from hardwon.core.limits import checked_paths
from hardwon.core.records import Guard, Lesson, SharedLesson, Statement, Trigger, guards_of
from hardwon.core.redact import redact
from hardwon.guards.triggers import checked_guard, parse_terms, parse_triggers

_PARTS = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
_GUARD_KEYS = ("triggers", "if", "needs", "action", "agents_only")
_KEYS = ("cue", "target", "pinned", "paths", *_GUARD_KEYS, "other_guards", "stated")
_QUOTES = "said"
_NAME_WORDS, _NAME_CHARS, _ID_DIGITS = 7, 50, 6


def file_name(lesson: Lesson) -> str:
    """Return the lesson's first words, and enough of its id that two lessons don't collide."""
    words = re.findall(r"[a-z0-9]+", lesson.text.lower().replace("'", ""))[:_NAME_WORDS]
    return f"{'-'.join(words)[:_NAME_CHARS] or 'lesson'}-{lesson.id[:_ID_DIGITS]}.md"


def file_text(lesson: SharedLesson, quotes: Sequence[str] = ()) -> str:
    """Write a shared lesson's file.

    It is the same from any store, so two people can both share it.
    """
    fields = {
        "target": lesson.target,
        "cue": lesson.cue,
        "pinned": lesson.pinned,
        "paths": list(lesson.paths),
        **(_guard_fields(guards_of(lesson)[0]) if lesson.triggers else {}),
        "other_guards": list(map(_guard_fields, lesson.other_guards)),
        "stated": lesson.stated and {"file": lesson.stated.file, "quote": lesson.stated.quote},
        _QUOTES: list(quotes),
    }
    given = {key: value for key, value in fields.items() if value}
    head = yaml.safe_dump(given, allow_unicode=True, sort_keys=False, width=1000)
    return f"---\n{head}---\n\n{lesson.text}\n"


def parse(data: bytes, place: str) -> SharedLesson:
    """Return the lesson in a file's bytes. With no front matter, the whole is a rule."""
    try:
        text = decode(data)
    except UnicodeError as error:
        raise InputError(f"{place} can't be read as text. Save it as UTF-8.") from error
    if marker := _CONFLICT.search(text):
        line = text.count("\n", 0, marker.start()) + 1
        raise InputError(f"{place} line {line} has git's conflict markers.")
    parts = _PARTS.fullmatch(text)
    if not parts and text.lstrip().startswith("---"):
        raise InputError(f"{place}: the front matter has no closing --- line.")
    fields = _fields(parts[1], place) if parts else {}
    if not (body := redact(parts[2] if parts else text).strip()):
        raise InputError(f"{place}: the lesson has no text.")
    try:
        first, *others = (_guard(x, place) for x in (fields, *_listed(fields.get("other_guards"))))
        own = {key: value for key, value in fields.items() if key not in _GUARD_KEYS}
        given = {
            **own,
            **vars(first),
            "paths": _listed(fields.get("paths")),
            "other_guards": others,
        }
        lesson = validated(place, SharedLesson, {**given, "text": body})
        checked_paths(lesson.paths)
        if lesson.stated:
            if re.match(r"[~/]|.*\.\.", file := lesson.stated.file):
                raise InputError(f"{file[:80]!r} is no file of this repository.")
            stated = Statement(file=file, quote=lesson.stated.quote, is_accepted=True)
            lesson = replace(lesson, stated=stated)
    except InputError as error:
        raise InputError(f"{place}: {str(error).removeprefix(f'{place}: ')}") from error
    return lesson


def _fields(head: str, place: str) -> dict[str, object]:
    try:
        fields = yaml.load(head, yaml.BaseLoader) or {}
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{place}: the front matter is not valid YAML.") from error
    if not isinstance(fields, dict):
        raise InputError(f"{place}: the front matter takes lines such as `target: rules`.")
    if unknown := sorted(fields.keys() - {*_KEYS, _QUOTES}):
        raise InputError(f"{place}: {unknown[0][:40]!r} is none of the keys {', '.join(_KEYS)}.")
    return {key: value for key, value in fields.items() if value and key != _QUOTES}


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []


def _guard_fields(guard: Guard) -> dict[str, object]:
    terms = (list(map(_written, guard.triggers)), list(guard.conditions), list(guard.needs))
    fields = zip(_GUARD_KEYS, (*terms, guard.action, guard.agents_only), strict=True)
    return {key: value for key, value in fields if value}


def _guard(fields: object, place: str) -> Guard:
    if not isinstance(fields, dict):
        raise InputError(f"each of other_guards takes the keys {', '.join(_GUARD_KEYS)}.")
    given = {
        **{key: fields[key] for key in ("action", "agents_only") if key in fields},
        "triggers": [t for one in _listed(fields.get("triggers")) for t in _triggers(one, place)],
        "conditions": parse_terms(list(map(_term, _listed(fields.get("if"))))),
        "needs": parse_terms(list(map(_term, _listed(fields.get("needs"))))),
    }
    return checked_guard(validated(place, Guard, given))


def _term(written: object) -> str:
    """Return a term as it was typed. YAML reads `ran: make lint` as a mapping."""
    if isinstance(written, dict):
        return ",".join(f"{kind}:{value}" for kind, value in written.items())
    return str(written)


def _written(trigger: Trigger) -> object:
    """Write a trigger as a person types it, or as its fields if it has more than a pattern."""
    if not trigger.unless and not trigger.folder:
        return str(trigger)
    fields = {**vars(trigger), "unless": list(trigger.unless)}
    return {key: value for key, value in fields.items() if value}


def _triggers(written: object, place: str) -> tuple[Trigger, ...]:
    if isinstance(written, dict) and len(written) > 1:
        return (validated(place, Trigger, {**written, "learned_from": None}),)
    return parse_triggers([_term(written)])
