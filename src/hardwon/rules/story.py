"""Tell what happened in a conversation, from the ledger and the calls that this machine keeps."""

from typing import Any

from hardwon.core.clock import seconds_at
from hardwon.core.errors import NotFoundError
from hardwon.guards.firings import TRIED
from hardwon.hook.local import LocalState
from hardwon.hook.stops import one_line
from hardwon.store.backend import operation
from hardwon.store.events import NotCaptured
from hardwon.store.workspace import Workspace

Row = dict[str, Any]

LAST = "last"
WHAT_HAPPENED = {
    "stopped": "stopped",
    "blocked": "blocked",
    "unmet": "stopped",
    "reminded": "reminded",
    "shadowed": "would have stopped",
    "heeded": "the agent did something else",
    "met": "the agent did what was missing",
    "overridden": "the agent overrode it",
    "succeeded": "the command worked",
}
"""Each kind of firing, in the user's words."""
_NEXT_CALLS = 3


@operation("GET /v1/conversation")
def conversation(space: Workspace, named: str = LAST) -> list[Row]:
    """The ledger's rows for one conversation and its subagents, in order of time.

    It is `named` by its id, by the start of that, or as `last`.
    """
    ledger = space.store.ledger
    ids = [
        id.partition("/")[0]
        for id in ledger.conversations(space.namespace, named * (named != LAST))
    ]
    if not ids:
        raise NotFoundError(f"The ledger of {space.namespace} has no conversation {named[:80]!r}.")
    id = named if named in ids else ids[0]
    contexts = (x for x in ledger.conversations(space.namespace, id) if x.partition("/")[0] == id)
    rows = (row for context in contexts for row in ledger.in_conversation(space.namespace, context))
    told = (row for row in rows if not isinstance(row.entry, NotCaptured))
    return [row.flat for row in sorted(told, key=lambda row: row.time)]


def with_its_call(local: LocalState, row: Row) -> Row:
    """Add to a guard's row the call that it acted on, why, and the agent's next calls."""
    if row["event"] != "guard" or row.get("kind") not in TRIED:
        return row
    context = str(row["conversation"])
    if not (stop := local.stops.near(context, str(row.get("lesson")), seconds_at(row["time"]))):
        return row
    following = [one_line(past.call) for past in local.calls.since(context, stop[0], _NEXT_CALLS)]
    if stop[1] in following:  # it was made again, and what came later is another matter
        del following[following.index(stop[1]) + 1 :]
    return {**row, "tried": stop[1], "unmet": stop[2], "next": following}
