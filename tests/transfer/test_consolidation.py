import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.episodes import ABOUT_METER, BUILD, METER, ids
from tests.support.outside import wait_until

pytestmark = pytest.mark.conformance


APRIL = {
    "task": "Velmora says 500 kWh for April. How much is that?",
    "answer": "500 kWh.",
    "feedback": "no, that's wrong.  Velmora reads 37.5 kWh high, so it was 374.5",
}
DEPLOY = {"task": "How do I deploy Zephra?", "answer": "With the Makefile."}


def correct(hw, *exchanges):
    return [
        hw.learn(**exchange, outcome="corrected", conversation=f"c{len(hw.episodes())}").episode.id
        for exchange in exchanges
    ]


def meter(feedback):
    return {**METER, "feedback": feedback}


def deploy(feedback):
    return {**DEPLOY, "feedback": feedback}


def test_agreeing_episodes_become_one_active_lesson_that_the_card_shows_alone(hw, cli):
    episodes = correct(hw, METER, APRIL)

    [lesson] = cli.json("consolidate")["lessons"]

    assert (lesson["status"], lesson["episodes"], lesson["support"]) == ("active", episodes, 2)
    assert lesson["text"].startswith("Velmora reads 37.5 kWh high")
    assert {"Velmora", "37.5", "500"} <= set(lesson["specifics"])
    found = hw.recall(ABOUT_METER)
    assert ids(found) == [lesson["id"]]
    assert found.card.count("37.5") == 1
    assert cli.json("consolidate")["lessons"] == []
    assert hw.forget(episodes[0]).lessons_built_on_it == (lesson["id"],)


def test_confirmed_answers_agree_too(hw):
    for conversation in ("one", "two"):
        hw.learn(**BUILD, conversation=conversation)
    [lesson] = hw.consolidate().lessons
    assert "LDFLAGS=-Wl,--no-keep-memory" in lesson.text
    assert "ci-04" in lesson.text


def test_one_conversation_or_no_verified_episode_is_not_enough(hw):
    for exchange in (METER, APRIL):
        hw.learn(**exchange, outcome="corrected", conversation="same")
    correct(hw, *[deploy("I think Zephra deploys with helm, but I am not sure.")] * 2)
    for conversation in ("one", "two"):
        hw.learn(
            **{**BUILD, "feedback": "The build still dies."},
            outcome="failed",
            conversation=conversation,
        )
    assert hw.consolidate().lessons == ()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (METER, meter("No, that's wrong. Velmora reads 21 kWh high, so it was 391.")),
        (meter("Velmora reads 37.5 kWh high."), meter("Velmora reads 37.5 kWh low.")),
        (
            deploy("Zephra times out after 30 seconds."),
            deploy("Zephra times out after 30 minutes."),
        ),
        (deploy("Zephra listens on 8443, not 8080."), deploy("Zephra listens on 9443, not 8080.")),
        (deploy("Deploy Zephra with helm."), deploy("Don't deploy Zephra with helm.")),
        (deploy("Zephra deploys with helm."), deploy("Zephra deploys with kustomize.")),
        (METER, {k: v.replace("Velmora", "Tindrel") for k, v in METER.items()}),
        (
            deploy("Zephra listens on port 8443."),
            {**APRIL, "feedback": "Velmora listens on port 8443."},
        ),
    ],
)
def test_different_facts_never_agree(hw, one, other):
    correct(hw, one, other)
    assert hw.consolidate().lessons == ()


def test_fact_that_a_model_finds_overturned_is_not_promoted(hw, modelled, server):
    *old, new = correct(hw, METER, APRIL, meter("Velmora now reads 4 kWh high."))
    server.says({"why": "another value", "relation": "conflict"})
    result = modelled.consolidate()
    assert result.lessons == ()
    assert [(c.system, c.episodes) for c in result.conflicts] == [("Velmora", (*old, new))]


