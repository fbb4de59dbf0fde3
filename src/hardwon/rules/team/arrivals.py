"""Take a team's changes to its shared lessons into the store."""

from collections.abc import Sequence
from dataclasses import replace

from hardwon.core.clock import now
from hardwon.core.limits import checked_paths
from hardwon.core.records import (
    SHARED,
    Content,
    Guard,
    Lesson,
    SharedChange,
    SharedLesson,
    guards_of,
)
from hardwon.core.text.identity import proposal_id
from hardwon.core.text.safety import guarded_subject, loosens_a_check
from hardwon.guards.triggers import checked_guard
from hardwon.rules.changes import LOOSENS
from hardwon.rules.library import (
    change_status,
    identified,
    new_lesson,
    revise,
    stored,
    with_words,
)
from hardwon.rules.proposals import joined, propose
from hardwon.store.authority import may_change
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

_ARRIVED, _REMOVED = "the team shares it", "the team no longer shares it"


_NOT_THEIRS = "the team has changed it, and only you can change your own lesson"


def receive(space: Workspace, changes: Sequence[SharedChange]) -> list[Lesson]:
    """Make the changes, all or none. Gives each lesson that arrived, was removed, or now waits."""
    time = now()  # one for all, since the files of a folder are meant to hold together
    with changing_lessons(space):
        changed = [_receive_one(space, change, time) for change in changes]
        lessons = [lesson for lesson in changed if lesson]
        for lesson in lessons:
            space.log(SHARED, lesson=lesson.id, status=lesson.status)
    return lessons


def _receive_one(space: Workspace, change: SharedChange, time: str) -> Lesson | None:
    old = _lesson_of(space, change.old, closes=change.is_merged) if change.old else None
    known = with_words(space, change.new.text, formerly=True) if change.new else None
    has_gone = change.new is None or (known and old and known.id != old.id)
    removed = _remove(space, old) if old and has_gone and change.is_merged else None
    if change.new is None:
        return removed
    draft = _draft(space, change.new, time)
    if space.store.experiences.was_forgotten(draft):
        return removed
    if lesson := known or (old if old and old.status != "retired" else None):
        return _change(space, lesson, draft, change) or removed
    held = _why_it_waits(change, None)
    new = replace(identified(space, draft), status="candidate" if held else "active", held=held)
    space.store.experiences.add(new)
    return new


def _lesson_of(space: Workspace, shared: SharedLesson, closes: bool) -> Lesson | None:
    """Return the lesson that a file's earlier text was for. With `closes`, its proposal ends."""
    lesson = None
    for found in space.store.experiences.worded(space.namespace, shared.text):
        if found.source == SHARED and found.would_replace and found.status != "active":
            lesson = stored(space, found.would_replace)
            if closes:
                change_status(space, found, "retired", _REMOVED)
    return with_words(space, shared.text, formerly=True) or lesson


def _remove(space: Workspace, lesson: Lesson) -> Lesson | None:
    if lesson.status == "retired":
        return None
    if may_change(space.store, lesson, "shared"):
        return change_status(space, lesson, "retired", _REMOVED)
    return propose(space, lesson, None, SHARED, _REMOVED) if lesson.source == SHARED else None


def _change(space: Workspace, lesson: Lesson, draft: Lesson, change: SharedChange) -> Lesson | None:
    """Give a stored lesson a file's content, or propose that."""
    is_active, may = (
        lesson.status == "active" and not lesson.is_unaccepted,
        may_change(space.store, lesson, "shared"),
    )
    wanted = lesson.with_content(draft.content).accepted
    if not may and lesson.source != SHARED and draft.text in lesson.wordings:
        # The user's own rule is never weakened. A file can only offer what it adds.
        wanted = lesson.with_guards(joined([*lesson.guards, *draft.guards]))
        wanted = replace(wanted, pinned=lesson.pinned or draft.pinned)
    is_same = SharedLesson.of(wanted) == SharedLesson.of(lesson)
    if (is_same and is_active) or (lesson.status == "retired" and not (may and change.is_merged)):
        return None
    held = _why_it_waits(change, lesson if is_active else None) or ("" if may else _NOT_THEIRS)
    if held and (is_active or not may or not change.is_merged):
        return None if is_same else propose(space, lesson, wanted.content, SHARED, held)
    if waiting := stored(space, proposal_id(lesson.id, "edit", wanted.content)):
        change_status(space, waiting, "retired", "it has arrived")  # it was on another branch
    wanted = replace(wanted, status="candidate" if held else "active", held=held)
    return revise(space, lesson, wanted, "shared", _ARRIVED)


def _draft(space: Workspace, shared: SharedLesson, time: str) -> Lesson:
    plain = new_lesson(space.namespace, shared.text, shared.cue, SHARED)
    draft = replace(plain.with_content(shared), text=plain.text, cue=plain.cue)
    for guard in draft.guards:
        checked_guard(guard)
    return replace(draft, created=time, author=space.author, paths=checked_paths(shared.paths))


def _why_it_waits(change: SharedChange, current: Lesson | None) -> str:
    new = change.new
    if new is None or not change.is_merged:
        return "it is in the shared folder, but not on the default branch"
    if not _blocked(SharedLesson.of(current) if current else Content(text="")) >= _blocked(new):
        return "the team shares it, and it would block calls"
    words = f"{new.cue}\n{new.text}"
    if current and words == f"{current.cue}\n{current.text}":
        return ""
    if loosens_a_check(words):
        return f"the team shares it, and {LOOSENS}"
    return "the team shares it, and it touches on access" if guarded_subject(words) else ""


def _blocked(content: Content) -> set[Guard]:
    """Return what some content blocks, as a guard for each trigger."""
    blocks = (guard for guard in guards_of(content) if guard.action == "block")
    return {replace(guard, triggers=(one,)) for guard in blocks for one in guard.triggers}
