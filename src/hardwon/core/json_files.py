"""Read JSON with the place of each value, check it against a type, and write results as JSON."""

import functools
import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import asdict, fields, is_dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from hardwon.core import files, limits
from hardwon.core.errors import InputError
from hardwon.core.records import Episode, Lesson
from hardwon.core.redact import redact

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', re.DOTALL)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def parse_json(text: str, name: object, first_line: int = 1) -> object:
    """Parse `text`, which starts on `first_line` of the file called `name`."""
    if _is_too_deep(text):
        raise InputError(
            f"{name} line {first_line}: JSON is nested over the limit of {limits.JSON_DEPTH} deep."
        )
    try:
        value = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        line = first_line + min(error.lineno - 1, text.rstrip().count("\n"))
        raise InputError(
            f"{name} line {line}: not valid JSON ({error.msg}, column {error.colno})."
        ) from error
    except ValueError as error:
        raise InputError(f"{name} line {first_line}: not valid JSON ({error}).") from error
    if _SURROGATE_ESCAPE.search(text):  # half of an emoji can't be stored or printed
        return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))
    return value


def json_document(path: Path) -> object:
    return parse_json("".join(files.data_lines(path, limits.FILE_BYTES)), path)


def json_lines(path: Path, *, of_any_length: bool = False) -> Iterator[tuple[str, object]]:
    """Stream each line's place and value."""
    given = files.data_lines(path, limits.FILE_BYTES) if of_any_length else files.data_lines(path)
    for number, line in enumerate(given, 1):
        if line.strip():
            yield f"{path} line {number}", parse_json(line, path, number)


def json_records(path: Path) -> Iterator[tuple[str, object]]:
    """Return the values of JSON Lines, or the items of an array, since people mix the two up."""
    if not files.top(path)[0].startswith("["):
        return json_lines(path)
    items = json_document(path)
    listed = enumerate(items if isinstance(items, list) else [items], 1)
    return ((f"{path}, item {number}", item) for number, item in listed)


def text_fields(
    place: str, record: object, required: tuple[str, ...], optional: tuple[str, ...] = ()
) -> Mapping[str, str]:
    """Return the named fields of an object, each checked to be text within the limit."""
    if not isinstance(record, dict):
        raise InputError(f"{place}: expected an object with {', '.join(required)}.")
    given = {str(key).strip().lower(): value for key, value in record.items() if value is not None}
    if missing := [key for key in required if key not in given]:
        raise InputError(f"{place}: no {missing[0]}. Expected the keys {', '.join(required)}.")
    try:
        return {
            key: limits.checked_text(str(value) if type(value) is int else value, key)
            for key, value in given.items()
            if key in required or key in optional
        }
    except InputError as error:
        raise InputError(f"{place}: {error}") from error


def _is_too_deep(text: str) -> bool:
    if text.count("[") + text.count("{") <= limits.JSON_DEPTH:
        return False
    depth = 0
    for found in _STRING_OR_BRACKET.finditer(text):
        first = text[found.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > limits.JSON_DEPTH:
            return True
    return False


Shape = TypeVar("Shape")


def validated(place: object, kind: type[Shape], value: object) -> Shape:
    try:
        fitted: Shape = adapter_for(kind).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        path = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in first["loc"])
        is_object = first["type"] in ("model_type", "dataclass_type")
        problem = "Expected an object" if is_object else first["msg"].removeprefix("Value error, ")
        problem = "No such name is known" if first["type"] == "extra_forbidden" else problem
        where = f"{place}: {path.removeprefix('.')}" if path else place
        raise InputError(f"{where}: {problem}.") from error
    return fitted


adapter_for: Callable[[type], TypeAdapter[Any]] = functools.cache(TypeAdapter)


def to_json(value: object) -> str:
    return json.dumps(value, default=serializable)


def serializable(value: object) -> Any:
    if isinstance(value, Episode | Lesson):
        version = {"version": value.version} if isinstance(value, Lesson) else {}
        return {"kind": value.kind, **asdict(value), "text": value.text, **version}
    if is_dataclass(value) and not isinstance(value, type):
        return vars(value)
    return str(value)


def redact_record(value: Any) -> Any:
    """Return a record, or any nest of lists and dictionaries, with every text in it redacted."""

    if isinstance(value, str):
        return redact(value)
    if isinstance(value, tuple | list):
        return type(value)(map(redact_record, value))
    if isinstance(value, dict):
        return {key: redact_record(item) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        given = {field.name: getattr(value, field.name) for field in fields(value)}
        return replace(value, **redact_record(given))
    return value
