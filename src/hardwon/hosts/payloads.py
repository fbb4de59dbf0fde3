"""Read the payloads that several hosts have in common."""

import os
from collections.abc import Callable, Iterator

from hardwon.core.errors import InputError
from hardwon.guards.call import Call, CallOutcome, read_call
from hardwon.hosts.events import (
    Answered,
    CallEnded,
    CallStarting,
    Compacted,
    Ended,
    Event,
    Place,
    Prompted,
    Started,
)
from hardwon.hosts.host import Reader, Record
from hardwon.hosts.transcript import last_turn, text_of, was_interrupted

Result = tuple[CallOutcome, str]
"""How a call ended, and its error."""


def place(payload: Record) -> Place:
    return Place(*(text_of(payload.get(key)) for key in ("session_id", "agent_id", "agent_type")))


def started(payload: Record) -> Iterator[Event]:
    yield Started(place(payload), is_emptied=payload.get("source") in ("compact", "clear"))


def prompted(said: Reader, payload: Record) -> Iterator[Prompted]:
    if not isinstance(text := payload.get("prompt"), str):
        raise InputError(f"The {payload['hook_event_name']} event has no prompt.")
    yield Prompted(
        place(payload),
        text=text,
        is_typed=not payload.get("is_automatic") and not payload.get("agent_id"),
        unfinished=last_turn(said, payload.get("transcript_path"), text),
    )


def answered(
    said: Reader, payload: Record, key: str = "last_assistant_message"
) -> Iterator[Answered]:
    answer = payload.get(key)
    text = last_turn(said, payload.get("transcript_path")) if answer is None else text_of(answer)
    is_over = payload.get("stop_hook_active") or payload.get("is_interrupt")
    may_go_on = not (is_over or was_interrupted(said, payload.get("transcript_path")))
    yield Answered(place(payload), text=text, may_go_on=may_go_on)


def starting(payload: Record, takes_context: bool = True) -> Iterator[Event]:
    yield CallStarting(place(payload), call=call_in(payload), takes_context=takes_context)


def call_ended(
    payload: Record, result: Callable[[Record], Result] | None = None, reminds: bool = False
) -> Iterator[Event]:
    """With no `result` to read it, a call has worked: most hosts report failure apart."""
    outcome, error = result(payload) if result else ("worked", "")
    yield CallEnded(place(payload), call_in(payload), outcome, error, reminds)


def failed(payload: Record) -> Iterator[Event]:
    if not payload.get("is_interrupt"):
        error = text_of(payload.get("error"))
        yield CallEnded(place(payload), call=call_in(payload), outcome="failed", error=error)


def compacted(payload: Record) -> Iterator[Event]:
    yield Compacted(place(payload))


def ended(payload: Record) -> Iterator[Event]:
    yield Ended(place(payload))


def call_in(payload: Record) -> Call:
    cwd = os.path.abspath(text_of(payload.get("cwd")))
    return read_call(payload.get("tool_name"), payload.get("tool_input"), cwd, "")


def is_from_another_host(host: str, payload: Record) -> bool:
    """Whether a payload comes from an agent other than the one the hook was installed for.

    Cursor and Copilot also run the hooks in Claude Code's settings, with other payloads.
    """
    is_copilot = "COPILOT_CLI" in os.environ and "timestamp" in payload
    return "cursor_version" in payload or (is_copilot and host != "copilot")
