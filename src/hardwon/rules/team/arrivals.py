"""Take a team's changes to its shared lessons into the store."""

from collections.abc import Sequence
from dataclasses import replace

from hardwon.core.clock import now
from hardwon.core.limits import checked_paths
from hardwon.core.records import Cause, Lesson, SharedChange, SharedLesson
from hardwon.core.text.safety import guarded_subject, loosens_a_check
from hardwon.guards.triggers import checked_triggers
from hardwon.rules.changes import LOOSENS
from hardwon.rules.library import (
    BY_HAND,
    activate,
    change_status,
    identified,
    last_change,
    new_lesson,
    stored,
    successor,
)
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

SHARED = "shared"
"""The source of a lesson that came from the repository's folder."""
_ARRIVED, _REMOVED = "the team shares it", "the team no longer shares it"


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
    old = _old_version(space, change, time)
    if change.new is None:
        is_due = old and old.status != "retired" and change.is_merged
        return change_status(space, old, "retired", _REMOVED) if old and is_due else None
    draft = _draft(space, change.new, time)
    if space.store.experiences.is_forgotten(draft.namespace, draft.id):
        return None
    known = _version_here(space, draft)
    if known and _is_dropped(space, known) and change.is_merged:
        return None
    if known and known.status == "active" and SharedLesson.of(known) == SharedLesson.of(draft):
        is_replaced = old and old.id != known.id and change.is_merged
        return change_status(space, old, "retired", _REMOVED) if old and is_replaced else None
    current = next((x for x in (known, old) if x and x.status == "active"), None)
    if reason := _why_it_waits(change, current):
        return _propose(space, replace(draft, held=reason), current)
    return _arrive(space, draft, known, old)


def _old_version(space: Workspace, change: SharedChange, time: str) -> Lesson | None:
    """Return the lesson that a change is to.

    A version that still waits gives way to the one before it.
    """
    old = _version_here(space, _draft(space, change.old, time)) if change.old else None
    if old and old.status == "candidate" and old.source == SHARED and change.is_merged:
        change_status(space, old, "retired", _REMOVED)
        return stored(space, old.would_replace)
    return old


def _draft(space: Workspace, shared: SharedLesson, time: str) -> Lesson:
    return replace(
        identified(space, new_lesson(space.namespace, shared.text, shared.cue, SHARED)),
        created=time,
        author=space.author,
        target=shared.target,
        pinned=shared.pinned,
        paths=checked_paths(shared.paths),
        triggers=checked_triggers(shared.triggers),
        action=shared.action,
    )


def _version_here(space: Workspace, draft: Lesson) -> Lesson | None:
    """Return the stored lesson with this text.

    An accepted proposal may have it under another id.
    """
    lesson = stored(replace(space, settings=replace(space.settings, also_recall=())), draft.id)
    while lesson and (later := successor(space, lesson)) and later.text == lesson.text:
        lesson = later
    return lesson


def _is_dropped(space: Workspace, lesson: Lesson) -> bool:
    """Whether the user has retired a lesson, which no file overturns."""
    last = last_change(space, lesson)
    return lesson.status == "retired" and last is not None and last.reason == BY_HAND


def _why_it_waits(change: SharedChange, current: Lesson | None) -> str | None:
    new = change.new
    if new is None or not change.is_merged:
        return "it is in the shared folder, but not on the default branch"
    blocked = SharedLesson.of(current).triggers if current and current.action == "block" else ()
    if new.action == "block" and not {*blocked} >= {*new.triggers}:
        return "the team shares it, and it would block calls"
    words = f"{new.cue}\n{new.text}"
    if current and words == f"{current.cue}\n{current.text}":
        return None
    if loosens_a_check(words):
        return f"the team shares it, and {LOOSENS}"
    return "the team shares it, and it touches on access" if guarded_subject(words) else None


def _propose(space: Workspace, draft: Lesson, current: Lesson | None) -> Lesson | None:
    """Store a candidate, which leaves any `current` version as it is until it is activated."""
    proposal = replace(draft, status="candidate", would_replace=current.id if current else "")
    known = space.store.experiences.get(draft.namespace, draft.id)
    if isinstance(known, Lesson):
        if SharedLesson.of(known) == SharedLesson.of(draft):
            if known.status == "candidate":
                space.store.experiences.update(replace(known, held=draft.held))
            return None
        proposal = replace(proposal, id=_proposal_id(draft))
    if space.store.experiences.is_forgotten(proposal.namespace, proposal.id):
        return None
    return proposal if space.store.experiences.add(proposal) else None


def _proposal_id(draft: Lesson) -> str:
    """Return the id for a candidate that differs from a stored lesson in all but its text."""
    return f"{draft.id}-{SharedLesson.of(draft).digest[:4]}"


def _arrive(space: Workspace, draft: Lesson, known: Lesson | None, old: Lesson | None) -> Lesson:
    """Make the file's version the active one, in place of the `old`."""
    experiences = space.store.experiences
    replaced = [old] if old and old.id != (known or draft).id else []
    for lesson in replaced:
        change_status(space, lesson, "retired", f"{Cause.SUPERSEDED} {(known or draft).id}")
    earlier = tuple(lesson.id for lesson in replaced)
    if known is None:
        experiences.add(draft := replace(draft, replaces=earlier))
        return draft
    fields = vars(SharedLesson.of(draft))
    known = replace(known, **fields, replaces=earlier or known.replaces, held="", edited=now())
    experiences.update(known, revive=True)
    # It may have waited here, while it was on another branch.
    if (proposal := stored(space, _proposal_id(draft))) and proposal.status == "candidate":
        change_status(space, proposal, "retired", f"{Cause.SUPERSEDED} {known.id}")
    return activate(space, known, _ARRIVED)
