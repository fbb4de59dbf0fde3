"""The page's ledger: all its rows, or one conversation's in order."""

import heapq
from collections.abc import Iterable, Iterator, Sequence

from fastapi import APIRouter, Request, Response

from hardwon.core.records import Observation
from hardwon.rules import story
from hardwon.rules.search import terms_of
from hardwon.rules.story import Row
from hardwon.server.auth import identity_of
from hardwon.server.page.frame import Space, by_id, paged, view
from hardwon.store.inbox import local_state
from hardwon.store.workspace import Workspace

router = APIRouter()

_STATUS = "status"
_SEARCHED = ("message", "reason", "cause", "event", "conversation")


def rows(space: Workspace, event: str, search: str) -> Iterator[Row]:
    """Yield the ledger's rows and status changes that match a search, the newest first."""
    logged = (row.flat for row in space.store.ledger.browse(space.namespace, event or None))
    changes = _status_changes(space) if event in ("", _STATUS) else []
    merged = heapq.merge(logged, changes, key=lambda row: str(row["time"]), reverse=True)
    words = terms_of(search)
    texts: dict[str, str] = {}
    for row in merged:
        if words:
            ids = named_in([row], considered=False)
            unknown = by_id(space, (id for id in ids if id not in texts))
            texts |= {id: "\n".join(experience.parts) for id, experience in unknown.items()}
            own = (str(row.get(key) or "") for key in _SEARCHED)
            text = "\n".join([*own, *ids, *(texts.get(id, "") for id in ids)]).lower()
        if all(word in text for word in words):
            yield row


def named_in(listed: Iterable[Row], *, considered: bool = True) -> list[str]:
    """Return the ids of the experiences that some rows name."""
    ids = []
    for row in listed:
        ids += [*row.get("shown", ()), row.get("stored"), row.get("lesson"), row.get("near_miss")]
        ids += [one["id"] for one in row.get("candidates", ()) if considered]
    return [str(id) for id in ids if id]


def _status_changes(space: Workspace) -> list[Row]:
    journal = (x for name in space.searched for x in space.store.experiences.observations(name))
    return [_row(line) for line in sorted(journal, key=lambda x: x.time, reverse=True) if line.was]


def _row(line: Observation) -> Row:
    is_kept = line.was == line.assessment
    change = f"stayed {line.was}" if is_kept else f"{line.was} to {line.assessment}"
    return {**vars(line), "event": _STATUS, "result": change}


@router.get("/ledger")
def events(
    request: Request,
    space: Space,
    event: str = "",
    search: str = "",
    conversation: str = "",
    page: int = 1,
) -> Response:
    listed = (
        story.conversation.run(space, conversation) if conversation else rows(space, event, search)
    )
    found = paged(listed, page)
    found["items"] = with_calls(request, space, found["items"])
    return view(request, space, "ledger", **found, known=by_id(space, named_in(found["items"])))


def with_calls(request: Request, space: Workspace, listed: Sequence[Row]) -> list[Row]:
    """Add the calls that guards acted on, if the page's reader is this machine's user."""
    if not identity_of(request).is_in_project:
        return list(listed)
    with local_state(space.settings) as local:
        return [story.with_its_call(local, row) for row in listed]
