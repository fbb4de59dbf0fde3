"""`audit` counts the breaks that past conversations show, and no others."""

import os
import re
import shutil
from pathlib import Path

import pytest

from tests.support.agent import enter_repository, write
from tests.support.conversations import write_turns
from tests.support.history import COMMIT, EDIT, GO, write_history
from tests.support.instructions import LINT, MODEL, TEXT, YARN, requests
from tests.support.project import commit, git


@pytest.fixture(autouse=True)
def repository(monkeypatch, clean_environment):
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    enter_repository()


def counts(hw):
    return [(rule.broken, rule.applied) for rule in hw.audit().rules]


@pytest.fixture
def lint(hw):
    return hw.teach(LINT, on=["commit"], if_=["changed:*.go"], needs=["ran:make lint"])


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([EDIT, COMMIT], (1, 1)),
        ([EDIT, "make lint | tail", COMMIT], (0, 1)),
        ([EDIT, "rtk test make lint", COMMIT], (0, 1)),
        ([EDIT, "make lint", EDIT, COMMIT], (1, 1)),
        ([EDIT, "!make lint", COMMIT], (1, 1)),
        ([EDIT, "!make lint && make test", COMMIT], (0, 1)),
        ([f"echo x >> {GO}", f"git add {GO}", "git commit -m x", "touch a.md", COMMIT], (1, 1)),
        ([EDIT, f"!{COMMIT}"], (0, 0)),
        ([COMMIT], (0, 0)),
        ([f"git add {GO} && git commit -m x"], (0, 0)),
        ([EDIT, "touch a.md", "git add a.md && git commit -m x"], (0, 0)),
        ([EDIT, "git stash", COMMIT], (0, 0)),
        ([EDIT, ("Task", {"prompt": "check it"}), COMMIT], (0, 0)),
        ([EDIT, f"cd /elsewhere && {COMMIT}"], (0, 0)),
    ],
)
def test_break_counts_only_where_the_calls_show_it(hw, lint, calls, expected):
    write_history("one", *calls)
    assert counts(hw) == [expected]


def test_break_has_enough_to_recognise_it_and_a_fork_counts_once(cli, hw, lint):
    original = write_history("one", EDIT, f"PGPASSWORD=hunter2secret {COMMIT}")
    write(original.with_name("the fork.jsonl"), original.read_text())
    hw.teach("Be brief.", target="rules")
    found = cli.json("audit")
    [case] = found["rules"][0]["breaks"]
    assert (case["conversation"], case["time"][:16]) == ("one", "2025-03-04T05:03")
    assert (
        case["unmet"] == ["ran:make lint"]
        and COMMIT in case["call"]
        and "hunter" not in case["call"]
    )
    assert [rule["text"] for rule in found["unchecked"]] == ["Be brief."]


def test_subagents_check_counts_for_its_parent(hw, lint):
    write_history("one", EDIT, ("Task", {}), "ls", COMMIT)
    write_history("one", "ls", "make lint", file="one/subagents/agent-a.jsonl", isSidechain=True)
    assert counts(hw) == [(0, 1)] and hw.audit().conversations == 1


def test_worktrees_conversations_count_with_their_own_branch(hw):
    hw.teach("Never commit on main.", on=["commit"], if_=["branch:main"])
    write_history("one", COMMIT, "git switch -c topic", COMMIT)
    git("worktree", "add", "-q", "../beside")
    os.chdir("../beside")
    write_history("two", COMMIT, gitBranch="beside")
    write_history("three", COMMIT)
    os.chdir("../project")
    assert counts(hw) == [(2, None)]


def test_turns_end_and_a_file_of_turns_are_audited(hw):
    hw.teach("Test first.", on=["finish"], needs=["ran:pytest"])
    edit, test = (
        {"tool": "edit", "input": "/app/a.py", "ok": True},
        {"tool": "shell", "input": "pytest", "ok": True},
    )
    turns = [
        {"prompt": f"go {n}", "answer": "Done.", "tools": x}
        for n, x in enumerate([[edit], [], [edit, test]])
    ]
    [rule] = hw.audit(write_turns([*turns, {"prompt": "cut short", "tools": [edit]}])).rules
    assert (rule.broken, rule.applied) == (1, 2)


def test_replay_plays_every_call(cli):
    failing = ["!make lint", "ls"]
    write_history("one", *failing)
    assert [turn["calls"] for turn in cli.lines("replay", "--history", "claude-code")] == [2]


@pytest.fixture
def instructions(monkeypatch):
    write("CLAUDE.md", TEXT)
    monkeypatch.setenv("GIT_AUTHOR_DATE", "2025-02-01T00:00:00Z")
    commit()
    write_history("before", "yarn add a", day="2025-01-01")
    write_history("after", "yarn add b", "!yarn add c", EDIT, COMMIT)


def test_first_minute_asks_before_the_model_and_before_it_changes_anything(cli, hw, instructions):
    assert "Send CLAUDE.md to command" in cli("audit", *MODEL).stderr and requests() == []

    told = cli("audit", *MODEL, given="y\nn\n")
    assert "CLAUDE.md has 3 rules, and 2 of them can be checked. In your last 2 conv" in told.stdout
    assert re.search(rf"1 time {YARN} +CLAUDE.md:7", told.stdout) and "1 of 1 Run" in told.stdout
    assert "Turn these 2 guards on? [Y/n/review]" in told.stderr and hw.lessons() == []

    cli("audit", *MODEL, given="\n\n")
    assert hw.check(command="yarn").denied
    assert "Turn" not in cli("audit", *MODEL).output and len(requests()) == 2


def test_with_no_model_it_lists_the_entries_and_says_what_a_model_would_add(cli, hw, instructions):
    told = cli("audit").stdout
    assert YARN in told and told.count("With a model") == 1 and hw.lessons() == []


def test_install_is_the_whole_set_up(cli, hw, instructions, monkeypatch, tmp_path):
    write(program := tmp_path / "bin/codex", "#!/bin/sh\nexit 1\n")
    program.chmod(0o755)
    for name in ("git", "sh"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(program.parent))
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", MODEL[1])

    assert [one["agent"] for one in cli.json("install")] == ["codex"] and requests() == []
    assert "1 of 1 Run" in cli("install", "--yes").stdout and hw.check(command="yarn").denied
    told = cli("uninstall").stdout
    assert (
        "Removed the hook" in told and f"are still kept in {cli.store}" in told and "rm -r" in told
    )


MADE = ("Write", {"file_path": "new.go", "content": "x"})


@pytest.mark.parametrize(
    ("calls", "expected"),
    [
        ([EDIT, "go test ./api/user"], (1, 1)),
        ([EDIT, "go test -count=1 ./api/"], (0, 1)),
        ([EDIT, f"git checkout -- {GO}"], (0, 0)),
        ([MADE, "rm new.go"], (0, 0)),
        ([EDIT, COMMIT], (0, 1)),
    ],
)
def test_turns_end_is_no_break_if_nothing_is_left_unchecked(hw, calls, expected):
    hw.teach("Test first.", on=["finish"], needs=["ran:go test ./api/..."])
    write(hook := Path(".git/hooks/pre-commit"), "go test ./api/...")
    hook.chmod(0o755)
    write_history("one", *calls)
    assert counts(hw) == [expected]
