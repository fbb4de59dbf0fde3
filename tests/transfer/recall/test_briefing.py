from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path
from threading import Barrier

import pytest

from hardwon import Hardwon
from hardwon.core import clock
from tests.support.command import card_in
from tests.support.conversations import change, changes, replayed
from tests.support.episodes import ABOUT_METER, METER

PNPM, TABS = "We use pnpm, never npm.", "Indent with tabs."


def rule(hw, text, **options):
    return hw.teach(text, target="rules", **options)


def briefing(hw, conversation="one"):
    return hw.recall("add a favicon", conversation=conversation).briefing


@pytest.mark.conformance("served")
def test_rules_head_a_conversations_first_card_and_no_later_one(hw):
    taught = rule(hw, PNPM)
    hw.learn(**METER)

    first, second = (hw.recall(ABOUT_METER, conversation="one") for _ in range(2))

    assert PNPM in first.briefing and first.briefed == (taught.id,)
    assert first.card.startswith(first.briefing) and "37.5" in first.card
    assert second.briefing is None and "pnpm" not in second.card
    assert PNPM in briefing(hw, "two")


@pytest.mark.conformance("served")
def test_lookups_that_come_at_once_brief_a_conversation_once(hw, address):
    together = Barrier(3)

    def briefings(_):
        with Hardwon(address) as own:
            return [(together.wait(60), briefing(own, name))[1] for name in "abcdef"]

    for text in (PNPM, TABS):
        rule(hw, text)
        with ThreadPoolExecutor(3) as pool:
            conversations = zip(*pool.map(briefings, range(3)), strict=True)
        assert [str(given).count(text) for given in conversations] == [1] * 6


def test_with_no_conversation_a_rule_comes_on_a_card_when_it_bears_on_the_message(hw):
    rule(hw, PNPM)
    assert hw.recall("add a favicon").card is None
    found = hw.recall("should we use npm or pnpm?")
    assert PNPM in found.card and found.briefing is None


@pytest.mark.conformance
def test_open_conversation_gets_one_line_for_each_change(hw):
    first = rule(hw, PNPM)
    briefing(hw)

    def lines():
        return briefing(hw).split("\n")[1:-1]

    second = rule(hw, TABS)
    assert lines() == [f"New rule [{second.id[:4]}]: ({second.created[:10]}) {TABS}"]
    third = hw.edit(first.id, text="We use bun.")
    changed = f"Changed rule [{first.id[:4]}]"
    assert lines() == [f"{changed}: ({third.created[:10]}) We use bun."]
    hw.retire(second.id)
    assert lines() == [f"Withdrawn rule [{second.id[:4]}], which no longer holds: {TABS}"]
    hw.forget(third.id)
    assert lines() == [f"Withdrawn rule [{third.id[:4]}], which no longer holds."]
    assert briefing(hw) is None


def test_hook_briefs_at_the_start_after_compaction_and_in_each_subagent(cli, hw):
    rule(hw, PNPM)

    assert PNPM in card_in(cli.hook("SessionStart", source="startup"))
    assert cli.prompt("add a favicon") == cli.hook("SessionStart", source="resume") == {}
    assert PNPM in card_in(cli.hook("SubagentStart", agent_id="helper"))
    assert PNPM in card_in(cli.hook("SessionStart", source="compact"))
    cli.hook("PostCompact")
    assert cli.prompt("add a footer") == {}


def test_pins_come_first_and_what_is_left_out_is_counted_and_comes_on_cards(cli, hw):
    with clock.set_to(clock.ago(timedelta(days=9))):
        hw.teach("Ask before you push.", pin=True)
        oldest = rule(hw, "Velmora readings are stored in the table meter_log, and in no other.")
    for number in range(70):
        rule(hw, f"House rule {number}: keep each change small enough to review at once.")

    found = hw.recall("add a favicon", conversation="one")

    assert 3700 < len(found.briefing) <= 4000
    assert "Ask before you push." in found.briefing.split("\n")[2]
    assert f"{72 - len(found.briefed)} more left out" in found.briefing
    assert oldest.id not in found.briefed
    assert "meter_log" in hw.recall("where do Velmora readings go?", conversation="one").card


def test_pins_that_have_no_room_are_told_of(cli, hw):
    Path("hardwon.toml").write_text("briefing_chars = 500")
    for number in range(8):
        told = cli("teach", f"Pin {number}: keep each change small enough to review.", "--pin")

    text = cli.json("recall", "hello there", "--conversation", "one")["briefing"]
    assert len(text) <= 500 and "of them pinned" in text
    assert "raise briefing_chars" in told.stderr
    [check] = (c for c in cli.json("doctor")["checks"] if c["name"] == "briefing")
    assert check["status"] == "warning"


