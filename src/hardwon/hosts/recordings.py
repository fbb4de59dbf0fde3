"""Recorded conversations: JSON Lines, with one turn on each line."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from hardwon.core.clock import stamp
from hardwon.core.errors import InputError
from hardwon.core.json_files import json_records, text_fields
from hardwon.guards.call import Call, read_call

_STEP_CHARS = 200


@dataclass(frozen=True, kw_only=True)
class RecordedCall:
    tool: str
    input: str = ""
    ok: bool | None = None
    error: str = ""
    """Empty unless it failed."""
    refusal: str = ""
    """What the operator typed in turning it down."""
    whole: Call | None = None
    """The call itself, if it is from a host's own transcript, as the next four are."""
    id: str = ""
    time: str = ""
    branch: str = ""
    hides_calls: bool = False
    """It started a subagent whose calls are not known."""

    @property
    def call(self) -> Call:
        """A recording's own call has no written text, and no repository root."""
        tool = self.input.partition(" ")[0] if self.tool == "other" else self.tool
        plain = {"command": self.input, "path": self.input}
        return self.whole or read_call(tool, plain, "", "")._replace(arguments=self.input)

    @property
    def step(self) -> str:
        return f"({self.tool}: {self.input[:_STEP_CHARS]})" if self.input else ""


@dataclass(frozen=True, kw_only=True)
class RecordedTurn:
    conversation: str
    number: int
    time: str
    prompt: str
    calls: tuple[RecordedCall, ...] = field(default=())
    answer: str | None = None
    """None if the agent never finished."""
    unfinished: str = ""
    """What it had said and done by then."""


def read_turns(path: Path) -> list[RecordedTurn]:
    """Read and check every turn in a file. Any other key, such as `labels`, is never read."""
    counts: dict[str, int] = {}
    turns = []
    for place, record in json_records(path):
        fields = text_fields(place, record, ("conversation", "time", "prompt"), ("answer",))
        others = record if isinstance(record, dict) else {}
        number = _number(place, others.get("turn"), counts.get(fields["conversation"], 0))
        counts[fields["conversation"]] = number + 1
        calls = _calls(place, others.get("tools"))
        turns.append(
            RecordedTurn(
                conversation=fields["conversation"],
                number=number,
                time=_time(place, fields["time"]),
                prompt=fields["prompt"],
                calls=calls,
                answer=fields.get("answer") or None,
                unfinished=calls[-1].step if calls else "",
            )
        )
    if not turns:
        raise InputError(
            f"{path} has no turns. Expected conversation, time and prompt on each line."
        )
    return turns


def _number(place: str, given: object, default: int) -> int:
    """Parse a turn's number. A table that was saved as JSON may write 3 as 3.0, or as "3"."""
    written = str(default if given is None else given).removesuffix(".0")
    if not written.isdecimal() or len(written) > 9:
        raise InputError(f"{place}: the turn is a number from 0, not {written[:20]!r}.")
    return int(written)


def _calls(place: str, listed: object) -> tuple[RecordedCall, ...]:
    if not isinstance(listed, list | None):
        raise InputError(f"{place}: tools must be a list of calls.")
    calls = []
    for number, given in enumerate(listed or ()):
        fields = text_fields(
            f"{place}, call {number}", given, ("tool",), ("input", "error", "denied")
        )
        error = fields.get("error", "") if given.get("ok") is False else ""
        refusal = fields.get("denied", "")
        ok = given.get("ok") if isinstance(given.get("ok"), bool) else None
        tool, given = fields["tool"], fields.get("input", "")
        calls.append(RecordedCall(tool=tool, input=given, ok=ok, error=error, refusal=refusal))
    return tuple(calls)


def _time(place: str, given: str) -> str:
    """Parse a turn's time into a stamp. A time with no offset is taken as UTC."""
    try:
        time = datetime.fromisoformat(given.strip())
        if time.year not in range(1970, 3000):
            raise ValueError(given)
    except ValueError as error:
        raise InputError(
            f"{place}: {given[:40]!r} is not a time. Write it as 2026-02-15T10:47:03Z."
        ) from error
    return stamp(time if time.tzinfo else time.replace(tzinfo=UTC))
