"""Look at episodes and lessons, and correct them."""

from collections import Counter
from dataclasses import replace
from typing import cast

from hardwon.core.choices import Action, Status
from hardwon.core.records import (
    DISTILLED,
    OPERATOR,
    SAID,
    Episode,
    Experience,
    Kind,
    Lesson,
    Outcome,
    Target,
    person_of,
    role_of,
)
from hardwon.core.results import Current, Forgotten, LessonStats, Provenance, Stats
from hardwon.core.text.facts import equality_key
from hardwon.rules import editing, proposals, review, statistics
from hardwon.rules import undo as undoing
from hardwon.rules.observed import observed
from hardwon.rules.review import provenance
from hardwon.rules.search import Filter, search
from hardwon.store import forget as forgetting
from hardwon.store.authority import is_a_persons
from hardwon.store.backend import CATCH_UP_SECONDS, check_choice, operation, page
from hardwon.store.find import find, find_a
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace


@operation("GET /v1/lessons")
def lessons(
    space: Workspace,
    search: str = "",
    status: Status | None = None,
    author: str | None = None,
    before: str | None = None,
    limit: int = 100,
) -> list[Lesson]:
    """The lessons that hold every word of `search`, the newest first, from `before` an id."""
    wanted = Filter(search=search, status=status, author=author)
    return cast(list[Lesson], _page(space, "lesson", wanted, before, limit))


@operation("GET /v1/sync")
def to_sync(space: Workspace) -> Current:
    """The active rules and skills that belong in a project's files.

    What was learned is left out until a person has kept it, since those files are committed.
    """
    stored = space.store.experiences.lessons(space.namespace).values()
    wanted = [x for x in stored if x.status == "active" and x.target != "brief-note"]
    wanted = [lesson for lesson in wanted if not lesson.stated]
    learned = (x for x in wanted if x.source in (SAID, DISTILLED) or role_of(x.author) != OPERATOR)
    left_out = tuple(x.id for x in learned if not is_a_persons(space.store, x))
    active = [lesson for lesson in wanted if lesson.id not in left_out]
    rules = {equality_key(lesson): lesson for lesson in active if lesson.target == "rules"}
    newest_first = sorted(rules.values(), key=lambda rule: rule.last_said, reverse=True)
    skills = (lesson for lesson in active if lesson.target == "skill")
    return Current((*newest_first, *skills), left_out)


@operation("GET /v1/episodes")
def episodes(
    space: Workspace,
    search: str = "",
    outcome: Outcome | None = None,
    author: str | None = None,
    before: str | None = None,
    limit: int = 100,
) -> list[Episode]:
    """The episodes that hold every word of `search`, the newest first, from `before` an id."""
    wanted = Filter(search=search, outcome=outcome, author=author)
    return cast(list[Episode], _page(space, "episode", wanted, before, limit))


@operation("POST /v1/episodes/{id}/promote")
def promote(
    space: Workspace, id: str, target: Target = "brief-note", text: str | None = None
) -> Lesson:
    """Make an active lesson of an episode, in its own words or with this `text`."""
    check_choice("target", target, Target)
    lesson = editing.promote(space, id, target, text)
    catch_up(space, seconds=CATCH_UP_SECONDS)
    return lesson


@operation("GET /v1/experiences/{id}")
def get(space: Workspace, id: str) -> Experience:
    """An episode or a lesson, in full."""
    return find(space, id)


@operation("GET /v1/lessons/{id}")
def lesson(space: Workspace, id: str) -> Lesson:
    """A lesson, in full."""
    return find_a(Lesson, space, id)


@operation("PATCH /v1/lessons/{id}")
def edit(
    space: Workspace,
    id: str,
    text: str | None = None,
    cue: str | None = None,
    pin: bool | None = None,
    target: Target | None = None,
    paths: tuple[str, ...] | None = None,
    on: tuple[str, ...] | None = None,
    action: Action | None = None,
    version: int | None = None,
    if_: tuple[str, ...] | None = None,
    needs: tuple[str, ...] | None = None,
    agents_only: bool | None = None,
) -> Lesson:
    """Change a lesson. It keeps its id, and an undo takes the change back.

    If `version` is given, and the lesson has a later one, the edit is refused.
    """
    check_choice("target", target or None, Target)
    check_choice("action", action or None, Action)
    guard = editing.GuardOptions(on, action, if_, needs, agents_only)
    lesson = editing.edit(space, id, text, cue, pin, target, paths, guard, version)
    catch_up(space, seconds=CATCH_UP_SECONDS)
    return lesson


