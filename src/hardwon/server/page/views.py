"""Each view of the page, and its forms."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from hardwon.lessons import trials
from hardwon.lessons.rules import is_unsupported, rules
from hardwon.operations import library, store
from hardwon.operations.operation import Operation
from hardwon.recall.lookup import recall
from hardwon.records import Episode, Experience, Outcome, Status
from hardwon.server.access import visitor_of
from hardwon.server.page import plot, transcripts
from hardwon.server.page.rendering import check_form, link, render
from hardwon.upkeep.find import find_a
from hardwon.workspace import Workspace

_PAGE = 30
_LATEST = 5
_ACTIONS: dict[str, Operation[[str], Any]] = {
    "activate": library.activate,
    "retire": library.retire,
    "forget": library.forget,
}

router = APIRouter()


def _reading(request: Request) -> Workspace:
    return visitor_of(request).space("read")


Space = Annotated[Workspace, Depends(_reading)]


@router.get("/")
def overview(request: Request, space: Space) -> Response:
    lessons = library.lessons.run(space, limit=_LATEST)
    episodes = library.episodes.run(space, limit=_LATEST)
    others = [] if visitor_of(request).token else space.store.namespaces()
    return _view(request, space, "overview", lessons=lessons, episodes=episodes, others=others)


@router.get("/lessons")
def lessons(
    request: Request,
    space: Space,
    search: str = "",
    status: Literal[Status, ""] = "",
    author: str = "",
    before: str | None = None,
) -> Response:
    found = library.lessons.run(space, search, status or None, author or None, before, _PAGE + 1)
    return _view(request, space, "lessons", **_paged(found), authors=library.authors.run(space))


@router.get("/episodes")
def episodes(
    request: Request,
    space: Space,
    search: str = "",
    outcome: Literal[Outcome, ""] = "",
    author: str = "",
    before: str | None = None,
) -> Response:
    found = library.episodes.run(space, search, outcome or None, author or None, before, _PAGE + 1)
    return _view(request, space, "episodes", **_paged(found), authors=library.authors.run(space))


@router.get("/review")
def review(request: Request, space: Space, before: str | None = None) -> Response:
    found = library.lessons.run(space, status="candidate", before=before, limit=_PAGE + 1)
    unsupported = [rule for rule in rules(space) if is_unsupported(rule) and not before]
    return _view(request, space, "review", **_paged(found), unsupported=unsupported)


@router.get("/lessons/{id}")
def lesson(request: Request, space: Space, id: str) -> Response:
    found = library.lesson.run(space, id)
    brief, cited = transcripts.cited(space, found)
    return _view(
        request,
        space,
        "lesson",
        lesson=found,
        brief=brief,
        transcripts=cited,
        episodes=list(_stored(space, found.episodes[:_PAGE]).values()),
        journal=space.store.experiences.observations(found.namespace, id),
        stats=library.lesson_stats.run(space, id),
        curve=plot.curve(trials.pairs_of(space, found)),
    )


@router.get("/episodes/{id}")
def episode(request: Request, space: Space, id: str) -> Response:
    return _view(request, space, "episode", episode=find_a(Episode, space, id))


@router.get("/ledger")
def ledger(request: Request, space: Space, event: str = "", before: str | None = None) -> Response:
    rows = store.ledger.run(space, event or None, before, _PAGE + 1)
    ids = [c["id"] for row in rows for c in row.get("candidates", ())]
    ids += [
        id for row in rows for id in (*row.get("shown", ()), row.get("stored"), row.get("lesson"))
    ]
    older = rows[_PAGE - 1]["id"] if len(rows) > _PAGE else None
    known = _stored(space, tuple(filter(None, ids)))
    return _view(request, space, "ledger", items=rows[:_PAGE], older=older, known=known)


@router.get("/try")
def try_form(request: Request, space: Space) -> Response:
    return _view(request, space, "try", message="", found=None, known={})


@router.post("/try", dependencies=[Depends(check_form)])
def try_message(request: Request, space: Space, message: Annotated[str, Form()] = "") -> Response:
    found = recall(space, message.replace("\r\n", "\n"), explain=True, dry_run=True)
    known = _stored(space, tuple(candidate.id for candidate in found.candidates))
    return _view(request, space, "try", message=message, found=found, known=known)


@router.get("/forget/{id}")
def confirm_forgetting(request: Request, space: Space, id: str) -> Response:
    return _view(request, space, "forget", experience=library.get.run(space, id))


@router.get("/remaining")
def remaining(request: Request, space: Space, ids: str = "") -> Response:
    items = list(_stored(space, tuple(ids.split(",")[:_PAGE])).values())
    return _view(request, space, "remaining", items=items)


@router.post("/experiences/{id}/{action}", dependencies=[Depends(check_form)])
def act(
    request: Request,
    id: str,
    action: Literal["activate", "retire", "forget"],
    back: Annotated[Literal["review", "lessons", "episodes", ""], Form()] = "",
) -> Response:
    result = _ACTIONS[action].run(visitor_of(request).space("write"), id)
    if action == "forget" and result.still_said_by:
        ids = ",".join(result.still_said_by[:_PAGE])
        return RedirectResponse(link(request, "/remaining", ids=ids, done=action), 303)
    path = f"/{back}" if back or action == "forget" else f"/lessons/{id}"
    return RedirectResponse(link(request, path, done=action), 303)


def _view(request: Request, space: Workspace, name: str, **values: Any) -> Response:
    visitor, counts = visitor_of(request), space.store.catalogue.counts(space.namespace)
    shared = {
        "namespace": space.namespace,
        "token": visitor.token,
        "may_write": visitor.access == "write",
        "counts": {f"{standing} {kind}": n for (kind, standing), n in counts.items()},
    }
    return render(request, f"{name}.html", 200, **shared, **values)


def _paged(found: list[Any]) -> dict[str, object]:
    return {"items": found[:_PAGE], "older": found[_PAGE - 1].id if len(found) > _PAGE else None}


def _stored(space: Workspace, ids: tuple[str, ...]) -> dict[str, Experience]:
    found = (space.store.experiences.get(space.namespace, str(id)) for id in dict.fromkeys(ids))
    return {experience.id: experience for experience in found if experience}
