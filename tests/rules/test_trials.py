import random
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.episodes import ABOUT_METER, METER, ids, judgement
from tests.support.project import candidate

pytestmark = pytest.mark.conformance


ASKED = "What is the Quorvane checksum?"


@pytest.fixture
def id(hw, monkeypatch):
    monkeypatch.setattr("hardwon.rules.trials._coin", random.Random(1))
    hw.mode(trials="on")
    return candidate(hw, "The Quorvane checksum is 42.")


def try_it(hw, id, works, most=120):
    """Until its status changes. `works` is told whether it was shown, and may give no outcome."""
    for _ in range(most):
        found = hw.recall(ASKED)
        if (worked := works(id in ids(found))) is not None:
            hw.report(found.lookup_id, "worked" if worked else "failed")
        if hw.get(id).status != "candidate":
            break


def test_candidate_is_never_shown_unless_trials_are_on(hw):
    id = candidate(hw, "The Quorvane checksum is 42.")
    assert [hw.recall(ASKED).card for _ in range(8)] == [None] * 8
    hw.mode(trials="on", recall="shadow")
    hw.recall(ASKED)
    assert hw.stats().trial.withheld.missing == hw.lesson_stats(id).trial.shown.missing == 0


def test_draw_is_made_once_for_a_conversation_and_logged_first(hw, id):
    seen = [
        {id in ids(hw.recall(ASKED, conversation=f"c{n}")) for _ in range(3)} for n in range(12)
    ]

    draws = [row["is_shown"] for row in hw.log() if row["event"] == "draw"]
    assert seen == [{is_shown} for is_shown in draws]
    trial = hw.lesson_stats(id).trial
    assert 0 < trial.shown.missing == sum(draws) == 12 - trial.withheld.missing < 12
    assert trial.finding == "not enough evidence"
    assert trial.outcomes_needed > 0


@pytest.mark.parametrize(("helps", "status"), [(True, "active"), (False, "retired")])
def test_outcomes_decide_and_the_change_can_be_undone(hw, cli, id, helps, status):
    try_it(hw, id, lambda is_shown: is_shown == helps)

    shown = cli.json("lessons", "show", id)
    assert (shown["status"], shown["trial"]["gain"]) == (status, 1 if helps else -1)
    assert shown["history"][0]["reason"].startswith("trial: ")
    assert shown["trial"]["low"] > 0 or shown["trial"]["high"] < 0
    totals = cli.json("stats")
    assert totals["times_shown"] == shown["times_shown"] == sum(shown["trial"]["shown"].values())
    assert 0 < shown["card_tokens"] < totals["card_tokens"]
    assert totals["trial"] == shown["trial"]
    assert id in cli("stats").stdout

    assert cli.json("lessons", "revert", id)["status"] == "candidate"
    try_it(hw, id, lambda is_shown: is_shown == helps, most=3)
    assert hw.get(id).status == "candidate"


def test_side_that_is_reported_more_often_gains_nothing(hw, id):
    chance = random.Random(0)
    try_it(hw, id, lambda is_shown: True if is_shown or chance.random() < 0.2 else None)
    trial = hw.lesson_stats(id).trial
    assert (hw.get(id).status, trial.gain, trial.shown.missing) == ("candidate", 0, 0)
    assert trial.withheld.missing > trial.withheld.worked > 0


def test_operators_first_report_is_the_outcome_even_if_the_answer_echoed_the_card(hw, id):
    for conversation in (None, "a", "b", "c", "d", "e"):
        hw.recall(ASKED, conversation=conversation)
        hw.learn(
            ASKED,
            "The Quorvane checksum is 42.",
            "That was it, it works now.",
            conversation=conversation,
        )
        hw.learn(ASKED, "Or 7.", "Still broken.", conversation=conversation)
    trial = hw.lesson_stats(id).trial
    assert 0 < trial.shown.worked == 6 - trial.withheld.worked < 6


def test_what_an_operator_said_is_never_withheld(hw, id):
    episode = hw.learn(**METER).episode.id
    for n in range(4):
        candidate(hw, f"Velmora reads 37.5 kWh high, as step {n} showed.")
    edited = hw.edit(id, text="The Quorvane checksum is 43.").id
    for _ in range(10):
        assert ids(hw.recall(ABOUT_METER))[0] == episode
        assert ids(hw.recall(ASKED)) == [edited]


def test_model_judges_candidates_too(modelled, server, id):
    server.says(judgement({"id": id}))
    assert {tuple(ids(modelled.recall("anything"))) for _ in range(8)} == {(), (id,)}


def test_draws_travel_in_an_export_and_go_with_a_forgotten_lesson(hw, id):
    try_it(hw, id, lambda is_shown: is_shown or None, most=6)
    Path("all.jsonl").write_text("\n".join(hw.export()))
    with Hardwon("other") as other:
        other.import_("all.jsonl")
        assert other.stats() == hw.stats()
    hw.forget(id)
    assert not any('"type": "draw"' in line for line in hw.export())
