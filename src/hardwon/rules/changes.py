"""Change the rules as the operator's words ask, and say which matter most."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from hardwon.core.choices import Status
from hardwon.core.clock import ago, now, seconds_at
from hardwon.core.config.settings import PERSONAL
from hardwon.core.records import DISTILLED, SAID, Lesson, RuleChange, person_of
from hardwon.core.redact import redact
from hardwon.core.text.identity import quote_ids
from hardwon.core.text.safety import loosens_a_check
from hardwon.guards.from_words import asks_for
from hardwon.rules.library import (
    change_status,
    identified,
    new_lesson,
    stored,
    supersede,
    with_learned_guard,
    with_quotes,
)
from hardwon.store.events import Captured
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

LOOSENS = "it would loosen a check or a permission"
ASKED_FOR = "a later rule asks for that command"
PASTED = "it comes from pasted text"

# A saying counts half as much after this long, so a month-old habit of two equals today's remark.
_HALF_LIFE = timedelta(days=30)
_UNSUPPORTED = timedelta(days=90)
_WITHDRAWN = "the operator withdrew it"


def apply(space: Workspace, changes: Sequence[RuleChange], source: str) -> list[Lesson]:
    """Make the changes, all or none. Gives each lesson that is new, or has a new status."""
    if not changes:
        return []
    with changing_lessons(space):
        changed = [_apply_one(space, _checked(change), source) for change in changes]
        for change in changes if source == SAID else ():
            if not _checked(change).held:
                _end_guards_against(space, change.text or change.sayings[-1].quote)
    return list({lesson.id: lesson for lesson in changed if lesson}.values())


def rules(space: Workspace, status: Status = "active") -> list[Lesson]:
    """Return the rules that hold here: the pins, then those said most often and most lately."""
    found = filter(space.sees, space.store.experiences.rules(space.searched, status))
    distinct = {rule.id: rule for rule in found}.values()
    return sorted(distinct, key=lambda rule: (rule.pinned, rank(rule)), reverse=True)


def rank(rule: Lesson) -> float:
    """Weigh how often and how lately a rule was said. As a logarithm, it needs no updating."""
    today = now()
    times = [
        seconds_at(min(time, today)) / _HALF_LIFE.total_seconds() for time in _times_said(rule)
    ]
    return max(times) + math.log2(sum(2 ** (time - max(times)) for time in times))


def is_unsupported(rule: Lesson) -> bool:
    """Whether a learned rule was said once, long ago, and nothing has borne it out since."""
    is_learned = rule.source in (SAID, DISTILLED) and not rule.pinned
    last_touched = max(rule.edited, *_times_said(rule))
    return is_learned and rule.support == 1 and last_touched < ago(_UNSUPPORTED)


def _end_guards_against(space: Workspace, rule: str) -> None:
    """End each guard that this person's words gave, if their new rule asks for its command."""
    for guard in filter(space.sees, space.store.experiences.guards(space.searched)):
        is_theirs = guard.is_learned_guard and person_of(guard.author) == space.author
        if is_theirs and not guard.fix:
            left = tuple(trigger for trigger in guard.triggers if not asks_for(rule, trigger))
            if left != guard.triggers:
                ended = replace(guard, triggers=left, stepped_down="" if left else ASKED_FOR)
                space.store.experiences.update(replace(ended, edited=now()))
                space.log("edit", lesson=guard.id, was=guard.id)


def _times_said(rule: Lesson) -> Iterable[str]:
    """Return when a rule was last said in each conversation, or else when it was stored."""
    return {s.conversation: s.time for s in rule.sayings}.values() or [rule.created]


def _checked(change: RuleChange) -> RuleChange:
    sayings = tuple(replace(saying, quote=redact(saying.quote)) for saying in change.sayings)
    held = change.held or (LOOSENS if loosens_a_check(change.text) else "")
    return replace(change, sayings=sayings, held=held)


def _apply_one(space: Workspace, change: RuleChange, source: str) -> Lesson | None:
    if change.action == "add":
        return _add(space, change, source)
    old = _current(space, change.lesson)
    if old is None:
        return None  # it was forgotten or edited while a model read
    if change.action == "repeat":
        return None if change.held else _repeat(space, old, change)
    if person_of(old.author) != space.author:
        change = replace(change, held=change.held or f"{person_of(old.author)} says otherwise")
    if change.held:
        text = change.text or change.sayings[-1].quote
        held = f"{change.held}, and would take the place of {old.id}"
        return _add(space, replace(change, text=text, held=held), source, old.id)
    if change.action == "withdraw":
        return change_status(space, old, "retired", _WITHDRAWN)
    return _rewrite(space, old, change, source)


