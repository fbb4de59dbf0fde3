"""The floors under the figures in docs/measurements.md."""

import pytest

from benchmarks import (
    capture_quality,
    hook_recall,
    rule_recall,
    trial_simulation,
)
from hardwon.lab.bench.suite import read_suite
from tests.support.outside import ROOT, shared

DATA = ROOT / "benchmarks/data"


@pytest.mark.slow
def test_recall_on_the_projects_own_suite(cli):
    some = ("--families", "T1,T2,T3,T4,T5")
    rates = cli.json("bench", DATA / "tuning-1.json", "--recall-only", *some)["recall"]

    assert rates["hit_named"] >= 0.97 and rates["leads_in_crowd"] >= 0.95
    assert rates["false_card"] <= 0.02 and rates["wrong_system"] <= 0.05


def test_rules_that_name_no_system_are_found_by_their_words():
    counted = rule_recall.measure(DATA / "rules.json", [])

    assert sum(counted["hit_worded"]) >= 46 and sum(counted["any_card"]) <= 4


def test_capture_on_the_projects_own_follow_ups():
    figures = capture_quality.measure(DATA / "follow-ups.jsonl")

    assert figures["precision"] >= 0.97 and figures["recall"] >= 0.83 and figures["swapped"] <= 2


@pytest.mark.slow
def test_recall_on_the_reference_suite(cli, store):
    for register in sorted(shared("data/registers").glob("*.md")):
        cli("import", register)
    suite = shared("suites/dev.json")
    rates = cli.json("bench", suite, "--recall-only", "--seed-store", store)["recall"]

    assert rates["hit_named"] >= 0.97
    assert rates["false_card"] <= 0.02
    assert rates["any_card"] <= 0.10
    assert rates["leads_in_crowd"] >= 0.95
    assert rates["wrong_system"] <= 0.10


def test_capture_on_the_reference_follow_ups():
    figures = capture_quality.measure(shared("suites/feedback.jsonl"))

    assert figures["precision"] >= 0.95
    assert figures["recall"] >= 0.80
    assert figures["swapped"] <= 1


def test_trials_keep_what_helps_and_drop_what_hurts():
    assert trial_simulation.simulate(0.4, 0.4)["activated"] <= 0.05
    assert trial_simulation.simulate(0.4, 0.7)["activated"] >= 0.80
    assert trial_simulation.simulate(0.7, 0.4)["retired"] >= 0.80


@pytest.mark.slow
def test_recall_through_the_hooks_keys():
    rates = hook_recall.measure(read_suite(shared("suites/dev.json")))
    assert rates["named"] == 1
    assert rates["structural"] >= 0.5
    assert rates["unrelated"] <= 0.02


def test_system_that_is_mentioned_in_passing_gets_no_fact():
    rates = hook_recall.in_passing(read_suite(DATA / "tuning-1.json"))
    assert rates["own"] >= 0.97
    assert (rates["second"], rates["unseen"]) == (0, 0)
