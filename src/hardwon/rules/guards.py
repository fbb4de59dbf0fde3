"""Keep the guards' record, and let those that were learned earn their place or lose it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import cast

from hardwon.core import clock
from hardwon.core.ids import content_id
from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import AGENT, OPERATOR, Fix, LearnedGuard, Lesson, person_of, signed
from hardwon.core.text.passages import excerpt
from hardwon.guards.checking import Firing, FiringKind, Guard, GuardTrigger
from hardwon.guards.learning import lowered
from hardwon.guards.triggers import checked_triggers, required_texts
from hardwon.rules.library import identified, new_lesson, stored, with_learned_guard
from hardwon.store.events import GuardFired, LedgerRow
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

FAILURE = "failure"
"""The source of a lesson that has a fix."""

_MOST_CONVERSATIONS = 20
_QUOTE_CHARS = 200


def guards(space: Workspace) -> list[Lesson]:
    """Return the guards and fixes that hold here, of every status."""
    return list(filter(space.sees, space.store.experiences.guards(space.searched)))


def as_guard(lesson: Lesson) -> Guard:
    triggers = (
        GuardTrigger(
            *(one.kind, one.pattern, one.unless, one.folder),
            is_from_failure=one.learned_from == "failure",
            required=tuple(required_texts(one)),
        )
        for one in lesson.triggers
    )
    return Guard(lesson.id, lesson.action, lesson.paths, tuple(triggers), describe(lesson))


def describe(lesson: Lesson) -> str:
    """Describe a lesson and its source, on one line."""
    person = person_of(lesson.author)
    who = "the operator" if person == OPERATOR else person
    text = excerpt(" ".join(lesson.text.split()), LESSON_CHARS)
    if lesson.fix:
        source = "learned from a call that failed"
    elif lesson.sayings:
        quote = excerpt(" ".join(lesson.sayings[-1].quote.split()), _QUOTE_CHARS)
        source = f"said by {who}" if quote in text else f'{who} said "{quote}"'
    else:
        source = f"taught by {who}" if lesson.source == "taught" else f"from {lesson.source}"
    return f"- {text} (Lesson {lesson.id}, {source} on {lesson.last_said[:10]}.)"


def firings_in(rows: Iterable[LedgerRow]) -> list[Firing]:
    return [
        Firing(
            fired.lesson,
            cast(FiringKind, fired.kind),
            str(row.conversation),
            fired.call,
            clock.seconds_at(row.time),
        )
        for row in rows
        if isinstance(fired := row.entry, GuardFired)
    ]


def log_firings(space: Workspace, firings: Sequence[Firing]) -> None:
    """Log guards' firings in the ledger. One that is sent twice is logged once."""
    for firing in firings:
        row = space.row(GuardFired(firing.lesson, firing.kind, firing.call), firing.context)
        id = content_id(space.namespace, *map(str, firing))
        space.store.ledger.append(replace(row, id=id, time=clock.stamp_at(firing.time)))


def step_down(space: Workspace, firings: Sequence[Firing]) -> list[Lesson]:
    """Weaken the learned guards that these firings went against, and return those that changed."""
    against = {f.lesson: f.kind for f in firings if f.kind in ("overridden", "succeeded")}
    changed = []
    for id, kind in against.items():
        earlier = firings_in(space.store.ledger.mentioning(space.namespace, id))
        if (guard := stored(space, id)) and (lower := lowered(guard, kind, earlier)):
            with changing_lessons(space):
                changed.append(_update(space, with_learned_guard(find_a(Lesson, space, id), lower)))
    return changed


def set_learned(space: Workspace, id: str, guard: LearnedGuard) -> Lesson:
    with changing_lessons(space):
        return _update(space, with_learned_guard(find_a(Lesson, space, id), guard))


def add_fix(space: Workspace, text: str, fix: Fix) -> Lesson | None:
    """Store a fix, or add its conversations to the one for that mistake. None if it's forgotten."""
    checked_triggers([fix.mistake])
    with changing_lessons(space):
        same = (x for x in guards(space) if x.fix and x.fix.mistake == fix.mistake)
        if (known := next(same, None)) and known.fix:
            both = dict.fromkeys([*known.fix.conversations, *fix.conversations])
            kept = tuple(both)[-_MOST_CONVERSATIONS:]
            known = replace(known, fix=replace(fix, conversations=kept))
            space.store.experiences.rewrite(known)
            return known
        lesson = identified(space, new_lesson(space.namespace, text, "", FAILURE))
        lesson = replace(lesson, author=signed(AGENT, space.author), folders=space.folders, fix=fix)
        if space.store.experiences.is_forgotten(lesson.namespace, lesson.id):
            return None
        return lesson if space.store.experiences.add(lesson) else None


def _update(space: Workspace, guard: Lesson) -> Lesson:
    space.store.experiences.update(guard)
    space.log("edit", lesson=guard.id, was=guard.id, action=guard.action)
    return guard
