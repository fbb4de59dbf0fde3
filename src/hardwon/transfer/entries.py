"""Store a register's entries as lessons, leaving out whatever the user has put away."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from typing import Literal

from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.limits import checked_paths
from hardwon.core.records import Entry, Lesson, Progress
from hardwon.core.results import Imported, Planned
from hardwon.core.text.identity import lesson_id
from hardwon.core.text.reading import read
from hardwon.rules.library import change_status, identified, new_lesson
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.transfer import imported
from hardwon.store.workspace import Workspace

Result = Literal["added", "duplicates", "forgotten", "mended"]
"""The count in `Imported` that an entry goes in."""

_MOST_LINES, _MOST_LEAD_INS = 40, 3


def add_entries(space: Workspace, entries: Iterable[Entry], progress: Progress) -> Imported:
    """Store a register's entries as lessons, in one transaction."""
    tally: Counter[str] = Counter()
    sources: dict[str, None] = {}
    with changing_lessons(space):
        planner = _Planner(space)
        for done, entry in enumerate(entries, 1):
            result, lesson = planner.plan(entry)
            _store(space, result, lesson)
            tally[result] += 1
            sources[entry.source] = None
            progress("Reading", done, None)
        space.log("import", None, source=", ".join(sources)[:200], **tally)
    return imported(tally, ())


def preview(space: Workspace, entries: Iterable[Entry]) -> Imported:
    """Return what `add_entries` would do, with each lesson."""
    planner = _Planner(space)
    plans = [Planned(entry.place, *planner.plan(entry)) for entry in entries]
    planned = tuple(plan for plan in plans if plan.fate != "forgotten")
    return replace(imported(Counter(plan.fate for plan in plans), ()), planned=planned)


class _Planner:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._experiences = experiences = space.store.experiences
        self._time = now()
        self.seen: dict[str, tuple[str, tuple[str, ...]]] = {}
        """The cue and paths of each lesson so far, by its id."""
        self._forgotten = {tombstone.id for tombstone in experiences.tombstones(space.namespace)}
        stored = experiences.lessons(space.namespace, replaced_too=True).values()
        self._retired = {lesson.id: lesson for lesson in stored if lesson.status == "retired"}

    def plan(self, entry: Entry) -> tuple[Result, Lesson]:
        lesson = self._lesson(entry)
        is_repeated = lesson.id in self.seen
        self.seen.setdefault(lesson.id, (lesson.cue, lesson.paths))
        if lesson.id in self._forgotten:
            return "forgotten", lesson
        if is_repeated:
            return "duplicates", lesson
        if isinstance(known := self._experiences.get(lesson.namespace, lesson.id), Lesson):
            journal = self._experiences.observations(known.namespace, known.id)
            mended = _mended(known, replace(lesson, status=known.status) if journal else lesson)
            return "duplicates" if mended == known else "mended", mended
        # What was put away doesn't come back as a part of a longer lesson.
        parts = set(map(lesson_id, _parts(entry))) if self._forgotten or self._retired else set()
        if parts & self._forgotten:
            return "forgotten", lesson
        retired = (self._retired[id] for id in parts & self._retired.keys())
        old = next((old for old in retired if old.source == entry.source), None)
        return ("duplicates", old) if old else ("added", lesson)

    def _lesson(self, entry: Entry) -> Lesson:
        """Draft an entry's lesson.

        The same words for another system, or other paths, make another lesson.
        """
        lesson = self._drafted(entry)
        subject = entry.cue or ", ".join(entry.paths)
        if not subject or not self._is_taken(lesson):
            return lesson
        own = self._drafted(replace(entry, text=f"{subject}: {entry.text}"))
        is_forgotten = self._experiences.is_forgotten(lesson.namespace, lesson.id)
        return lesson if is_forgotten and not self._is_known(own.id) else own

    def _drafted(self, entry: Entry) -> Lesson:
        try:
            lesson = new_lesson(self._space.namespace, entry.text, entry.cue, entry.source)
            paths = checked_paths(entry.paths)
        except InputError as error:
            raise InputError(f"{entry.place}: {error}") from error
        return replace(
            identified(self._space, lesson),
            created=self._time,
            author=self._space.author,
            status="retired" if entry.is_retired else "active",
            target="rules" if entry.is_rule else "brief-note",
            paths=paths,
        )

    def _is_taken(self, lesson: Lesson) -> bool:
        if seen := self.seen.get(lesson.id):
            return seen != (lesson.cue, lesson.paths)
        known = self._experiences.get(lesson.namespace, lesson.id)
        if not isinstance(known, Lesson) or known.source == lesson.source:
            return False
        is_elsewhere = bool(known.paths) and known.paths != lesson.paths
        return is_elsewhere or bool(known.cue and read(lesson).coined - read(known).coined)

    def _is_known(self, id: str) -> bool:
        is_forgotten = self._experiences.is_forgotten(self._space.namespace, id)
        return is_forgotten or self._experiences.get(self._space.namespace, id) is not None


def _parts(entry: Entry) -> Iterator[str]:
    """Yield each passage of an entry that could have been stored as a lesson of its own."""
    yield from entry.within
    # A passage that many entries share counts only as a whole.
    for text in (entry.text, *(one for one in entry.within if len(one) < 2 * len(entry.text))):
        lines = [line for line in text.split("\n") if line.strip()][:_MOST_LINES]
        for at, line in enumerate(lines):
            pieces = re.sub(r"^\s*(?:[-*+]|\d+[.)])\s+", "", line).split(": ", _MOST_LEAD_INS)
            for start in {line, *(": ".join(pieces[skip:]) for skip in range(len(pieces)))}:
                yield from accumulate(lines[at + 1 :], "{}\n{}".format, initial=start)


def _mended(known: Lesson, lesson: Lesson) -> Lesson:
    """Give a stored lesson the scope and status from its file, unless the user has set those."""
    if known.source != lesson.source or known.edited:
        return known
    is_withdrawn = lesson.status == "retired" and known.status == "active"
    status = "retired" if is_withdrawn else known.status
    return replace(known, cue=lesson.cue, target=lesson.target, paths=lesson.paths, status=status)


def _store(space: Workspace, result: Result, lesson: Lesson) -> None:
    if result == "added":
        space.store.experiences.add(lesson)
    elif result == "mended":
        as_it_stands = replace(lesson, status=find_a(Lesson, space, lesson.id).status)
        space.store.experiences.update(as_it_stands)
        change_status(space, as_it_stands, lesson.status, "its file says so")
