"""The page's views: the figures, the lists, and one lesson or episode."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, islice
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query, Request, Response

from hardwon.core.choices import Status
from hardwon.core.clock import ago
from hardwon.core.records import Episode, Kind, Lesson, Outcome, no_progress
from hardwon.guards.firings import TRIED
from hardwon.rules import changes, trials
from hardwon.rules.audit import count_new_baselines
from hardwon.rules.briefing import without_room
from hardwon.rules.library import stored
from hardwon.rules.observed import observed
from hardwon.rules.operations import library
from hardwon.rules.overview import overview, unsynced, waiting
from hardwon.rules.search import Filter, search
from hardwon.rules.stale import stale_here
from hardwon.rules.statistics import stats_by_id
from hardwon.rules.team import receiving
from hardwon.rules.team.sharing import shared_files
from hardwon.server.auth import identity_of
from hardwon.server.page import transcripts
from hardwon.server.page.curve import curve
from hardwon.server.page.frame import (
    MOST_SELECTED,
    PAGE_ITEMS,
    Space,
    backend_of,
    by_id,
    may_share,
    paged,
    view,
)
from hardwon.server.page.ledger import with_calls
from hardwon.store.find import find_a
from hardwon.store.workspace import Workspace

_MOST_DAYS = 36_500
_MOST_OTHERS, _MOST_BREAKS = 5, 10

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
        other: Kind = "episode" if kind == "lesson" else "lesson"
        others = search(space, other, Filter(search=self.search)) if self.search else ()
        found = iter(search(space, kind, wanted))
        every = list(islice(found, MOST_SELECTED + 1))
        return {
            **paged(chain(every, found), self.page),
            "every": [one.id for one in every],
            "others": list(islice(others, _MOST_OTHERS + 1)),
            "authors": list(library.authors.run(space)),
        }


Asked = Annotated[Listing, Depends()]


@router.get("/")
def briefing(request: Request, space: Space) -> Response:
    identity, backend = identity_of(request), backend_of(space)
    state, problems = overview(backend), []
    if identity.is_in_project:
        count_new_baselines(backend, no_progress)
        problems = [*receiving.problems(backend), *unsynced(backend)]
    rules = [rule for id in state.briefed if (rule := stored(space, id))]
    left_out = without_room(changes.rules(space), space.settings.briefing_chars)
    left_out = [rule for rule in left_out if rule.id not in state.briefed]
    return view(
        request,
        space,
        "overview",
        state=state,
        seen=observed(space),
        rules=rules,
        left_out=left_out,
        **_records(request, space, [*rules, *left_out]),
        problems=problems,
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
    offered: dict[str, list[str]] = {}
    for lesson in (item.lesson for item in items[:MOST_SELECTED] if item.is_a_files_guard):
        offered.setdefault(lesson.source, []).append(lesson.id)
    every = [item.lesson.id for item in items]
    return view(request, space, "review", **found, **records, every=every, offered=offered)


@router.get("/lessons/{id}")
def lesson(request: Request, space: Space, id: str) -> Response:
    found = find_a(Lesson, space, id)
    brief, cited = transcripts.cited(space, found)
    named = (row.flat for row in space.store.ledger.mentioning(space.namespace, found.id))
    tries = [row for row in named if row["event"] == "guard" and row.get("kind") in TRIED]
    return view(
        request,
        space,
        "lesson",
        lesson=found,
        brief=brief,
        fared=next((one for one in observed(space).rules if one.id == found.id), None),
        breaks=with_calls(request, space, tries[-_MOST_BREAKS:][::-1]),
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


@router.get("/remaining")
def remaining(request: Request, space: Space, ids: str = "") -> Response:
    items = list(by_id(space, ids.split(",")[:PAGE_ITEMS]).values())
    return view(request, space, "remaining", items=items)


def _records(request: Request, space: Workspace, listed: list[Lesson]) -> dict[str, Any]:
    """Return each lesson's statistics, its shared file, and what holds it back, by its id."""
    files = shared_files(listed) if may_share(request) else {}
    gone = stale_here(space.settings)
    held = {
        x.id: gone[x.id] for x in listed if x.id in gone and x.goes_stale and x.status == "active"
    }
    return {"stats": stats_by_id(space, listed), "files": files, "held": held}
