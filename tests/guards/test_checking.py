import json
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from hardwon import Hardwon, InputError
from tests.support.command import card_in, denial_in
from tests.support.serving import serving

RULE = "We use pnpm, not yarn."


def actions(hw, *commands, conversation="one"):
    return [hw.check(command=line, conversation=conversation).action for line in commands]


@pytest.mark.conformance("served")
def test_stop_gives_the_lesson_and_lets_a_retry_through(hw):
    lesson = hw.teach(RULE, on=["command:yarn"])
    stopped = hw.check(command="yarn add a", conversation="one")

    assert stopped.denied and stopped.lessons == (lesson.id,)
    assert RULE in stopped.reason and "taught by the operator" in stopped.reason
    assert actions(hw, "yarn add a", "yarn add b", "pnpm add b") == [None, "stop", None]
    assert actions(hw, "yarn add a", conversation="two") == ["stop"]
    stats = hw.lesson_stats(lesson.id)
    assert (stats.fired, stats.heeded, stats.overridden) == (3, 1, 1)


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        (["yarn a", "yarn b", "yarn a", "yarn b"], ["stop", "stop", None, None]),
        (["yarn a", "ls", "yarn a", "ls", "yarn a"], ["stop", None, "stop", None, None]),
    ],
)
def test_stop_never_traps_an_agent(hw, commands, expected):
    hw.teach(RULE, on=["command:yarn"])
    assert actions(hw, *commands, conversation=None) == expected


def test_block_always_denies_and_a_reminder_comes_once(hw):
    hw.teach(RULE, on=["command:yarn"], action="block")
    hw.teach("Sign each commit.", on=["command:git commit"], action="remind")
    assert actions(hw, *["yarn"] * 4) == ["block"] * 4
    assert actions(hw, "git commit -m a", "git commit -m b") == ["remind", None]


def test_a_persons_guard_stays_however_often_it_is_overridden_and_waits_for_review(hw, cli):
    hw.teach(RULE, on=["command:yarn"])
    for name in "abcde":
        assert actions(hw, f"yarn {name}", f"yarn {name}") == ["stop", None]
    assert "keeps overriding" in cli.json("review")[0]["reason"]


def test_text_trigger_holds_only_in_the_rules_paths(hw):
    hw.teach("No sleeps in tests.", paths=["tests/**"], on=[r"text:sleep\("])
    found = [hw.check(path=path, text="sleep(1)").action for path in ("tests/a.py", "src/a.py")]
    assert found == ["stop", None]


@pytest.mark.conformance("served")
def test_triggers_are_edited_and_survive_an_export_and_a_folder(hw, cli, tmp_path):
    lesson = hw.teach(RULE)
    with pytest.raises(InputError, match="needs a trigger"):
        hw.edit(lesson.id, action="block")
    cli("lessons", "edit", lesson.id, "--on", "command:yarn", "--action", "block")
    edited = hw.edit(lesson.id, text="Only pnpm.")
    Path("all.jsonl").write_text("\n".join(hw.export()))
    hw.export_folder("folder")
    for source in ("all.jsonl", "folder"):
        with Hardwon(tmp_path / f"from {source}") as other:
            other.import_(source)
            assert actions(other, "yarn") == ["block"]
    cli("lessons", "edit", edited.id, "--on", "")
    assert cli("check", "yarn").stdout == "No guard matches.\n"


def test_erasing_a_triggers_text_leaves_no_guard_that_matches_everything(hw):
    hw.teach("Don't name the customer.", on=["text:Zorblax Industries"])
    hw.forget_text("Zorblax Industries")
    assert hw.check(path="a", text="READ Zorblax Industries").action is None


def test_hook_is_armed_again_after_compaction_and_in_each_subagent(hw, cli):
    assert cli.before("yarn") == {}
    lesson = hw.teach(RULE, on=["command:yarn"])
    assert RULE in cli.before("yarn")["hookSpecificOutput"]["permissionDecisionReason"]
    assert cli.before("yarn") == {}
    assert denial_in(cli.before("yarn", agent_id="helper"))
    cli.hook("PostCompact")
    assert denial_in(cli.before("yarn"))
    assert cli.before("pnpm i") == {}
    assert ": 1 heeded, 1 overridden" in cli("lessons", "show", lesson.id).stdout


@pytest.mark.parametrize("mode", ["off", "shadow"])
def test_recall_switch_covers_guards(hw, cli, mode):
    hw.teach(RULE, on=["command:yarn"], action="block")
    assert denial_in(cli.before("yarn"))
    hw.mode(recall=mode)
    assert cli.before("yarn") == {} and actions(hw, "yarn") == [None]
    assert [row["kind"] for row in hw.log() if row["event"] == "guard"].count("shadowed") == (
        2 * (mode == "shadow")
    )
    hw.mode(recall="on")
    assert denial_in(cli.before("yarn"))


