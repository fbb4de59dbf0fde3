"""Did it help? What the ledger and the rules' quotes show of daily use, in plain words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from hardwon.core.clock import is_stamp
from hardwon.core.records import Lesson, Usage
from hardwon.core.results import Observed, Period, Repeat, Unheeded, Week
from hardwon.core.text.render import counted
from hardwon.guards.firings import STOPS, Firing, answers
from hardwon.hook.context import Briefed
from hardwon.rules.guards import firings_in
from hardwon.store.events import (
    Captured,
    GuardFired,
    HistoryImported,
    LedgerRow,
    Lookup,
    ModelCalled,
    Skip,
)
from hardwon.store.workspace import Workspace

_NEVER = "~"
"""Sorts after every time stamp."""
_MOST_WEEKS = 26


@dataclass
class _Tally:
    """What one pass over the ledger finds."""

    start: str = _NEVER
    first_prompt: str = _NEVER
    prompts: Counter[str] = field(default_factory=Counter)
    """Counts by the day, as the next two are."""
    imported: Counter[str] = field(default_factory=Counter)
    stops: Counter[str] = field(default_factory=Counter)
    firings: list[Firing] = field(default_factory=list)
    known_since: dict[str, str] = field(default_factory=dict)
    shown_at: dict[tuple[str | None, str], str] = field(default_factory=dict)
    """When each lesson was first shown in each conversation."""
    tokens: int = 0
    distilling: Usage = field(default=Usage())

    def add(self, row: LedgerRow) -> None:
        day, entry = row.time[:10], row.entry
        self.start = min(self.start, row.time)
        match entry:
            case Lookup(after_failure=False) | Skip():
                self.prompts[day] += 1
                self.first_prompt = min(self.first_prompt, row.time)
            case HistoryImported(prompts):
                self.imported |= Counter({d: n for d, n in prompts.items() if type(n) is int})
            case GuardFired(kind=kind):
                self.firings += firings_in([row])
                self.stops[day] += kind in STOPS
            case Captured(stored=str(id)):
                self.known_since.setdefault(id, row.time)
            case ModelCalled(doing="distill"):
                self.distilling += row.usage
        if isinstance(entry, Lookup | Briefed):
            self.tokens += entry.card_tokens
            for id in entry.shown:
                self.shown_at.setdefault((row.conversation, id), row.time)
                self.known_since.setdefault(id, row.time)


def observed(space: Workspace) -> Observed:
    tally = _Tally()
    for row in space.store.ledger.everything(space.namespace):
        tally.add(row)
    stored = (x for name in space.searched for x in space.store.experiences.lessons(name).values())
    lessons = [lesson for lesson in stored if lesson.status != "retired" and space.sees(lesson)]
    found = (repeat for lesson in lessons if lesson.is_rule for repeat in _repeats(lesson, tally))
    repeats = sorted(found, key=lambda repeat: repeat.time)
    is_imported = (r.time < tally.first_prompt and r.time[:10] in tally.imported for r in repeats)
    answered = answers(tally.firings).items()
    result = Observed(
        before=Period(tally.imported.total(), sum(is_imported)),
        since=Period(tally.prompts.total(), sum(r.time >= tally.first_prompt for r in repeats)),
        repeats=tuple(repeats),
        unheeded=tuple(_unheeded(lessons, repeats)),
        weeks=_weeks(tally, repeats),
        stopped=tally.stops.total(),
        heeded=sum(n for (_, kind), n in answered if kind == "heeded"),
        overridden=sum(n for (_, kind), n in answered if kind == "overridden"),
        failures_back=sum(len(x.fix.conversations[1:]) for x in lessons if x.fix),
        tokens_added=tally.tokens,
        distilling=tally.distilling,
    )
    return replace(result, answer=tuple(in_plain_words(result)))


def _repeats(rule: Lesson, tally: _Tally) -> Iterator[Repeat]:
    """Yield each time that a rule was said again, once for a conversation.

    Teaching doesn't count.
    """
    versions = (*rule.replaces, rule.id)
    known = [tally.known_since[id] for id in versions if id in tally.known_since]
    learned = min(
        known, default=max(rule.created, tally.start) if rule.status == "active" else _NEVER
    )
    first = {saying.conversation: saying for saying in reversed(rule.sayings)}
    spoken = sorted(
        (s for s in first.values() if not is_stamp(s.conversation)), key=lambda s: s.time
    )
    for saying in spoken:
        if saying is not spoken[0] or saying.time > learned:
            shown = (tally.shown_at.get((saying.conversation, id), _NEVER) for id in versions)
            yield Repeat(
                lesson=rule.id,
                conversation=saying.conversation,
                time=saying.time,
                quote=saying.quote,
                was_learned=saying.time > learned,
                was_shown=min(shown) <= saying.time,
            )


def _unheeded(lessons: Sequence[Lesson], repeats: Sequence[Repeat]) -> Iterator[Unheeded]:
    rules = {lesson.id: lesson for lesson in lessons}
    for id, times in Counter(r.lesson for r in repeats if r.was_shown).most_common():
        change = "--action block" if rules[id].triggers else "--on commit --needs reread"
        yield Unheeded(id, rules[id].text, times, f"hardwon lessons edit {id} {change}")


def _weeks(tally: _Tally, repeats: Sequence[Repeat]) -> tuple[Week, ...]:
    """Return the last weeks in which anything happened."""
    by_day = {
        "prompts": tally.prompts + tally.imported,
        "repeats_before": Counter(r.time[:10] for r in repeats if not r.was_learned),
        "repeats_after": Counter(r.time[:10] for r in repeats if r.was_learned),
        "stopped": +tally.stops,
    }
    weeks: dict[str, Counter[str]] = defaultdict(Counter)
    for name, counts in by_day.items():
        for day in (day for day in counts if is_stamp(f"{day}T00:00Z")):
            when = date.fromisoformat(day)
            weeks[str(when - timedelta(days=when.weekday()))][name] += counts[day]
    return tuple(Week(monday=monday, **weeks[monday]) for monday in sorted(weeks)[-_MOST_WEEKS:])


# With fewer, one talkative afternoon decides the rates.
_FEWEST_PROMPTS, _FEWEST_REPEATS = 100, 10


def in_plain_words(seen: Observed) -> Iterator[str]:
    yield from _on_repeats(seen)
    if seen.stopped:
        yield (
            f"Guards stopped {counted(seen.stopped, 'call')}: {seen.heeded} heeded, "
            f"{seen.overridden} overridden."
        )
    if seen.failures_back:
        yield f"A command that had been fixed failed again {counted(seen.failures_back, 'time')}."
    yield _on_cost(seen)
    yield (
        "This is observed, and is no experiment: your work changes, and only the repeats that "
        "hardwon noticed count."
    )


def _on_repeats(seen: Observed) -> Iterator[str]:
    after = [repeat for repeat in seen.repeats if repeat.was_learned]
    shown = sum(repeat.was_shown for repeat in after)
    if seen.repeats:
        yield (
            f"You had to say something again {counted(len(seen.repeats), 'time')}: "
            f"{len(seen.repeats) - len(after)} before it was learned, and {len(after)} after"
            + (f", {shown} of them when the agent had been shown it." if after else ".")
        )
    periods = (seen.before, seen.since)
    if seen.since.prompts < _FEWEST_PROMPTS:
        yield f"There is too little to tell so far: {counted(seen.since.prompts, 'prompt')}."
    elif not seen.before.prompts:
        yield (
            f"You repeat yourself {_rate(seen.since)} times in 100 prompts. "
            "`hardwon import --history AGENT` gives the rate before hardwon."
        )
    elif seen.before.prompts < _FEWEST_PROMPTS or sum(p.repeats for p in periods) < _FEWEST_REPEATS:
        yield "There is too little to tell whether you repeat yourself less than you did before."
    else:
        yield (
            f"In 100 prompts you repeated yourself {_rate(seen.before)} times before hardwon, "
            f"and {_rate(seen.since)} times since."
        )


def _on_cost(seen: Observed) -> str:
    each = (
        f", or {seen.tokens_added / seen.since.prompts:,.0f} a prompt" if seen.since.prompts else ""
    )
    added, used = (
        f"It added about {seen.tokens_added:,} tokens to your prompts{each}.",
        seen.distilling,
    )
    if not used.calls:
        return added
    price = "an unknown cost" if used.cost is None else f"${used.cost:.2f}"
    tokens = used.input_tokens + used.output_tokens
    return (
        f"{added} Distilling took {counted(used.calls, 'call')} and {tokens:,} tokens, at {price}."
    )


def _rate(period: Period) -> str:
    return f"{100 * period.repeats / period.prompts:.1f}"
