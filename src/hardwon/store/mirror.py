"""Keep the lesson folder and the evidence folders in step with the database, which is the truth."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from hardwon.core.errors import InputError, StoreError
from hardwon.core.files import DRAFT, write_whole
from hardwon.core.records import Experience, Lesson
from hardwon.core.runs import Reflection, safe_name
from hardwon.core.text.identity import proposal_id
from hardwon.store import Store, lesson_folder
from hardwon.store.workspace import Workspace

_UNFINISHED = "lessons.unmirrored"
# From this size, files are patched. With 5,000 lessons that takes a hook 18 ms, and writing the
# whole folder anew takes 600 ms.
_LARGE = 500


@contextmanager
def changing_lessons(space: Workspace) -> Iterator[set[str]]:
    """Run a transaction, and then mirror the lesson folders.

    Add any further namespace to the set.

    The lock is the system's, so it dies with its process. It is not the database's, so lookups go
    on while files are written. PostgreSQL has no lesson folder: others would leave it stale.
    """
    store, namespaces = space.store, set(space.searched)
    if not isinstance(store.address, Path):
        with space.transaction():
            yield namespaces
        return

    store.create()
    lock = FileLock(store.address / "lessons.lock", timeout=store.timeout, mode=0o600)
    try:
        lock.acquire()
    except Timeout as error:
        raise StoreError(
            f"Another process has held {lock.lock_file} for {store.timeout:.0f} s, "
            "so nothing was changed. Try again when it has ended."
        ) from error
    except OSError as error:
        raise StoreError(
            f"The store {store.address} can't be changed: {error.strerror}."
        ) from error
    try:
        unfinished = store.address / _UNFINISHED
        was_cut_short = unfinished.exists()
        with space.transaction(), store.experiences.watching() as changed:
            yield namespaces
            write_whole(unfinished, [])
        for namespace in store.namespaces() if was_cut_short else namespaces:
            ids = None if was_cut_short else [id for own, id in changed if own == namespace]
            _mirror_lessons(space, namespace, ids)
        unfinished.unlink()
    finally:
        lock.release()


def export_folder(space: Workspace, folder: Path) -> int:
    """Write a lesson folder to commit, and say how many lessons it has."""
    store, namespace = space.store, space.namespace
    with store.snapshot() as frozen:
        _check_nothing_is_lost(frozen, namespace, folder)
        experiences = frozen.experiences
        every = experiences.lessons(namespace, replaced_too=True).values()
        own = {lesson.id for lesson in every if lesson.stated and lesson.stated.is_personal}
        lessons = [lesson for lesson in every if own.isdisjoint([lesson.id, lesson.would_replace])]
        journal = [line for line in experiences.observations(namespace) if line.lesson not in own]
        # A folder may have one journal for all. That changes only to lose what was forgotten.
        common = list(lesson_folder.read_journal(folder / lesson_folder.JOURNAL, namespace))
        texts = dict(lesson_folder.exported_files(lessons, journal, common))
        stored = {(line.lesson, line.id): line for line in journal}
        kept = [stored[x.lesson, x.id] for x in common if (x.lesson, x.id) in stored]
        if kept != common:
            texts[lesson_folder.JOURNAL] = lesson_folder.journal_text(kept)
        _remove_forgotten(frozen, namespace, folder)
        _write_changed(folder, texts)
        return sum(x.id not in own for x in experiences.lessons(namespace).values())


def unmirror(space: Workspace, lesson: Experience) -> None:
    """Delete the files of a lesson that has left its namespace."""
    folder = _home(space, lesson.namespace)
    versions = folder.glob(lesson_folder.version_file(lesson.id, "*"))
    for path in (folder / lesson_folder.lesson_file(lesson.id), *versions):
        path.unlink(missing_ok=True)


def evidence_folder(space: Workspace, reflection: Reflection) -> Path | None:
    """Return a reflection's folder, or None on a server that keeps no state of its own."""
    if space.is_served and not isinstance(space.settings.store, Path):
        return None
    return _home(space, reflection.namespace) / "reflections" / reflection.id


def keep_reflection(space: Workspace, reflection: Reflection) -> None:
    """Store a reflection, and write whichever of its files are not there."""
    space.store.reflections.put(reflection)
    mirror_evidence(space, reflection)


def mirror_evidence(space: Workspace, reflection: Reflection) -> None:
    if folder := evidence_folder(space, reflection):
        space.settings.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _write_changed(folder, reflection.files)