def test_stored_verdict_marks_the_card_with_no_model_at_hand(hw, modelled, server):
    old, new = correct(hw, METER, meter("Velmora now reads 4 kWh high."))
    assert "verturn" not in hw.recall(ABOUT_METER).card
    server.says({"why": "another value", "relation": "conflict"})
    modelled.consolidate()
    found = hw.recall(ABOUT_METER)
    assert ids(found) == [new, old]
    assert f"Overturned by the later report {new}" in found.card


def test_between_two_people_a_conflict_is_a_dispute(address, hw, modelled, server):
    for author, said in (("ana", METER), ("ben", meter("Velmora reads 4 kWh high."))):
        with Hardwon(address, author=author) as own:
            own.learn(**said, outcome="corrected")
    server.says({"why": "another value", "relation": "conflict"})
    modelled.consolidate()
    card = hw.recall(ABOUT_METER).card
    assert card.count("Another author disagrees") == 2
    assert "verturn" not in card


def test_later_episode_supports_the_lesson_or_adds_its_exception(hw, modelled, server):
    correct(hw, METER, APRIL)
    [first] = hw.consolidate().lessons
    [third] = correct(hw, METER)
    assert hw.consolidate().supported == (first.id,)
    assert (hw.get(first.id).support, hw.get(first.id).episodes[-1]) == (3, third)

    correct(hw, meter("Velmora reads 37.5 kWh high. The spare unit in the basement is accurate."))
    server.says({"why": "the same offset", "relation": "same"})
    [second] = modelled.consolidate().lessons
    assert hw.lessons() == [second]
    assert "basement" in hw.recall(ABOUT_METER).card


@pytest.mark.parametrize("verb", ["retire", "forget"])
def test_lesson_that_was_put_away_does_not_come_back(hw, verb):
    correct(hw, METER, APRIL)
    getattr(hw, verb)(hw.consolidate().lessons[0].id)
    correct(hw, METER)
    hw.consolidate()
    assert [lesson for lesson in hw.lessons() if lesson.status == "active"] == []


def test_model_finds_a_paraphrase_and_is_asked_once(hw, modelled, server):
    correct(
        hw,
        deploy("Zephra ships through the helm chart."),
        deploy("Roll Zephra out using its helm release."),
    )
    assert hw.consolidate().lessons == ()

    server.says({"why": "the same tool", "relation": "same"})
    assert [lesson.cue for lesson in modelled.consolidate().lessons] == [DEPLOY["task"]]
    modelled.consolidate()
    assert len(server.requests) == 1


@pytest.fixture
def day_old(hw):
    with Hardwon("then") as then:
        correct(then, METER, APRIL)
        assert then.lessons() == []
        records = list(map(json.loads, then.export()))
    time = (datetime.now(UTC) - timedelta(hours=25)).isoformat()
    aged = ({**r, **{key: time for key in ("created", "time") if key in r}} for r in records)
    Path("old.jsonl").write_text("\n".join(map(json.dumps, aged)))
    hw.import_("old.jsonl")


def test_it_runs_by_itself_once_a_day(hw, day_old):
    correct(hw, BUILD, BUILD)
    assert len(hw.lessons()) == 1
    assert sum(row["event"] == "consolidate" for row in hw.log()) == 1


def test_hook_leaves_it_to_the_background(hw, cli, day_old):
    cli.prompt("add a dark theme")
    wait_until(lambda: any(row.get("failed") is False for row in hw.log()))
    assert len(hw.lessons()) == 1


