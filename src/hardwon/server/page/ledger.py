"""The ledger's rows and the lessons' changes of status, as one list."""

import heapq
from collections.abc import Iterable, Iterator
from typing import Any

from hardwon.core.records import Observation
from hardwon.server.page.frame import by_id
from hardwon.store.workspace import Workspace
from hardwon.transfer.operations.store import flat

Row = dict[str, Any]
_STATUS = "status"
_SEARCHED = ("message", "reason", "cause", "event", "conversation")


def rows(space: Workspace, event: str, search: str) -> Iterator[Row]:
    """Yield the ledger's rows and status changes that match a search, the newest first."""
    logged = map(flat, space.store.ledger.browse(space.namespace, event or None))
    changes = _status_changes(space) if event in ("", _STATUS) else []
    merged = heapq.merge(logged, changes, key=lambda row: str(row["time"]), reverse=True)
    words = search.lower().split()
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
