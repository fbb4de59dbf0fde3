"""Import a register as lessons, or a lesson folder or an export as it was."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from typing import Literal

from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.limits import checked_paths
from hardwon.core.records import Entry, Episode, Lesson, Progress
from hardwon.core.results import Imported, Planned
from hardwon.core.text.identity import lesson_id, wording_id
from hardwon.core.text.reading import read
from hardwon.rules.library import identified, new_lesson, revise, with_words
from hardwon.store import lesson_folder
from hardwon.store.authority import may_change
from hardwon.store.export import Record, is_export, read_export
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace
from hardwon.transfer import restoring
from hardwon.transfer.registers import read_register
from hardwon.transfer.registers.entry import Note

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
    return Imported.tallied(tally)


def preview_entries(space: Workspace, entries: Iterable[Entry]) -> Imported:
    """Return what `add_entries` would do, with each lesson."""
    planner = _Planner(space)
    plans = [Planned(entry.place, *planner.plan(entry)) for entry in entries]
    planned = tuple(plan for plan in plans if plan.fate != "forgotten")
    return replace(Imported.of(tuple(plans)), planned=planned)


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
        if not self._forgotten.isdisjoint([lesson.id, wording_id(lesson.text)]):
            return "forgotten", lesson
        if is_repeated:
            return "duplicates", lesson
        if known := with_words(self._space, lesson.text, formerly=True):
            if not may_change(self._space.store, known, "import"):
                return "duplicates", known
            journal = self._experiences.observations(known.namespace, known.id)
            mended = _mended(known, replace(lesson, status=known.status) if journal else lesson)
            return "duplicates" if mended == known else "mended", mended
        # What was put away doesn't come back as a part of a longer lesson.
        texts = _parts(entry) if self._forgotten or self._retired else ()
        parts = {id for text in texts for id in (lesson_id(text), wording_id(text))}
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
    """Give a stored lesson the scope and status that its own file now gives it."""
    if known.source != lesson.source or known.text != lesson.text:
        return known
    is_withdrawn = lesson.status == "retired" and known.status == "active"
    status = "retired" if is_withdrawn else known.status
    return replace(known, cue=lesson.cue, target=lesson.target, paths=lesson.paths, status=status)


def _store(space: Workspace, result: Result, lesson: Lesson) -> None:
    if result == "added":
        space.store.experiences.add(lesson)
    elif result == "mended":
        revise(space, find_a(Lesson, space, lesson.id), lesson, "import", "its file says so")


def import_path(space: Workspace, path: Path, into: str | None, progress: Progress) -> Imported:
    """Add all that is in the file, or nothing. `into` overrides an export's own namespaces."""
    if is_register(path):
        return with_entries(path, lambda given: add_entries(space, given, progress))
    imported = restoring.restore(space, _records(space, path), into, progress)
    return imported if path.is_file() and is_export(path) else replace(imported, notes=())


def preview(space: Workspace, path: Path, into: str | None) -> Imported:
    """Return what `import_path` would do. Nothing is written."""
    if is_register(path):
        return with_entries(path, lambda given: preview_entries(space, given))
    experiences, tally = space.store.experiences, Counter[str]()
    for record in _records(space, path):
        if isinstance(record, Episode | Lesson):
            record = replace(record, namespace=into or record.namespace)
            is_stored = experiences.get(record.namespace, record.id)
            is_forgotten = experiences.was_forgotten(record)
            tally["duplicates" if is_stored else "forgotten" if is_forgotten else "added"] += 1
    return Imported.tallied(tally)


def is_register(path: Path) -> bool:
    if path.is_dir():
        return _lesson_folder(path) is None
    return not lesson_folder.is_lesson_file(path) and not is_export(path)


def with_entries(path: Path, take: Callable[[Iterator[Entry]], Imported]) -> Imported:
    """Pass a register's entries to `take`, and add notes on what was skipped to its result."""
    notes = []

    def read() -> Iterator[Entry]:
        for item in read_register(path):
            if isinstance(item, Note):
                notes.append(item.text)
            else:
                yield item

    imported = take(read())
    return replace(imported, notes=(*notes, *imported.notes))


def _records(space: Workspace, path: Path) -> Iterable[Record]:
    if path.is_dir():
        return lesson_folder.read_folder(_lesson_folder(path) or path, space.namespace)
    if lesson_folder.is_lesson_file(path):
        return [lesson_folder.read_lesson(path, space.namespace)]
    return read_export(path)


def _lesson_folder(path: Path) -> Path | None:
    """Return `path` if it is a lesson folder, or the folder that it is the `lessons` of."""
    given = (path, path.resolve().parent) if path.resolve().name == "lessons" else (path,)
    return next(filter(lesson_folder.is_lesson_folder, given), None)
