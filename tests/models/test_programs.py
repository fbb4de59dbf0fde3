import json
import sys

import pytest

from hardwon import Hardwon
from tests.support.episodes import DESCRIPTION, METER
from tests.support.model_server import ModelServer
from tests.support.outside import offline, processes_naming, use_claude, use_codex, wait_until


def enrich(store, spec):
    with Hardwon(store, spec) as hw:
        return hw.enrich()


@pytest.fixture(autouse=True)
def episode(hw):
    return hw.learn(**METER).episode


def test_command_reads_the_prompt_and_prints_the_answer(store, tmp_path):
    (tmp_path / "answer").write_text(f"Here you are:\n```json\n{json.dumps(DESCRIPTION)}\n```")

    assert enrich(store, "command:cat > prompt; cat answer").enriched == 1
    assert METER["feedback"] in (tmp_path / "prompt").read_text()


def test_failing_command_gives_its_error(store, episode):
    failed = enrich(store, "command:echo out of credit >&2; exit 3").failed
    assert failed == {episode.id: "command: exit code 3: out of credit"}


def test_command_that_hangs_is_ended_with_its_children(store, episode, tmp_path):
    (tmp_path / "hardwon.toml").write_text("model_timeout = 0.5")
    sleeper = f"{sys.executable} -c 'import time; time.sleep(600)' {tmp_path}"

    assert "timed out" in enrich(store, f"command:{sleeper} & {sleeper}").failed[episode.id]
    wait_until(lambda: not processes_naming(tmp_path), 20)


@offline
def test_claude_cli_answers_with_tools_and_hooks_off(cli, store, monkeypatch):
    cli("install", "claude-code", "--user")
    with ModelServer() as server:
        use_claude(server, monkeypatch)
        server.says(DESCRIPTION)
        result = enrich(store, "claude-cli:haiku")

    assert (result.enriched, result.failed) == (1, {})
    assert "haiku" in server.requests[-1].body["model"]
    assert not any(request.body.get("tools") for request in server.requests)
    assert "lookup" not in [row["event"] for row in cli.lines("log")]


@offline
def test_codex_cli_answers_with_no_shell(store, monkeypatch):
    with ModelServer() as server:
        use_codex(server, monkeypatch)
        server.says(DESCRIPTION)
        result = enrich(store, "codex-cli:gpt-5")

    tools = {tool.get("name") for tool in server.requests[-1].body.get("tools", [])}
    assert (result.enriched, result.failed) == (1, {})
    assert not tools & {"shell", "shell_command", "exec_command"}