def _home(space: Workspace, namespace: str) -> Path:
    folder = space.settings.folder
    return folder if namespace == "default" else folder / "namespaces" / safe_name(namespace)


def _mirror_lessons(space: Workspace, namespace: str, changed: list[str] | None) -> None:
    folder = _home(space, namespace)
    if (folder / "lessons").exists() or space.store.experiences.has_lessons(namespace):
        try:
            if changed is None or not _patched(space.store, namespace, folder, changed):
                _write_lessons(space.store, namespace, folder)
        except (InputError, OSError) as error:
            raise StoreError(f"The change is stored, but not yet mirrored: {error}") from error


def _patched(store: Store, namespace: str, folder: Path, changed: list[str]) -> bool:
    """Write only the files that a small change touches in a large library. False if all must be."""
    index = _bytes_in(str(folder / lesson_folder.INDEX)) or b""
    if (
        index.count(b"\n") < _LARGE
        or len(changed) > _LARGE
        or not lesson_folder.is_our_index(index)
    ):
        return False
    found = [store.experiences.get(namespace, id) for id in changed]
    lessons = [lesson for lesson in found if isinstance(lesson, Lesson)]
    if len(lessons) < len(changed):
        return False  # one was forgotten, and must be left nowhere
    if lessons:
        journal = store.experiences.observations(namespace)
        current = store.experiences.current_among(namespace, changed)
        _write_changed(
            folder,
            lesson_folder.changed_files(lessons, current, journal, index.decode(errors="replace")),
        )
    return True


def _write_lessons(store: Store, namespace: str, folder: Path) -> None:
    experiences = store.experiences
    lessons = list(experiences.lessons(namespace, replaced_too=True).values())
    _remove_forgotten(store, namespace, folder)
    _write_changed(folder, lesson_folder.folder_files(lessons, experiences.observations(namespace)))


def _remove_forgotten(store: Store, namespace: str, folder: Path) -> None:
    """Delete the files of forgotten lessons, and any that a killed writer left half written."""
    for gone in store.experiences.tombstones(namespace):
        for name in (lesson_folder.lesson_file(gone.id), lesson_folder.journal_file(gone.id)):
            (folder / name).unlink(missing_ok=True)
    for path in folder.glob(lesson_folder.version_file("[!.]*", "*")):
        id, _, number = path.stem.partition(".")
        lesson = store.experiences.get(namespace, id)
        is_erased = (
            isinstance(lesson, Lesson) and number.isdecimal() and int(number) > lesson.version
        )
        if is_erased or store.experiences.is_forgotten(namespace, id):
            path.unlink()
    for draft in (
        path for inner in ("", "lessons/", "versions/") for path in folder.glob(f"{inner}{DRAFT}*")
    ):
        draft.unlink()


def _write_changed(folder: Path, texts: Mapping[str, str]) -> None:
    for name, text in texts.items():
        if _bytes_in(f"{folder}{os.sep}{name}") != text.encode():
            if (path := folder / name).is_symlink():
                path.unlink()
            write_whole(path, [text])


def _bytes_in(path: str) -> bytes | None:
    with suppress(OSError), open(path, "rb") as file:  # noqa: PTH123 (a Path costs more than the read)
        return file.read()
    return None


def _check_nothing_is_lost(store: Store, namespace: str, folder: Path) -> None:
    """Refuse to export over someone's own INDEX.md, or over lessons that this store lacks."""
    index = _bytes_in(str(folder / lesson_folder.INDEX))
    if index and not lesson_folder.is_our_index(index):
        raise InputError(f"{folder} has an INDEX.md that is not hardwon's. Name another folder.")
    experiences = store.experiences
    journal = {(line.lesson, line.id) for line in experiences.observations(namespace)}
    for record in lesson_folder.read_folder(folder, namespace):
        if isinstance(record, Lesson):
            id, ours = record.id, experiences.get(namespace, record.id)
            is_kept = isinstance(ours, Lesson) and (
                ours.edited >= record.edited
                or ours.content == record.content
                or bool(experiences.get(namespace, proposal_id(id, "edit", record.content)))
            )
            is_kept |= experiences.was_forgotten(record)
        else:
            id, is_kept = record.lesson, (record.lesson, record.id) in journal
        if not is_kept and not experiences.is_forgotten(namespace, id):
            raise InputError(
                f"{folder} has more on the lesson {id} than this store has. "
                "Import the folder first, so that nothing in it is lost."
            )
