"""Import a register as lessons, or a lesson folder or an export as it was."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hardwon.core.records import Cause, Entry, Episode, Lesson, Progress
from hardwon.core.results import Imported
from hardwon.store import lesson_folder, transfer
from hardwon.store.export import Record, is_export, read_export
from hardwon.store.workspace import Workspace
from hardwon.transfer import entries
from hardwon.transfer.registers import read_register
from hardwon.transfer.registers.entry import Note


def import_path(space: Workspace, path: Path, into: str | None, progress: Progress) -> Imported:
    """Add all that is in the file, or nothing. `into` overrides an export's own namespaces."""
    if is_register(path):
        return with_entries(path, lambda given: entries.add_entries(space, given, progress))
    imported = transfer.restore(space, _records(space, path), into, progress)
    return imported if path.is_file() and is_export(path) else replace(imported, notes=())


def preview(space: Workspace, path: Path, into: str | None) -> Imported:
    """Return what `import_path` would do. Nothing is written."""
    if is_register(path):
        return with_entries(path, lambda given: entries.preview(space, given))
    experiences, tally = space.store.experiences, Counter[str]()
    for record in _records(space, path):
        if isinstance(record, Episode | Lesson):
            key = (into or record.namespace, record.id)
            is_stored, is_forgotten = experiences.get(*key), experiences.is_forgotten(*key)
            tally["duplicates" if is_stored else "forgotten" if is_forgotten else "added"] += 1
    return transfer.imported(tally, ())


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
        found = lesson_folder.read_folder(_lesson_folder(path) or path, space.namespace)
        return (_kept_away(space, x) if isinstance(x, Lesson) else x for x in found)
    if lesson_folder.is_lesson_file(path):
        return [_kept_away(space, lesson_folder.read_lesson(path, space.namespace))]
    return read_export(path)


def _kept_away(space: Workspace, lesson: Lesson) -> Lesson:
    """Keep a reworded lesson retired or forgotten, if its earlier version was so in this store."""
    experiences, namespace = space.store.experiences, lesson.namespace
    if not lesson.replaces or experiences.get(namespace, lesson.id):
        return lesson
    if experiences.is_forgotten(namespace, id := lesson.replaces[-1]):
        return replace(lesson, id=id)
    old = experiences.get(namespace, id)
    journal = experiences.observations(namespace, id)
    is_retired = isinstance(old, Lesson) and old.status == "retired"
    is_by_hand = is_retired and not any(x.cause is Cause.SUPERSEDED for x in journal[-1:])
    return replace(lesson, status="retired") if is_by_hand else lesson


def _lesson_folder(path: Path) -> Path | None:
    """Return `path` if it is a lesson folder, or the folder that it is the `lessons` of."""
    given = (path, path.resolve().parent) if path.resolve().name == "lessons" else (path,)
    return next(filter(lesson_folder.is_lesson_folder, given), None)
