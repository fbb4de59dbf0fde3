"""Intervals: for a share, over families, and over pairs, whether or not more keep coming."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

_RESAMPLES = 10_000
_TAIL = 0.025
# The shares of its wealth that each of several bettors stakes. Small ones find small effects.
_STAKES = (0.05, 0.1, 0.2, 0.35, 0.5, 0.7, 0.9)
_SMALLEST_GAIN = 0.1
_Z = NormalDist().inv_cdf(1 - _TAIL)


@dataclass(frozen=True)
class Estimate:
    """A mean and its 95% interval. One family alone gives no interval."""

    mean: float
    low: float | None
    high: float | None


def mean_over_families(families: Sequence[Sequence[float]], seed: int = 0) -> Estimate:
    """Estimate the mean of all values, with an interval from resampling whole families."""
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
    """Return the share to cut from each tail, which is less for few families (Hesterberg, 2015)."""
    freedom = families - 1
    # Student's t, by its expansion about the normal.
    t = _Z + (_Z**3 + _Z) / (4 * freedom) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * freedom**2)
    return NormalDist().cdf(-t * math.sqrt(families / freedom))


@dataclass(frozen=True)
class Pairs:
    """Pairs of an outcome with a lesson and one without: better with it, worse, and the same."""

    wins: float = 0
    losses: float = 0
    ties: float = 0

    @classmethod
    def of(cls, pairs: Iterable[tuple[bool, bool]]) -> "Pairs":
        changes = [treated - untreated for treated, untreated in pairs]
        return cls(changes.count(1), changes.count(-1), changes.count(0))

    @property
    def count(self) -> float:
        return self.wins + self.losses + self.ties

    @property
    def gain(self) -> float:
        return (self.wins - self.losses) / self.count if self.count else 0.0

    @property
    def mirrored(self) -> "Pairs":
        return Pairs(self.losses, self.wins, self.ties)


def fixed_interval(pairs: Pairs) -> tuple[float, float]:
    """Return the gain's 95% interval for a preset number of pairs, by Bonett and Price's method."""
    count = pairs.count + 2
    wins, losses = (pairs.wins + 1) / count, (pairs.losses + 1) / count
    margin = _Z * math.sqrt((wins + losses - (wins - losses) ** 2) / count)
    return max(wins - losses - margin, -1.0), min(wins - losses + margin, 1.0)


def share_interval(some: int, of: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a share."""
    middle = some + _Z**2 / 2
    margin = _Z * math.sqrt(some * (of - some) / (of or 1) + _Z**2 / 4)
    return max(0.0, (middle - margin) / (of + _Z**2)), min(1.0, (middle + margin) / (of + _Z**2))


def smallest_gain(pairs: int, losses: float = 0.0) -> float | None:
    """Return the least gain that would show, if a share of the pairs go the other way."""
    lost = round(losses * pairs)
    for wins in range(lost + 1, pairs - lost + 1):
        seen = Pairs(wins, lost, pairs - wins - lost)
        if fixed_interval(seen)[0] > 0:
            return seen.gain
    return None


def anytime_interval(pairs: Pairs) -> tuple[float, float]:
    """Return a 95% interval for the gain that holds at every look: a confidence sequence."""

    def lowest(of: Pairs) -> float:
        return _boundary(lambda gain: is_above(of, gain), -1.0, 1.0)

    return lowest(pairs), -lowest(pairs.mirrored)


def is_above(pairs: Pairs, gain: float = 0.0) -> bool:
    """Whether betting that the true gain is above `gain` has made the stake 40 times as much.

    If it is not above, the bet is fair at best, so by Ville's inequality that ever happens
    with a chance of at most 1 in 40.
    """

    def log_wealth(stake: float) -> float:
        paid = ((pairs.wins, 2), (pairs.ties, 1), (pairs.losses, 0))
        return sum(n * math.log(1 - stake + stake * pay / (1 + gain)) for n, pay in paid)

    enough = math.log(len(_STAKES) / _TAIL)
    return sum(math.exp(min(log_wealth(stake) - enough, 0)) for stake in _STAKES) >= 1


def pairs_needed(pairs: Pairs) -> int:
    """Estimate how many more pairs would settle a trial, if the gain is as seen or at least 0.1."""
    seen = pairs if pairs.gain >= 0 else pairs.mirrored
    gain = max((seen.wins - seen.losses) / (seen.count + 2), _SMALLEST_GAIN)
    differing = max((seen.wins + seen.losses + 1) / (seen.count + 2), gain)

    def is_open(more: float) -> bool:
        wins, losses = more * (differing + gain) / 2, more * (differing - gain) / 2
        return not is_above(
            Pairs(seen.wins + wins, seen.losses + losses, seen.ties + more - wins - losses)
        )

    return math.ceil(_boundary(is_open, 0.0, 1e6))


def _boundary(holds: Callable[[float], bool], low: float, high: float) -> float:
    """Return where `holds` stops being true, between `low` and `high`."""
    for _ in range(30):
        middle = (low + high) / 2
        low, high = (middle, high) if holds(middle) else (low, middle)
    return low
