"""When distilling runs by itself, and what allows it."""

import os
import pty
import subprocess
from pathlib import Path

import pytest

from hardwon.core.config.trust import config_folder
from tests.support.command import HARDWON, card_in
from tests.support.conversations import change, changes, write_turns
from tests.support.outside import processes_naming, wait_until

MODEL = "openai-compatible:scripted"
SAID = "make sure that you don't mock the database"


def calls_by_turn(cli, server, *conversations, **options):
    server.says(changes())
    played = cli.lines("replay", write_turns(*conversations, **options), "--model", MODEL)
    return [at for at, turn in enumerate(played) if turn["usage"]["calls"]]


def chores(count):
    return [f"rename field {number}" for number in range(count)]


def test_it_runs_at_thirty_messages_at_a_likely_rule_and_as_a_conversation_ends(cli, server):
    assert calls_by_turn(cli, server, [*chores(33), SAID, "add a footer", "add a logo"]) == [
        29,
        33,
        35,
    ]


def test_it_runs_when_a_message_has_waited_a_day(cli, server):
    turns = [{"prompt": chore, "conversation": "long"} for chore in chores(4)]
    assert calls_by_turn(cli, server, turns[:2], turns[2:]) == [2, 3]


@pytest.mark.parametrize(("users", "repositorys", "calls"), [(2, 99, 2), (9, 1, 1)])
def test_repository_may_lower_the_daily_cap_and_not_raise_it(
    cli, server, users, repositorys, calls
):
    (config_folder() / "config.toml").write_text(f"distill_daily_calls = {users}")
    Path("hardwon.toml").write_text(f"distill_daily_calls = {repositorys}")
    cli("trust")
    assert len(calls_by_turn(cli, server, [f"never touch table {n}" for n in range(4)])) == calls


def test_background_learns_a_rule_and_the_next_prompt_tells_of_it(cli, hw, store, server):
    server.says(changes(change("Don't mock the database.", SAID)))
    named = {"environment": {"HARDWON_DISTILL_MODEL": MODEL}}

    assert cli.prompt(SAID, **named) == {}
    wait_until(lambda: hw.lessons() and not processes_naming(store))

    reply = cli.prompt("add a favicon", session="two", **named)
    assert "mock the database" in card_in(reply)
    assert f"hardwon undo {hw.lessons()[0].id}" in reply["systemMessage"]
    assert cli.prompt("add a footer", session="two", **named) == {}


def test_default_model_never_distills_in_the_background(cli, store, server):
    cli.prompt(SAID, environment={"HARDWON_MODEL": MODEL})
    cli.hook("SessionEnd", environment={"HARDWON_MODEL": MODEL})
    wait_until(lambda: not processes_naming(store))
    assert not any("hardwon-messages" in request.text for request in server.requests)


def distilling(cli):
    return next(c["detail"] for c in cli.json("doctor")["checks"] if c["name"] == "distill")


def test_install_turns_it_on_only_by_a_flag_or_a_yes(cli):
    assert "Distilling is off" in cli("install", "codex").stdout and "off" in distilling(cli)
    for turning_off in (("install", "codex", "--no-distill"), ("uninstall", "codex")):
        assert "It sends your prompts" in cli("install", "codex", "--distill").stdout
        assert distilling(cli).startswith("codex-cli")
        cli(*turning_off)
        assert "off" in distilling(cli)


@pytest.mark.parametrize(("typed", "state"), [(b"\n", "claude-cli"), (b"n\n", "it is off")])
def test_install_asks_on_a_terminal(cli, store, typed, state):
    ours, theirs = pty.openpty()
    os.write(ours, typed)
    command = [*HARDWON, "install", "claude-code", "--store", store]
    done = subprocess.run(command, stdin=theirs, capture_output=True, text=True)
    for end in (ours, theirs):
        os.close(end)

    assert "tokens for each prompt" in done.stderr and "Turn distilling on?" in done.stderr
    assert distilling(cli).startswith(state)
