"""A rule is left out of a briefing only if this host, and this subagent, has really loaded it."""

import json
from pathlib import Path

import pytest

from tests.support.project import git

RULE, OTHER = "Never use tabs in this project.", "Be brief."
LOADED = [
    ("claude-code", {"CLAUDE.md": RULE}, {}),
    ("claude-code", {"AGENTS.md": RULE}, {}),
    ("claude-code", {"CLAUDE.md": "See @x.md too.", "x.md": RULE}, {}),
    ("claude-code", {"CLAUDE.md": RULE}, {"agent_id": "a", "agent_type": "general-purpose"}),
    ("codex", {"AGENTS.md": f"<!--\n{RULE}\n-->"}, {}),
    ("copilot", {"CLAUDE.md": RULE}, {}),
    ("pi", {"AGENTS.md": RULE}, {}),
    ("opencode", {"CLAUDE.md": RULE, "web/a.txt": ""}, {"cwd": "web"}),
]
NOT_LOADED = [
    ("claude-code", {"AGENTS.md": RULE, "CLAUDE.local.md": OTHER}, {}),
    ("claude-code", {"AGENTS.md": RULE, "../CLAUDE.md": OTHER}, {}),
    ("claude-code", {"CLAUDE.md": f"<!--\n{RULE}\n-->"}, {}),
    ("claude-code", {"CLAUDE.md": "```\n@x.md\n```", "x.md": RULE}, {}),
    ("claude-code", {"CLAUDE.md": "@AGENTS.md", "AGENTS.md": RULE, "web/a": ""}, {"cwd": "web"}),
    ("claude-code", {"CLAUDE.md": RULE}, {"agent_id": "a", "agent_type": "Plan"}),
    ("claude-code", {"CLAUDE.md": RULE}, {"agent_id": "a", "agent_type": "Explore"}),
    ("copilot", {"CLAUDE.md": RULE}, {"agent_id": "a"}),
    ("pi", {"AGENTS.md": RULE, "AGENTS.override.md": OTHER}, {}),
    ("opencode", {"CLAUDE.md": RULE, "web/AGENTS.md": OTHER}, {"cwd": "web"}),
]


@pytest.mark.parametrize(("host", "files", "fields"), [*LOADED, *NOT_LOADED])
def test_briefing_has_the_rule_unless_the_host_loads_it(cli, monkeypatch, host, files, fields):
    git("init", "-q", "project")
    monkeypatch.chdir("project")
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    cli("teach", RULE, "--target", "rules")
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "ok", "cwd": "."}

    reply = cli.apart("hook", host, given=json.dumps({**event, **fields}).encode()).stdout

    assert (RULE.encode() in reply) == ((host, files, fields) in NOT_LOADED)
