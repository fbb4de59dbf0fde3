import random

import pytest

from hardwon.rules.intervals import (
    Estimate,
    Pairs,
    anytime_interval,
    fixed_interval,
    is_above,
    mean_over_families,
    pairs_needed,
)


def test_mean_is_over_items_and_whole_families_are_resampled():
    # Two draws of two families give 1, 0.75 or 0. Items drawn one by one would seldom give 0.
    assert mean_over_families([[1] * 30, [0] * 10]) == Estimate(0.75, 0, 1)


def test_interval_is_that_of_the_binomial_at_the_widened_tail():
    # With 10 families, t is 2.262, so each tail is 0.86%. Of 10 fair draws, 1 or fewer has 1.07%.
    assert mean_over_families([[1]] * 5 + [[0]] * 5) == Estimate(0.5, 0.1, 0.9)


def test_many_families_give_the_textbook_interval():
    # The standard error is 1 / sqrt(100), and t is 1.984.
    estimate = mean_over_families([[1], [-1]] * 50)
    assert (estimate.low, estimate.high) == pytest.approx((-0.2, 0.2), abs=0.021)


def test_one_family_gives_no_interval():
    assert mean_over_families([[1, 0], []]) == Estimate(0.5, None, None)


def test_interval_covers_the_truth_when_families_differ(monkeypatch):
    monkeypatch.setattr("hardwon.rules.intervals._RESAMPLES", 500)
    chance = random.Random(0)
    covered = 0
    for _ in range(300):
        centres = [chance.gauss(0.2, 0.3) for _ in range(10)]
        estimate = mean_over_families([[chance.gauss(c, 0.1) for _ in range(5)] for c in centres])
        covered += estimate.low <= 0.2 <= estimate.high
    assert 0.91 <= covered / 300 <= 0.99


def test_fixed_interval_by_hand():
    # The adjusted shares are 7/20 and 3/20, so the variance is (0.5 - 0.04) / 20.
    assert fixed_interval(Pairs(6, 2, 10)) == pytest.approx((-0.0972, 0.4972), abs=1e-4)


def test_unbroken_wins_settle_it_at_the_eighth():
    # The mean of (1 + stake) ** n is 23.2 at n = 7, and 40.6 at n = 8.
    assert [is_above(Pairs(wins)) for wins in (7, 8)] == [False, True]
    assert anytime_interval(Pairs(7))[0] < 0 < anytime_interval(Pairs(8))[0]
    assert anytime_interval(Pairs()) == pytest.approx((-1, 1))


def test_pairs_needed_would_settle_it():
    seen = Pairs(8, 4, 8)
    scale = 1 + pairs_needed(seen) / seen.count
    assert is_above(Pairs(8 * scale, 4 * scale, 8 * scale))
    assert not is_above(Pairs(4 * scale, 2 * scale, 4 * scale))
