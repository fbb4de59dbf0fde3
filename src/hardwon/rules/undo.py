"""Take back the last thing that happened: an edit, a change of status, or a capture."""

import heapq
from contextlib import suppress
from dataclasses import replace

from hardwon.core.errors import InputError, NotFoundError
from hardwon.core.records import TAUGHT, Cause, Experience, Lesson
from hardwon.core.results import Forgotten
from hardwon.rules.library import confirm_status, decide, last_change, revise, stored
from hardwon.store.authority import is_a_persons
from hardwon.store.events import EVENTS, Captured, Edited, Entry
from hardwon.store.find import find, find_a
from hardwon.store.forget import forget_capture, restore_status
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

_OF_THE_USERS_WORDS = ("person", "distiller", "capture")


def undo(space: Workspace, id: str | None = None) -> Forgotten:
    """Take back the last edit of a lesson, or with none, a capture and all from the same words."""
    found = find(space, id) if id else last_to_undo(space)
    if isinstance(found, Lesson) and found.edits_in_force:
        with changing_lessons(space):
            return Forgotten((), restored=(_undo_edit(space, find_a(Lesson, space, found.id)).id,))
    return forget_capture(space, found)


def last_to_undo(space: Workspace) -> Experience:
    """Return what this author last captured or edited, and has not taken back."""
    events = (space.store.ledger.browse(space.namespace, EVENTS[x]) for x in (Captured, Edited))
    for row in heapq.merge(*events, key=lambda row: row.time, reverse=True):
        with suppress(NotFoundError):
            if row.person == space.author and (found := _still_to_undo(space, row.entry)):
                return found
    raise InputError(f"Nothing that was captured is left to undo in {space.namespace}.")


def revert(space: Workspace, id: str) -> Lesson:
    """Undo a lesson's last change, whether that was of its status or an edit."""
    with changing_lessons(space):
        lesson = find_a(Lesson, space, id)
        last = last_change(space, lesson)
        for edit in lesson.edits_in_force[-1:]:
            is_same_change = edit.was and last and last.was == edit.was
            if not last or last.time < edit.until or is_same_change:
                return _undo_edit(space, lesson)
        if not last or not last.was:
            raise InputError(f"Lesson {lesson.id} has never changed.")
        reason = f"{Cause.UNDONE} {last.reason}"
        if last.was == lesson.status:
            confirm_status(space, lesson, reason)
        return decide(space, lesson, last.was, reason)


def _still_to_undo(space: Workspace, entry: Entry | None) -> Experience | None:
    if isinstance(entry, Edited) and entry.writer in _OF_THE_USERS_WORDS:
        lesson = find_a(Lesson, space, entry.lesson)
        edit = lesson.versions[entry.version - 2 : entry.version - 1]
        return lesson if edit and list(edit) == lesson.edits_in_force[-1:] else None
    if not isinstance(entry, Captured) or not entry.stored:
        return None
    found = find(space, entry.stored)
    if isinstance(found, Lesson) and (found.id != entry.stored or found.edits_in_force):
        return None  # another writer has changed it since
    if isinstance(found, Lesson) and found.source != TAUGHT and is_a_persons(space.store, found):
        raise InputError(
            f"The last capture is lesson {found.id}, and a person has since decided on it. "
            f"To erase it all the same: hardwon undo {found.id}"
        )
    return found


def _undo_edit(space: Workspace, lesson: Lesson) -> Lesson:
    edit, experiences = lesson.edits_in_force[-1], space.store.experiences
    merged = [x for id in edit.merged if (x := stored(space.within(lesson.namespace), id))]
    added = {id for other in merged for id in other.episodes}
    earlier = replace(
        lesson.with_content(edit.content),
        author=edit.author,
        stated=edit.stated if merged else lesson.stated,
        status=edit.was or lesson.status,
        replaces=tuple(id for id in lesson.replaces if id not in edit.merged),
        sayings=tuple(quote for quote in lesson.sayings if quote not in edit.quotes),
        episodes=tuple(id for id in lesson.episodes if id not in added),
    )
    reason = f"{Cause.UNDONE} an edit"
    restored = revise(space, lesson, earlier, "person", reason, undoes=edit.until)
    for other in merged:
        experiences.update(other, revive=True)
        restore_status(space, other, "its merge was undone")
    return restored
