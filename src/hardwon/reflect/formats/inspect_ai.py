"""Inspect's logs, as `.eval` or JSON. A sample is a step, and each epoch is a worker."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hardwon.core import limits
from hardwon.core.errors import InputError
from hardwon.core.json_files import json_document, parse_json, validated
from hardwon.core.runs import Attempt, Run
from hardwon.reflect.formats import common_fields
from hardwon.reflect.formats.common_fields import Message, Recorded

# Inspect compresses with Zstandard.
if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

_MARKS = {"c": 1.0, "yes": 1.0, "true": 1.0, "i": 0.0, "n": 0.0, "no": 0.0, "false": 0.0}
_HEADERS = ("header.json", "_journal/start.json")


class _Score(BaseModel):
    value: Any = None
    explanation: str | None = None


class _Sample(BaseModel):
    id: int | str
    epoch: int = 1
    input: str | list[Message]
    target: str | list[str] = ""
    messages: list[Message] = []
    output: dict[str, Any] = {}
    scores: dict[str, _Score] | None = None
    error: dict[str, Any] | None = None
    invalidation: dict[str, Any] | None = None
    events: list[dict[str, Any]] = []
    attachments: dict[str, str] = {}


class _Eval(BaseModel):
    model: str | None = None


class _Log(BaseModel):
    eval: _Eval
    samples: list[_Sample] | None = None


def read(path: Path, found: Sequence[Path]) -> Iterator[Run]:
    for file in found:
        if file.suffix.lower() == ".eval":
            yield common_fields.gather("inspect", file, _in_archive(file))
        elif common_fields.has_keys(file, "eval", "model_args"):
            log = validated(file, _Log, json_document(file))
            yield common_fields.gather(
                "inspect", file, (_recorded(s, log) for s in log.samples or ())
            )


def _in_archive(file: Path) -> list[Recorded]:
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.FILE_BYTES:
                raise InputError(f"{file} is over the limit of 1 GB when it is unpacked.")

            def member(name: str) -> object:
                return parse_json(archive.read(name).decode(errors="replace"), f"{file}: {name}")

            names = dict.fromkeys(archive.namelist())
            log = validated(file, _Log, next((member(n) for n in _HEADERS if n in names), {}))
            sampled = (name for name in names if re.fullmatch(r"samples/.+\.json", name))
            return [_recorded(validated(f"{file}: {n}", _Sample, member(n)), log) for n in sampled]
    except (zipfile.BadZipFile, ZstdError, EOFError, NotImplementedError) as error:
        raise InputError(f"{file} is not a whole Inspect log: {error}.") from error


def _recorded(sample: _Sample, log: _Log) -> Recorded:
    def attached(value: Any) -> Any:
        """Replace each attachment reference in a value with its text, leaving out inline data."""
        if isinstance(value, dict):
            return {key: attached(item) for key, item in value.items()}
        if isinstance(value, list):
            return list(map(attached, value))
        if isinstance(value, str) and value.startswith("attachment://"):
            text = sample.attachments.get(value.removeprefix("attachment://"), value)
            return "(left out)" if text.startswith("data:") else text
        return value

    messages, scores = attached(sample.messages), sample.scores or {}
    tools = next((e.get("tools") for e in sample.events if e.get("event") == "model"), None)
    inputs = {"system prompt": common_fields.said_by("system", messages), "tools": attached(tools)}
    basis = [f"{name}: {json.dumps(s.value)}. {s.explanation or ''}" for name, s in scores.items()]
    basis += [f"target: {json.dumps(sample.target, ensure_ascii=False)}"] if sample.target else []
    basis += [f"error: {sample.error.get('message')}"] if sample.error else []
    basis += [f"invalidated: {sample.invalidation.get('reason')}"] if sample.invalidation else []
    marks = [mark for score in scores.values() for mark in _marks(score.value)]
    attempt = Attempt(
        worker=f"epoch-{sample.epoch}",
        verdict="unknown"
        if sample.error or sample.invalidation
        else common_fields.by_reward(marks),
        basis="\n".join(basis),
        model=log.eval.model,
        harness=common_fields.fingerprints(inputs),
        transcript=common_fields.as_lines(messages),
        output=common_fields.text_of(attached(sample.output.get("completion"))),
    )
    brief = common_fields.text_of(attached(sample.input))
    return Recorded(str(sample.id), brief, attempt, ", ".join(scores) or None)


def _marks(value: object) -> list[float | None]:
    if isinstance(value, dict | list):
        items = value.values() if isinstance(value, dict) else value
        return [mark for item in items for mark in _marks(item)]
    try:
        return [float(str(value))]
    except ValueError:
        return [_MARKS.get(str(value).lower())]
