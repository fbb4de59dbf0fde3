"""Turn a stored record into JSON and back. A new field needs no code here."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from pydantic_core import PydanticSerializationError

from hardwon.core.errors import NOT_UNICODE, InputError, StoreError
from hardwon.core.json_files import adapter_for
from hardwon.core.records import Episode, Experience, Lesson

Record = TypeVar("Record")


def to_body(record: object, *, without_defaults: bool = False) -> str:
    try:
        return (
            adapter_for(type(record)).dump_json(record, exclude_defaults=without_defaults).decode()
        )
    except PydanticSerializationError as error:
        raise InputError(NOT_UNICODE) from error


@contextmanager
def reporting_corruption() -> Iterator[None]:
    """Turn any failure to read a record into a `StoreError`. SQLite doesn't check stored text."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise StoreError(
            "A stored record is corrupt, and was left as it is. Restore a backup or an export."
        ) from error


@reporting_corruption()
def from_body(kind: type[Record], body: str) -> Record:
    record: Record = adapter_for(kind).validate_json(body)
    return record


def experience_from_body(kind: str, body: str) -> Experience:
    return from_body(Episode, body) if kind == "episode" else from_body(Lesson, body)
