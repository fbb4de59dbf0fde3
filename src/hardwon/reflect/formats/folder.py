"""hardwon's own run folder: `run.json`, with each attempt's files beside it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from hardwon.core import files
from hardwon.core.errors import InputError
from hardwon.core.json_files import json_document, parse_json, validated
from hardwon.core.runs import SUFFIXES, Attempt, Grade, Run, Step, attempt_stem
from hardwon.reflect.formats.common_fields import as_lines, fingerprint

RUN_FILE = "run.json"

_HASH = re.compile(r"(?:\w+:)?[0-9a-fA-F]{7,128}")
# The shell's codes for a command that it could not find or start.
COULD_NOT_RUN = (126, 127)


def _hashed(value: str) -> str:
    return value if _HASH.fullmatch(value) else fingerprint(value)


Id = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^\PC*$"),
]
Hash = Annotated[str, AfterValidator(_hashed)]


class Written(BaseModel):
    """A key with a slip in it is refused, since passing over it would lose a verdict."""

    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class _Attempt(Written):
    worker: Id
    verdict: Grade | None = None
    basis: str | None = None
    exit_code: int | None = None
    model: str | None = None
    brief: str | None = None
    harness: dict[str, Hash | None] | None = None
    injected: tuple[str, ...] = ()


class _Step(Written):
    id: Id
    brief: str
    status: Literal["finished", "running"] = "finished"
    verify: str | None = None
    decided_by: Literal["check", "preference"] = "check"
    attempts: list[_Attempt]


class _Run(Written):
    format: Literal[1] = 1
    id: Id | None = None
    steps: list[_Step] = Field(min_length=1)


def read(path: Path, found: Sequence[Path]) -> Iterator[Run]:
    return (read_folder(file.parent) for file in found if file.name == RUN_FILE)


def read_folder(folder: Path) -> Run:
    path = files.inside(folder, folder / RUN_FILE)
    given = validated(path, _Run, json_document(path))
    check_distinct(f"{path}: the step", (step.id for step in given.steps))
    steps = tuple(_step(path, step) for step in given.steps)
    return Run(id=given.id or folder.resolve().name, source="folder", steps=steps)


def check_distinct(what: str, ids: Iterable[str]) -> None:
    for id, count in Counter(ids).items():
        if count > 1:
            raise InputError(f"{what} {id!r} is given {count} times. Each needs an id of its own.")


def _step(path: Path, given: _Step) -> Step:
    check_distinct(f"{path}: in step {given.id}, the worker", (a.worker for a in given.attempts))
    attempts = tuple(_attempt(path.parent, given.id, attempt) for attempt in given.attempts)
    return Step(**given.model_dump(exclude={"attempts"}), attempts=attempts)


def _attempt(folder: Path, step: str, given: _Attempt) -> Attempt:
    # An id with a space in it names a file as it stands. One with a slash never does.
    stems = (attempt_stem(step, given.worker), re.sub(r"[/\\:]", "-", f"{step}__{given.worker}"))

    def text(suffix: str) -> str:
        paths = (folder / f"{stem}{suffix}" for stem in stems)
        return next((files.captured(files.inside(folder, p)) for p in paths if p.exists()), "")

    return Attempt(
        worker=given.worker,
        verdict=given.verdict or _by_exit_code(given.exit_code),
        basis=given.basis or "",
        exit_code=given.exit_code,
        model=given.model,
        brief=given.brief,
        harness={name: hash for name, hash in (given.harness or {}).items() if hash},
        injected=given.injected,
        transcript=_one_a_line(text(SUFFIXES["transcript"])),
        output=text(SUFFIXES["output"]),
        diff=text(SUFFIXES["diff"]),
    )


def _one_a_line(transcript: str) -> str:
    """Convert a transcript that was saved as one JSON array to JSON lines."""
    try:
        is_array = transcript.lstrip().startswith("[")
        messages = parse_json(transcript, "the transcript") if is_array else None
    except InputError:
        return transcript
    return as_lines(messages) if isinstance(messages, list) else transcript


def _by_exit_code(code: int | None) -> Grade:
    if code is None or code in COULD_NOT_RUN:
        return "unknown"
    return "failed" if code else "passed"
