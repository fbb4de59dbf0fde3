"""Import a register as active lessons, or a lesson folder or an export as it was."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hardwon.errors import InputError
from hardwon.formats import lesson_folder
from hardwon.formats.export import is_export, read_export
from hardwon.formats.registers import read_register
from hardwon.formats.registers.entry import Note
from hardwon.lessons.library import new_lesson
from hardwon.records import Lesson, Observation, Progress
from hardwon.results import Imported
from hardwon.upkeep.mirror import changing_lessons
from hardwon.upkeep.transfer import admit, imported, restore
from hardwon.workspace import Workspace


def import_path(space: Workspace, path: Path, into: str | None, progress: Progress) -> Imported:
    """Add all that is in the file, or nothing. `into` overrides an export's own namespaces."""
    if path.is_dir():
        return _import_lessons(space, _in_folder(path, space.namespace), progress)
    if lesson_folder.is_lesson_file(path):
        return _import_lessons(space, [lesson_folder.read_lesson(path, space.namespace)], progress)
    if is_export(path):
        return restore(space, read_export(path), into, progress)
    return _import_register(space, path, progress)


def _in_folder(path: Path, namespace: str) -> Iterator[Lesson | Observation]:
    """`path` is a lesson folder, or the `lessons` inside one."""
    given = (path, path.resolve().parent) if path.resolve().name == "lessons" else (path,)
    for folder in filter(lesson_folder.is_lesson_folder, given):
        return lesson_folder.read_folder(folder, namespace)
    raise InputError(f"{path} is not a lesson folder: it has no lessons/ or observations.jsonl.")


def _import_lessons(
    space: Workspace, records: Iterable[Lesson | Observation], progress: Progress
) -> Imported:
    return replace(restore(space, records, None, progress), notes=())


def _import_register(space: Workspace, path: Path, progress: Progress) -> Imported:
    tally: Counter[str] = Counter()
    notes = []
    source = path.name.encode(errors="replace").decode()
    with changing_lessons(space):
        for item in read_register(path):
            if isinstance(item, Note):
                notes.append(item.text)
                continue
            try:
                lesson = new_lesson(space.namespace, item.text, item.cue, source)
            except InputError as error:
                raise InputError(f"{item.place}: {error}") from error
            tally[admit(space.store, replace(lesson, author=space.author))] += 1
            progress("Reading", tally.total(), None)
        space.log("import", None, source=source, **tally)
    return imported(tally, notes)
