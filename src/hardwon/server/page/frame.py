"""What every view of the page has around it, and how a list is cut into pages."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Annotated, Any

from fastapi import Depends, Request, Response

from hardwon.core.config.repository import find_root, project_root, repository_names
from hardwon.core.config.settings import PERSONAL
from hardwon.core.records import Cause, Experience, Lesson
from hardwon.rules.library import last_change
from hardwon.rules.team import receiving
from hardwon.server.auth import identity_of
from hardwon.server.page.rendering import render
from hardwon.store.backend import Local
from hardwon.store.workspace import Workspace

PAGE_ITEMS = 30
MOST_SELECTED = 300
"""The ids of so many still fit in an address."""


def _reading(request: Request) -> Workspace:
    identity = identity_of(request)
    space = identity.page_space("read")
    if identity.is_in_project:
        receiving.receive_quietly(backend_of(space))
    return space


Space = Annotated[Workspace, Depends(_reading)]


@dataclass(frozen=True)
class Notice:
    """What was just done, to which lessons. For what was forgotten, only the ids are left."""

    action: str
    ids: list[str]
    lessons: list[Lesson]


def backend_of(space: Workspace) -> Local:
    return Local(space)


def may_share(request: Request) -> bool:
    return identity_of(request).is_in_project and find_root(project_root()) is not None


def view(
    request: Request, space: Workspace, name: str, status: int = 200, **values: Any
) -> Response:
    identity, counts = identity_of(request), space.store.catalogue.counts(space.namespace)
    shared = {
        "namespace": space.namespace,
        "names": {} if identity.token else repository_names(),
        "token": identity.token,
        "may_write": identity.access == "write",
        "may_share": may_share(request),
        "has_personal": PERSONAL in space.searched[1:],
        "counts": {f"{state} {kind}": n for (kind, state), n in counts.items()},
        "notice": _notice(request, space),
        "problem": None,
        "most_selected": MOST_SELECTED,
    }
    return render(request, f"{name}.html", status, **shared | values)


def paged(items: Iterable[Any], page: int) -> dict[str, Any]:
    """Return one page of a list, counted from 1. Past the end, it is the last page."""
    so_far = list(islice(items, min(max(page, 1), 10**6) * PAGE_ITEMS + 1))
    page = max(1, min(page, -(-len(so_far) // PAGE_ITEMS)))
    shown = so_far[(page - 1) * PAGE_ITEMS : page * PAGE_ITEMS]
    return {"items": shown, "page": page, "has_more": len(so_far) > page * PAGE_ITEMS}


def by_id(space: Workspace, ids: Iterable[str]) -> dict[str, Experience]:
    """Return the experiences with these ids that are still there."""
    get = space.store.experiences.get
    found = (get(name, str(id)) for id in dict.fromkeys(ids) for name in space.searched[::-1])
    return {experience.id: experience for experience in found if experience}


def _notice(request: Request, space: Workspace) -> Notice | None:
    """Return the notice of what was just done, or None if there is none or it is no longer true."""
    action, ids = request.query_params.get("done"), request.query_params.get("changed", "")
    if not action or not ids:
        return None
    listed = ids.split(",")[:MOST_SELECTED]
    found = by_id(space, listed)
    if action == "forget":
        gone = [
            id
            for id in listed
            if any(space.store.experiences.is_forgotten(name, id) for name in space.searched)
        ]
        return Notice(action, gone, []) if gone else None
    lessons = [
        x for x in found.values() if isinstance(x, Lesson) and _still_holds(space, action, x)
    ]
    return Notice(action, [lesson.id for lesson in lessons], lessons) if lessons else None


def _still_holds(space: Workspace, action: str, lesson: Lesson) -> bool:
    if action in ("personal", "project"):
        return (lesson.namespace == PERSONAL) == (action == "personal")
    if action == "activate" and lesson.merged and not lesson.versions[-1].undoes:
        return True  # a proposal was carried out, which may have been to withdraw it
    if action in ("activate", "retire"):
        last = last_change(space, lesson)
        is_undone = last is None or last.cause is Cause.UNDONE
        return lesson.status == ("active" if action == "activate" else "retired") and not is_undone
    return True
