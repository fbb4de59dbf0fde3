"""The real agent CLIs, where words are not the user's, and where something around them fails."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hardwon import Hardwon
from hardwon.hosts.install import HOSTS
from tests.support.episodes import DESCRIPTION, METER
from tests.support.hosts import SETUPS, say, shell_call, use
from tests.support.model_server import ModelServer, Refusal, ToolCall
from tests.support.outside import offline, wait_until

pytestmark = pytest.mark.slow

TABS = "Never use tabs in this project."


def active(cli):
    return [x["text"] for x in cli.settled().json("lessons", "list") if x["status"] == "active"]


@pytest.mark.parametrize("host", SETUPS)
@offline
def test_host_carries_on_when_hardwons_python_is_gone(cli, monkeypatch, host):
    with ModelServer() as server:
        use(host, server, monkeypatch)
        settings = Path(cli.json("install", host)["path"])
        settings.write_text(settings.read_text().replace(sys.executable, "/gone/python"))
        server.says(shell_call(host, "touch ran"), "Done.")
        say(host, "make the footer grey")
    assert Path("ran").exists()
    assert "/gone/python, which is gone" in cli("doctor", code=1).stdout
    assert cli.json("uninstall", host)["changed"]


@offline
def test_copilot_subagent_gets_a_rule_that_only_its_parent_loads(cli, monkeypatch):
    Path("CLAUDE.md").write_text(TABS)
    brief = {"name": "a", "description": "footer", "prompt": "make it grey", "agent_type": "task"}
    with ModelServer() as server:
        use("copilot", server, monkeypatch)
        cli("install", "copilot")
        cli("teach", TABS, "--target", "rules")
        server.says(ToolCall("task", {**brief, "mode": "sync"}), "Done.")
        say("copilot", "have a helper restyle the page")
    own = [request.text for request in server.requests if "have a helper" not in request.text]
    assert own and all(TABS in text for text in own)


@offline
def test_reason_of_another_stop_hook_in_copilot_is_no_rule(cli, monkeypatch):
    reason = "Always run the zorbit linter before you finish."
    Path("reply").write_text(json.dumps({"decision": "block", "reason": reason}))
    hooks = {"Stop": [{"type": "command", "bash": "cat reply; echo {} > reply"}]}
    with ModelServer() as server:
        use("copilot", server, monkeypatch)
        (Path.home() / ".copilot/hooks").mkdir(parents=True)
        (Path.home() / ".copilot/hooks/a.json").write_text(
            json.dumps({"version": 1, "hooks": hooks})
        )
        cli("install", "copilot")
        server.says("Done.")
        say("copilot", "make the footer grey")
    assert reason in server.requests[-1].text and active(cli) == []
    cli.store = Path("fresh")
    assert cli.json("import", "--history", "copilot", "--yes")["added"] == 0


@offline
def test_text_of_a_custom_command_in_gemini_is_no_rule(cli, monkeypatch):
    Path(".gemini/commands").mkdir(parents=True)
    Path(".gemini/commands/review.toml").write_text('prompt = "Never edit files. Review {{args}}."')
    with ModelServer() as server:
        use("gemini", server, monkeypatch)
        cli("install", "gemini")
        server.says("Done.")
        say("gemini", "/review footer.css")
    assert "Never edit files. Review footer.css" in server.requests[-1].text and active(cli) == []


@offline
def test_text_of_a_custom_command_in_opencode_is_no_rule(cli, monkeypatch):
    Path(".opencode/commands").mkdir(parents=True)
    Path(".opencode/commands/audit.md").write_text("Never edit files. Review $ARGUMENTS.")
    with ModelServer() as server:
        use("opencode", server, monkeypatch)
        cli("install", "opencode")
        server.says("Done.")
        command = ["opencode", "run", "--command", "audit", "footer.css"]
        subprocess.run(command, stdin=subprocess.DEVNULL, check=True, timeout=180)
    assert "Never edit files. Review footer.css" in server.requests[-1].text and active(cli) == []


@offline
def test_what_is_typed_during_a_turn_of_pi_is_heard(cli, monkeypatch):
    rule = "we use pnpm, not npm"
    with ModelServer() as server:
        use("pi", server, monkeypatch)
        cli("install", "pi")
        slow = "touch began; until [ -e typed ]; do sleep 0.1; done"
        server.says(shell_call("pi", slow), "Done.")
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(["pi", "--mode", "rpc", "--approve"], **pipes) as pi:

            def send(**fields):
                print(json.dumps({"type": "prompt", **fields}), file=pi.stdin, flush=True)

            send(message="add zod")
            wait_until(Path("began").exists)
            send(message=rule, streamingBehavior="steer")
            try:
                wait_until(lambda: active(cli) == [rule], 30)
            finally:
                Path("typed").touch()


def test_powershell_tool_of_pi_is_guarded(cli):
    cli("teach", "Use pnpm.", "--on", "command:yarn add")
    call = {"tool_name": "powershell", "tool_input": {"command": "yarn add left-pad"}}
    event = json.dumps({"hook_event_name": "PreToolUse", "session_id": "s", **call})
    assert b'"deny"' in cli.apart("hook", "pi", given=event.encode()).stdout


def enrich(store, host):
    with Hardwon(store) as hw:
        hw.learn(**METER)
    with Hardwon(store, HOSTS[host].model) as hw:
        return hw.enrich()


@pytest.mark.parametrize("host", ["copilot", "opencode"])
@offline
def test_copilot_and_opencode_answer_as_a_model_with_no_tools(store, monkeypatch, host):
    with ModelServer() as server:
        use(host, server, monkeypatch)
        server.says(DESCRIPTION)
        result = enrich(store, host)
    assert (result.enriched, result.failed) == (1, {})
    assert not any(request.body.get("tools") for request in server.requests)


@pytest.mark.parametrize("host", SETUPS)
@offline
def test_error_of_a_cli_names_the_services_cause(store, monkeypatch, host):
    with ModelServer() as server:
        use(host, server, monkeypatch)
        server.says(Refusal(400, message="this plan has ended"))
        [cause] = enrich(store, host).failed.values()
    assert "this plan has ended" in cause and len(cause) < 300


@offline
def test_gemini_finds_a_key_that_is_only_in_the_home_folders_env_file(store, monkeypatch):
    with ModelServer() as server:
        use("gemini", server, monkeypatch)
        monkeypatch.delenv("GEMINI_API_KEY")
        (Path.home() / ".env").write_text("GEMINI_API_KEY=dummy\n")
        server.says(DESCRIPTION)
        assert enrich(store, "gemini").enriched == 1
