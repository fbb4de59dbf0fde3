"""Write chosen lessons to the repository's shared folder."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from hardwon.core import files
from hardwon.core.config.repository import find_root
from hardwon.core.config.settings import PERSONAL, Settings
from hardwon.core.errors import InputError
from hardwon.core.records import Lesson, SharedLesson
from hardwon.core.text.identity import lesson_id
from hardwon.rules.team import folder, receiving, state
from hardwon.rules.team.lesson_file import file_name, file_text


@dataclass(frozen=True)
class Shared:
    lesson: str
    file: str
    """The file's path from the repository's root."""
    changed: bool


def share(
    settings: Settings, lessons: Sequence[Lesson], *, personal: bool = False, quotes: bool = False
) -> list[Shared]:
    """Write all the lessons or none. A lesson keeps the file of its earlier version.

    Personal lessons, and the operator's own words, stay out unless `personal` or `quotes` is set.
    """

    if not (root := find_root(Path.cwd())):
        raise InputError("Lessons are shared through a git repository, and this folder is in none.")
    there = receiving.read(folder.checked_out(root), [])
    texts = {}
    for lesson in lessons:
        _check_may_share(lesson, personal)
        name = f"{folder.FOLDER}/{_file_of(lesson, there) or file_name(lesson)}"
        said = list(dict.fromkeys(saying.quote for saying in lesson.sayings)) if quotes else []
        texts[lesson.id, name] = text = file_text(SharedLesson.of(lesson), said)
        files.inside(root, root / name)
        if len(text.encode()) > folder.FILE_BYTES:
            raise InputError(f"Lesson {lesson.id} is too long to share. The limit is 64 kB.")
    with state.editing(settings, root) as known:
        known.written = sorted({*known.written, *(name for _, name in texts)})
    return [Shared(id, name, _write(root / name, text)) for (id, name), text in texts.items()]


def shared_files(lessons: Sequence[Lesson]) -> dict[str, str]:
    """Return the file in this checkout of each lesson that has one, by the lesson's id."""
    root = find_root(Path.cwd())
    there = receiving.read(folder.checked_out(root), []) if root else {}
    names = {lesson.id: _file_of(lesson, there) for lesson in lessons}
    return {id: f"{folder.FOLDER}/{name}" for id, name in names.items() if name}


def _check_may_share(lesson: Lesson, personal: bool) -> None:
    if lesson.status != "active":
        raise InputError(f"Lesson {lesson.id} is not active. Only an active one can be shared.")
    if lesson.stated and lesson.stated.is_personal:
        raise InputError(f"Lesson {lesson.id} is from {lesson.stated.file}, which is personal.")
    if lesson.namespace == PERSONAL and not personal:
        raise InputError(f"Lesson {lesson.id} is personal. `--personal` shares it all the same.")


def _file_of(lesson: Lesson, there: receiving.Lessons) -> str | None:
    same = [name for name, shared in there.items() if shared.text == lesson.text]
    earlier = (
        name
        for name, shared in there.items()
        if shared.text in lesson.wordings or lesson_id(shared.text) in lesson.replaces
    )
    return next(iter(same or earlier), None)


def _write(path: Path, text: str) -> bool:
    is_changed = not path.is_file() or path.read_bytes() != text.encode()
    if is_changed:
        files.write_whole(path, [text])
    return is_changed
