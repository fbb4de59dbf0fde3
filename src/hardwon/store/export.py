"""hardwon's own export: a header line, then one record a line, each with its `type`."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from pydantic import StrictFloat, StrictInt

from hardwon.core import files
from hardwon.core.errors import InputError
from hardwon.core.json_files import json_lines, validated
from hardwon.core.records import Draw, Episode, Lesson, Modes, Observation, Tombstone
from hardwon.core.results import Proof
from hardwon.core.runs import Reflection, Run
from hardwon.guards.triggers import checked_guard
from hardwon.store.events import LedgerRow

FORMAT = 1
Record = Episode | Lesson | Observation | Tombstone | Draw | Run | Reflection | LedgerRow | Modes

_TYPES: dict[str, type[Record]] = {
    "episode": Episode,
    "lesson": Lesson,
    "observation": Observation,
    "forgotten": Tombstone,
    "draw": Draw,
    "run": Run,
    "reflection": Reflection,
    "ledger": LedgerRow,
    "modes": Modes,
}
_HEADER = "hardwon-export"
_END = "end"
_SAFE_ID = re.compile(r"[a-z0-9][a-z0-9_-]{0,63}")
_FILE_NAME = re.compile(r"\w[\w.+@=-]{0,250}")


@dataclass
class _Verdict:
    id: str
    verdict: str


@dataclass
class _ReadBack:
    """The fields of a ledger row that the statistics and the page rely on."""

    shown: tuple[str, ...] = ()
    matches: tuple[str, ...] = ()
    near_miss: str | None = None
    stored: str | None = None
    lesson: str | None = None
    candidates: tuple[_Verdict, ...] = ()
    why: Mapping[str, str] = field(default_factory=dict)
    entry_tokens: Mapping[str, StrictInt] = field(default_factory=dict)
    card_tokens: StrictInt = 0
    calls: StrictInt = 0
    input_tokens: StrictInt = 0
    output_tokens: StrictInt = 0
    cost: StrictFloat | None = None


def export_lines(records: Iterable[Record]) -> Iterator[str]:
    names = {kind: name for name, kind in _TYPES.items()}
    yield json.dumps({"type": _HEADER, "format": FORMAT})
    for record in records:
        line = json.dumps({"type": names[type(record)], **asdict(record)}, ensure_ascii=False)
        # JSON allows these in a string, but many readers take them for the end of a line.
        yield re.sub("[\x85\u2028\u2029]", lambda char: f"\\u{ord(char[0]):04x}", line)
    yield json.dumps({"type": _END})


def is_export(path: Path) -> bool:
    first, second = files.top(path)
    header = second if first.startswith("```") else first
    return header.startswith("{") and f'"{_HEADER}"' in header[:200]


def read_export(path: Path) -> Iterator[Record]:
    return parse_export(json_lines(path, of_any_length=True), path)


def parse_export(lines: Iterable[tuple[str, object]], name: object) -> Iterator[Record]:
    kind = None
    for place, fields in lines:
        kind = fields.get("type") if isinstance(fields, dict) else None
        if not isinstance(fields, dict) or kind not in (_HEADER, _END, *_TYPES):
            raise InputError(f"{place}: not a record of a hardwon export.")
        if kind == _HEADER:
            _check_format(place, fields.get("format"))
        if kind in _TYPES:
            yield _validated(place, _TYPES[kind], fields)
    if kind != _END:
        raise InputError(f"{name} is cut short: its last line is not the export's end.")


def _check_format(place: str, number: object) -> None:
    if isinstance(number, int | float) and number > FORMAT:
        raise InputError(
            f"{place}: the export's format is {number}, and this version "
            f"reads up to {FORMAT}. Upgrade hardwon to import it."
        )
    if number not in range(1, FORMAT + 1):
        raise InputError(f"{place}: the export's format must be a number from 1, with no quotes.")


def _validated(place: str, kind: type[Record], fields: dict[str, Any]) -> Record:
    record = validated(place, kind, fields)
    if isinstance(record, Episode | Lesson) and not record.text.strip():
        raise InputError(f"{place}: the {record.kind} has no text.")
    if isinstance(record, Lesson):
        for guard in record.guards:
            checked_guard(guard, place)
    if isinstance(record, LedgerRow):
        details = {"cost": None, **record.details, **record.text}
        validated(place, Proof if record.event == "proof" else _ReadBack, details)
    # These become the names of files.
    if isinstance(record, Reflection):
        if not all(_FILE_NAME.fullmatch(name) for name in (record.id, *record.files)):
            raise InputError(f"{place}: a reflection's id and files must be plain names.")
    elif not isinstance(record, Draw | Run | Modes):
        check_id(place, record.id)
    return record


def check_id(place: object, id: str) -> None:
    if not _SAFE_ID.fullmatch(id):
        raise InputError(f"{place}: an id has only lower-case letters, digits, - and _.")
