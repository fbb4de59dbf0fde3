"""Read the payloads that several hosts have in common."""

from collections.abc import Iterator
from typing import TypedDict

from hardwon.agents.events import Answered, CallFailed, Compacted, Ended, Event, Prompted, Started
from hardwon.agents.host import Reader, Record
from hardwon.agents.transcript import last_turn, text_of
from hardwon.errors import InputError


class Place(TypedDict):
    conversation: str
    subagent: str


def place(payload: Record) -> Place:
    return Place(
        conversation=text_of(payload.get("session_id")), subagent=text_of(payload.get("agent_id"))
    )


def started(payload: Record) -> Iterator[Event]:
    yield Started(**place(payload), is_emptied=payload.get("source") in ("compact", "clear"))


def prompted(said: Reader, payload: Record) -> Iterator[Prompted]:
    if not isinstance(text := payload.get("prompt"), str):
        raise InputError(f"The {payload['hook_event_name']} event has no prompt.")
    yield Prompted(
        **place(payload),
        text=text,
        is_typed=not payload.get("is_automatic") and not payload.get("agent_id"),
        unfinished=last_turn(said, payload.get("transcript_path"), text),
    )


def answered(said: Reader, payload: Record, key: str = "last_assistant_message") -> Iterator[Event]:
    answer = payload.get(key)
    text = last_turn(said, payload.get("transcript_path")) if answer is None else text_of(answer)
    yield Answered(**place(payload), text=text)


def failed(payload: Record) -> Iterator[Event]:
    if not payload.get("is_interrupt") and (error := text_of(payload.get("error"))):
        yield CallFailed(**place(payload), error=error)


def compacted(payload: Record) -> Iterator[Event]:
    yield Compacted(**place(payload))


def ended(payload: Record) -> Iterator[Event]:
    yield Ended(**place(payload))
