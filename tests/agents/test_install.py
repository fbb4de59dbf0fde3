import json
from pathlib import Path

import pytest

from hardwon.formats.json_edits import parse_commented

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
