"""Write chosen lessons to the repository's shared folder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hardwon.core import files
from hardwon.core.config.repository import find_root
from hardwon.core.config.settings import PERSONAL, Settings
from hardwon.core.errors import InputError
from hardwon.core.records import Lesson, SharedLesson
from hardwon.core.text.identity import lesson_id
from hardwon.rules.operations import library
from hardwon.rules.team import folder, receiving, state
from hardwon.rules.team.lesson_file import file_name, file_text
from hardwon.store.backend import Backend, all_pages


@dataclass(frozen=True)
class Shared:
    lesson: str
    file: str
    """The file's path from the repository's root."""
    changed: bool
    passed_over: str = ""
    """Why it was not written, if it was not."""


def share(
    settings: Settings, lessons: Sequence[Lesson], *, personal: bool = False, quotes: bool = False
) -> list[Shared]:
    """Write the lessons that may be shared. A lesson keeps the file of its earlier version.

    Personal lessons, and the operator's own words, stay out unless `personal` or `quotes` is set.
    """

    if not (root := find_root(Path.cwd())):
        raise InputError("Lessons are shared through a git repository, and this folder is in none.")
    there = receiving.read(folder.checked_out(root), [])
    texts, refused = {}, {x.id: why for x in lessons if (why := _why_not(x, personal))}
    if refused and len(refused) == len(lessons):
        raise InputError(" ".join(refused.values()))
    for lesson in (lesson for lesson in lessons if lesson.id not in refused):
        name = f"{folder.FOLDER}/{_file_of(lesson, there) or file_name(lesson)}"
        said = list(dict.fromkeys(saying.quote for saying in lesson.sayings)) if quotes else []
        texts[lesson.id, name] = text = file_text(SharedLesson.of(lesson), said)
        files.inside(root, root / name)
        if len(text.encode()) > folder.FILE_BYTES:
            raise InputError(f"Lesson {lesson.id} is too long to share. The limit is 64 kB.")
    with state.editing(settings, root) as known:
        known.written = sorted({*known.written, *(name for _, name in texts)})
    written = [Shared(id, name, _write(root / name, text)) for (id, name), text in texts.items()]
    return [*written, *(Shared(id, "", False, why) for id, why in refused.items())]


def shared_files(lessons: Sequence[Lesson]) -> dict[str, str]:
    """Return the file in this checkout of each lesson that has one, by the lesson's id."""
    root = find_root(Path.cwd())
    there = receiving.read(folder.checked_out(root), []) if root else {}
    names = {lesson.id: _file_of(lesson, there) for lesson in lessons}
    return {id: f"{folder.FOLDER}/{name}" for id, name in names.items() if name}


def files_behind(backend: Backend) -> list[str]:
    """Return a line for each shared file that lacks an edit which the user has made since."""
    root = find_root(Path.cwd())
    if not (there := receiving.read(folder.checked_out(root), []) if root else {}):
        return []
    active = all_pages(
        lambda id, most: backend.call(library.lessons, status="active", before=id, limit=most),
        lambda lesson: lesson.id,
    )
    edited = (x for x in active if any(edit.writer == "person" for edit in x.edits_in_force))
    return [
        f"{folder.FOLDER}/{name} is out of step with your edit. Run `hardwon lessons share {x.id}`."
        for x in edited
        if (name := _file_of(x, there)) and _is_earlier(there[name], x)
    ]


def _is_earlier(shared: SharedLesson, lesson: Lesson) -> bool:
    versions = (*(lesson.with_content(one.content) for one in lesson.versions), lesson)
    *earlier, present = (replace(SharedLesson.of(x), stated=shared.stated) for x in versions)
    return shared != present and shared in earlier


def _why_not(lesson: Lesson, personal: bool) -> str:
    if lesson.status != "active":
        return f"Lesson {lesson.id} is not active. Only an active one can be shared."
    if lesson.stated and lesson.stated.is_personal:
        return f"Lesson {lesson.id} is from {lesson.stated.file}, which is personal."
    if lesson.namespace == PERSONAL and not personal:
        return f"Lesson {lesson.id} is personal. `--personal` shares it all the same."
    return ""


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
