"""Look a message up, and log what a hook has answered by itself."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from hardwon.core.clock import is_stamp
from hardwon.core.errors import InputError, StoreError
from hardwon.core.ids import content_id
from hardwon.core.json_files import validated
from hardwon.core.limits import LOGGED_CHARS, checked_text
from hardwon.core.redact import redact
from hardwon.core.results import Recall
from hardwon.hook.context import Briefed
from hardwon.store.backend import conversation_id, operation
from hardwon.store.events import EVENTS, Compacted, LedgerRow, Lookup, Skip
from hardwon.store.workspace import Workspace
from hardwon.transfer import aging
from hardwon.transfer.recall import lookup

_ENTRIES: dict[str, type[Any]] = {EVENTS[kind]: kind for kind in (Lookup, Skip, Briefed, Compacted)}


@dataclass(frozen=True)
class Logged:
    """A row for the ledger, from a hook."""

    event: str
    conversation: str
    time: str
    message: str
    details: Mapping[str, Any]


@operation("POST /v1/recall", "read")
def recall(
    space: Workspace,
    message: str,
    conversation: str | None = None,
    explain: bool = False,
    once: bool = False,
    in_files: tuple[str, ...] | None = None,
    after_failure: bool = False,
    project: str = "",
    stale: tuple[str, ...] = (),
    briefs: bool = True,
    briefed: tuple[str, ...] = (),
) -> Recall:
    """Find what bears on a message. The `card` is the text to give the agent.

    In a `conversation`, the card opens with the rules that it has not been given. With `once`, what
    it has been shown is left out. So are the lessons `in_files`, which the agent reads elsewhere.
    `after_failure` marks the message as a failed call's error, which gets no briefing. The
    `project`'s own name is taken for no system's. `stale` lessons are held back. Turn `briefs` off
    if the caller gives the briefing itself, and name the rules that it gives now in `briefed`.
    """
    ages_in_background = space.is_served or once
    if not ages_in_background and aging.is_due(space):
        with suppress(StoreError):  # a store that can only be read still gives its card
            aging.age(space)
    return lookup.recall(
        replace(space.without(stale), settings=replace(space.settings, project_name=project)),
        message,
        conversation_id(conversation),
        once=once,
        explain=explain,
        in_files=frozenset(in_files or ()),
        after_failure=after_failure,
        briefs=briefs,
        given=frozenset(briefed),
    )


@operation("POST /v1/conversation/log", "read")
def log(space: Workspace, rows: list[Logged]) -> None:
    """Log what a hook answered from its index. A row that is sent twice is logged once."""
    with space.transaction():
        for logged in rows:
            space.store.ledger.append(_row(space, logged))


def _row(space: Workspace, logged: Logged) -> LedgerRow:
    if logged.event not in _ENTRIES or not is_stamp(logged.time):
        raise InputError(f"A row's event is one of {', '.join(_ENTRIES)}, and its time is in UTC.")
    entry = validated("details", _ENTRIES[logged.event], logged.details)
    row = space.row(entry, checked_text(logged.conversation, "conversation id") or None)
    text: dict[str, object] = {"message": redact(logged.message[:LOGGED_CHARS])}
    if isinstance(entry, Lookup):
        found: dict[str, object] = {
            "judge": "local",
            "candidates": [],
            "matches": [],
            "card_chars": 0,
        }
        row, text = replace(row, details={**row.details, **found}), text | {"degraded": None}
    id = content_id(space.namespace, space.author, logged.event, logged.conversation, logged.time)
    return replace(row, id=id, time=logged.time, text=text if logged.message else {})
