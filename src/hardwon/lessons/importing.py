"""Import a file: a register as active lessons, or an export as it was."""

from collections import Counter
from pathlib import Path

from hardwon.errors import InputError
from hardwon.formats.export import is_export, read_export
from hardwon.formats.registers import read_register
from hardwon.formats.registers.entry import Note
from hardwon.lessons.library import new_lesson
from hardwon.records import Imported, Progress
from hardwon.upkeep.transfer import admit, imported, restore
from hardwon.workspace import Workspace


def import_path(space: Workspace, path: Path, into: str | None, progress: Progress) -> Imported:
    """Add all that is in the file, or nothing. `into` overrides an export's own namespaces."""
    if is_export(path):
        return restore(space.store, read_export(path), into, progress)
    return _import_register(space, path, progress)


def _import_register(space: Workspace, path: Path, progress: Progress) -> Imported:
    tally: Counter[str] = Counter()
    notes = []
    source = path.name.encode(errors="replace").decode()
    with space.store.transaction():
        for item in read_register(path):
            if isinstance(item, Note):
                notes.append(item.text)
                continue
            try:
                lesson = new_lesson(space.namespace, item.text, item.cue, source)
            except InputError as error:
                raise InputError(f"{item.place}: {error}") from error
            tally[admit(space.store, lesson)] += 1
            progress("Reading", tally.total(), None)
        space.log("import", None, source=source, **tally)
    return imported(tally, notes)
