"""A shared lesson's file: a few lines of YAML, and then the text."""

import re
from collections.abc import Sequence
from dataclasses import fields as fields_of

import yaml

from hardwon.core.errors import InputError
from hardwon.core.files import decode
from hardwon.core.json_files import validated
from hardwon.core.limits import checked_paths
from hardwon.core.records import Lesson, SharedLesson, Trigger
from hardwon.core.redact import redact
from hardwon.guards.triggers import checked_triggers, parse_triggers

_PARTS = re.compile(r"\s*---[ \t]*\n(.*?)^---[ \t]*$(.*)", re.DOTALL | re.MULTILINE)
_CONFLICT = re.compile(r"^(?:<{7}|>{7})(?: |$)", re.MULTILINE)
_KEYS = [field.name for field in fields_of(SharedLesson) if field.name != "text"]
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
        "triggers": list(map(_written, lesson.triggers)),
        "action": lesson.action if lesson.triggers else None,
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
        triggers = [t for one in _listed(fields.get("triggers")) for t in _triggers(one, place)]
        given = {**fields, "paths": _listed(fields.get("paths")), "triggers": triggers}
        lesson = validated(place, SharedLesson, {**given, "text": body})
        checked_triggers(lesson.triggers)
        checked_paths(lesson.paths)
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


def _written(trigger: Trigger) -> object:
    """Write a trigger as a person types it, or as its fields if it has more than a pattern."""
    if not trigger.unless and not trigger.folder:
        return str(trigger)
    fields = {**vars(trigger), "unless": list(trigger.unless)}
    return {key: value for key, value in fields.items() if value}


def _triggers(written: object, place: str) -> tuple[Trigger, ...]:
    if isinstance(written, str):
        return parse_triggers([written])
    if isinstance(written, dict) and len(written) == 1:  # YAML's reading of `command: yarn`
        return parse_triggers([f"{kind}:{pattern}" for kind, pattern in written.items()])
    fields = {**written, "learned_from": None} if isinstance(written, dict) else written
    return (validated(place, Trigger, fields),)
