"""What a bench run found. Scores and rates are from 0 to 1, and an error counts toward neither."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Literal, get_args

from hardwon.core.records import Usage
from hardwon.lab.bench.arms import ARMS
from hardwon.lab.bench.checks import Given
from hardwon.lab.bench.suite import Band
from hardwon.rules.intervals import mean_over_families

Cause = Literal["capture", "lookup", "answer"]


@dataclass(frozen=True, kw_only=True)
class Manifest:
    suite: str
    suite_hash: str
    sealed_runs: int | None = None
    """How many runs there have been against a sealed suite, with this one."""
    versions: dict[str, str]
    models: dict[str, list[str]]
    embedder: str
    output_tokens: int
    seed: int
    repeats: int
    seed_store_hash: str | None = None
    folder_hash: str | None = None
    header: str | None = None


@dataclass(frozen=True, kw_only=True)
class Answered:
    """One item, in one arm, once. It has a score or an error, never both."""

    arm: str
    memory: str | None
    family: str
    item: str
    band: str
    repeat: int
    score: float | None = None
    error: str | None = None
    given: Given = None
    was_foreseen: bool = False
    """Whether the answer is the item's naive answer or its trap."""
    cause: Cause | None = None
    usage: Usage = field(default=Usage())
    lookup_ms: float | None = None
    degraded: str | None = None
    memory_tokens: int | None = None


@dataclass(frozen=True, kw_only=True)
class ArmScore:
    arm: str
    memory: str | None
    score: float | None
    """On the targets."""
    by_band: dict[str, float | None]
    foil_accuracy: float | None
    answers: int
    errors: int
    usage: Usage
    lookup_ms: float | None
    degraded: int
    memory_tokens: int | None = None
    """What the memory added to a prompt, as a mean."""


@dataclass(frozen=True, kw_only=True)
class Gain:
    arm: str
    memory: str | None
    against: str
    gain: float
    low: float | None
    high: float | None
    families: int
    pairs: int
    worse: float
    """The share of the paired items, foils too, that score less than they do against."""


@dataclass(frozen=True, kw_only=True)
class Report:
    manifest: Manifest
    folder: str
    unfinished: str | None = None
    arms: list[ArmScore] = field(default_factory=list)
    gains: list[Gain] = field(default_factory=list)
    misses: list[Answered] = field(default_factory=list)
    errors: list[Answered] = field(default_factory=list)
    recall: dict[str, float | None] | None = None
    """The first memory's rates. One is None if the suite has nothing to measure it on."""
    recall_counts: dict[str, dict[str, tuple[int, int]]] = field(default_factory=dict)
    """For each memory and measure, how many of how many."""
    recall_misses: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    lookup_ms: dict[str, float] = field(default_factory=dict)
    usage: dict[str, Usage] = field(default_factory=dict)
    reused: int = 0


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
