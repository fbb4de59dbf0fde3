"""Read a host's own transcript: the whole as a stream, or its last turn."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import Any

from hardwon.hosts.host import Reader, Record, Said

_TAIL_BYTES = 2**19
_STEP_CHARS, _OUTPUT_CHARS = 200, 2000
_LAST_STEPS = 6


def records(path: str) -> Iterator[Record]:
    with open(path, "rb") as file:
        if not path.endswith(".json"):
            yield from parsed(file)
            return
        # An older Gemini kept a conversation as one object.
        for whole in parsed([file.read()]):
            listed = whole.get("messages")
            yield whole
            yield from (
                (m for m in listed if isinstance(m, dict)) if isinstance(listed, list) else ()
            )


def said_in(reader: Reader, record: Record) -> list[Said]:
    try:
        return list(reader(record))
    except (LookupError, TypeError, AttributeError):
        return []  # a kind of record that this version doesn't know


def last_turn(reader: Reader, path: object, new_prompt: str | None = None) -> str:
    """Return the agent's last few distinct messages and calls since the operator's last prompt."""
    lines: list[str] = []
    for said in (s for record in last_records(path) for s in reversed(said_in(reader, record))):
        if said.by == "operator":
            if lines or said.text != new_prompt:
                break
            new_prompt = None
        elif said.text and said.by != "refusal":
            lines.append(said.text)
    return last_distinct_steps(lines[::-1])


def was_interrupted(reader: Reader, path: object) -> bool:
    """Whether the last thing in a transcript is that the operator stopped the agent."""
    last = (said for record in last_records(path) for said in reversed(said_in(reader, record)))
    return next(last, Said("agent")).by == "interruption"


def last_distinct_steps(lines: list[str]) -> str:
    return "\n".join(list(dict.fromkeys(lines))[-_LAST_STEPS:])


def step(name: object, given: Any, id: object = "") -> Said:
    keys = ("command", "cmd", "file_path", "filePath", "path")
    target = next(filter(None, map(given.get, keys)), "") if isinstance(given, dict) else given
    text = f"({name}: {str(target)[:_STEP_CHARS]})" if target else ""
    return Said("step", text, str(id or ""), str(name), given)


def result(id: object, ok: bool | None, output: str = "") -> Said:
    return Said("result", id=str(id or ""), given=output[:_OUTPUT_CHARS], ok=ok)


def of_a_subagent(said: Iterable[Said]) -> Iterator[Said]:
    """Keep only a subagent's calls and their results, since its words are no one's answer."""
    calls = (one for one in said if one.by in ("step", "result"))
    return (one._replace(text="", is_a_subagents=True) for one in calls)


def last_records(path: object) -> Iterator[Record]:
    """Yield the records at the end of a transcript, the last first. The rest is never read."""
    if isinstance(path, str) and os.path.isfile(path):
        with open(path, "rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            lines = file.read().split(b"\n")
        yield from parsed(reversed(lines))


def parsed(lines: Iterable[bytes]) -> Iterator[Record]:
    """Yield the JSON object on each line, skipping lines that are torn or hold no object."""
    for line in lines:
        try:
            record = json.loads(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError):
            continue
        if isinstance(record, dict):
            yield record


def text_of(content: Any) -> str:
    """Return the text of a message's content, which is a string or a list of parts."""
    if isinstance(content, list):
        parts = (part for part in content if isinstance(part, dict) and not part.get("thought"))
        return "\n".join(part["text"] for part in parts if isinstance(part.get("text"), str))
    return content if isinstance(content, str) else ""
