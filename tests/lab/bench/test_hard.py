"""The hard level, and the memories that follow whole conversations."""

import json
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from hardwon.lab.bench.generate import generate
from tests.support.conversations import change, changes

RULE = "branch names start with zq/"
FAMILY = {
    "id": "branches",
    "lesson": RULE,
    "episode": {"task": "make a branch", "answer": "Made fix/a.", "feedback": RULE},
    "turns": [{"prompt": "make a branch", "answer": "Made fix/a."}, {"prompt": f"fix it ({RULE})"}],
    "items": [
        {
            "id": "1",
            "band": "B1",
            "prompt": "name one",
            "check": {"kind": "pattern", "matches": "^zq/"},
        },
        {
            "id": "2",
            "band": "foil",
            "prompt": "name a folder",
            "check": {"kind": "pattern", "matches": ".", "lacks": "zq"},
        },
    ],
}


@given(st.integers(0, 10**6))
def test_hard_level_has_other_talk_corrections_and_conventions_that_no_task_mentions(seed):
    families = generate(seed, 18, "hard").families
    conventions = [one for one in families if one.structure.startswith("convention")]
    assert len(conventions) == 6 and all(len(one.turns) >= 5 for one in families)
    for family in conventions:
        *targets, foil = family.items
        assert not any(item.check.matches.search(item.prompt) for item in targets)
        assert foil.check.score(family.lesson) == 0 and foil.check.score("other") == 1


def test_each_memory_gets_the_history_and_the_turns_and_its_tokens_are_reported(
    cli, server, monkeypatch
):
    def model(request):
        if "hardwon-messages" in request.text:
            return changes(change(RULE, RULE, 2)) if "fix it" in request.text else changes()
        if "hardwon-notes" in request.text:
            return "\n".join(note for note in ("an old request", RULE) if note in request.text)
        return (
            "ANSWER: zq/a" if RULE in request.text and "name one" in request.text else "ANSWER: a"
        )

    server.says(model)
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", "openai-compatible:m")
    Path("suite.json").write_text(json.dumps({"families": [FAMILY]}))
    Path("past.jsonl").write_text(
        '{"conversation": "a", "time": "2026-02-01", "prompt": "an old request"}'
    )
    flags = ("--arms", "xs-control,xs-transfer", "--memory", "hardwon,messages,notes", "-k", 1)
    flags += ("--subject", "openai-compatible:m", "--history", "past.jsonl")
    report = cli.json("bench", "suite.json", *flags)

    assert [(arm["score"], arm["foil_accuracy"]) for arm in report["arms"]] == [(0, 1), (1, 1)] * 3
    assert [bool(arm["memory_tokens"]) for arm in report["arms"]] == [False, *[True] * 5]
    assert report["usage"].keys() == {"distill", "notes", "subject"}
    asked = len(server.requests)
    assert cli.json("bench", "suite.json", *flags)["usage"] == report["usage"]
    assert len(server.requests) == asked
