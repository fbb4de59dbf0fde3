"""Did it help? What the ledger and the rules' quotes show of daily use."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date, timedelta

from hardwon.core.clock import is_stamp, stamp_at
from hardwon.core.results import Attention, Observed, Period, Repeat, Week
from hardwon.core.text.render import counted
from hardwon.guards.findings import FINISH
from hardwon.guards.firings import STOPS, Firing, answers
from hardwon.rules import effects
from hardwon.rules.tally import Tally
from hardwon.rules.verdict import in_plain_words, verdict_on
from hardwon.store.workspace import Workspace

_MOST_WEEKS = 26


def observed(space: Workspace) -> Observed:
    tally, lessons = Tally.of(space), effects.every_lesson(space)
    found = (repeat for x in lessons if x.is_rule for repeat in effects.repeats_of(space, x, tally))
    repeats = sorted(found, key=lambda repeat: repeat.time)
    each = [
        (x, effects.effect_of(space, x, tally, repeats)) for x in lessons if x.is_rule or x.guards
    ]
    unheeded = tuple(effects.unheeded(lessons, repeats))
    attention = [
        Attention(
            x.lesson,
            x.text,
            "repeated",
            f"you have said it again {counted(x.times, 'time')}",
            x.remedy,
        )
        for x in unheeded
    ]
    for lesson, effect in each:
        attention += (
            effects.attention_for(space, lesson, effect, tally) if lesson.status == "active" else ()
        )
    shown = (x for _, x in each if x.is_guarded or x.repeats_before or x.repeats_after)
    firings = [firing for own in tally.firings.values() for firing in own]
    stops, answered = _stops(firings), answers(firings).items()
    is_imported = (r.time < tally.first_prompt and r.time[:10] in tally.imported for r in repeats)
    result = Observed(
        rules=tuple(sorted(shown, key=lambda x: (-x.tried, -x.repeats_after))),
        attention=tuple(attention),
        before=Period(tally.imported.total(), sum(is_imported)),
        since=Period(tally.prompts.total(), sum(r.time >= tally.first_prompt for r in repeats)),
        repeats=tuple(repeats),
        unheeded=unheeded,
        weeks=_weeks(tally, repeats, stops),
        stopped=len(stops),
        sent_back=sum(stop.call == FINISH for stop in stops),
        heeded=sum(n for (_, kind), n in answered if kind == "heeded"),
        overridden=sum(n for (_, kind), n in answered if kind == "overridden"),
        failures_back=sum(len(x.fix.conversations[1:]) for x in lessons if x.fix),
        tokens_added=tally.tokens,
        distilling=tally.distilling,
    )
    verdict, sentence = verdict_on(result)
    return replace(result, verdict=verdict, answer=(sentence, *in_plain_words(result)))


def _stops(firings: Iterable[Firing]) -> list[Firing]:
    """Return one firing for each stop, however many guards made it."""
    seen: Counter[tuple[str, str, str]] = Counter()
    stops = {}
    for firing in (firing for firing in firings if firing.kind in STOPS):
        seen[own := (firing.lesson, firing.context, firing.call)] += 1
        stops[firing.context, firing.call, seen[own]] = firing
    return list(stops.values())


def _weeks(tally: Tally, repeats: Sequence[Repeat], stops: Sequence[Firing]) -> tuple[Week, ...]:
    """Return the weeks up to the last in which anything happened, with the empty ones."""
    by_day = {
        "prompts": tally.prompts + tally.imported,
        "repeats_before": Counter(r.time[:10] for r in repeats if not r.was_learned),
        "repeats_after": Counter(r.time[:10] for r in repeats if r.was_learned),
        "stopped": Counter(stamp_at(stop.time)[:10] for stop in stops),
    }
    weeks: dict[date, Counter[str]] = defaultdict(Counter)
    for name, counts in by_day.items():
        for day in (day for day in counts if is_stamp(f"{day}T00:00Z")):
            when = date.fromisoformat(day)
            weeks[when - timedelta(days=when.weekday())][name] += counts[day]
    span = min((max(weeks) - min(weeks)).days // 7 + 1, _MOST_WEEKS) if weeks else 0
    mondays = [max(weeks) - timedelta(weeks=back) for back in reversed(range(span))]
    return tuple(Week(monday=str(monday), **weeks[monday]) for monday in mondays)
