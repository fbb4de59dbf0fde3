"""Teach a lesson, edit it, and change its status."""

from collections.abc import Sequence
from dataclasses import replace

from hardwon.core.choices import Action, Status
from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.ids import random_id
from hardwon.core.limits import checked_paths, checked_text
from hardwon.core.records import Cause, LearnedGuard, Lesson, Observation, Quote, Target
from hardwon.core.redact import redact
from hardwon.core.text.identity import exact_id, lesson_id, plain_form
from hardwon.core.text.names import specifics
from hardwon.guards.triggers import checked_triggers, parse_triggers
from hardwon.store.find import find_a
from hardwon.store.journal import observe
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

TAUGHT = "taught"
BY_HAND = "by hand"
"""The reason for a change of status that a person made."""

# Of a rule that is said every day, these are kept.
_FIRST_QUOTES, _LAST_QUOTES = 5, 45


def new_lesson(namespace: str, text: str, cue: str, source: str) -> Lesson:
    """Build an active lesson, checked and redacted. The same text always gets the same id."""
    text = redact(checked_text(text, "lesson")).strip()
    cue = redact(checked_text(cue, "cue")).strip()
    if not text:
        raise InputError("The lesson has no text.")
    return Lesson(
        id=lesson_id(text),
        namespace=namespace,
        created=now(),
        cue=cue,
        text=text,
        source=source,
        specifics=specifics(text),
    )


def identified(space: Workspace, lesson: Lesson) -> Lesson:
    """Give a lesson an id of its own, if a text in another case has its usual id."""
    experiences, exact = space.store.experiences, exact_id(lesson.text)
    known = experiences.get(lesson.namespace, lesson.id)
    if known and plain_form(known.text) == plain_form(lesson.text):
        return lesson
    is_known_so = experiences.get(lesson.namespace, exact) is not None
    is_known_so |= experiences.is_forgotten(lesson.namespace, exact)
    return replace(lesson, id=exact) if known or is_known_so else lesson


def teach(
    space: Workspace,
    text: str,
    cue: str,
    pin: bool,
    target: Target | None = None,
    paths: Sequence[str] = (),
    on: Sequence[str] = (),
    action: Action | None = None,
) -> tuple[Lesson, bool]:
    """Store a lesson, or reactivate and update a known one. Returns it, and whether it is new."""
    lesson = replace(new_lesson(space.namespace, text, cue, TAUGHT), pinned=pin)
    target = target or ("rules" if paths else None)
    lesson = replace(
        lesson,
        target=target or lesson.target,
        paths=checked_paths(paths),
        author=space.author,
    )
    with changing_lessons(space):
        lesson = identified(space, lesson)
        if not space.store.experiences.get(lesson.namespace, lesson.id):
            space.store.experiences.add(lesson := _with_triggers(lesson, on or None, action))
            return lesson, True
        known = change_status(space, find_a(Lesson, space, lesson.id), "active", "taught again")
        again = replace(
            known,
            cue=lesson.cue or known.cue,
            pinned=pin or known.pinned,
            target=target or known.target,
            paths=lesson.paths or known.paths,
            folders=(),
        )
        again = _stamped(known, _with_triggers(again, on or None, action))
        # Each teaching counts as a conversation of its own, and as the latest word.
        times = (*([] if known.sayings else [known.created]), lesson.created)
        again = with_quotes(again, [Quote(known.text, time, time) for time in times])
        space.store.experiences.update(again, revive=True)
        return again, False


def with_quotes(lesson: Lesson, sayings: Sequence[Quote]) -> Lesson:
    """Return the lesson with these too, oldest first.

    Each further conversation is one more support.
    """
    distinct = {(s.conversation, s.quote): s for s in (*lesson.sayings, *sayings)}.values()
    ordered = sorted(distinct, key=lambda saying: saying.time)
    del ordered[_FIRST_QUOTES:-_LAST_QUOTES]
    said = replace(lesson, sayings=tuple(ordered))
    return replace(said, support=lesson.support + said.first_support - lesson.first_support)


def edit(
    space: Workspace,
    id: str,
    text: str | None,
    cue: str | None,
    pin: bool | None,
    target: Target | None,
    paths: Sequence[str] | None = None,
    on: Sequence[str] | None = None,
    action: Action | None = None,
) -> Lesson:
    """Edit a lesson.

    New text makes a new lesson that supersedes the old one. All else changes in place.
    """
    with changing_lessons(space):
        old = find_a(Lesson, space, id)
        draft = new_lesson(
            old.namespace, old.text if text is None else text, old.cue if cue is None else cue, ""
        )
        new = replace(
            old,
            cue=draft.cue,
            pinned=old.pinned if pin is None else pin,
            target=target or old.target,
            paths=old.paths if paths is None else checked_paths(paths),
        )
        new = _with_triggers(new, on, action)
        if draft.text != old.text:
            new = replace(new, text=draft.text, specifics=draft.specifics, structure=None)
        id = identified(space, draft).id
        if id != old.id and draft.text.split() != old.text.split():
            new = supersede(space, old, replace(new, id=id, author=space.author))
        else:
            space.store.experiences.update(new := _stamped(old, new))
        space.log("edit", lesson=new.id, was=old.id)
    return new