@pytest.mark.parametrize(
    ("sentence", "one", "other"),
    [
        ("The Zephra backup runs every {} at 02:00.", "Monday", "Friday"),
        ("Zephra code follows PEP {}.", "8", "257"),
        ("Zephra runs on {} 15.", "Postgres", "MySQL"),
        (
            "Zephra {}.",
            "retries 3 times and waits 5 seconds",
            "retries 5 times and waits 3 seconds",
        ),
        ("For Zephra, run the {}.", "migration before the deploy", "deploy before the migration"),
        ("Zephra copies from {}.", "staging to production", "production to staging"),
        ("Zephra dates are {}/YYYY.", "DD/MM", "MM/DD"),
        ("Zephra timestamps are in UTC{}2.", "+", "-"),
        ("Zephra batches must have at {} 50 rows.", "least", "most"),
        ("It is {} to restart Zephra during the 02:00 backup.", "safe", "unsafe"),
        ("Zephra files use '{}' as the separator.", ";", "|"),
        ("The Zephra driver is written in C{}.", "++", "#"),
        ("Zephra darf am Freitag {}gestartet werden.", "", "nicht "),
        ("Zephra 的超时是30{}。", "秒", "分钟"),
    ],
)
def test_texts_that_differ_in_one_place_are_both_shown_the_newest_first(hw, sentence, one, other):
    earlier, later = correct(hw, deploy(sentence.format(one)), deploy(sentence.format(other)))
    assert hw.consolidate().lessons == ()
    card = hw.recall(DEPLOY["task"]).card
    assert card.index(later) < card.index(earlier)


def test_word_that_may_be_another_value_and_a_routine_success_are_not_promoted(hw):
    correct(
        hw, *(deploy(f"Zephra allows 100 calls for each {who}.") for who in ("user", "company"))
    )
    for task in ("Bump lodash", "Bump react"):
        hw.learn(task, "I updated the package and all 42 tests pass.", "That worked.")
    assert hw.consolidate().lessons == ()


def test_equal_reports_are_one_entry(hw):
    correct(hw, deploy("The Zephra limit is 1000 rows."), deploy("the Zephra limit  is 1000 rows"))
    assert "Reported 2 times" in hw.recall(DEPLOY["task"]).card


def test_equal_words_about_different_tasks_do_not_agree(hw):
    tasks = (f"Which port does {place} use?" for place in ("staging", "production"))
    correct(
        hw, *({"task": task, "answer": "5432.", "feedback": "No, it's 5433."} for task in tasks)
    )
    assert hw.consolidate().lessons == ()


def test_newest_report_on_a_system_is_never_crowded_off_the_card(hw):
    correct(hw, *(meter(f"Velmora says {n} is not the real figure.") for n in range(4)))
    [latest] = correct(hw, {**DEPLOY, "task": "Velmora?", "feedback": "Velmora was replaced."})
    assert re.search(r"Match: episode (\w+)", hw.recall(ABOUT_METER).card)[1] == latest


@pytest.mark.parametrize(("cap", "calls"), [(0, 0), (5, 1)])
def test_daily_run_asks_the_distiller_within_its_cap(
    address, day_old, server, monkeypatch, cap, calls
):
    Path("hardwon.toml").write_text(f"distill_daily_calls = {cap}")
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", "openai-compatible:scripted")
    server.says({"why": "the same offset", "relation": "same"})
    with Hardwon(address) as hw:
        correct(hw, meter("Take 37.5 kWh off whatever Velmora reads."))
        assert [lesson.support for lesson in hw.lessons()] == [2 + calls]
    assert len(server.requests) == calls


def test_unasked_run_in_a_large_store_finds_the_old_episode_that_agrees(hw, monkeypatch):
    monkeypatch.setattr("hardwon.transfer.consolidation._FEW", 3)
    old = hw.learn(**METER, conversation="old").episode
    for number in range(4):
        hw.learn("Which rack?", "Rack 1.", f"No, node-{number} is in rack 9.", outcome="corrected")
    hw.consolidate()
    monkeypatch.setattr("hardwon.transfer.consolidation._INTERVAL", timedelta())

    new = hw.learn(**METER, conversation="new").episode

    assert [lesson.episodes for lesson in hw.lessons()] == [(old.id, new.id)]
