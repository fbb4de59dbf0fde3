"""What a release wrote opens whole, and what it offered is still there."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from hardwon import Hardwon
from hardwon.core.config.trust import config_folder
from tests.support.command import card_in
from tests.support.conversations import changes
from tests.support.episodes import ABOUT_METER
from tests.support.outside import tool
from tests.support.postgres import restore
from tests.support.surface import surface

RELEASED = Path(__file__).with_name("released")


def kept(name):
    return pytest.mark.parametrize(
        "file", sorted(RELEASED.glob(f"*/{name}")), ids=lambda file: file.parent.name
    )


def holds(now, then):
    """A later version may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def check_is_whole(hw, release):
    then = (release / "export.jsonl").read_text(encoding="utf-8").splitlines()
    assert holds(*([json.loads(line) for line in lines][1:] for lines in (hw.export(), then)))
    assert "37.5" in hw.recall(ABOUT_METER).card
    assert "pnpm" in hw.recall("add a dark theme", namespace="other").card
    [first, *_] = hw.recall("when do we put petrol in the cars?", explain=True).candidates
    assert "Automobiles" in hw.get(first.id).text
    assert hw.forget(first.id).forgotten and hw.teach("It can still be written to.")


@kept("hardwon.db")
def test_store_opens_whole(file, store, monkeypatch):
    store.mkdir()
    shutil.copy(file, store)
    shutil.copytree(store, "words-alone")
    with Hardwon(store) as hw:
        check_is_whole(hw, file.parent)
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    with Hardwon("words-alone") as hw:
        assert "Automobiles" in hw.recall("automobiles refuelled in the evening").card


@kept("postgres.sql")
def test_database_opens_whole(file, postgres):
    restore(postgres, file, tool("postgres/bin"))
    with Hardwon(postgres) as hw:
        check_is_whole(hw, file.parent)


@pytest.mark.conformance
@kept("export.jsonl")
def test_export_imports_whole(file, hw):
    hw.import_(file)
    check_is_whole(hw, file.parent)


@kept("folder")
def test_lesson_folder_imports_whole(file, hw):
    with Hardwon("from-the-export") as exported:
        exported.import_(file.parent / "export.jsonl")
        hw.import_(file)
        assert {(x.id, x.text, x.status) for x in hw.lessons()} == {
            (x.id, x.text, x.status) for x in exported.lessons()
        }


@kept("claude-settings.json")
def test_installed_hook_answers_from_its_own_store_and_settings(file, store):
    store.mkdir()
    shutil.copy(file.parent / "hardwon.db", store)
    config_folder().mkdir(parents=True)
    shutil.copy(RELEASED / "config.toml", config_folder())
    [group] = json.loads(file.read_text())["hooks"]["UserPromptSubmit"]
    command = group["hooks"][0]["command"].replace("STORE", str(store))
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": ABOUT_METER}
    reply = subprocess.check_output(
        [sys.executable, *command.split()[1:]], input=json.dumps(event), text=True
    )
    card = card_in(json.loads(reply))
    assert "Use spaces" in card
    assert "37.5" in card


@kept("inbox.db")
def test_waiting_messages_and_recent_calls_move_to_the_local_database(file, cli, store, server):
    store.mkdir()
    for name in ("inbox.db", "calls.db"):
        shutil.copy(file.with_name(name), store)
        with closing(sqlite3.connect(store / name)) as earlier, earlier:  # as if kept just now
            kept_now = {
                "inbox.db": "messages SET kept = '2999'",
                "calls.db": "calls SET time = 9e9",
            }
            earlier.execute(f"UPDATE {kept_now[name]}")
    server.says(changes())
    assert cli.json("distill", "--model", "openai-compatible:scripted")["messages"] == 1
    guard = cli.json("teach", "Use pnpm.", "--on", "command:yarn")
    assert cli.json("lessons", "show", guard["id"])["backtest"]["examples"] == ["yarn add zod"]
    assert {path.name for path in store.glob("*.db")} == {"hardwon.db", "local.db"}


def test_public_surface_only_grows_and_only_on_purpose():
    released, now = set((RELEASED / "surface.txt").read_text().splitlines()), set(surface())
    assert sorted(released - now) == [], "These were promised, and must stay."
    assert sorted(now - released) == [], "Add these to surface.txt, if they are meant to be public."