def test_gemini_gets_a_reminder_with_the_calls_result(hw, cli):
    hw.teach(RULE, on=["command:yarn"], action="remind")
    call = {
        "session_id": "one",
        "tool_name": "run_shell_command",
        "tool_input": {"command": "yarn"},
    }
    replies = [
        cli.apart("hook", "gemini", given=json.dumps({"hook_event_name": name, **call}).encode())
        for name in ("BeforeTool", "AfterTool")
    ]
    assert replies[0].stdout == b"" and RULE in card_in(json.loads(replies[1].stdout))


def test_call_that_matches_nothing_loads_little_and_is_kept_redacted(hw, cli, store):
    hw.teach(RULE, on=["command:yarn"])
    cli.hook("SessionStart")
    command = "curl -u ana:hunter2secret https://localhost/yarn"
    for event in ("PreToolUse", "PostToolUse"):
        fields = {"hook_event_name": event, "cwd": ".", "tool_input": {"command": command}}
        given = json.dumps({**fields, "tool_name": "Bash"}).encode()
        loaded = cli.apart("hook", "claude-code", given=given, PYTHONPROFILEIMPORTTIME="1").stderr
        assert b"hook.handler" in loaded and not re.search(rb"dataclasses|pathlib|pydantic", loaded)
    kept = b"".join(file.read_bytes() for file in store.glob("local.db*"))
    assert b"curl -u ana" in kept and b"hunter2secret" not in kept
    assert "curl" not in "".join(hw.export())

    hw.forget_text("localhost/yarn")
    hw.mode(capture="off")
    cli.hook("PostToolUse", tool_name="Bash", tool_input={"command": "ls localhost/yarn"})
    assert b"localhost" not in b"".join(file.read_bytes() for file in store.glob("local.db*"))


def test_hook_follows_a_change_of_settings(hw, cli):
    hw.teach(RULE, on=["command:yarn"], namespace="web")
    assert cli.before("yarn") == {}
    Path("hardwon.toml").write_text('namespace = "web"')
    cli("trust")
    assert denial_in(cli.before("yarn"))


def test_servers_guard_is_checked_with_no_network_and_its_record_follows(cli, store):
    with serving(store) as url:
        cli.store = url
        id = cli.json("teach", RULE, "--on", "command:yarn")["id"]
        assert httpx.post(f"{url}/v1/check", json={"command": "yarn"}).json()["action"] == "stop"
    assert denial_in(cli.before("yarn"))
    assert Hardwon(url).check(command="yarn").degraded
    with serving(store, port=int(url.rpartition(":")[2])):
        cli.answer("Done.")
        assert Hardwon(url).lesson_stats(id).fired == 2


@pytest.mark.parametrize(
    ("text", "file", "content"),
    [
        ("Lint Velmora with scripts/lint.sh.", "scripts/lint.sh", ""),
        ("Lint Velmora with `npm run lint:all`.", "package.json", '{"scripts": {"lint:all": "x"}}'),
        ("Lint Velmora with make lint first.", "Makefile", "lint:\n\tx"),
    ],
)
def test_note_is_held_back_while_what_it_names_is_gone(hw, cli, text, file, content):
    Path("scripts").mkdir()
    Path(file).write_text(content)
    lesson = hw.teach(text)
    Path(file).unlink()
    assert hw.recall("lint Velmora").card is None
    assert "Stale" in cli("lessons", "show", lesson.id).stdout
    Path(file).write_text(content)
    assert text in hw.recall("lint Velmora").card


def test_rule_holds_when_the_file_that_it_names_has_gone(hw, cli):
    rule = "Never run terraform apply by hand. Use deploy.sh."
    Path("deploy.sh").touch()
    hw.teach(rule, pin=True, on=["command:terraform apply"], action="block")
    Path("deploy.sh").rename("release.sh")
    assert rule in card_in(cli.hook("SessionStart")) and denial_in(cli.before("terraform apply"))
    assert "deploy.sh has gone, and it still holds" in cli("review").stdout


@pytest.mark.parametrize("host", ["codex", "pi"])
def test_older_installation_is_named_by_doctor_and_brought_up_to_date(cli, host):
    command = [sys.executable, "-P", "-m", "hardwon", "hook", host]
    hook = {"type": "command", "command": subprocess.list2cmdline(command), "timeout": 30}
    old = {"hooks": {"PostToolUse": [{"matcher": "Bash", "hooks": [hook]}]}, "theirs": 1}
    file, text = {
        "codex": (Path(".codex/hooks.json"), json.dumps(old)),
        "pi": (
            Path(".pi/extensions/hardwon.ts"),
            f"const COMMAND: string[] = {json.dumps(command)};",
        ),
    }[host]
    file.parent.mkdir(parents=True)
    file.write_text(text)

    assert "out of date" in cli("doctor").stdout
    cli("install", host)
    assert "out of date" not in cli("doctor").stdout and "PreToolUse" in file.read_text()
    cli("uninstall", host)
    left = file.read_text() if file.exists() else ""
    assert "hardwon" not in left and ("theirs" in left) == (host == "codex")
