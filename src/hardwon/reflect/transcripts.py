"""Read any agent's JSONL transcript as actions, observations and errors.

An event keeps the file's own escapes, so that words copied from it occur literally in the file,
and it is one line, so that its text can't pass for another event.
"""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

_AGENT = ("assistant", "agent", "model", "gemini", "agent_message")
_CALLS = ("tool_use", "toolcall", "function_call", "custom_tool_call")
_RESULTS = ("tool_result", "toolresult", "tool", "function_call_output", "custom_tool_call_output")
# Thinking is no behaviour, and the others come again as a later line.
_PASSED_OVER = ("thinking", "redacted_thinking", "reasoning", "item.started", "item.updated")
_WRAPPERS = ("message", "payload", "item")
_FAULT = re.compile(r"\s*(?:error\b|traceback \(most|<exception>|<returncode>-?[1-9])", re.I)


@dataclass(frozen=True)
class Event:
    label: Literal["ACTION", "OBSERVATION", "ERROR"]
    text: str
    is_call: bool = False

    def __str__(self) -> str:
        return f"[{self.label}] {self.text}"


def read_events(transcript: str) -> list[Event]:
    """Parse a transcript into events. A line of an unknown shape becomes an observation."""
    events: list[Event] = []
    for line in filter(str.strip, transcript.split("\n")):
        record = _with_escapes(line)
        events += _events(record) if _is_known(record) else [_result("", line, {})]
    return events


def _with_escapes(line: str) -> Any:
    doubled = re.sub(r"\\.", lambda escape: json.dumps(escape[0])[1:-1], line)
    try:
        return json.loads(doubled, strict=False)
    except (ValueError, RecursionError):
        return None


def _is_known(record: object) -> bool:
    if not isinstance(record, dict):
        return False
    return (
        _kind(record) in (*_AGENT, *_CALLS, *_RESULTS, *_PASSED_OVER, "command_execution")
        or (bool(_kind(record)) and bool(_said(record)))
        or isinstance(record.get("output"), list)
        or any(_is_known(record.get(key)) for key in _WRAPPERS)
    )


def _kind(record: Mapping[str, Any]) -> str:
    return (
        str(record.get("role") or record.get("type") or record.get("source") or "").strip().lower()
    )


def _said(record: Mapping[str, Any]) -> Any:
    return record.get("content") or record.get("message") or record.get("text")


def _events(record: Any, speaker: str = "") -> Iterator[Event]:
    if isinstance(record, list):
        yield from (event for part in record for event in _events(part, speaker))
    elif isinstance(record, dict):
        yield from _events_of_object(record, speaker)
    elif record and speaker in _AGENT:
        yield Event("ACTION", f"says: {record}")
    elif record:
        yield Event("OBSERVATION", f"{speaker}: {record}" if speaker else str(record))


def _events_of_object(record: dict[str, Any], speaker: str) -> Iterator[Event]:
    kind = _kind(record)
    inner = next((record[key] for key in _WRAPPERS if isinstance(record.get(key), dict)), None)
    if kind in _PASSED_OVER:
        return
    if inner:
        yield from _events(inner, kind)
    elif kind in _CALLS:
        yield _call(record)
    elif kind in _RESULTS:
        yield _result("result: ", _flat(record.get("output") or _said(record)), record)
    elif kind == "command_execution":
        yield Event("ACTION", f"calls shell: {record.get('command')}", is_call=True)
        yield _result("result: ", _flat(record.get("aggregated_output")), record)
    else:
        yield from _events(_said(record) or record.get("output"), speaker or kind)
        yield from map(_call, _objects(record.get("tool_calls")))
        for observation in _objects([record.get("observation")]):
            for result in _objects(observation.get("results")):
                yield _result("result: ", _flat(result.get("content")), result)


def _call(call: dict[str, Any]) -> Event:
    call = call["function"] if isinstance(call.get("function"), dict) else call
    name = next(filter(None, map(call.get, ("name", "function", "function_name", "tool_name"))), "")
    given = next(filter(None, map(call.get, ("arguments", "input", "parameters"))), "")
    return Event("ACTION", f"calls {name}: {_flat(given)}", is_call=True)


def _result(lead: str, text: str, record: Mapping[str, Any]) -> Event:
    error = record.get("error")
    if error:
        text = f"{text} {_flat(error.get('message') if isinstance(error, dict) else error)}".strip()
    is_flagged = any(map(record.get, ("error", "is_error", "isError", "exit_code")))
    return Event("ERROR" if is_flagged or _FAULT.match(text) else "OBSERVATION", lead + text)


def _flat(value: Any) -> str:
    if isinstance(value, list):
        return " | ".join(map(_flat, value))
    if not isinstance(value, dict):
        return "" if value is None else str(value)
    if "type" in value and ("text" in value or "image" in str(value["type"])):
        return _flat(value.get("text", "(an image)"))
    return " | ".join(f"{key} = {_flat(item)}" for key, item in value.items())


def _objects(value: object) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []
