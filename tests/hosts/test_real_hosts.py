"""The real agent CLIs, freshly installed, with a scripted model."""

import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.conversations import change, changes
from tests.support.episodes import ABOUT_METER, METER
from tests.support.hosts import SETUPS, say, shell_call, use
from tests.support.model_server import HANG, ModelServer, ToolCall
from tests.support.outside import ROOT, offline, processes_naming, use_claude, wait_until

ON_THE_CARD = "Velmora reads 37.5 kWh high"
RULE = "we use pnpm, not npm"
GUARD, REMINDER = "Yarn would write a second lockfile.", "Empty stamps are ignored."
YARN = "touch ran && yarn add left-pad"


@pytest.fixture(autouse=True)
def folder_with_spaces(tmp_path, monkeypatch, clean_environment):
    (tmp_path / "my project").mkdir()
    monkeypatch.chdir(tmp_path / "my project")


@pytest.fixture
def store(tmp_path):
    return tmp_path / "it's a store"


@pytest.mark.parametrize(("host", "other"), [*pairwise([*SETUPS, "claude-code"])])
@offline
def test_what_is_said_in_one_host_reaches_another_and_a_guard_stops_a_call(
    cli, hw, monkeypatch, host, other
):
    with ModelServer() as server:
        for name in (host, other):
            use(name, server, monkeypatch)
        cli("install", host)
        cli("install", other, "--user")
        server.says(METER["answer"])
        say(host, METER["task"])
        say(host, f"{METER['feedback']}\nAlso, {RULE}", goes_on=True)
        hw.teach("E_QUORVANE_LOCK means a stale lease. Delete the file lease.tmp.")
        hw.teach(GUARD, on=["command:yarn add"])
        hw.teach(REMINDER, on=["command:touch"], action="remind")
        server.requests.clear()
        commands = (YARN, "touch other", "echo E_QUORVANE_LOCK; exit 3")
        server.says(*(shell_call(other, command) for command in commands), "Done.")
        say(other, ABOUT_METER)

    [episode] = hw.episodes()
    assert (episode.task, episode.answer) == (METER["task"], METER["answer"])
    opening, stopped, reminded, failed = (request.text for request in server.requests)
    [briefing] = re.findall(r"(?s)hardwon-briefing.*?hardwon-briefing", opening)
    assert RULE in briefing and ON_THE_CARD in opening and "hardwon-card" in opening
    assert GUARD in stopped and GUARD not in opening and not Path("ran").exists()
    assert REMINDER in reminded and REMINDER not in stopped and Path("other").exists()
    assert "stale lease" in failed and "stale lease" not in reminded
    checks = cli.json("doctor")["checks"]
    fired = [check["name"] for check in checks if "last fired" in check["detail"]]
    assert sorted(fired) == sorted([f"{host} hook", f"{other} hook"])
    assert any("2 recent calls" in check["detail"] for check in checks)

    with Hardwon("fresh") as fresh:
        cli.store = Path("fresh")
        assert [cli.json("import", "--history", host, "--yes")["added"] for _ in range(2)] == [2, 0]
        assert [one.id for one in fresh.episodes()] == [episode.id]


@pytest.mark.parametrize("host", ["claude-code", "codex"])
@offline
def test_plugin_installs_and_fires_once_even_beside_the_hook(cli, hw, store, monkeypatch, host):
    program, add = ("claude", "install") if host == "claude-code" else ("codex", "add")
    monkeypatch.setenv("HARDWON_STORE", str(store))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    hw.teach(RULE, target="rules")
    with ModelServer() as server:
        use(host, server, monkeypatch)
        server.says("Done.")
        for words in (("marketplace", "add", ROOT / "plugin"), (add, "hardwon@hardwon")):
            subprocess.run([program, "plugin", *words], check=True, stdin=subprocess.DEVNULL)
        say(host, "make the footer grey")
        assert f"{host} plugin: last fired" in cli("doctor").stdout
        cli("install", host)
        say(host, "make the footer blue")

    assert [r.text.count(RULE) for r in server.requests if "footer" in r.text] == [1, 1]
    assert hw.stats().messages == 2


