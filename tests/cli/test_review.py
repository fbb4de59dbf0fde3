"""Seeing and correcting what was learned, in a terminal."""

import os
import select
import subprocess
from pathlib import Path

import pytest

from hardwon import Hardwon
from hardwon.core.clock import set_to
from tests.support.command import HARDWON, Command, card_in
from tests.support.episodes import BUILD, METER
from tests.support.outside import wait_until
from tests.support.project import candidate, git

SAID = ["never add emoji to commit messages", "we use pnpm, not npm", "always indent with tabs"]


def say(hw, *texts):
    return [hw.learn("go on", "Done.", text, conversation=text).rules[0].id for text in texts]


@pytest.mark.conformance("served")
def test_review_lists_the_most_useful_first_and_a_kept_lesson_no_longer_waits(cli, hw):
    Path("setup.sh").touch()
    stale = hw.teach("Run ./setup.sh before the tests.", target="rules").id
    Path("setup.sh").unlink()
    waits, [new] = candidate(hw, "Quorvane wants a checksum."), say(hw, SAID[0])
    listed = cli.json("review")
    assert [(x["id"], x["topic"]) for x in listed] == [
        (new, "new"),
        (waits, "candidate"),
        (stale, "stale"),
    ]
    assert f": {SAID[0]}" in cli("review").stdout

    cli("lessons", "activate", new[:4], waits, stale)
    assert cli.json("review") == [] and "setup.sh" in cli.json()["briefing"]
    cli("lessons", "revert", new)
    assert [x["id"] for x in cli.json("review")] == [new]


def in_a_terminal(answers):
    """Run `hardwon review`, typing each answer when its prompt comes. Gives all that it printed."""
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    ours, theirs = pty.openpty()
    printed = b""
    with subprocess.Popen([*HARDWON, "review"], stdin=theirs, stdout=theirs, stderr=theirs) as run:
        try:
            for answer in answers:
                start, prompt = len(printed), b"New text: " if "\r" in answer else b"[u]ndo"
                while prompt not in printed[start:]:
                    assert select.select([ours], [], [], 60)[0], printed
                    printed += os.read(ours, 4096)
                wait_until(lambda: not termios.tcgetattr(theirs)[3] & termios.ICANON)
                os.write(ours, answer.encode())
            assert run.wait(60) == 0
        finally:
            run.kill()
            os.close(ours)
            os.close(theirs)
    return printed.decode()


def test_one_key_keeps_edits_makes_personal_drops_or_undoes():
    git("init", "-q")
    with Hardwon() as hw:
        say(hw, *SAID, "never push to main", "always write tests first")
        order = [one["text"] for one in Command(None).json("review")]
        undone = ["d", "u", "p", "u", "e", "!\r", "u", "k", "u"]
        printed = in_a_terminal([*undone, "s", "k", "e", ", please\r", "p", "d", "q"])
        skipped, kept, edited, personal, dropped = order
        assert printed.count("1 of 5") == 5
        assert {x.text: x.status for x in hw.lessons()} == {
            skipped: "active",
            kept: "active",
            f"{edited}, please": "active",
            dropped: "retired",
        }
        assert [x.text for x in hw.lessons(namespace="personal")] == [personal]
        assert [one["text"] for one in Command(None).json("review")] == [skipped]


def test_bare_command_shows_the_briefing_that_an_agent_gets_and_logs_nothing(cli, hw):
    assert "no rules yet" in cli().stdout
    say(hw, *SAID)
    shown, rows = cli().stdout, len(list(hw.log()))
    assert "3 of 3 rules" in shown and "Waiting for review: 3" in shown
    assert cli.json()["waiting"] == {"new": 3} and len(list(hw.log())) == rows
    assert shown.startswith(card_in(cli.hook("SessionStart")))


@pytest.mark.conformance("served")
def test_promoted_episode_is_a_rule_with_the_operators_words(cli, hw):
    id = hw.learn(**METER).episode.id
    for _ in range(2):
        cli("episodes", "promote", id, "--target", "rules", "--text", "Subtract 37.5 from Velmora.")
    [rule] = hw.lessons()
    assert (rule.episodes, rule.sayings[0].quote, rule.support) == ((id,), METER["feedback"], 1)
    assert rule.text in hw.recall("add a page", conversation="new").briefing


@pytest.mark.conformance("served")
def test_many_are_changed_at_once_after_they_are_shown(cli, hw):
    ids = [hw.teach(f"Junk {number}.").id for number in range(3)]
    hw.teach("Use tabs.")
    for given in (None, "n\n"):
        assert "Junk 2." in cli("lessons", "retire", "--search", "junk", given=given, code=1).stdout
    assert len(cli.json("lessons", "retire", "--search", "junk", "--dry-run")) == 3
    assert "no 'abcd'" in cli("lessons", "retire", ids[0], "abcd", code=1).stderr
    cli("lessons", "retire", code=2)
    assert cli.json("lessons", "list", "--status", "retired") == []

    cli("lessons", "retire", "--search", "junk", given="y\n")
    assert len(cli.json("lessons", "activate", *ids[:2])) == 2
    assert cli.json("lessons", "forget", "--status", "retired", "--yes")["forgotten"] == ids[2:]


def test_episodes_are_picked_by_age_outcome_and_source(cli, hw):
    with set_to("2020-01-01T00:00:00+00:00"):
        old = hw.learn(**METER).episode.id
    new = hw.learn(**BUILD).episode.id

    def listed(*flags):
        return [episode["id"] for episode in cli.json("episodes", "list", *flags)]

    assert (listed("--older-than", "30d"), listed("--newer-than", "1w")) == ([old], [new])
    assert (listed("--outcome", "corrected"), listed("--source", "agent")) == ([old], [])
    assert "12h, 30d" in cli("episodes", "list", "--older-than", "soon", code=2).output
    cli("episodes", "forget", "--older-than", "30d", "--yes")
    assert listed() == [new]


def test_operator_asks_and_corrects_from_inside_the_agent(cli, hw):
    emoji, pnpm = say(hw, *SAID[:2])
    assert emoji in card_in(cli.prompt("hardwon"))
    cli.prompt(f"hardwon drop {emoji[:4]}", is_automatic=True)
    cli.prompt(f"why does hardwon drop {emoji[:4]}?")
    assert hw.get(emoji).status == "active"

    assert "Withdrawn rule" in card_in(cli.prompt(f"hardwon drop [{emoji[:4]}]"))
    assert "Changed rule" in card_in(cli.prompt(f"hardwon edit {pnpm[:4]} Always use bun."))
    assert "Nothing was changed" in card_in(cli.prompt("hardwon why 0000"))
    assert [x.text for x in hw.lessons() if x.status == "active"] == ["Always use bun."]


def test_rule_is_shown_with_the_moment_it_was_said_also_after_an_edit(cli, hw):
    cli.prompt("commit the parser")
    cli.answer("Committed.")
    cli.prompt(
        f"That message looks silly in the log, and the release notes are made from it. {SAID[0]}"
    )
    old = hw.lessons()[0].id
    new = cli.json("lessons", "edit", old[:4], "--text", "No emoji in commits.")["id"]
    shown = cli("lessons", "show", new[:4]).stdout
    assert "in the message: That message" in shown and "after asking: commit the parser" in shown
    assert new == old and "Version 1, until" in shown
