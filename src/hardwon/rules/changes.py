"""Change the rules as the operator's words ask, and say which matter most."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import timedelta

from hardwon.core.choices import Status
from hardwon.core.clock import ago, now, seconds_at
from hardwon.core.config.settings import PERSONAL
from hardwon.core.records import DISTILLED, SAID, Cause, Lesson, RuleChange, Writer, person_of
from hardwon.core.redact import redact
from hardwon.core.text.identity import plain_form
from hardwon.core.text.safety import loosens_a_check
from hardwon.guards.from_words import asks_for
from hardwon.guards.needs import REREAD
from hardwon.hook.context import Briefed
from hardwon.rules.guards import offer_guard, store_learned, with_learned_guard
from hardwon.rules.library import (
    change_status,
    identified,
    last_change,
    new_lesson,
    revise,
    stored,
    supersede,
    with_quotes,
    with_words,
)
from hardwon.rules.proposals import NOT_ITS_OWN, combined, propose, was_taken_back
from hardwon.store.authority import may_change
from hardwon.store.events import Captured
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

LOOSENS = "it would loosen a check or a permission"
ASKED_FOR = "a later rule asks for that command"
SAYS_OTHERWISE = "says otherwise"
PASTED = "it comes from pasted text"
ONE_TASK = "it may have been meant for one task alone"

# A saying counts half as much after this long, so a month-old habit of two equals today's remark.
_HALF_LIFE = timedelta(days=30)
_UNSUPPORTED = timedelta(days=90)


def apply(space: Workspace, changes: Sequence[RuleChange], source: str) -> list[Lesson]:
    """Make the changes, all or none. Gives each lesson that is new, or has a new status."""
    if not changes:
        return []
    with changing_lessons(space):
        changed = [_apply_one(space, _checked(change), source) for change in changes]
        for change in changes if source == SAID else ():
            if not _checked(change).held:
                _end_guards_against(space, change)
    return list({lesson.id: lesson for lesson in changed if lesson}.values())


def rules(space: Workspace, status: Status = "active") -> list[Lesson]:
    """Return the rules that hold here: the pins, then those said most often and most lately."""
    stored = space.store.experiences.rules(space.searched, status)
    found = (rule for rule in stored if space.sees(rule) and not rule.is_unaccepted)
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


def _end_guards_against(space: Workspace, change: RuleChange) -> None:
    """End each guard that this person's words gave, if their new rule asks for its command."""
    rule = change.text or change.sayings[-1].quote
    for lesson in filter(space.sees, space.store.experiences.guards(space.searched)):
        is_theirs = lesson.is_learned_guard and person_of(lesson.author) == space.author
        guards = (
            guard
            if guard.conditions or guard.needs
            else replace(guard, triggers=tuple(t for t in guard.triggers if not asks_for(rule, t)))
            for guard in lesson.guards
        )
        left = lesson.with_guards([guard for guard in guards if guard.triggers])
        if not is_theirs or lesson.fix or lesson.status != "active" or left == lesson:
            continue
        if may_change(space.store, lesson, "capture"):
            store_learned(space, replace(left, stepped_down="" if left.guards else ASKED_FOR))
        else:
            propose(space, lesson, left.content, SAID, ASKED_FOR, change.sayings)


def _times_said(rule: Lesson) -> Iterable[str]:
    """Return when a rule was last said in each conversation, or else when it was stored."""
    return {s.conversation: s.time for s in rule.sayings}.values() or [rule.created]


def _checked(change: RuleChange) -> RuleChange:
    sayings = tuple(replace(saying, quote=redact(saying.quote)) for saying in change.sayings)
    held = change.held or (LOOSENS if loosens_a_check(change.text) else "")
    return replace(change, sayings=sayings, held=held)


def _apply_one(space: Workspace, change: RuleChange, source: str) -> Lesson | None:
    change = _without_unearned_reread(space, change)
    if change.action == "add":
        return _add(space, change, source)
    old = _current(space, change.lesson)
    others = [_current(space, id) for id in change.others]
    if old is None or None in others:
        return None  # it was forgotten or dropped while a model read
    if change.action == "repeat":
        return None if change.held else _repeat(space, old, change, source)
    merged = [
        x
        for x in dict.fromkeys(others)
        if x and not (x.stated or old.stated) and x != old and x.namespace == old.namespace
    ]
    if change.action == "merge" and not merged:
        return None
    new = _changed(old, change)
    if new and space.store.experiences.was_forgotten(new):
        return None
    if why := _why_it_waits(space, [old, *merged], change, _writer(source)):
        content, ids = new.content if new else None, [lesson.id for lesson in merged]
        return _logged(space, propose(space, old, content, source, why, change.sayings, ids))
    if new is None:
        withdrawn = replace(with_quotes(old, change.sayings), status="retired")
        return revise(space, old, withdrawn, _writer(source), Cause.WITHDRAWN)
    if change.action == "replace" and plain_form(new.text) != plain_form(old.text):
        return _replace(space, old, change, source)
    if (same := with_words(space, new.text)) and same.id not in (old.id, *change.others):
        return _repeat(space, same, change, source)
    is_borne_out = not (old.held or (change.is_doubtful and new.first_support == 1))
    new = combined(replace(new, status="active" if is_borne_out else old.status), merged)
    revised = revise(space, old, new, _writer(source), "the operator said it again", merged=merged)
    return revised if revised.version > old.version else None


