"""Floors on quality, with no model."""

from benchmarks.replay_quality import read_lines, score
from tests.support.outside import shared


def scored(cli, name):
    file = shared(name)
    return score(read_lines(file.read_text(encoding="utf-8")), cli.lines("replay", file))


def test_announced_conventions_open_the_next_conversation(cli):
    counts = scored(cli, "suites/conventions.jsonl")
    assert counts["briefed next"] >= 5
    assert counts["right rules"] >= 0.9 * counts["rules"]


def test_real_conversations_are_quiet(cli):
    counts = scored(cli, "data/conversations/context-evaluator.jsonl")
    assert counts["cards"] <= 0.02 * counts["prompts"] and counts["echoes"] == 0
