"""The hook answers from its index, which follows the store."""

import json
import re
from pathlib import Path

import httpx
import pytest

from hardwon.core.config.settings import data_folder
from tests.support.command import Command, card_in
from tests.support.episodes import ABOUT_METER, METER, bytes_in
from tests.support.serving import serving

RULE = "Indent with tabs."


def loads_the_store(cli, event, **fields):
    given = json.dumps({"hook_event_name": event, "session_id": "one", **fields}).encode()
    loaded = cli.apart("hook", "claude-code", given=given, PYTHONPROFILEIMPORTTIME="1").stderr
    assert b"hook.handler" in loaded
    return bool(re.search(rb"hardwon\.store|pydantic|dataclasses|pathlib", loaded))


@pytest.fixture
def filled(cli, hw):
    cli.hook("SessionStart", session="first")
    hw.learn(**METER)
    hw.teach(RULE, target="rules", on=["command:expand"])


@pytest.mark.parametrize(
    ("event", "fields"),
    [
        ("SessionStart", {}),
        ("UserPromptSubmit", {"prompt": "add a dark theme"}),
        ("PreToolUse", {"tool_name": "Bash", "tool_input": {"command": "expand a.py"}}),
        ("PostToolUseFailure", {"tool_name": "Bash", "error": "exit code 1"}),
        ("Stop", {"last_assistant_message": "Done."}),
    ],
)
def test_usual_event_is_answered_without_the_store(cli, filled, event, fields):
    assert not loads_the_store(cli, event, **fields)


@pytest.mark.conformance("served")
def test_only_a_message_with_a_key_gets_the_full_lookup_and_both_are_logged(cli, hw):
    hw.learn(**METER)
    cli.hook("SessionStart")
    assert not loads_the_store(cli, "UserPromptSubmit", prompt="add a dark theme")
    assert loads_the_store(cli, "UserPromptSubmit", prompt=ABOUT_METER)
    logged = [row["message"] for row in hw.log() if row["event"] == "lookup"]
    assert logged == ["add a dark theme", ABOUT_METER]


@pytest.mark.parametrize("name", ["VELMORA", "Velmroa", "velmora_reading", "Velmora's"])
def test_name_is_a_key_however_it_is_written(cli, filled, name):
    assert "37.5" in card_in(cli.prompt(f"{name} says 500 kWh, what did we use?"))


def test_write_that_was_never_published_is_noticed(cli, filled, store):
    with serving(store) as url:
        httpx.post(f"{url}/v1/lessons", json={"text": "Be brief.", "target": "rules"})
    assert "Be brief." in card_in(cli.hook("SessionStart"))


@pytest.mark.parametrize("address", ["postgres", "served"], indirect=True)
def test_another_machines_change_arrives_by_the_prompt_after_next(cli, address, tmp_path):
    other = Command(address)

    def elsewhere(*arguments):
        done = other.apart(*arguments, "--json", HOME=str(tmp_path / "other"))
        return json.loads(done.stdout)

    cli.hook("SessionStart")
    id = elsewhere("teach", RULE, "--target", "rules")["id"]
    cli.prompt("add a footer")
    assert RULE in card_in(cli.settled().prompt("and a header"))
    elsewhere("lessons", "forget", id, "--yes")
    cli.settled().prompt("and a menu")
    assert "Withdrawn rule" in card_in(cli.settled().prompt("and a logo"))
    cli.settled()
    assert b"with tabs" not in bytes_in(data_folder())


def test_large_store_is_indexed_page_by_page(cli, hw, store):
    Path("racks.md").write_text("".join(f"- Host node-{n} is in rack {n}.\n" for n in range(450)))
    hw.import_("racks.md")
    hw.close()
    (store / "local.db").unlink()
    assert "rack 449" in card_in(cli.prompt("where is node-449?"))
    assert "rack 448" in card_in(cli.settled().prompt("where is node-448?"))
    assert not loads_the_store(cli.settled(), "UserPromptSubmit", prompt="add a dark theme")


def overwrite_a_page(file):
    data = file.read_bytes()
    file.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (Path.unlink, "was missing"),
        (lambda file: file.write_text("rubbish" * 100), "was damaged"),
        (overwrite_a_page, "was damaged"),
    ],
)
def test_lost_index_is_rebuilt_and_doctor_says_what_happened(cli, hw, filled, store, harm, told):
    cli.prompt("add a footer", session="first")
    hw.close()
    cli.settled()
    harm(store / "local.db")
    card = card_in(cli.prompt(ABOUT_METER))
    assert RULE in card and "37.5" in card
    checks = {check["name"]: check for check in cli.json("doctor")["checks"]}
    assert told in checks["local database"]["detail"]