def _add(
    space: Workspace, change: RuleChange, source: str, would_replace: str = ""
) -> Lesson | None:
    lesson = replace(_draft(space, change, source), would_replace=would_replace)
    if known := stored(space, lesson.id):
        return None if change.held else _repeat(space, known, change)
    if was_forgotten(space, lesson):
        return None
    space.store.experiences.add(lesson)
    _log(space, lesson)
    return lesson


def _repeat(space: Workspace, rule: Lesson, change: RuleChange) -> Lesson | None:
    """Record that a rule was said again, which activates a doubtful one but not a retired one."""
    folders = tuple(dict.fromkeys([*rule.folders, *space.folders])) if rule.folders else ()
    sayings = change.sayings
    again = replace(with_quotes(rule, sayings), folders=folders)
    if change.guard and not (rule.triggers or rule.edited):
        space.store.experiences.update(again := with_learned_guard(again, change.guard))
    else:
        space.store.experiences.rewrite(again)
    if rule.status == "candidate":
        is_due = rule.source in (SAID, DISTILLED) and not rule.held and again.support > 1
    else:
        journal = space.store.experiences.observations(rule.namespace, rule.id)
        is_due = any(
            line.reason == _WITHDRAWN and line.time < sayings[-1].time for line in journal[-1:]
        )
    if not is_due:
        return None
    _log(space, again)
    return change_status(space, again, "active", "the operator said it again")


def _rewrite(space: Workspace, old: Lesson, change: RuleChange, source: str) -> Lesson | None:
    """Supersede a rule. A rewording keeps its sayings, and a replacement starts anew."""
    new = _draft(space, change, source)
    if new.id == old.id:
        return _repeat(space, old, change)
    if was_forgotten(space, new):
        return None
    kept = old.sayings if change.action == "reword" else ()
    new = replace(
        with_quotes(replace(new, sayings=kept), change.sayings),
        namespace=old.namespace,
        cue=new.cue or (old.cue if old.source == DISTILLED else ""),
        target=old.target,
        pinned=old.pinned,
        paths=new.paths or old.paths,
        folders=old.folders,
    )
    if change.action == "reword" and not (new.triggers and old.is_learned_guard) and old.triggers:
        new = replace(new, triggers=old.triggers, action=old.action, stepped_down=old.stepped_down)
    is_doubted = old.held or (change.is_doubtful and new.first_support == 1)
    waits = old.status == "candidate" and is_doubted
    new = (
        replace(new, status="candidate", held=old.held) if waits else replace(new, status="active")
    )
    new = supersede(space, old, new)
    _log(space, new)
    return new


def _draft(space: Workspace, change: RuleChange, source: str) -> Lesson:
    is_personal = change.is_personal and PERSONAL in space.searched
    lesson = new_lesson(
        PERSONAL if is_personal else space.namespace, change.text, change.system, source
    )
    lesson = replace(
        lesson,
        created=change.sayings[-1].time,
        author=space.author,
        status="candidate" if change.held or change.is_doubtful else "active",
        target=change.target,
        paths=change.paths,
        held=change.held,
        folders=() if is_personal else space.folders,
    )
    return with_quotes(identified(space, with_learned_guard(lesson, change.guard)), change.sayings)


def _current(space: Workspace, id: str | None) -> Lesson | None:
    lesson = stored(space, id)
    return lesson if lesson and lesson.status != "retired" else None


def was_forgotten(space: Workspace, lesson: Lesson) -> bool:
    """Whether a rule, or one that was learned from the same words, was taken back."""

    def is_gone(id: str) -> bool:
        return any(space.store.experiences.is_forgotten(name, id) for name in space.searched)

    quotes = (quote_ids(saying.quote) for saying in lesson.sayings)
    return is_gone(lesson.id) or any(all(map(is_gone, ids)) for ids in quotes)


def _log(space: Workspace, lesson: Lesson) -> None:
    """Log a rule as captured, for `undo`, unless it is one that the user was never told of."""
    if lesson.status == "active" or lesson.held or lesson.support > 1:
        space.log(Captured(stored=lesson.id, kind=lesson.kind), lesson.sayings[-1].conversation)
