"""What a conversation is not shown."""

from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.conversations import replayed
from tests.support.episodes import ABOUT_METER, METER, ids

TAUGHT = [(METER["task"], METER["answer"]), METER["feedback"]]


def test_conversation_is_not_shown_what_it_has_said(cli):
    played = replayed(cli, [*TAUGHT, ABOUT_METER], [ABOUT_METER])
    assert [bool(turn["card"]) for turn in played] == [False, False, False, True]


def test_entry_is_the_fact_and_its_date_without_the_old_answer(hw):
    answer = "I went through every reading in the export, one by one. " * 30
    episode = hw.learn(METER["task"], answer, METER["feedback"]).episode
    entry = hw.recall(ABOUT_METER).card.split("\n\n")[1]
    assert METER["feedback"] in entry and episode.created[:10] in entry
    assert "one by one" not in entry and len(entry) < 300


@pytest.mark.parametrize(
    "steer",
    [
        "No, that's wrong, make the Zephra banner blue",
        "no, still broken",
        "wrong, I meant the other Zephra banner",
    ],
)
def test_steer_never_reaches_another_conversation(cli, steer):
    task = "restyle the Zephra banner"
    assert replayed(cli, [(task, "It is now green."), steer], [task])[-1]["card"] is None


def test_steer_that_the_first_release_stored_is_kept_and_no_longer_surfaces(hw):
    task = "restyle the Zephra banner"
    hw.learn(task, "It is green.", "No, make it blue", outcome="corrected", conversation="a")
    lines = "\n".join(hw.export()).replace(', "outcome_given": true', "")
    Path("old.jsonl").write_text(lines)

    with Hardwon("upgraded") as upgraded:
        upgraded.import_("old.jsonl")
        assert len(upgraded.episodes()) == 1 and upgraded.recall(task).card is None


def test_steer_that_is_given_with_an_outcome_is_stored_and_recalled(hw):
    task = "restyle the Zephra banner"
    episode = hw.learn(task, "It is green.", "make it blue", outcome="corrected").episode
    assert ids(hw.recall(task)) == [episode.id]


def test_word_in_every_tenth_prompt_names_nothing(cli):
    chores = [
        [f"rename the {n}th field of the Velmora form", *["add a test"] * 4] for n in range(9)
    ]
    unrelated = ["give the Velmora form a footer"]
    assert replayed(cli, TAUGHT, unrelated)[-1]["card"]
    assert replayed(cli, TAUGHT, *chores, unrelated)[-1]["card"] is None


@pytest.mark.parametrize(
    "opening",
    ["hmm, ", "wtf ", "Project: ", "in bf16, ", "## Power Usage Report\n", "in Quillon, "],
)
def test_what_is_no_systems_name_rejects_nothing(monkeypatch, store, opening):
    Path("quillon").mkdir()
    monkeypatch.chdir("quillon")
    with Hardwon(store) as hw:
        episode = hw.learn(**METER).episode
        found = hw.recall(f"{opening}the meter shows 500 kWh for April. What did we use?")
    assert (ids(found), found.near_miss) == ([episode.id], None)


@pytest.mark.parametrize("word", ["hmm", "wtf", "Project", "bf16"])
def test_what_is_no_systems_name_matches_nothing(hw, word):
    hw.learn(
        f"{word} why is the loss flat?",
        "The rate is low.",
        f"No, with {word} the warmup of the scheduler is 3 epochs long.",
    )
    assert hw.episodes() and hw.recall(f"{word} the login page has a typo").card is None


def test_near_miss_from_a_conversation_takes_the_same_question(hw):
    same, other = (
        METER["task"].replace("Velmora", "Tindrel"),
        "does the Tindrel export read 37.5 high?",
    )
    answer = "I've read the export.\nIt is 412 kWh."
    hw.learn(METER["task"], answer, METER["feedback"], conversation="first")
    assert "Near miss" in hw.recall(same).card
    assert hw.recall(other).card is None


def test_confirmed_answer_about_a_named_system_reaches_another_conversation(cli):
    asked = "Orbeck lists 16 seedlings of basil, but we counted 144 on the bench."
    exchange = [(asked, "Orbeck counts in trays of 9."), "Yes, that's right, each tray holds 9."]
    assert "trays of 9" in replayed(cli, exchange, ["orbeck says 4 mint"])[-1]["card"]
