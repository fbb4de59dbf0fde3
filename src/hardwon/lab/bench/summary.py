"""Turn answers into scores and gains. An error counts toward neither."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median
from typing import get_args

from hardwon.core.records import Usage
from hardwon.lab.bench.arms import ARMS
from hardwon.lab.bench.results import Answered, ArmScore, Gain
from hardwon.lab.bench.suite import Band
from hardwon.rules.intervals import mean_over_families


@dataclass(frozen=True)
class ItemScore:
    family: str
    band: str
    score: float


def item_scores(answers: Iterable[Answered]) -> dict[str, ItemScore]:
    """Return each item's mean over its repeats, so that an error doesn't lower its weight."""
    scores = defaultdict(list)
    for answer in answers:
        if answer.score is not None:
            scores[answer.item, answer.family, answer.band].append(answer.score)
    return {id: ItemScore(family, band, fmean(s)) for (id, family, band), s in scores.items()}


def arm_scores(answers: Sequence[Answered]) -> list[ArmScore]:
    return [_arm_score(*column, own) for column, own in _by_column(answers).items()]


def gains(answers: Sequence[Answered], seed: int) -> Iterator[Gain]:
    columns = {column: item_scores(own) for column, own in _by_column(answers).items()}
    for (arm, memory), treated in columns.items():
        for against in ARMS[arm].against:
            base = columns.get((against, memory), {})
            pairs = [(one, one.score - base[id].score) for id, one in treated.items() if id in base]
            families = defaultdict(list)
            for one, change in pairs:
                if one.band != "foil":
                    families[one.family].append(change)
            if families:
                estimate = mean_over_families(list(families.values()), seed)
                yield Gain(
                    arm=arm,
                    memory=memory,
                    against=against,
                    gain=estimate.mean,
                    low=estimate.low,
                    high=estimate.high,
                    families=len(families),
                    pairs=len(pairs),
                    worse=fmean(round(change, 9) < 0 for _, change in pairs),
                )


def _by_column(answers: Iterable[Answered]) -> dict[tuple[str, str | None], list[Answered]]:
    columns = defaultdict(list)
    for answer in answers:
        columns[answer.arm, answer.memory].append(answer)
    return columns


def _arm_score(arm: str, memory: str | None, answers: Sequence[Answered]) -> ArmScore:
    items = item_scores(answers).values()
    bands = [band for band in get_args(Band) if band != "foil"]

    def mean(*within: str) -> float | None:
        scores = [item.score for item in items if item.band in within]
        return fmean(scores) if scores else None

    times = [answer.lookup_ms for answer in answers if answer.lookup_ms is not None]
    added = [answer.memory_tokens for answer in answers if answer.memory_tokens is not None]
    return ArmScore(
        arm=arm,
        memory=memory,
        score=mean(*bands),
        by_band={band: mean(band) for band in bands},
        foil_accuracy=mean("foil"),
        answers=sum(answer.score is not None for answer in answers),
        errors=sum(answer.score is None for answer in answers),
        usage=sum((answer.usage for answer in answers), Usage()),
        lookup_ms=median(times) if times else None,
        degraded=sum(bool(answer.degraded) for answer in answers),
        memory_tokens=round(fmean(added)) if added else None,
    )
