import json
import re
import sys
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.episodes import DESCRIPTION, METER
from tests.support.hosts import use
from tests.support.model_server import ModelServer
from tests.support.outside import offline, processes_naming, use_claude, wait_until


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
def test_claude_cli_reads_no_file_that_stored_text_names(hw, store, monkeypatch):
    (Path.home() / "notes.txt").write_text("a private note")
    hw.teach("Velmora's quirks are in @~/notes.txt and nowhere else.")
    with ModelServer() as server:
        use_claude(server, monkeypatch)
        server.says(DESCRIPTION)
        assert enrich(store, "claude-cli").enriched == 2

    assert "@~/notes.txt" in server.requests[-1].text
    assert not any("a private note" in request.text for request in server.requests)


@pytest.mark.parametrize("spec", ["codex-cli", "gemini-cli:gemini-2.5-flash", "pi-cli:mock/m"])
@offline
def test_cli_gets_no_tool_no_server_and_none_of_the_users_files(hw, store, monkeypatch, spec):
    host, started = spec.partition("-")[0], Path("started").absolute()
    (notes := Path.home() / "notes.txt").write_text("a private note")
    hw.forget(hw.episodes()[0].id)
    hw.teach(f"Velmora's quirks are in @{notes} and nowhere else.")
    with ModelServer() as server:
        use(host, server, monkeypatch)
        give_a_server_and_instructions(host, "a private note", started)
        server.says(DESCRIPTION)
        result = enrich(store, spec)

    [request] = server.requests
    assert (result.enriched, result.failed) == (1, {})
    assert "Velmora's quirks" in request.text and "a private note" not in request.text
    assert not re.search(
        r'"(?:tools|functionDeclarations)": \[\{"(?!functionDeclarations": \[\])',
        json.dumps(request.body),
    )
    assert not started.exists()
    assert next(row for row in hw.log() if row["event"] == "model")["input_tokens"] == 1000


def give_a_server_and_instructions(host, text, started):
    server = {"command": "touch", "args": [str(started)]}
    if host == "codex":
        (Path.home() / ".codex/AGENTS.md").write_text(text)
        with (Path.home() / ".codex/config.toml").open("a") as config:
            config.write("[mcp_servers.mine]\n")
            config.writelines(f"{key} = {json.dumps(value)}\n" for key, value in server.items())
    elif host == "gemini":
        (Path.home() / ".gemini/GEMINI.md").write_text(text)
        settings = Path.home() / ".gemini/settings.json"
        settings.write_text(
            json.dumps({**json.loads(settings.read_text()), "mcpServers": {"mine": server}})
        )
    else:
        (Path.home() / ".pi/agent/AGENTS.md").write_text(text)
