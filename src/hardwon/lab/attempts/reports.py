"""Read what an agent's CLI reports of its own work, in lines of JSON."""

from collections.abc import Iterator, Sequence
from typing import Any

from hardwon.hosts.host import Record
from hardwon.hosts.transcript import parsed

# By the type of a line that has some: where its counts are, and which of them add up to the total.
_TOKENS = {
    "result": ("usage", "stats"),
    "turn.completed": ("usage",),
    "message_end": ("message.usage",),
    "step_finish": ("part.tokens",),
}
_TOTALS = ("total_tokens", "totalTokens", "total")
_PARTS = (
    "input_tokens",
    "output_tokens",
    "cache_read_input_tokens",
    "cache_creation_input_tokens",
    "input",
    "output",
)
_CALLS = ("tool_input", "input", "arguments", "parameters")


def records_in(text: str) -> list[Record]:
    """Parse a text as JSON lines, or return nothing if it is not. A few lines may be torn."""
    lines = [line.encode(errors="replace") for line in text.split("\n") if line.strip()]
    records = list(parsed(lines))
    return records if len(records) >= 0.9 * len(lines) else []


def tokens_in(records: Sequence[Record]) -> int | None:
    """Add up the tokens that a worker's records report, or return None if they report none."""
    places = ((r, place) for r in records for place in _TOKENS.get(str(r.get("type")), ()))
    counts = [_total(found) for record, place in places if (found := _at(record, place))]
    return sum(counts) if counts else None


def commands_in(transcript: str) -> Iterator[str]:
    """Yield the command of each tool call in a transcript."""
    for record in records_in(transcript):
        if record.get("type") not in ("item.started", "item.updated"):  # they come again
            yield from _commands(record, is_call=False)


def _commands(value: Any, is_call: bool) -> Iterator[str]:
    if isinstance(value, list):
        yield from (command for item in value for command in _commands(item, is_call))
    elif isinstance(value, dict):
        is_call |= value.get("type") == "command_execution"
        if is_call and isinstance(command := value.get("command", value.get("cmd")), str):
            yield command
        for key, item in value.items():
            if key == "arguments" and isinstance(item, str):
                item = next(parsed([item.encode(errors="replace")]), None)
            yield from _commands(item, key in _CALLS)


def _at(record: Any, place: str) -> Record | None:
    for key in place.split("."):
        record = record.get(key) if isinstance(record, dict) else None
    return record if isinstance(record, dict) else None


def _total(counts: Record) -> int:
    numbers = {key: int(value) for key, value in counts.items() if type(value) is int}
    return next(
        (numbers[key] for key in _TOTALS if key in numbers),
        sum(numbers.get(key, 0) for key in _PARTS),
    )
