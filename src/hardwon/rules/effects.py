"""How each rule has fared, before hardwon and since, and which rules need the user."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from hardwon.core.clock import ago, stamp_at
from hardwon.core.ids import content_id
from hardwon.core.records import Lesson
from hardwon.core.results import Attention, Baseline, Repeat, RuleEffect, Unheeded
from hardwon.core.text.render import counted
from hardwon.guards.findings import FINISH
from hardwon.guards.firings import GOT_THROUGH, TRIED
from hardwon.guards.learning import why_it_fails
from hardwon.rules.changes import is_unsupported
from hardwon.rules.guards import guards
from hardwon.rules.intervals import share_interval
from hardwon.rules.library import last_change, stored
from hardwon.rules.review import kept_at
from hardwon.rules.tally import NEVER, Tally
from hardwon.store.events import Audited
from hardwon.store.workspace import Workspace

# A rule that has not come up in this many conversations costs more to brief than it gives.
_IDLE_CONVERSATIONS = 50


@dataclass(frozen=True)
class Guarded:
    lesson: Lesson
    on_since: str


def every_lesson(space: Workspace) -> list[Lesson]:
    """Return each lesson that there has been, as if none had been merged."""
    found = (space.store.experiences.lessons(name, replaced_too=True) for name in space.searched)
    lessons = (x for each in found for x in each.values() if space.sees(x) and not x.would_replace)
    return [_unmerged(space, lesson) for lesson in lessons]


def due_baselines(space: Workspace, tally: Tally, again: bool) -> list[Guarded]:
    lessons = (_unmerged(space, x) for x in guards(space) if x.status == "active")
    return [
        Guarded(lesson, _on_since(space, lesson, tally))
        for lesson in lessons
        if lesson.guards
        and (again or tally.audits.get(lesson.id, Audited()).guard != _mark(lesson))
    ]


def note_baselines(space: Workspace, baselines: Mapping[str, Baseline]) -> None:
    for id, one in baselines.items():
        if lesson := stored(space, id):
            counts = (one.conversations, one.broken_in, one.applied or 0, one.broken)
            space.log(Audited(id, _mark(_unmerged(space, lesson)), *counts))


def repeats_of(space: Workspace, rule: Lesson, tally: Tally) -> Iterator[Repeat]:
    """Yield each time that the user said a rule again, once for a conversation."""
    versions = [id for id in (*rule.replaces, rule.id) if id not in rule.merged]
    known = [tally.known_since[id] for id in versions if id in tally.known_since]
    last = last_change(space, rule) if rule.status == "retired" else None
    was_active = "active" in (rule.status, last and last.was)
    learned = min(known, default=max(rule.created, tally.start) if was_active else NEVER)
    first = {saying.conversation: saying for saying in reversed(rule.sayings)}
    spoken = sorted((x for x in first.values() if x.is_typed), key=lambda saying: saying.time)
    for saying in spoken:
        if saying is not spoken[0] or saying.time > learned:
            shown = (tally.shown_at.get((saying.conversation, id), NEVER) for id in versions)
            yield Repeat(
                lesson=rule.id,
                conversation=saying.conversation,
                time=saying.time,
                quote=saying.quote,
                was_learned=saying.time > learned,
                was_shown=min(shown) <= saying.time,
            )


def effect_of(
    space: Workspace, lesson: Lesson, tally: Tally, repeats: Sequence[Repeat]
) -> RuleEffect:
    firings, audited = tally.firings.get(lesson.id, []), tally.audits.get(lesson.id)
    after = [repeat.was_learned for repeat in repeats if repeat.lesson == lesson.id]
    effect = RuleEffect(
        id=lesson.id,
        text=lesson.text,
        status=lesson.status,
        repeats_before=after.count(False),
        repeats_after=after.count(True),
    )
    if not (firings or audited or (lesson.guards and lesson.status == "active")):
        return effect
    tried = sum(firing.kind in TRIED for firing in firings)
    through = [firing for firing in firings if firing.kind in GOT_THROUGH]
    # Firings are kept for good, and the prompts that show a conversation are not.
    start = max(
        _on_since(space, lesson, tally), ago(timedelta(min(space.settings.ledger_days, 10**5)))
    )
    last = last_change(space, lesson) if lesson.status != "active" else None
    broken_in = {x.context.partition("/")[0] for x in through if stamp_at(x.time) >= start}
    end = last.time if last else NEVER
    held_in = sum(start <= time <= end for time in tally.conversations.values())
    return replace(
        effect,
        is_guarded=True,
        before=_baseline(lesson, audited) if audited else None,
        tried=tried,
        got_through=min(len(through), tried),
        interval=share_interval(min(len(through), tried), tried),
        conversations=max(held_in, len(broken_in)),
        broken_in=len(broken_in),
    )


def unheeded(lessons: Sequence[Lesson], repeats: Sequence[Repeat]) -> Iterator[Unheeded]:
    """Yield the rules that were said again, since their last change, to an agent that had them."""
    rules = {lesson.id: lesson for lesson in lessons if lesson.status == "active"}
    shown = (x for x in repeats if x.was_shown and x.lesson in rules)
    for id, times in Counter(
        x.lesson for x in shown if x.time > _mended(rules[x.lesson])
    ).most_common():
        change = "--action block" if rules[id].triggers else "--on commit --needs reread"
        yield Unheeded(id, rules[id].text, times, f"hardwon lessons edit {id} {change}")


def attention_for(
    space: Workspace, lesson: Lesson, effect: RuleEffect, tally: Tally
) -> Iterator[Attention]:
    """Yield what is amiss with a rule's guard, or that the rule never comes up."""
    since, drop = kept_at(space, lesson), f"hardwon lessons retire {lesson.id}"
    if lesson.guards and (why := why_it_fails(lesson, tally.firings.get(lesson.id, ()), since)):
        cannot_block = lesson.action == "block" or FINISH in map(str, lesson.triggers)
        remedy = drop if cannot_block else f"hardwon lessons edit {lesson.id} --action block"
        yield Attention(lesson.id, lesson.text, "overridden", why, remedy)
    start = max(lesson.last_said, lesson.edited, since)
    quiet = sum(time > start for time in tally.conversations.values())
    before = effect.before
    # An agent that keeps a rule fires no guard either, so the past must show that it never applied.
    never_applied = before and before.conversations and not (before.applied or before.broken)
    is_idle = never_applied and not effect.tried if lesson.guards else is_unsupported(lesson)
    if is_idle and quiet >= _IDLE_CONVERSATIONS and lesson.is_rule and not lesson.stated:
        why = f"it has not come up in {counted(quiet, 'conversation')}"
        yield Attention(lesson.id, lesson.text, "idle", why, drop)


