import json
from pathlib import Path

import pytest

SETTINGS = Path(".claude/settings.local.json")
THEIRS = {"model": "é", "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "say"}]}]}}


def write_settings(text):
    SETTINGS.parent.mkdir()
    SETTINGS.write_text(text)


def test_install_is_repeatable_and_uninstall_restores(cli):
    before = json.dumps(THEIRS, indent=4, ensure_ascii=False) + "\n"
    write_settings(before)

    assert [cli.json("install", "claude-code")["changed"] for _ in range(2)] == [True, False]
    hooks = json.loads(SETTINGS.read_text())["hooks"]
    assert (len(hooks["Stop"]), len(hooks["UserPromptSubmit"])) == (2, 1)

    cli("uninstall", "claude-code")
    assert SETTINGS.read_text() == before


def test_uninstall_leaves_no_file_that_install_made(cli):
    cli("install", "claude-code")
    cli("uninstall", "claude-code")
    assert not SETTINGS.parent.exists()


@pytest.mark.parametrize("text", ['{"hooks": ', "[]", '{"hooks": {"Stop": 1}}'])
def test_settings_that_cannot_be_read_are_left_alone(cli, text):
    write_settings(text)

    assert "settings.local.json" in cli("install", "claude-code", code=1).stderr
    assert SETTINGS.read_text() == text
