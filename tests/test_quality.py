"""The floors under the figures in docs/measurements.md."""

from benchmarks import capture_quality
from tests.support.outside import shared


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
