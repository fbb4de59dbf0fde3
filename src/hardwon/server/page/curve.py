"""The plot of a trial: its gain and interval, as outcomes came in."""

from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.rules import intervals

# The box that the template draws the axes around.
_LEFT, _RIGHT, _TOP, _BOTTOM = 52, 468, 12, 192
_MOST_POINTS = 40


@dataclass(frozen=True)
class Curve:
    line: str
    band: str
    end: tuple[float, float]
    pairs: int


def curve(pairs: Sequence[tuple[bool, bool]]) -> Curve | None:
    if not pairs:
        return None
    counts = sorted({-(-len(pairs) * at // _MOST_POINTS) for at in range(1, _MOST_POINTS + 1)})
    so_far = {count: intervals.Pairs.of(pairs[:count]) for count in counts}
    bounds = {0: (-1.0, 1.0)} | {n: intervals.anytime_interval(p) for n, p in so_far.items()}

    def point(count: int, gain: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * count / len(pairs)
        return round(x, 1), round(_TOP + (_BOTTOM - _TOP) * (1 - gain) / 2, 1)

    def path(points: Sequence[tuple[float, float]]) -> str:
        return " ".join(f"{x},{y}" for x, y in points)

    line = [point(count, seen.gain) for count, seen in so_far.items()]
    above = [point(count, high) for count, (_, high) in bounds.items()]
    below = [point(count, low) for count, (low, _) in bounds.items()]
    return Curve(path(line), path([*above, *reversed(below)]), line[-1], len(pairs))
