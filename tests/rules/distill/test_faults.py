"""A model that fails holds up as little as it can."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.command import HARDWON
from tests.support.conversations import change, changes
from tests.support.outside import processes_naming, wait_until
from tests.support.stored import at_rest


def test_bad_message_is_set_aside_and_the_rest_are_distilled(cli, hw, server, monkeypatch):
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", "openai-compatible:scripted")
    with Hardwon(cli.store) as distilling:
        for said in ("why the poison?", *(f"why port {number}?" for number in range(30))):
            distilling.learn("go on", "Done.", said)
    server.says(lambda request: "No JSON." if "poison" in request.text else changes())

    assert cli.json("distill")["messages"] == 30
    assert "1 messages are set aside" in cli("doctor").stdout
    server.says(changes())
    assert cli.json("distill", "--again")["messages"] == 1


def test_announced_rule_is_learned_when_the_model_fails(cli, hw, monkeypatch):
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", "command:echo out of credit >&2; false")
    assert "Never use yarn" in cli.said("Never use yarn in this repo.")
    assert [lesson.status for lesson in hw.lessons()] == ["active"]
    assert "out of credit" in cli("doctor").stdout


def test_notice_of_a_new_rule_shows_the_users_sentence(cli, monkeypatch):
    said = "never squash commits when you merge this"
    inverted = change("Always squash commits.", "squash commits")
    Path("answer.json").write_text(json.dumps(changes(inverted)))
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", "command:cat answer.json")
    assert f'You said "{said}"' in cli.said(said)


def test_answer_that_rests_on_an_erased_message_is_dropped(hw, store, monkeypatch):
    said = "btw ping Globex before each release"
    answer = changes(change("Ping Globex before each release.", said))
    Path("answer.json").write_text(json.dumps(answer))
    model = "touch asked; until [ -e erased ]; do sleep 0.1; done; cat answer.json"
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", f"command:{model}")
    with Hardwon(store) as distilling, ThreadPoolExecutor() as threads:
        distilling.learn("go on", "Done.", said)
        running = threads.submit(distilling.distill)
        wait_until(Path("asked").exists)
        hw.forget_text("Globex")
        Path("erased").touch()
        assert running.result().lessons == ()
    assert b"globex" not in at_rest(store, store)


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_models_process_ends_with_hardwon(cli, store, tmp_path, monkeypatch, ending):
    marker = tmp_path / "slow-model"
    slow = f"touch asked; {sys.executable} -c 'import time; time.sleep(600)' {marker}"
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", f"command:{slow}")
    with Hardwon(store) as distilling:
        distilling.learn("go on", "Done.", "why the mocks?")
    with subprocess.Popen([*HARDWON, *cli.words(["distill"])]) as process:
        wait_until(lambda: Path("asked").exists() and processes_naming(marker))
        os.kill(process.pid, ending)
    wait_until(lambda: not processes_naming(marker), 20)