@operation("POST /v1/lessons/{id}/merge")
def merge(space: Workspace, id: str, others: list[str]) -> Lesson:
    """Make one lesson of several, with this one's words and all their quotes, counts and guards."""
    return proposals.merge(space, id, others)


@operation("POST /v1/lessons/{id}/activate")
def activate(space: Workspace, id: str) -> Lesson:
    """Let agents be given a lesson, or carry out a proposal. It no longer waits for review."""
    return review.keep(space, [id])[0]


@operation("POST /v1/activate")
def activate_many(space: Workspace, ids: list[str]) -> list[Lesson]:
    """Activate several lessons, all or none."""
    return review.keep(space, ids)


@operation("POST /v1/lessons/{id}/retire")
def retire(space: Workspace, id: str) -> Lesson:
    """Keep a lesson, but stop recalling it."""
    return review.drop(space, [id])[0]


@operation("POST /v1/retire")
def retire_many(space: Workspace, ids: list[str]) -> list[Lesson]:
    """Retire several lessons, all or none."""
    return review.drop(space, ids)


@operation("POST /v1/lessons/{id}/personal")
def set_personal(space: Workspace, id: str, personal: bool = True) -> Lesson:
    """Make a lesson hold in all your projects, or in this one alone. It needs the default store."""
    lesson = editing.set_personal(space, id, personal)
    catch_up(space, seconds=CATCH_UP_SECONDS)
    return lesson


@operation("POST /v1/lessons/{id}/revert")
def revert(space: Workspace, id: str) -> Lesson:
    """Undo a lesson's last change: of its status, or an edit."""
    return undoing.revert(space, id)


@operation("GET /v1/lessons/{id}/stats")
def lesson_stats(space: Workspace, id: str) -> LessonStats:
    """How often a lesson was shown, its history, and its measured effect."""
    return statistics.lesson_stats(space, find_a(Lesson, space, id))


@operation("GET /v1/lessons/{id}/provenance")
def lesson_provenance(space: Workspace, id: str) -> Provenance:
    """Why a lesson was learned, and the messages in which it was said."""
    return provenance(space, find_a(Lesson, space, id))


@operation("GET /v1/stats")
def stats(space: Workspace) -> Stats:
    """Whether it has helped in daily use, and what each lesson has cost and gained."""
    return replace(statistics.library_stats(space), observed=observed(space))


@operation("DELETE /v1/experiences/{id}")
def forget(space: Workspace, id: str) -> Forgotten:
    """Erase an experience's text everywhere. An import doesn't bring it back."""
    return forgetting.forget(space, [id])


@operation("POST /v1/forget")
def forget_many(space: Workspace, ids: list[str]) -> Forgotten:
    """Erase several experiences. If one id is unknown, none is erased."""
    return forgetting.forget(space, ids)


@operation("GET /v1/undo")
def last_capture(space: Workspace) -> Experience:
    """What an undo with no id would take back."""
    return undoing.last_to_undo(space)


@operation("POST /v1/undo")
def undo(space: Workspace, id: str | None = None) -> Forgotten:
    """Take back your last edit or capture, or that of this `id`. What it replaced comes back."""
    return undoing.undo(space, id)


@operation("GET /v1/authors")
def authors(space: Workspace) -> dict[str, int]:
    """How many experiences each person has written, with those of their agents."""
    counts: Counter[str] = Counter()
    for author, count in space.store.catalogue.authors(space.namespace).items():
        counts[person_of(author)] += count
    return dict(sorted(counts.items()))


@operation("DELETE /v1/authors/{author}")
def forget_author(space: Workspace, author: str) -> Forgotten:
    """Erase all that one person, and their agents, wrote."""
    return forgetting.forget_author(space, author)


def _page(
    space: Workspace, kind: Kind, wanted: Filter, before: str | None, limit: int
) -> list[Experience]:
    return page(search(space, kind, wanted, before and find(space, before).id), limit)