def test_rule_that_is_said_more_often_gets_the_room(cli):
    Path("hardwon.toml").write_text("briefing_chars = 500")
    often, lately = (
        f"never {verb} {'the shared staging tables ' * 4}" for verb in ("drop", "lock")
    )
    played = replayed(cli, [often], [often], [often], [lately], ["add a favicon"])
    assert "never drop" in played[-1]["briefing"]
    assert "never lock" not in played[-1]["briefing"]


def test_pins_come_first_and_then_the_newest_with_their_dates(hw):
    taught = [
        hw.teach("Be brief.", pin=True),
        rule(hw, "Follow PEP 8."),
        rule(hw, "Follow PEP 257."),
    ]
    pin, older, newer = (f"- [{x.id[:4]}] ({x.created[:10]}) {x.text}" for x in taught)
    intro, *lines = briefing(hw).split("\n")[1:-1]
    assert lines == [pin, newer, older]
    assert "the later holds" in intro


def test_equal_rules_are_given_once(hw):
    rule(hw, "Indent with tabs.")
    rule(hw, "indent with tabs")
    assert briefing(hw).count("with tabs") == 1


def test_rule_is_not_sent_to_a_host_that_loads_it_from_a_file(cli, hw):
    rule(hw, PNPM)
    hw.sync(".")
    rule(hw, TABS)

    def briefed(host):
        event = f'{{"hook_event_name": "SessionStart", "session_id": "{host}"}}'
        return cli.apart("hook", host, given=event.encode()).stdout.decode()

    assert TABS in briefed("codex") and PNPM not in briefed("pi")
    assert PNPM in briefed("gemini")


def test_rule_for_some_paths_names_them(cli, hw):
    cli("teach", TABS, "--path", "**/*.go")
    assert f"(only for **/*.go) {TABS}" in briefing(hw)


def test_only_what_is_said_of_all_projects_leaves_a_folder(monkeypatch):
    for name in ("shop", "blog"):
        Path(name).mkdir()
    monkeypatch.chdir("shop")
    with Hardwon() as shop:
        shop.learn("add a table", "I used Postgres.", "no, this project uses MariaDB, not Postgres")
        shop.learn("commit", "Done.", "never add emoji to commit messages, in any of my projects")
        shop.teach(TABS, target="rules", namespace="personal")
        assert "MariaDB" in briefing(shop)
    monkeypatch.chdir("../blog")

    with Hardwon() as blog:
        card = blog.recall("add a table to Postgres or MariaDB", conversation="two").card

    assert "emoji" in card and TABS in card and "MariaDB" not in card


@pytest.mark.parametrize("mode", ["off", "shadow"])
def test_recall_switch_silences_it(cli, hw, mode):
    rule(hw, PNPM)
    hw.mode(recall=mode)
    assert briefing(hw) is None and cli.hook("SessionStart") == {}
    hw.mode(recall="on")
    assert PNPM in briefing(hw)


def test_candidates_trial_is_drawn_in_the_briefing(hw, modelled, server):
    said = "hm, spaces?"
    server.says(changes(change(TABS, said, doubt="unsure")))
    modelled.learn("format the file", "Done.", said)
    modelled.distill()
    assert briefing(hw, "before") is None

    hw.mode(trials="on")
    shown = [TABS in (briefing(hw, str(number)) or "") for number in range(40)]

    assert 5 < sum(shown) < 35


def test_rule_with_no_support_in_90_days_stays_and_is_listed_for_review(cli, hw):
    with clock.set_to(clock.ago(timedelta(days=91))):
        old = hw.learn("add lodash", "I ran npm.", "we use pnpm, not npm").rules[0]
        rule(hw, TABS)
    hw.learn("commit", "Done.", "never add emoji to commit messages")

    assert [x["id"] for x in cli.json("review") if x["topic"] == "unsupported"] == [old.id]
    assert "pnpm" in briefing(hw)


def test_fact_beside_a_rule_in_one_message_still_gets_its_card(hw):
    said = f"{METER['feedback']}\nAlso, we use pnpm, not npm"
    hw.learn(METER["task"], METER["answer"], said, conversation="one")
    found = hw.recall(ABOUT_METER, conversation="two")
    assert "pnpm" in found.briefing and "37.5" in found.card
