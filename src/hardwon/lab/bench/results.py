"""What a bench run found, as it is printed and saved. Scores and rates are from 0 to 1."""

from dataclasses import dataclass, field
from typing import Literal

from hardwon.core.records import Usage
from hardwon.lab.bench.checks import Given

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