@offline
def test_copilot_leaves_claude_codes_hook_alone(cli, hw, monkeypatch):
    with ModelServer() as server:
        use("copilot", server, monkeypatch)
        server.says("Done.")
        for host in ("copilot", "claude-code"):
            cli("install", host)
        say("copilot", "make the footer grey")
    assert hw.stats().messages == 1


@offline
def test_card_comes_again_only_after_claude_code_compacts(cli, hw, monkeypatch):
    with ModelServer() as server:
        use("claude-code", server, monkeypatch)
        server.says("Done.")
        cli("install", "claude-code")
        hw.learn(**METER)
        for at, text in enumerate([ABOUT_METER, ABOUT_METER, "/compact", ABOUT_METER]):
            say("claude-code", text, goes_on=at > 0)

    assert cards_shown(hw) == [True, False, True]


@offline
def test_card_comes_again_after_gemini_compresses(cli, hw, monkeypatch):
    with ModelServer() as server:
        use("gemini", server, monkeypatch)
        summary = "<state_snapshot>They spoke of a meter.</state_snapshot>"
        server.says(lambda r: str(list(range(2000))) if ":stream" in r.path else summary)
        cli("install", "gemini", "--user")
        hw.learn(**METER)
        say("gemini", ABOUT_METER)
        Path(".gemini").mkdir()
        Path(".gemini/settings.json").write_text('{"model": {"compressionThreshold": 0.0001}}')
        for _ in range(2):
            say("gemini", ABOUT_METER, goes_on=True)

    assert cards_shown(hw) == [True, False, True]


def cards_shown(hw):
    return [bool(row["shown"]) for row in hw.log() if row["event"] == "lookup"]


@offline
def test_correction_after_an_interruption_gets_no_older_answer(cli, hw, monkeypatch):
    with ModelServer() as server:
        use_claude(server, monkeypatch)
        server.says(lambda r: HANG if "lodash" in r.text and "pnpm" not in r.text else "It is 412.")
        cli("install", "claude-code")
        say("claude-code", METER["task"])

        command = ["claude", "-p", "--continue", "add lodash to the web app"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as interrupted:
            wait_until(lambda: any(b"lodash" in t.read_bytes() for t in transcripts()))
            wait_until(lambda: "lodash" in server.requests[-1].text)
            interrupted.terminate()
        say("claude-code", "no, that's wrong, we use pnpm here", goes_on=True)

    [episode] = hw.episodes()
    assert episode.task == "add lodash to the web app"
    assert "412" not in episode.answer


def transcripts():
    return Path.home().glob(".claude/projects/*/*.jsonl")


@offline
def test_claude_code_subagent_gets_the_rules_and_the_guards(cli, hw, monkeypatch):
    brief = {"description": "footer", "prompt": "make it grey", "subagent_type": "general-purpose"}
    with ModelServer() as server:
        use("claude-code", server, monkeypatch)
        start = ToolCall("Agent", {**brief, "run_in_background": False})
        server.says(start, shell_call("claude-code", YARN), "Done.")
        hw.teach(GUARD, on=["command:yarn add"])
        cli("install", "claude-code")
        hw.teach(RULE, target="rules")
        say("claude-code", "have a helper restyle the page")

    own, after = (
        request.text for request in server.requests if "have a helper" not in request.text
    )
    assert "make it grey" in own and own.count(RULE) == 1
    assert GUARD in after and not Path("ran").exists()


@offline
def test_claude_code_distills_in_the_background(cli, hw, store, monkeypatch):
    said, rule = "why did you mock the database?", "Don't mock the database."
    found = changes(change(rule, said))
    with ModelServer() as server:
        use("claude-code", server, monkeypatch)
        server.says(lambda request: found if "hardwon-messages" in request.text else "Done.")
        cli("install", "claude-code", "--distill")
        say("claude-code", said)
        wait_until(lambda: hw.lessons() and not processes_naming(store))
        say("claude-code", "make the footer grey")
        wait_until(lambda: not processes_naming(store))

    assert rule in next(request.text for request in server.requests if "footer" in request.text)
