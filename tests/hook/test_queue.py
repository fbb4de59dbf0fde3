"""Nothing is missed for being queued, even if the worker is killed."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from filelock import FileLock

from hardwon.core.config.settings import data_folder
from tests.support.command import Command, card_in, kill_workers
from tests.support.episodes import ABOUT_METER, METER, bytes_in

RULE = "never reformat the vendored code"


@pytest.fixture
def killed(cli):
    """Send an event, and kill its worker before that can take the queue's lock."""

    def send(event, *arguments, **fields):
        cli.settled()
        with FileLock(next(Path.cwd().rglob("local.db")).with_name("queue.lock")):
            reply = event(*arguments, **fields)
            kill_workers(cli.store)
        return reply

    cli.hook("SessionStart")
    return send


def test_rule_opens_the_next_conversation(cli, killed):
    killed(cli.prompt, RULE)
    assert RULE in card_in(cli.hook("SessionStart", session="two"))


def test_user_is_told_once_by_their_next_prompt(cli, killed):
    assert killed(cli.prompt, RULE) == {}
    assert RULE in cli.prompt("add a footer")["systemMessage"]
    assert cli.prompt("and a header") == {}


def test_correction_is_on_the_first_card_of_the_next_conversation(cli, killed):
    cli.prompt(METER["task"])
    cli.answer(METER["answer"])
    killed(cli.prompt, METER["feedback"])
    assert "37.5" in card_in(cli.prompt(ABOUT_METER, session="two"))


def test_guard_holds_from_the_next_call(cli, killed):
    call = {"tool_name": "Bash", "tool_input": {"command": "yarn add zod"}}
    cli.hook("PostToolUse", **call)
    killed(cli.prompt, "never use yarn")
    assert "deny" in str(cli.hook("PreToolUse", **call))


@pytest.mark.parametrize("command", [["lessons", "list"], ["export"], ["status"], ["log"]])
def test_command_that_reads_the_store_misses_nothing(cli, killed, command):
    killed(cli.prompt, RULE)
    assert RULE in cli(*command).stdout


def test_queue_holds_no_secret_and_no_forgotten_text(cli, killed, store):
    killed(cli.prompt, "log in to Quorvane with password=hunter2secret")
    assert b"quorvane" in bytes_in(store)
    assert b"hunter2secret" not in bytes_in(store)
    cli("forget", "--text", "Quorvane", "--yes")
    assert b"quorvane" not in bytes_in(store)


def test_personal_rule_reaches_another_project(tmp_path, monkeypatch):
    cli = Command(None)
    for name in ("shop", "blog"):
        Path(name).mkdir()
    monkeypatch.chdir("shop")
    cli.hook("SessionStart")
    cli.prompt("never rename the shop's tables")
    cli.answer("Done.")
    Command(None).json("lessons", "list")
    with FileLock(data_folder() / "queue.lock"):
        cli.prompt("never use emoji, in any of my projects")
        monkeypatch.chdir(tmp_path / "blog")
    briefing = card_in(cli.hook("SessionStart", session="two"))
    assert "emoji" in briefing
    assert "tables" not in briefing


def test_two_copies_of_the_hook_brief_once(cli, hw):
    hw.teach(RULE, target="rules")
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: card_in(cli.hook("SessionStart")), range(4))
    assert sum(map(bool, replies)) == 1
