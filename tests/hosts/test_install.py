import json
import subprocess
import sys
from pathlib import Path

import pytest

from hardwon.core.json_edits import parse_commented
from hardwon.hosts.install import HOSTS
from tests.support.outside import ROOT
from tests.support.project import git

SETTINGS = Path(".gemini/settings.json")
THEIRS = {
    "model": "é",
    "hooks": {"AfterAgent": [{"hooks": [{"type": "command", "command": "say"}]}]},
}
COMMENTED = """// mine
{
\t"url": "https://example.com/*", /* not a comment */
\t"hooks": {
\t\t"enabled": true,
\t\t"BeforeAgent": [ // none yet
\t\t] // that's all
\t}
}"""


def write_settings(data):
    SETTINGS.parent.mkdir()
    SETTINGS.write_bytes(data if isinstance(data, bytes) else data.encode())


@pytest.mark.parametrize(
    "before",
    [
        json.dumps(THEIRS, indent=4, ensure_ascii=False).encode() + b"\n",
        json.dumps(THEIRS).encode("utf-16"),
        COMMENTED.encode(),
        COMMENTED.replace("\n", "\r\n").encode("utf-8-sig"),
        b'{"hooks": {"AfterTool": []}}',
        b'{"theme": "dark" // last\n}',
        b"{}",
    ],
    ids=range(7),
)
def test_install_is_repeatable_and_uninstall_restores_every_byte(cli, before):
    write_settings(before)
    assert "hook gemini" in cli("install", "gemini", "--dry-run").stdout
    assert SETTINGS.read_bytes() == before

    cli("install", "gemini", "--namespace", "first")
    assert [cli.json("install", "gemini")["changed"] for _ in range(2)] == [True, False]
    text = SETTINGS.read_bytes().decode("utf-16" if before[0] == 0xFF else "utf-8")
    hooks = parse_commented(text, "")["hooks"]
    assert all(
        str(hooks[event]).count("hook gemini") == 1
        for event in ("BeforeAgent", "AfterAgent", "AfterTool")
    )

    cli("uninstall", "gemini")
    assert SETTINGS.read_bytes() == before


def test_what_was_added_since_stays(cli):
    cli("install", "gemini")
    settings = json.loads(SETTINGS.read_text())
    settings["hooks"]["AfterAgent"][0]["hooks"].append({"command": "say"})
    SETTINGS.write_text(json.dumps({**settings, "theme": "dark"}, indent=2))
    cli("uninstall", "gemini")
    assert json.loads(SETTINGS.read_text()) == {
        "hooks": {"AfterAgent": [{"hooks": [{"command": "say"}]}]},
        "theme": "dark",
    }


@pytest.mark.parametrize("host", ["claude-code", "codex", "gemini", "pi"])
def test_uninstall_leaves_no_file_that_install_made(cli, host):
    assert Path(cli.json("install", host)["path"]).is_file()
    cli("uninstall", host)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "text", ['{"hooks": ', "[]", '{"hooks": {"Stop": 1}}', '{"a": 1,}', "{} /* open"]
)
def test_settings_that_cannot_be_read_are_left_alone(cli, text):
    write_settings(text)

    assert "settings.json" in cli("install", "gemini", code=1).stderr
    assert SETTINGS.read_text() == text


def test_users_own_line_that_also_runs_the_hook_is_kept(cli):
    own = {"hooks": [{"type": "command", "command": "./notify.sh && hardwon hook gemini"}]}
    write_settings(before := json.dumps({"hooks": {"AfterAgent": [own]}}))
    cli("install", "gemini")
    cli("uninstall", "gemini")
    assert SETTINGS.read_text() == before


@pytest.mark.parametrize("host", ["claude-code", "codex", "gemini", "copilot"])
def test_on_windows_the_command_is_written_as_the_host_runs_it(cli, monkeypatch, host):
    monkeypatch.setattr("platform.system", lambda: "Windows")
    cli.store = None
    path = Path(cli.json("install", host, "--namespace", "it's $mine")["path"])
    [hook] = json.loads(path.read_text())["hooks"]["SessionStart"][0]["hooks"]
    if host == "claude-code":
        assert hook["args"][-3:] == [host, "--namespace", "it's $mine"]
    else:
        line = hook["powershell" if host == "copilot" else "command"]
        words = f"& '{sys.executable}' -P -m hardwon hook {host} --namespace 'it''s $mine'"
        assert line == words + "; exit 0" * (host != "codex")
    assert "has never fired" in cli("doctor").stdout
    cli("uninstall", host)
    assert not path.exists()


def test_plugin_says_what_to_do_if_hardwon_is_missing():
    plugin = ROOT / "plugin"
    events = json.loads((plugin / "hooks/hooks.json").read_text())["hooks"]
    assert events.keys() == HOSTS["claude-code"].hooks.keys()
    environment = {
        "PATH": "/usr/bin:/bin",
        "HOME": str(Path.home()),
        "CLAUDE_PLUGIN_ROOT": str(plugin),
    }
    told = {
        event: subprocess.check_output(
            group["hooks"][0]["command"], shell=True, input=b"{}", env=environment
        )
        for event, [group] in events.items()
    }
    assert "uv tool install" in json.loads(told.pop("SessionStart"))["systemMessage"]
    assert not any(told.values())


@pytest.mark.parametrize("event", ["beforeSubmitPrompt", "UserPromptSubmit", "PreToolUse"])
def test_cursor_calling_claude_codes_hook_gets_no_answer_and_stores_nothing(cli, store, event):
    fields = {"cursor_version": "2.4", "hook_event_name": event, "prompt": "never use tabs"}
    done = cli.apart("hook", "claude-code", given=json.dumps(fields).encode("utf-8-sig"))
    assert (done.returncode, done.stdout, done.stderr, store.exists()) == (0, b"", b"", False)


def test_codex_gets_no_longer_for_a_conversations_end_than_it_allows(cli):
    for path in (cli.json("install", "codex")["path"], ROOT / "plugin/hooks/hooks.json"):
        [group] = json.loads(Path(path).read_text())["hooks"]["SessionEnd"]
        assert group["hooks"][0]["timeout"] == 3


@pytest.mark.parametrize("host", ["codex", "claude-code"])
def test_doctor_in_a_worktree_knows_whether_the_main_checkouts_hook_runs(cli, monkeypatch, host):
    git("init", "-q", "main")
    monkeypatch.chdir("main")
    git("commit", "-qm", "Begin", "--allow-empty")
    is_own = host == "codex"
    assert ("Each git worktree needs its own" in cli("install", host).stdout) == is_own
    git("worktree", "add", "-q", "../other")
    monkeypatch.chdir("../other")
    [check] = (c for c in cli.json("doctor")["checks"] if "hook" in c["name"])
    assert (
        check["name"] == f"{host} hook" and ("only the main checkout" in check["detail"]) == is_own
    )
