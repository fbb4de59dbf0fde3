"""A rule holds even when something around the hook breaks."""

import json
import os
import sqlite3
import subprocess
from pathlib import Path

import pytest

from tests.support.command import HARDWON, Command, card_in, denial_in
from tests.support.outside import own_mounts

MAIN, PUSH = "Never push to main.", "git push origin main"


@pytest.fixture(autouse=True)
def block(cli):
    cli("teach", MAIN, "--pin", "--on", f"command:{PUSH}", "--action", "block")


def test_briefing_that_was_never_printed_comes_with_the_next_prompt(cli):
    closed, output = os.pipe()
    os.close(closed)
    event = json.dumps({"hook_event_name": "SessionStart", "session_id": "one", "cwd": "."})
    command = [*HARDWON, *cli.words(["hook", "claude-code"])]
    subprocess.run(command, input=event.encode(), stdout=output, check=True)
    os.close(output)

    assert MAIN in card_in(cli.prompt("add a dark theme"))
    assert [row["event"] for row in cli.settled().lines("log")].count("briefing") == 1


@own_mounts
def test_block_holds_in_a_store_that_cannot_be_written_to(cli, store):
    for options in (["--bind", store], ["-o", "remount,bind,ro"]):
        subprocess.run(["mount", *options, store], check=True)
    assert MAIN in denial_in(cli.before(PUSH))


@pytest.mark.parametrize("name", ["local.db", "calls.db"])
def test_block_holds_when_the_local_database_is_junk(cli, store, name):
    (store / name).write_bytes(b"junk" * 2000)
    assert [MAIN in denial_in(cli.before(PUSH)) for _ in range(2)] == [True, True]
    assert f"{name} was damaged" in cli("doctor").stdout


@pytest.mark.parametrize(
    "tail", ["a | " * 20_000 + "(", "$(" * 20_000, "x " * 200_000], ids=["long", "deep", "wide"]
)
def test_line_past_the_limit_is_passed_and_logged(cli, tail):
    assert cli.before(f"{PUSH}; {tail}") == {}
    assert "too long or too deep" in cli("doctor").stdout


def test_long_here_document_is_no_way_past_a_guard(cli):
    assert denial_in(cli.before(f"cat > a.js <<'EOF'\n{'f(a | b);' * 5000}\nEOF\n{PUSH}"))


def test_old_sqlite_is_named(cli, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    for command in (["install", "codex"], ["doctor"], ["teach", "Use tabs."]):
        assert "SQLite 3.35 or later, and this Python has 3.34.1" in cli(*command, code=1).output


def test_rules_of_a_folder_that_was_renamed_are_named_and_can_be_brought_over(
    monkeypatch, tmp_path
):
    Path("old").mkdir()
    monkeypatch.chdir("old")
    cli = Command(None)
    said = ("--task", "add zod", "--answer", "Done.", "--feedback", "Never use yarn in this repo.")
    [rule] = cli.json("learn", *said)["rules"]
    (tmp_path / "old").rename(tmp_path / "new")

    assert f"{tmp_path / 'old'} has gone, and had rules: {rule['id']}" in cli("status").stdout
    cli("lessons", "edit", rule["id"], "--project")
    assert "yarn" in cli.json("status")["briefing"]
