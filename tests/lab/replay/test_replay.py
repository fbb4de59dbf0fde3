import json
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.batch import answer_batch, requests_in
from tests.support.conversations import change, changes, replayed, stored_in, write_turns
from tests.support.episodes import ABOUT_METER, METER

RULE = "never commit straight to main"
TAUGHT = [(METER["task"], METER["answer"]), METER["feedback"], RULE]


def test_each_turn_tells_what_was_added_and_stored_and_the_users_store_is_untouched(cli, store):
    played = replayed(cli, TAUGHT, [ABOUT_METER])

    [episode], [rule] = (stored_in(played, kind=kind) for kind in ("episode", "lesson"))
    assert [(t["conversation"], t["turn"]) for t in played][2:] == [("c0", 2), ("c1", 0)]
    assert (episode["outcome"], episode["quotes"]) == ("corrected", [METER["feedback"]])
    assert (rule["target"], rule["status"], rule["quotes"]) == ("rules", "active", [RULE])
    assert (played[-1]["briefed"], played[-1]["shown"]) == ([rule["id"]], [episode["id"]])
    assert not store.exists() and not list(Path.home().rglob("*.db"))


def test_kept_store_is_an_ordinary_one_with_the_conversations_own_times(cli):
    cli("replay", write_turns(TAUGHT), "--keep", "kept")

    with Hardwon("kept") as kept:
        assert [episode.created[:16] for episode in kept.episodes()] == ["2025-03-01T09:01"]
        assert "37.5" in kept.recall(ABOUT_METER).card
    assert "not an empty folder" in cli("replay", "turns.jsonl", "--keep", "kept", code=1).stderr


def test_aging_follows_the_conversations_clock(cli):
    routine = [("fix the typo in the footer", "Done."), "that worked, thanks"]

    def fading(days):
        file = write_turns(routine, ["add a favicon"], days_apart=days)
        cli("replay", file, "--keep", f"kept{days}")
        with Hardwon(f"kept{days}") as kept:
            return [row["faded"] for row in kept.log() if row.get("faded")]

    assert not fading(1) and fading(60)


def test_account_tells_the_rules_the_repeats_and_what_was_added(cli):
    told = cli("replay", write_turns(TAUGHT, [ABOUT_METER, RULE])).stdout

    assert "5 prompts in 2 conversations" in told and f"1 rule:\n  - {RULE}" in told
    assert f'2 times  "{RULE}"' in told and "a card to 1 prompt" in told


def test_labels_are_never_read(cli):
    labels = {"rules": [{"rule": "x", "gist": "Make it blue."}], "report": "worked"}
    played = replayed(cli, ["style it", {"prompt": "make it blue", "labels": labels}])
    assert stored_in(played) == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ('{"conversation": "a", "time": "2025-01-01"}', "prompt"),
        ('{"conversation": "a", "time": "Monday", "prompt": "x"}', "'Monday' is not a time"),
        ('{"conversation": "a", "time": "2025-01-01", "prompt": "x", "tools": 3}', "list of calls"),
    ],
)
def test_bad_line_is_named(cli, line, cause):
    file = Path(write_turns(["add a favicon"]))
    file.write_text(f"{file.read_text()}{line}\n")
    told = cli("replay", file, code=1).stderr
    assert "turns.jsonl line 2" in told and cause in told


def test_model_of_the_settings_is_not_used(cli, server, monkeypatch):
    monkeypatch.setenv("HARDWON_MODEL", "openai-compatible:m")
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", "openai-compatible:m")
    assert replayed(cli, TAUGHT, [ABOUT_METER])[-1]["card"] and server.requests == []


def test_with_a_batch_it_says_how_many_calls_and_goes_on_where_it_waited(cli):
    said = "why did you mock the database?"
    file = write_turns(["test the importer", said], [ABOUT_METER], ["add a favicon"])
    command, folder = ("replay", file, "--model", "batch:asked", "--json"), Path("asked")
    found = changes(change("Don't mock the database.", said, message=2))

    for waited in range(1, 4):
        assert "takes 3 calls" in cli(*command, code=75).stderr
        assert len(requests_in(folder)) == waited
        answer_batch(folder, lambda text: found if said in text else changes())
    played = [json.loads(line) for line in cli(*command).stdout.splitlines()]

    assert "Don't mock the database." in played[2]["briefing"]
    assert sum(turn["usage"]["calls"] for turn in played) == 3
    assert not list(folder.glob("replay-*"))


def test_turn_may_be_written_as_a_float(cli):
    assert replayed(cli, [{"prompt": "add a favicon", "turn": 3.0}])[0]["turn"] == 3
