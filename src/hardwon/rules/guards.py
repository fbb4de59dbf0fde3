"""Keep the guards' record, and let those that were learned earn their place or lose it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from typing import cast

from hardwon.core import clock
from hardwon.core.clock import now
from hardwon.core.ids import content_id
from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import (
    AGENT,
    DISTILLED,
    FAILURE,
    OPERATOR,
    REVIEWED,
    SAID,
    SHARED,
    Fix,
    Guard,
    LearnedGuard,
    Lesson,
    Trigger,
    Writer,
    person_of,
    signed,
)
from hardwon.core.text.passages import excerpt
from hardwon.guards.findings import FINISH, ReadyGuard, ReadyTrigger
from hardwon.guards.firings import Firing, FiringKind
from hardwon.guards.from_words import runners_asked_for
from hardwon.guards.learning import lowered
from hardwon.guards.needs import alternatives, values_of
from hardwon.guards.triggers import checked_guard, checked_triggers, required_texts
from hardwon.hook.briefing import wording_of
from hardwon.rules.library import identified, new_lesson, stored
from hardwon.rules.proposals import propose
from hardwon.store.authority import may_change
from hardwon.store.events import GuardFired, LedgerRow
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

_MOST_CONVERSATIONS = 20
_QUOTE_CHARS = 200


def guards(space: Workspace) -> list[Lesson]:
    """Return the guards and fixes that hold here, of every status."""
    return list(filter(space.sees, space.store.experiences.guards(space.searched)))


def in_force(lessons: Iterable[Lesson]) -> list[ReadyGuard]:
    return [guard for x in lessons if x.status == "active" for guard in ready_guards(x)]


def ready_guards(lesson: Lesson) -> list[ReadyGuard]:
    """Return a lesson's guards in the form that checking a call needs."""

    def ready(trigger: Trigger) -> ReadyTrigger:
        unless = (*trigger.unless, *runners_asked_for(lesson.text, trigger))
        return ReadyTrigger(*astuple(trigger))._replace(unless=unless)

    return [
        ReadyGuard(
            id=lesson.id,
            action=guard.action,
            triggers=tuple(map(ready, guard.triggers)),
            conditions=guard.conditions,
            needs=guard.needs,
            paths=lesson.paths,
            text=_on_one_line(lesson.text, LESSON_CHARS),
            source=_source(lesson),
            wording=wording_of(lesson.text),
            keys=tuple(_keys(guard)),
        )
        for guard in lesson.guards
    ]


def _keys(guard: Guard) -> Iterator[tuple[str, ...]]:
    """Yield what the hook's index finds a guard by."""
    for trigger in guard.triggers:
        is_finish = str(trigger) == FINISH
        yield (
            (FINISH,)
            if is_finish
            else (trigger.kind, *required_texts(trigger.kind, trigger.pattern))
        )
    for value in values_of("ran", guard.needs):
        yield from (("ran", *required_texts("command", one)) for one in alternatives(value))
    if guard.conditions or guard.needs or any(one.kind == "moment" for one in guard.triggers):
        yield ("terms",)


def describe(lesson: Lesson) -> str:
    """Describe a lesson and its source, on one line."""
    return f"- {_on_one_line(lesson.text, LESSON_CHARS)} {_source(lesson)}"


def _source(lesson: Lesson) -> str:
    person = person_of(lesson.author)
    who = "the operator" if person == OPERATOR else person
    if lesson.fix:
        source = "learned from a call that failed"
    elif lesson.stated:
        return f"({lesson.noun.title()} {lesson.id}, from {lesson.stated.place}.)"
    elif lesson.source == REVIEWED:
        source = "asked for in code review"
    elif lesson.source == SHARED and not lesson.sayings:
        source = "shared by the team"
    elif lesson.sayings:
        quote = _on_one_line(lesson.sayings[-1].quote, _QUOTE_CHARS)
        is_its_text = quote in _on_one_line(lesson.text, LESSON_CHARS)
        source = f"said by {who}" if is_its_text else f'{who} said "{quote}"'
    else:
        source = f"taught by {who}" if lesson.source == "taught" else f"from {lesson.source}"
    return f"({lesson.noun.title()} {lesson.id}, {source} on {lesson.last_said[:10]}.)"


def _on_one_line(text: str, size: int) -> str:
    return excerpt(" ".join(text.split()), size)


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
    """Weaken the learned guards that these firings went against, and return those that changed.

    One that a person has accepted stays as it is, and waits in review.
    """
    against = {f.lesson: f.kind for f in firings if f.kind in ("overridden", "unmet", "succeeded")}
    changed = []
    for id, kind in against.items():
        earlier = firings_in(space.store.ledger.mentioning(space.namespace, id))
        if (guard := stored(space, id)) and (lower := lowered(guard, kind, earlier)):
            with changing_lessons(space):
                if may_change(space.store, guard := find_a(Lesson, space, id), "upkeep"):
                    changed.append(store_learned(space, with_learned_guard(guard, lower)))
    return changed


def set_learned(space: Workspace, id: str, guard: LearnedGuard) -> Lesson:
    with changing_lessons(space):
        return offer_guard(space, find_a(Lesson, space, id), guard, "capture")[0]


def offer_guard(
    space: Workspace, lesson: Lesson, guard: LearnedGuard, writer: Writer
) -> tuple[Lesson, Lesson | None]:
    """Give a lesson a learned guard, or propose that. Returns the lesson, and any new proposal."""
    guarded = with_learned_guard(lesson, guard)
    if guarded.content == lesson.content:
        return lesson, None
    if may_change(space.store, lesson, writer):
        return store_learned(space, guarded), None
    source = DISTILLED if writer == "distiller" else SAID
    return lesson, propose(space, lesson, guarded.content, source, "a guard was learned for it")


def with_learned_guard(lesson: Lesson, guard: LearnedGuard | None) -> Lesson:
    """Return a lesson with a learned guard as its first, unless a person has given it one."""
    if guard is None or (lesson.guards and not lesson.is_learned_guard):
        return lesson
    marked = (replace(one, learned_from=one.learned_from or "words") for one in guard.triggers)
    first = Guard(tuple(marked), guard.action, guard.conditions, guard.needs, guard.agents_only)
    guards = [checked_guard(first)] if first.triggers else []
    guarded = lesson.with_guards([*guards, *lesson.other_guards])
    return replace(guarded, stepped_down=guard.stepped_down)


def store_learned(space: Workspace, lesson: Lesson) -> Lesson:
    """Store a change that a learned guard made to itself. That is no new version of its rule."""
    space.store.experiences.update(lesson := replace(lesson, edited=now()))
    space.log("guard-change", lesson=lesson.id, action=lesson.action)
    return lesson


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
        if space.store.experiences.was_forgotten(lesson):
            return None
        return lesson if space.store.experiences.add(lesson) else None
