"""Registers kept as JSON or JSON Lines."""

import itertools
import json
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from hardwon.core import files, limits
from hardwon.core.errors import InputError
from hardwon.core.json_files import json_lines, parse_json
from hardwon.core.records import Entry
from hardwon.transfer.registers.entry import EXPECTED, entry_of, prohibits, prose_field, text_field

_SEPARATOR = re.compile(r"[\s,]*")


def read_json(path: Path) -> Iterator[Entry]:
    """Yield the entries in JSON or JSON Lines, under either extension, since people mix them up."""
    # Whole documents are often saved on one line.
    is_whole = files.top(path)[0].startswith("[") or path.suffix.lower() == ".json"
    given = files.data_lines(path, limits.FILE_BYTES) if is_whole else files.data_lines(path)
    top = list(itertools.islice(filter(str.strip, given), 2))
    values = json_lines(path, of_any_length=is_whole) if _is_lines(path, top) else _items(path)
    for place, value in values:
        yield from _entries(place, value)


def _is_lines(path: Path, top: list[str]) -> bool:
    for line in top:
        try:
            parse_json(line, path)
        except InputError:
            continue
        return line is top[0] or (top[0].strip() not in ("[", "{") and path.suffix != ".json")
    return False


def _items(path: Path) -> Iterator[tuple[str, object]]:
    """Yield the items of an array, each with its line, or else the whole document."""
    text = "".join(files.data_lines(path, limits.FILE_BYTES))
    if not text.strip():
        return
    document = parse_json(text, path)
    if not isinstance(document, list):
        yield str(path), document
        return
    decoder, line, counted = json.JSONDecoder(strict=False), 1, 0
    end = text.index("[") + 1
    for item in document:
        start = _SEPARATOR.match(text, end).end()  # type: ignore[union-attr]
        line, counted = line + text.count("\n", counted, start), start
        yield f"{path} line {line}", item
        _, end = decoder.raw_decode(text, start)


def _entries(place: str, value: object, cue: str = "") -> Iterator[Entry]:
    if isinstance(value, str) and value.strip():
        yield Entry(text=value.strip(), cue=cue, place=place)
    elif isinstance(value, list):
        for number, item in enumerate(value, 1):
            yield from _entries(f"{place}, item {number}", item, cue)
    elif not isinstance(value, dict):
        raise InputError(f"{place}: no text. {EXPECTED}")
    elif groups := _groups(value):
        for key, group in groups.items():
            is_topic = prohibits(key) or (text_field([key]) is None and len(groups) > 1)
            is_topic &= not (isinstance(group, dict) and key == group.get("id"))
            yield from _entries(f"{place}, {key}", group, key if is_topic else cue)
    else:
        entry = _entry(place, value)
        yield replace(entry, cue=entry.cue or cue)


def _entry(place: str, record: dict[str, object]) -> Entry:
    texts = {key: item or "" for key, item in record.items() if isinstance(item, str | None)}
    values = {k: json.dumps(v) for k, v in record.items() if isinstance(v, int | float)}
    is_named = text_field(list(record)) is not None
    text_at = text_field(list(texts)) if is_named else prose_field([list(texts.values())])
    return entry_of(place, [*texts, *values], [*texts.values(), *values.values()], text_at)


def _groups(record: dict[str, object]) -> dict[str, object]:
    """Return the lists of lessons that an object wraps, or nothing if it is itself a lesson."""
    nested = {key: item for key, item in record.items() if item and isinstance(item, list | dict)}
    named = {k: v for k, v in nested.items() if text_field([k], exactly=True) is not None}
    named_at = text_field(list(record))
    if named_at is not None and list(record)[named_at] not in nested:
        return {}
    return dict(named or {key: item for key, item in nested.items() if _holds_prose(item)})


def _holds_prose(value: object) -> bool:
    if isinstance(value, list | dict):
        return any(map(_holds_prose, value.values() if isinstance(value, dict) else value))
    return isinstance(value, str) and len(value.split()) > 2
