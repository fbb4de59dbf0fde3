"""The page's views: lists, one lesson or episode, the ledger and the figures."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Query, Request, Response
from fastapi.responses import RedirectResponse

from hardwon.core.choices import Status
from hardwon.core.clock import ago
from hardwon.core.records import Episode, Kind, Lesson, Observation, Outcome
from hardwon.core.redact import redact
from hardwon.core.text.fence import unfenced
from hardwon.guards.call import Call
from hardwon.rules import intervals, trials
from hardwon.rules.checker import Checker
from hardwon.rules.library import stored
from hardwon.rules.observed import observed
from hardwon.rules.operations import library
from hardwon.rules.overview import overview, waiting
from hardwon.rules.search import Filter, search
from hardwon.rules.stale import stale_here
from hardwon.rules.statistics import stats_by_id
from hardwon.rules.team import receiving
from hardwon.rules.team.sharing import shared_files
from hardwon.server.auth import identity_of
from hardwon.server.page import transcripts
from hardwon.server.page.frame import PAGE_ITEMS, Space, backend_of, by_id, may_share, paged, view
from hardwon.server.page.rendering import check_form, link
from hardwon.store.find import find_a
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall.lookup import recall

Row = dict[str, Any]
_STATUS = "status"
_SEARCHED = ("message", "reason", "cause", "event", "conversation")


def rows(space: Workspace, event: str, search: str) -> Iterator[Row]:
    """Yield the ledger's rows and status changes that match a search, the newest first."""
    logged = (row.flat for row in space.store.ledger.browse(space.namespace, event or None))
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


# The box that the template draws the axes around.
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 468, 12, 192
_MOST_POINTS = 40


@dataclass(frozen=True)
class Curve:
    line: str
    band: str
    end: tuple[float, float]
    pairs: int