def with_learned_guard(lesson: Lesson, guard: LearnedGuard | None) -> Lesson:
    """Return a lesson with a learned guard's triggers, unless a person has given it some."""
    if guard is None or (lesson.triggers and not lesson.is_learned_guard):
        return lesson
    marked = (replace(one, learned_from=one.learned_from or "words") for one in guard.triggers)
    triggers = checked_triggers(tuple(marked))
    learned = replace(
        lesson, triggers=triggers, action=guard.action, stepped_down=guard.stepped_down
    )
    return _stamped(lesson, learned)


def _with_triggers(lesson: Lesson, on: Sequence[str] | None, action: Action | None) -> Lesson:
    """Return a lesson with the triggers and action that a person set.

    Such a guard never steps down.
    """
    if on is None and action is None:
        return lesson
    # A learned one may have exceptions, which it keeps if it is given again as it is shown.
    known = {str(trigger): replace(trigger, learned_from=None) for trigger in lesson.triggers}
    written = list(known) if on is None else on
    new = parse_triggers([one for one in written if one not in known])
    triggers = (*(known[one] for one in written if one in known), *new)
    if action and not triggers:
        raise InputError(f"The action {action} needs a trigger, such as command:yarn.")
    action = action or (lesson.action if lesson.triggers else "stop")
    return replace(lesson, triggers=checked_triggers(triggers), action=action, stepped_down="")


def _stamped(old: Lesson, new: Lesson) -> Lesson:
    return new if new == old else replace(new, edited=now())


def supersede(space: Workspace, old: Lesson, new: Lesson) -> Lesson:
    """Put `new` in place of `old`. What was counted for and against the old words stays there."""
    earlier = tuple(id for id in (*old.replaces, old.id) if id != new.id)
    new = replace(new, created=now(), replaces=earlier, support=new.first_support, contradict=0)
    change_status(space, old, "retired", f"{Cause.SUPERSEDED} {new.id}")
    if not space.store.experiences.add(new):
        space.store.experiences.update(new, revive=True)
        observe(space.store, _status_line(space, new, new.status, f"restored in place of {old.id}"))
    return find_a(Lesson, space.within(new.namespace), new.id)


def set_status(space: Workspace, id: str, status: Status, reason: str) -> Lesson:
    with changing_lessons(space):
        lesson = find_a(Lesson, space, id)
        if status == "active":
            return activate(space, lesson, reason)
        return change_status(space, lesson, status, reason)


def activate(space: Workspace, lesson: Lesson, reason: str) -> Lesson:
    """Make a lesson active, and retire any that it was waiting to replace."""
    if lesson.status != "active" and (old := stored(space, lesson.would_replace)):
        change_status(space, old, "retired", f"{Cause.SUPERSEDED} {lesson.id}")
    return change_status(space, lesson, "active", reason)


def stored(space: Workspace, id: str | None) -> Lesson | None:
    found = (space.store.experiences.get(namespace, id or "") for namespace in space.searched)
    return next((lesson for lesson in found if isinstance(lesson, Lesson)), None)


def successor(space: Workspace, lesson: Lesson) -> Lesson | None:
    """Return the lesson that has taken this one's place."""
    if lesson.status != "retired":
        return None
    for later in space.store.catalogue.browse(lesson.namespace, "lesson", None, [lesson.id], None):
        is_accepted = isinstance(later, Lesson) and later.status == "active"
        if isinstance(later, Lesson) and (
            lesson.id in later.replaces or (is_accepted and later.would_replace == lesson.id)
        ):
            return later
    return None


def revert(space: Workspace, id: str) -> Lesson:
    """Undo a lesson's last change of status."""
    with changing_lessons(space):
        lesson = find_a(Lesson, space, id)
        old = stored(space, lesson.would_replace)
        if old and successor(space, old) == lesson:
            _revert(space, old)
        return _revert(space, lesson)


def _revert(space: Workspace, lesson: Lesson) -> Lesson:
    if not (last := last_change(space, lesson)) or not last.was:
        raise InputError(f"The status of {lesson.id} has never changed.")
    if last.was == lesson.status:
        confirm_status(space, lesson, f"{Cause.UNDONE} {last.reason}")
    return change_status(space, lesson, last.was, f"{Cause.UNDONE} {last.reason}")


def last_change(space: Workspace, lesson: Lesson) -> Observation | None:
    """Return the last line of a lesson's journal that set its status."""
    journal = space.store.experiences.observations(lesson.namespace, lesson.id)
    return next((line for line in reversed(journal) if line.was), None)


def confirm_status(space: Workspace, lesson: Lesson, reason: str) -> None:
    """Note in a lesson's journal that it keeps the status that it has."""
    space.store.experiences.observe(_status_line(space, lesson, lesson.status, reason))


def change_status(space: Workspace, lesson: Lesson, status: Status, reason: str) -> Lesson:
    """Set a lesson's status and journal the reason. The caller must be in `changing_lessons`."""
    if lesson.status != status:
        space.store.experiences.observe(_status_line(space, lesson, status, reason))
        lesson = replace(lesson, status=status)
        space.store.experiences.update(lesson, revive=status != "retired")
    return lesson


def _status_line(space: Workspace, lesson: Lesson, status: Status, reason: str) -> Observation:
    return Observation(
        id=random_id(),
        namespace=lesson.namespace,
        time=now(),
        lesson=lesson.id,
        assessment=status,
        was=lesson.status,
        reason=reason,
        author=space.signature,
    )