def _unmerged(space: Workspace, lesson: Lesson) -> Lesson:
    """Return a lesson without the quotes and guards that merges have brought it."""
    is_latest = True
    for edit in reversed(lesson.edits_in_force):
        others = [x for id in edit.merged if (x := stored(space, id)) and not x.would_replace]
        theirs = {quote for other in others for quote in other.sayings if quote in edit.quotes}
        lesson = replace(lesson, sayings=tuple(x for x in lesson.sayings if x not in theirs))
        if is_latest := is_latest and bool(others):
            lesson = replace(lesson.with_content(edit.content), edited=edit.edited)
    return lesson


def _on_since(space: Workspace, lesson: Lesson, tally: Tally) -> str:
    """Return when a guard first fired, or if that is sooner, when it was last set or turned on."""
    journal = space.store.experiences.observations(lesson.namespace, lesson.id)
    turned_on = (x.time for x in journal if x.assessment == "active" and x.was != "active")
    is_read_later = lesson.sayings and lesson.id in tally.known_since
    known = tally.known_since[lesson.id] if is_read_later else lesson.created
    fired = (stamp_at(firing.time) for firing in tally.firings.get(lesson.id, ()))
    return min([max([known, lesson.edited, *turned_on]), *fired])


def _baseline(lesson: Lesson, audited: Audited) -> Baseline:
    return Baseline(
        conversations=audited.conversations,
        broken_in=audited.broken_in,
        applied=audited.applied if any(guard.needs for guard in lesson.guards) else None,
        broken=audited.broken,
    )


def _mark(lesson: Lesson) -> str:
    terms = ((*map(str, x.triggers), *x.conditions, "", *x.needs) for x in lesson.guards)
    return content_id(*lesson.paths, *map(repr, terms))


def _mended(rule: Lesson) -> str:
    return max((edit.until for edit in rule.edits_in_force if edit.writer == "person"), default="")