def curve(pairs: Sequence[tuple[bool, bool]]) -> Curve | None:
    if not pairs:
        return None
    counts = sorted({-(-len(pairs) * at // _MOST_POINTS) for at in range(1, _MOST_POINTS + 1)})
    so_far = {count: intervals.Pairs.of(pairs[:count]) for count in counts}
    bounds = {0: (-1.0, 1.0)} | {n: intervals.anytime_interval(p) for n, p in so_far.items()}

    def point(count: int, gain: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * count / len(pairs)
        return round(x, 1), round(_TOP + (_BOTTOM - _TOP) * (1 - gain) / 2, 1)

    def path(points: Sequence[tuple[float, float]]) -> str:
        return " ".join(f"{x},{y}" for x, y in points)

    line = [point(count, seen.gain) for count, seen in so_far.items()]
    above = [point(count, high) for count, (_, high) in bounds.items()]
    below = [point(count, low) for count, (low, _) in bounds.items()]
    return Curve(path(line), path([*above, *reversed(below)]), line[-1], len(pairs))


# Proxies refuse a longer address.
_ADDRESS_CHARS = 6000
_MOST_DAYS = 36_500

router = APIRouter()


@dataclass
class Listing:
    search: str = ""
    status: Literal[Status, ""] = ""
    outcome: Literal[Outcome, ""] = ""
    source: str = ""
    author: str = ""
    age: Annotated[int, Query(ge=-_MOST_DAYS, le=_MOST_DAYS)] = 0
    """At least so many days old, or if negative, at most."""
    page: int = 1

    def found(self, space: Workspace, kind: Kind) -> dict[str, Any]:
        cut = ago(timedelta(days=abs(self.age)))
        wanted = Filter(
            search=self.search,
            status=self.status or None,
            outcome=self.outcome or None,
            source=self.source or None,
            author=self.author or None,
            since=cut if self.age < 0 else None,
            until=cut if self.age > 0 else None,
        )
        return {
            **paged(search(space, kind, wanted), self.page),
            "authors": list(library.authors.run(space)),
        }


Asked = Annotated[Listing, Depends()]


@router.get("/")
def briefing(request: Request, space: Space) -> Response:
    identity, state = identity_of(request), overview(backend_of(space))
    rules = [rule for id in state.briefed if (rule := stored(space, id))]
    return view(
        request,
        space,
        "overview",
        state=state,
        seen=observed(space),
        rules=rules,
        **_records(request, space, rules),
        problems=receiving.problems(backend_of(space)) if identity.is_in_project else [],
        others=[] if identity.token else space.store.namespaces(),
    )


@router.get("/lessons")
def lessons(request: Request, space: Space, asked: Asked) -> Response:
    found = asked.found(space, "lesson")
    return view(request, space, "lessons", **found, **_records(request, space, found["items"]))


@router.get("/episodes")
def episodes(request: Request, space: Space, asked: Asked) -> Response:
    return view(request, space, "episodes", **asked.found(space, "episode"))


@router.get("/review")
def review(request: Request, space: Space, page: int = 1) -> Response:
    items = waiting(backend_of(space))
    found = paged(items, page)
    records = _records(request, space, [item.lesson for item in found["items"]])
    return view(request, space, "review", **found, **records, total=len(items))


@router.get("/lessons/{id}")
def lesson(request: Request, space: Space, id: str) -> Response:
    found = find_a(Lesson, space, id)
    brief, cited = transcripts.cited(space, found)
    return view(
        request,
        space,
        "lesson",
        lesson=found,
        brief=brief,
        transcripts=cited,
        episodes=list(by_id(space, found.episodes[:PAGE_ITEMS]).values()),
        journal=space.store.experiences.observations(found.namespace, found.id),
        why=library.lesson_provenance.run(space, found.id),
        successor=space.store.experiences.successor(found) if found.status == "retired" else None,
        would_replace=stored(space, found.would_replace),
        curve=curve(trials.pairs_of(space, found)),
        **_records(request, space, [found]),
    )


@router.get("/episodes/{id}")
def episode(request: Request, space: Space, id: str) -> Response:
    return view(request, space, "episode", episode=find_a(Episode, space, id))


@router.get("/ledger")
def events(
    request: Request, space: Space, event: str = "", search: str = "", page: int = 1
) -> Response:
    found = paged(rows(space, event, search), page)
    return view(request, space, "ledger", **found, known=by_id(space, named_in(found["items"])))


@router.get("/try")
def try_it(request: Request, space: Space, message: str = "", command: str = "") -> Response:
    """Show the Try page.

    A link from another site only fills the form in: a lookup may call a model.
    """
    is_ours = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return _tried(request, space, message, command, is_ours)


@router.post("/try", dependencies=[Depends(check_form)])
def send_try(
    request: Request,
    space: Space,
    message: Annotated[str, Form()] = "",
    command: Annotated[str, Form()] = "",
) -> Response:
    """Redirect a Try form to an address with no secret in it, so that Back returns there."""
    message, command = (redact(text.replace("\r\n", "\n")) for text in (message, command))
    address = link(request, "/try", message=message, command=command)
    if len(address) > _ADDRESS_CHARS:
        return _tried(request, space, message, command, True)
    return RedirectResponse(address, 303)


@router.get("/remaining")
def remaining(request: Request, space: Space, ids: str = "") -> Response:
    items = list(by_id(space, ids.split(",")[:PAGE_ITEMS]).values())
    return view(request, space, "remaining", items=items)


def _tried(request: Request, space: Workspace, message: str, command: str, runs: bool) -> Response:
    found, checked = None, None
    if runs and message:
        fresh = space.without(stale_here(space.settings))
        found = recall(fresh, message, explain=True, dry_run=True)
    if runs and command:
        checked = Checker().check(backend_of(space), Call(command=command), None, dry_run=True)
    ids = [one.id for one in found.candidates] if found else []
    return view(
        request,
        space,
        "try",
        message=message,
        command=command,
        found=found,
        checked=checked,
        told=unfenced(checked.reason) if checked and checked.reason else "",
        known=by_id(space, [*ids, *(checked.lessons if checked else ())]),
    )


def _records(request: Request, space: Workspace, listed: list[Lesson]) -> dict[str, Any]:
    """Return each lesson's statistics and shared file, by its id."""
    files = shared_files(listed) if may_share(request) else {}
    return {"stats": stats_by_id(space, listed), "files": files}
