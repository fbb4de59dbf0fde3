"""Floors on quality, with no model."""

import json

from benchmarks.replay_quality import read_lines, score
from tests.support.conversations import replayed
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


def test_facts_that_the_hook_heard_are_recalled(cli):
    families = json.loads(shared("suites/dev.json").read_text(encoding="utf-8"))["families"]
    episodes = [family["episode"] for family in families]
    told = [[(e["task"], e["answer"]), e["feedback"]] for e in episodes]
    asked = [[i["prompt"]] for f in families for i in f["items"] if i.get("link") == "named"]

    played = replayed(cli, *told, *asked, days_apart=0.01)[2 * len(told) :]

    assert sum(bool(turn["shown"]) for turn in played) >= 0.9 * len(asked)
