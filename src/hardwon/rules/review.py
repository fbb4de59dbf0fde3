"""The lessons that wait for a person's decision, and why each was learned."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from hardwon.core.clock import seconds_at
from hardwon.core.records import (
    DISTILLED,
    FAILURE,
    PROMOTED,
    REVIEWED,
    SAID,
    SHARED,
    TAUGHT,
    Cause,
    Lesson,
    Quote,
)
from hardwon.core.results import ForReview, Occasion, Provenance, ReviewTopic
from hardwon.guards.learning import why_it_fails
from hardwon.rules.changes import ONE_TASK, is_unsupported, rules
from hardwon.rules.guards import firings_in, guards
from hardwon.rules.library import confirm_status, decide, last_change, stored
from hardwon.rules.proposals import activate
from hardwon.store.events import EVENTS, GuardFired, LedgerRow, Lookup
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace


def for_review(space: Workspace) -> list[ForReview]:
    """Return what waits for a decision, the most useful first."""
    active = rules(space)
    found = (_candidates(space), _guards(space), _contradicted(space), _rules(space, active))
    return in_review_order(item for items in found for item in items)


def in_review_order(items: Iterable[ForReview]) -> list[ForReview]:
    """Return the items by topic, with each lesson once, for its most urgent reason."""
    first: dict[str, ForReview] = {}
    for item in sorted(items, key=lambda item: get_args(ReviewTopic).index(item.topic)):
        first.setdefault(item.lesson.id, item)
    return list(first.values())


def keep(space: Workspace, ids: Sequence[str]) -> list[Lesson]:
    """Activate lessons for a person. One that is active already no longer waits for review."""
    with changing_lessons(space):
        lessons = _found(space, ids)
        is_any_active = any(lesson.status == "active" for lesson in lessons)
        waiting = {item.lesson.id for item in for_review(space)} if is_any_active else set()
        for lesson in lessons:
            if lesson.status == "active" and lesson.id in waiting:
                confirm_status(space, lesson, Cause.KEPT)
        return [activate(space, find_a(Lesson, space, lesson.id)) for lesson in lessons]


def drop(space: Workspace, ids: Sequence[str]) -> list[Lesson]:
    """Retire lessons for a person."""
    with changing_lessons(space):
        return [decide(space, x, "retired", Cause.BY_HAND) for x in _found(space, ids)]


def _found(space: Workspace, ids: Sequence[str]) -> list[Lesson]:
    return list(dict.fromkeys(find_a(Lesson, space, id) for id in ids))


def kept_at(space: Workspace, lesson: Lesson) -> str:
    """Return when a person last decided to keep a lesson. Empty if no one has."""
    last = last_change(space, lesson)
    return last.time if last and last.cause in (Cause.BY_HAND, Cause.KEPT, Cause.TAUGHT) else ""


def _candidates(space: Workspace) -> Iterator[ForReview]:
    for lesson in reversed(list(space.store.experiences.active(space.searched, "candidate"))):
        if not isinstance(lesson, Lesson) or not space.sees(lesson):
            continue
        if lesson.held:
            yield ForReview(lesson, "held", lesson.held, stored(space, lesson.would_replace))
        elif lesson.source in (SAID, DISTILLED):
            yield ForReview(lesson, "candidate", ONE_TASK)
        else:
            yield ForReview(lesson, "candidate", "it is not on yet")


def _guards(space: Workspace) -> Iterator[ForReview]:
    firings: dict[str, list[LedgerRow]] = defaultdict(list)
    for row in space.store.ledger.browse(space.namespace, EVENTS[GuardFired]):
        if isinstance(fired := row.entry, GuardFired):
            firings[fired.lesson].append(row)
    for guard in guards(space):
        if guard.status == "active" and guard.guards:
            oldest_first = firings[guard.id][::-1]
            if doubt := _doubt(guard, oldest_first, kept_at(space, guard)):
                yield ForReview(guard, "guard", doubt)


def _contradicted(space: Workspace) -> Iterator[ForReview]:
    """Yield the lessons that their counts would have retired, if they were not a person's."""
    journal = (
        line for name in space.searched for line in space.store.experiences.observations(name)
    )
    last = {line.lesson: line for line in journal}
    for line in (line for line in last.values() if line.assessment == "contradict"):
        if (x := stored(space, line.lesson)) and x.status == "active" and x.contradict > x.support:
            why = f"it was contradicted {x.contradict} times, and supported {x.support}"
            yield ForReview(x, "contradicted", why)


def _doubt(guard: Lesson, firings: Sequence[LedgerRow], kept: str) -> str | None:
    if guard.stepped_down and kept <= guard.edited:
        return f"its guard only reminds, since {guard.stepped_down}"
    if not guard.stepped_down and (why := why_it_fails(guard, firings_in(firings), kept)):
        return f"its guard does not make it hold, since {why}"
    if any(one.kind == "succeeded" and one.time > seconds_at(kept) for one in firings_in(firings)):
        return "a command that its guard matches has worked"
    is_new = guard.is_learned_guard and not kept and not _was_edited(guard)
    return "its guard is new" if is_new else None


def _was_edited(lesson: Lesson) -> bool:
    return any(edit.writer == "person" for edit in lesson.edits_in_force)


def _rules(space: Workspace, active_rules: Sequence[Lesson]) -> Iterator[ForReview]:
    for rule in active_rules:
        if rule.source not in (SAID, DISTILLED) or kept_at(space, rule) or _was_edited(rule):
            continue
        if is_unsupported(rule):
            why = "it was said once, and has had no support in 90 days"
            yield ForReview(rule, "unsupported", why)
        else:
            yield ForReview(rule, "new", "it is a new rule, and every conversation gets it")


_SOURCES = {
    SAID: "It was announced as a rule",
    DISTILLED: "A model read it in what was typed",
    TAUGHT: "It was taught outright",
    PROMOTED: "It was promoted from an episode",
    SHARED: "The team shares it in the repository",
    REVIEWED: "Reviewers asked for it in pull requests",
    FAILURE: "A command kept failing, and a changed one worked",
}
_MOST_OCCASIONS = 5
_QUOTE_START = 40


def provenance(space: Workspace, lesson: Lesson) -> Provenance:
    sentences = [_SOURCES.get(lesson.source, f"Its source is {lesson.source}")]
    if count := len({saying.conversation for saying in lesson.sayings if not saying.link}):
        sentences.append(f"It was said in {count} conversation{'s' * (count > 1)}")
    if reworded := [one for one in lesson.versions if one.content.text != lesson.text]:
        sentences.append(f"Its words were changed on {reworded[-1].until[:10]}")
    shown = dict.fromkeys([*lesson.sayings[:1], *lesson.sayings[1 - _MOST_OCCASIONS :]])
    return Provenance(". ".join(sentences) + ".", tuple(_occasion(space, one) for one in shown))


def _occasion(space: Workspace, saying: Quote) -> Occasion:
    rows = space.store.ledger.in_conversation(space.namespace, saying.conversation)
    typed = [
        row for row in rows if isinstance(entry := row.entry, Lookup) and not entry.after_failure
    ]
    messages = [" ".join(str(row.text.get("message", "")).split()) for row in typed]
    quote = " ".join(saying.quote.split())
    at = next((at for at, text in enumerate(messages) if quote[:_QUOTE_START] in text), None)
    if at is None:
        return Occasion(saying.time, quote, link=saying.link)
    whole = messages[at] if messages[at] not in quote else ""
    return Occasion(saying.time, quote, whole, messages[at - 1] if at else "")
