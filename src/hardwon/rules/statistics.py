"""What each lesson has cost and gained, and the library as a whole."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from hardwon.core.records import Draw, Lesson, Observation, Usage
from hardwon.core.results import LessonStats, Stats
from hardwon.guards.firings import STOPS, Firing, answers
from hardwon.hook.context import Briefed
from hardwon.rules import trials
from hardwon.rules.guards import firings_in
from hardwon.store.events import Captured, GuardFired, LedgerRow, Lookup, Proved, Skip
from hardwon.store.workspace import Workspace

Line = TypeVar("Line", Draw, Observation)
_FIRED_KINDS = (*STOPS, "reminded")


def library_stats(space: Workspace) -> Stats:
    store, namespace = space.store, space.namespace
    lessons = list(store.experiences.lessons(namespace).values())
    journal, draws = store.experiences.observations(namespace), store.draws.everything(namespace)
    counts = store.catalogue.counts(namespace)
    episodes = sum(count for (kind, _), count in counts.items() if kind == "episode")
    return _stats(space, lessons, store.ledger.everything(namespace), journal, draws, episodes)


def lesson_stats(space: Workspace, lesson: Lesson) -> LessonStats:
    every = (lesson, *space.store.experiences.merged_into(lesson))
    found = (row for x in every for row in space.store.ledger.mentioning(space.namespace, x.id))
    rows = sorted({row.id: row for row in found}.values(), key=lambda row: row.time)
    return _stats_of(space, [lesson], rows)[lesson.id]


def stats_by_id(space: Workspace, lessons: Sequence[Lesson]) -> dict[str, LessonStats]:
    """Return the statistics of several lessons, from one pass over the ledger."""
    rows = space.store.ledger.everything(space.namespace) if lessons else ()
    return _stats_of(space, lessons, rows)


def _stats_of(
    space: Workspace, lessons: Sequence[Lesson], rows: Iterable[LedgerRow]
) -> dict[str, LessonStats]:
    store, keys = space.store, [(lesson.namespace, lesson.id) for lesson in lessons]
    journal = (line for key in keys for line in store.experiences.observations(*key))
    draws = (draw for key in keys for draw in store.draws.of(*key))
    return {one.id: one for one in _stats(space, lessons, rows, journal, draws, 0).lessons}


def _stats(
    space: Workspace,
    lessons: Sequence[Lesson],
    rows: Iterable[LedgerRow],
    journal: Iterable[Observation],
    drawn: Iterable[Draw],
    episodes: int,
) -> Stats:
    totals: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    tokens: Counter[str] = Counter()
    firings: list[Firing] = []
    usage, proofs = Usage(), {}
    by_id = {lesson.id: lesson for lesson in lessons}
    # What was counted for a lesson that has been merged is counted for the one that took it in.
    keepers = {x.id: one.id for one in lessons for x in space.store.experiences.merged_into(one)}
    last_shown: dict[str, str] = {}
    last_fired: dict[str, str] = {}
    for row in rows:
        usage += row.usage
        match entry := row.entry:
            case Skip():
                totals["messages"] += 1
            case Captured(outcome=str()):
                totals["reports"] += 1
            case GuardFired():
                id = keepers.get(entry.lesson, entry.lesson)
                firings += (firing._replace(lesson=id) for firing in firings_in([row]))
                if entry.kind in _FIRED_KINDS:
                    last_fired[id] = row.time
            case Proved(id, version) if id in by_id and by_id[id].has_words_of(version):
                proofs[id] = row.details
            case Lookup() | Briefed():
                if isinstance(entry, Lookup):
                    totals.update(messages=1, lookups=1, cards=bool(entry.card_tokens))
                totals["tokens"] += entry.card_tokens
                shown.update(ids := [keepers.get(id, id) for id in entry.shown])
                last_shown |= dict.fromkeys(ids, row.time)
                for id, count in entry.entry_tokens.items():
                    tokens[keepers.get(id, id)] += count
    lines, tried = _by_lesson(journal), _by_lesson(sorted(drawn, key=lambda d: d.reported or ""))
    draws = {x.id: trials.of_last_trial(x, tried[x.id], lines[x.id]) for x in lessons}
    untried, answered = trials.summarise(), answers(firings)
    fired = Counter(firing.lesson for firing in firings if firing.kind in _FIRED_KINDS)
    each = tuple(
        LessonStats(
            id=lesson.id,
            status=lesson.status,
            times_shown=shown[lesson.id],
            card_tokens=tokens[lesson.id],
            trial=trials.summarise(draws[lesson.id]) if draws[lesson.id] else untried,
            history=tuple(line for line in lines[lesson.id] if line.was),
            proof=proofs.get(lesson.id),
            fired=fired[lesson.id],
            heeded=answered[lesson.id, "heeded"],
            overridden=answered[lesson.id, "overridden"],
            last_shown=last_shown.get(lesson.id),
            last_fired=last_fired.get(lesson.id),
        )
        for lesson in lessons
    )
    return Stats(
        episodes=episodes,
        statuses=dict(Counter(lesson.status for lesson in lessons)),
        messages=totals["messages"],
        reports=totals["reports"],
        lookups=totals["lookups"],
        cards=totals["cards"],
        times_shown=sum(one.times_shown for one in each),
        card_tokens=totals["tokens"],
        model_usage=usage,
        trial=trials.summarise(*draws.values()),
        lessons=each,
    )


def _by_lesson(lines: Iterable[Line]) -> Mapping[str, list[Line]]:
    grouped = defaultdict(list)
    for line in lines:
        grouped[line.lesson].append(line)
    return grouped
