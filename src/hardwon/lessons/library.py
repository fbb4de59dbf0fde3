"""Teach a lesson, edit it, and change its status."""

from dataclasses import replace

from hardwon.errors import InputError
from hardwon.limits import checked_text
from hardwon.records import Lesson, Observation, Status, content_id, now, random_id
from hardwon.redact import redact
from hardwon.text import words
from hardwon.text.values import specifics
from hardwon.upkeep.find import find_a
from hardwon.workspace import Workspace

TAUGHT = "taught"


def new_lesson(namespace: str, text: str, cue: str, source: str) -> Lesson:
    """An active lesson, checked and redacted. The same text is the same lesson."""
    text = redact(checked_text(text, "lesson")).strip()
    cue = redact(checked_text(cue, "cue")).strip()
    if not text:
        raise InputError("The lesson has no text.")
    return Lesson(
        id=content_id("lesson", words.normalize(text)),
        namespace=namespace,
        created=now(),
        cue=cue,
        text=text,
        source=source,
        specifics=specifics(text),
    )


def teach(space: Workspace, text: str, cue: str, pin: bool) -> tuple[Lesson, bool]:
    """The lesson, and whether it is new. Teaching one again makes it active, with this cue."""
    lesson = replace(new_lesson(space.namespace, text, cue, TAUGHT), pinned=pin)
    with space.store.transaction():
        if space.store.experiences.add(lesson):
            return lesson, True
        known = set_status(space, lesson.id, "active", "taught again")
        known = replace(known, cue=lesson.cue or known.cue, pinned=pin or known.pinned)
        space.store.experiences.update(known, revive=True)
        return known, False


def edit(space: Workspace, id: str, text: str | None, cue: str | None, pin: bool | None) -> Lesson:
    """New text makes a new lesson that supersedes the old one. A cue or a pin changes in place."""
    with space.store.transaction():
        old = find_a(Lesson, space, id)
        draft = new_lesson(
            old.namespace, old.text if text is None else text, old.cue if cue is None else cue, ""
        )
        new = replace(old, cue=draft.cue, pinned=old.pinned if pin is None else pin)
        if draft.text != old.text:
            new = replace(new, text=draft.text, specifics=draft.specifics, structure=None)
        if words.normalize(draft.text) != words.normalize(old.text):
            earlier = tuple(id for id in (*old.replaces, old.id) if id != draft.id)
            new = replace(new, id=draft.id, created=draft.created, replaces=earlier)
            set_status(space, old.id, "retired", f"superseded by {new.id}")
        if not space.store.experiences.add(new):
            space.store.experiences.update(new, revive=new.id != old.id)
        space.log("edit", lesson=new.id, was=old.id)
    return new


def set_status(space: Workspace, id: str, status: Status, reason: str) -> Lesson:
    with space.store.transaction():
        lesson = find_a(Lesson, space, id)
        if lesson.status != status:
            lesson = replace(lesson, status=status)
            space.store.experiences.update(lesson, revive=status == "active")
            space.store.experiences.observe(
                Observation(
                    id=random_id(),
                    namespace=lesson.namespace,
                    time=now(),
                    lesson=lesson.id,
                    assessment=status,
                    reason=reason,
                )
            )
    return lesson