def _without_unearned_reread(space: Workspace, change: RuleChange) -> RuleChange:
    """`reread` costs a turn, so a rule earns it only by being repeated to an agent that had it."""
    if not change.guard or REREAD not in change.guard.needs:
        return change
    for said in change.sayings if change.action in ("repeat", "reword") else ():
        rows = space.store.ledger.in_conversation(space.namespace, said.conversation)
        earlier = (row.entry for row in rows if row.time <= said.time)
        if any(isinstance(entry, Briefed) and change.lesson in entry.shown for entry in earlier):
            return change
    needs = tuple(need for need in change.guard.needs if need != REREAD)
    return replace(change, guard=replace(change.guard, needs=needs) if needs else None)


def _changed(old: Lesson, change: RuleChange) -> Lesson | None:
    """Return a lesson as a change would leave it, or None if that withdraws it."""
    if change.action == "withdraw":
        return None
    text = new_lesson(old.namespace, change.text or old.text, "", "").text
    new = replace(old, text=text, cue=change.system or old.cue, paths=change.paths or old.paths)
    if change.action == "replace":
        new = new.with_guards([])
    return with_quotes(with_learned_guard(new, change.guard), change.sayings)


def _why_it_waits(
    space: Workspace, lessons: Sequence[Lesson], change: RuleChange, writer: Writer
) -> str:
    """Return why a change to these lessons needs a person, or nothing if it doesn't."""
    if stated := next((lesson.stated for lesson in lessons if lesson.stated), None):
        return change.held or f"{stated.place} {SAYS_OTHERWISE}"
    people = {person_of(lesson.author) for lesson in lessons} - {space.author}
    reasons = {
        change.held: change.held,
        f"{min(people, default='')} {SAYS_OTHERWISE}": people,
        NOT_ITS_OWN: not all(may_change(space.store, lesson, writer) for lesson in lessons),
        ONE_TASK: change.is_doubtful and any(lesson.status == "active" for lesson in lessons),
        "one of them is held back": change.action == "merge"
        and any(lesson.held and lesson.status == "candidate" for lesson in lessons),
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def _add(space: Workspace, change: RuleChange, source: str) -> Lesson | None:
    lesson = _draft(space, change, source)
    found = (with_words(space.within(name), lesson.text) for name in space.searched)
    if known := next(filter(None, found), None):
        return None if change.held else _repeat(space, known, change, source)
    if was_taken_back(space, lesson):
        return None
    space.store.experiences.add(lesson)
    return _logged(space, lesson)


def _replace(space: Workspace, old: Lesson, change: RuleChange, source: str) -> Lesson | None:
    """Put another rule in a learned one's place. It starts with no quotes or counts of that."""
    home = space.within(old.namespace)
    if known := with_words(home, change.text):
        revise(space, old, replace(old, status="retired"), _writer(source), Cause.WITHDRAWN)
        return _repeat(space, known, change, source) or known
    new = _draft(home, replace(change, is_personal=False), source)
    new = replace(new, cue=new.cue or old.cue, paths=new.paths or old.paths)
    if old.held and old.status == "candidate":
        new = replace(new, status="candidate", held=old.held)
    new = replace(new, target=old.target, folders=old.folders)
    return None if was_taken_back(space, new) else _logged(space, supersede(space, old, new))


def _repeat(space: Workspace, rule: Lesson, change: RuleChange, source: str) -> Lesson | None:
    """Record that a rule was said again. That activates a doubtful or withdrawn one."""
    folders = tuple(dict.fromkeys([*rule.folders, *space.folders])) if rule.folders else ()
    again = replace(with_quotes(rule, change.sayings), folders=folders)
    space.store.experiences.rewrite(again)
    proposal = None
    only_reminds = all(guard.action == "remind" for guard in rule.guards)
    if change.guard and only_reminds and not rule.stepped_down and rule.status != "retired":
        again, proposal = offer_guard(space, again, change.guard, _writer(source))
    last = last_change(space, rule)
    if rule.status == "candidate":
        is_due = rule.source in (SAID, DISTILLED) and not rule.held and again.support > 1
    else:
        is_put_away = last is not None and last.cause in (Cause.WITHDRAWN, Cause.SUPERSEDED)
        is_said_since = last is not None and any(x.time > last.time for x in change.sayings)
        is_due = rule.status == "retired" and is_put_away and is_said_since
    if not is_due or not may_change(space.store, rule, _writer(source)):
        return _logged(space, proposal)
    return _logged(space, change_status(space, again, "active", "the operator said it again"))


def _writer(source: str) -> Writer:
    return "distiller" if source == DISTILLED else "capture"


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
    lesson = lesson and space.store.experiences.keeper(lesson)
    is_proposal = lesson and lesson.would_replace and lesson.status == "candidate"
    return lesson if lesson and lesson.status != "retired" and not is_proposal else None


def _logged(space: Workspace, lesson: Lesson | None) -> Lesson | None:
    """Log a rule as captured, for `undo`, unless it is one that the user is never told of."""
    if lesson and (lesson.status == "active" or lesson.held):
        conversation = lesson.sayings[-1].conversation if lesson.sayings else None
        space.log(Captured(stored=lesson.id, kind=lesson.kind), conversation)
    return lesson
