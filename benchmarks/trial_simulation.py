"""Simulate trials, with a look after every outcome, through the rule that decides real ones.

python benchmarks/trial_simulation.py
"""

import functools
import random
from collections import Counter

from hardwon.rules.intervals import Pairs
from hardwon.rules.trials import earned

LESSONS, OUTCOMES = 1000, 400
CASES = ((0.4, 0.4), (0.7, 0.7), (0.95, 0.95), (0.4, 0.7), (0.7, 0.4))

decide = functools.cache(earned)


def one_trial(chance: random.Random, without: float, shown: float) -> tuple[str | None, int]:
    """The status that it ends in, and after how many outcomes."""
    sides: dict[bool, list[bool]] = {True: [], False: []}
    changes: Counter[int] = Counter()
    for count in range(1, OUTCOMES + 1):
        is_shown = chance.random() < 0.5
        sides[is_shown].append(chance.random() < (shown if is_shown else without))
        if (at := len(sides[is_shown]) - 1) < len(sides[not is_shown]):
            changes[sides[True][at] - sides[False][at]] += 1
        if status := decide(Pairs(changes[1], changes[-1], changes[0])):
            return status, count
    return None, OUTCOMES


def simulate(without: float, shown: float) -> dict[str, float]:
    chance = random.Random(0)
    statuses, counts = zip(
        *(one_trial(chance, without, shown) for _ in range(LESSONS)), strict=True
    )
    return {
        "activated": statuses.count("active") / LESSONS,
        "retired": statuses.count("retired") / LESSONS,
        "median_outcomes": sorted(counts)[LESSONS // 2],
    }


if __name__ == "__main__":
    for case in CASES:
        print(f"{case[0]:.0%} to {case[1]:.0%}:", simulate(*case))
