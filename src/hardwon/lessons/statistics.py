"""What each lesson has cost and gained, and the library as a whole."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import cast

from hardwon.lessons import trials
from hardwon.records import Lesson, Usage
from hardwon.results import LessonStats, Stats
from hardwon.workspace import Workspace


def library_stats(space: Workspace, lessons: Sequence[Lesson]) -> Stats:
    totals: Counter[str] = Counter()
    shown: Counter[str] = Counter()
    tokens: Counter[str] = Counter()
    usage, proofs = Usage(), {}
    for row in space.store.ledger.everything(space.namespace):
        usage += row.usage
        totals["messages"] += row.event in ("lookup", "skip")
        totals["reports"] += row.event == "capture" and "outcome" in row.details
        if row.event == "proof":
            proofs[row.details.get("lesson")] = row.details
        elif row.event == "lookup":
            size = cast(int, row.details.get("card_tokens", 0))
            totals.update(lookups=1, cards=bool(size), tokens=size)
            shown.update(row.shown)
            tokens.update(cast(Mapping[str, int], row.details.get("entry_tokens", {})))
    draws = {lesson.id: trials.draws_of(space, lesson) for lesson in lessons}
    untried = trials.summarise()
    each = tuple(
        LessonStats(
            id=lesson.id,
            status=lesson.status,
            times_shown=shown[lesson.id],
            card_tokens=tokens[lesson.id],
            trial=trials.summarise(draws[lesson.id]) if draws[lesson.id] else untried,
            history=tuple(
                line
                for line in space.store.experiences.observations(lesson.namespace, lesson.id)
                if line.was
            ),
            proof=proofs.get(lesson.id),
        )
        for lesson in lessons
    )
    return Stats(
        episodes=sum(1 for _ in space.store.experiences.episodes(space.namespace)),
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
