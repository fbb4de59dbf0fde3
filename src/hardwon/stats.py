"""Intervals for measurements that come in families."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

_RESAMPLES = 10_000
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval. One family alone gives no interval."""

    mean: float
    low: float | None
    high: float | None


def mean_over_families(families: Sequence[Sequence[float]], seed: int = 0) -> Estimate:
    """The mean of all values. A family's values go together, so whole families are resampled."""
    totals = sorted((math.fsum(values), len(values)) for values in families if values)
    if len(totals) < 2:
        return Estimate(_pooled(totals), None, None)
    chance = random.Random(seed)
    means = sorted(_pooled(chance.choices(totals, k=len(totals))) for _ in range(_RESAMPLES))
    cut = int(_tail(len(totals)) * _RESAMPLES)
    return Estimate(_pooled(totals), means[cut], means[-1 - cut])


def _pooled(totals: Sequence[tuple[float, int]]) -> float:
    return math.fsum(total for total, _ in totals) / sum(count for _, count in totals)


def _tail(families: int) -> float:
    """Under 2.5% for few families, where plain percentiles are too narrow (Hesterberg, 2015)."""
    freedom = families - 1
    # Student's t, by its expansion about the normal.
    t = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    return NormalDist().cdf(-t * math.sqrt(families / freedom))
