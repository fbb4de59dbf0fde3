"""Read a host's own transcript: the whole as a stream, or only its end."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from hardwon.agents.host import Reader, Record, Said

_TAIL_BYTES = 2**19
_STEP_CHARS = 200
_LAST_STEPS = 6


def records(path: Path) -> Iterator[Record]:
    with path.open("rb") as file:
        if path.suffix != ".json":
            yield from _parsed(file)
            return
        # An older Gemini kept a conversation as one object.
        for whole in _parsed([file.read()]):
            listed = whole.get("messages")
            yield whole
            yield from (
                (m for m in listed if isinstance(m, dict)) if isinstance(listed, list) else ()
            )


def last_records(path: object) -> Iterator[Record]:
    """Those at the end, the last first. The rest is never read."""
    if isinstance(path, str) and Path(path).is_file():
        with Path(path).open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = file.read().split(b"\n")
        yield from _parsed(reversed(lines))


def said_in(reader: Reader, record: Record) -> list[Said]:
    try:
        return list(reader(record))
    except (LookupError, TypeError, AttributeError):
        return []  # a kind of record that this version doesn't know


def last_turn(reader: Reader, path: object, new_prompt: str | None = None) -> str:
    """What the agent has said and done since the operator's last prompt, and nothing older."""
    lines: list[str] = []
    for said in (s for record in last_records(path) for s in reversed(said_in(reader, record))):
        if said.by == "operator":
            if lines or said.text != new_prompt:
                break
            new_prompt = None
        elif said.text and said.by != "refusal":
            lines.append(said.text)
    return so_far(lines[::-1])


def so_far(lines: list[str]) -> str:
    return "\n".join(list(dict.fromkeys(lines))[-_LAST_STEPS:])


def text_of(content: Any) -> str:
    """Of a message whose content is a text, or a list of parts."""
    if isinstance(content, list):
        parts = (part for part in content if isinstance(part, dict) and not part.get("thought"))
        return "\n".join(part["text"] for part in parts if isinstance(part.get("text"), str))
    return content if isinstance(content, str) else ""


def step(name: object, given: Any) -> Said:
    keys = ("command", "cmd", "file_path", "path")
    target = next(filter(None, map(given.get, keys)), "") if isinstance(given, dict) else given
    return Said("step", f"({name}: {str(target)[:_STEP_CHARS]})" if target else "")


def _parsed(lines: Iterable[bytes]) -> Iterator[Record]:
    """A line that is torn, or is no object, is passed over."""
    for line in lines:
        try:
            record = json.loads(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError):
            continue
        if isinstance(record, dict):
            yield record
