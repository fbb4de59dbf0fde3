"""The real Claude Code CLI, with a scripted model."""

import subprocess
from pathlib import Path

from tests.support.episodes import ABOUT_METER, METER
from tests.support.model_server import HANG, ModelServer
from tests.support.outside import offline, use_claude, wait_until


def claude(*arguments):
    command = ["claude", "-p", *arguments]
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=120)


@offline
def test_correction_reaches_the_next_conversations_request(cli, hw, monkeypatch):
    with ModelServer() as server:
        use_claude(server, monkeypatch)
        server.says(METER["answer"])
        cli("install", "claude-code")

        claude(METER["task"])
        claude("--continue", METER["feedback"])
        claude(ABOUT_METER)
        with_hook = server.requests[-1].text
        cli("uninstall", "claude-code")
        claude(ABOUT_METER)

    assert [episode.parts for episode in hw.episodes()] == [tuple(METER.values())]
    assert "<hardwon-card>" in with_hook and METER["feedback"] in with_hook
    assert "hardwon-card" not in server.requests[-1].text


@offline
def test_correction_after_an_interruption_gets_no_older_answer(cli, hw, monkeypatch):
    with ModelServer() as server:
        use_claude(server, monkeypatch)
        server.says(lambda r: HANG if "lodash" in r.text and "pnpm" not in r.text else "It is 412.")
        cli("install", "claude-code")
        claude(METER["task"])

        command = ["claude", "-p", "--continue", "add lodash to the web app"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as interrupted:
            wait_until(lambda: any(b"lodash" in t.read_bytes() for t in transcripts()))
            wait_until(lambda: "lodash" in server.requests[-1].text)
            interrupted.terminate()
        claude("--continue", "no, that's wrong, we use pnpm here")

    [episode] = hw.episodes()
    assert episode.task == "add lodash to the web app"
    assert "412" not in episode.answer


def transcripts():
    return Path.home().glob(".claude/projects/*/*.jsonl")
