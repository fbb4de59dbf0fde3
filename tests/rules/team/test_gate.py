"""`check --staged` and `--range` hold git's changes to the shared guards, with no store."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from tests.support.agent import enter_repository, shell, write
from tests.support.command import Command
from tests.support.outside import ROOT
from tests.support.project import git

LOG = "Don't log to the console."
RANGE = ("--range", "main..HEAD")


@pytest.fixture
def share(cli, hw):
    """Share a guard on main, and go on in a branch."""
    enter_repository()

    def share(text=LOG, on=r"text:console\.log\(", **more):
        cli("lessons", "share", id := hw.teach(text, on=[on], **more).id)
        commit("feat: share")
        git("switch", "-qC", "topic")
        git("branch", "-f", "main")
        return id

    return share


@pytest.fixture
def fresh(tmp_path):
    """The command, for someone who has never used it."""
    yield Command(store := tmp_path / "never made")
    assert not store.exists()


def commit(message="feat: work", **files):
    for name, text in files.items():
        write(name.replace("_", "."), text)
    git("add", "-A")
    Path("../message").write_text(message)
    assert shell("git commit -qF ../message").returncode == 0
    return git("rev-parse", "HEAD").strip()


def places(found):
    return [(one["file"], one["line"], one["commit"]) for one in found]


@pytest.mark.parametrize("name", ["a.js", "my file.js", 'ü"b.js'])
def test_staged_text_is_named_by_its_file_and_line(share, fresh, name):
    id = share()
    write(name, "++ one\r\nconsole.log(2)\r\n")
    assert fresh.json("check", "--staged")["broken"] == []
    git("add", "-A")
    assert places(fresh.json("check", "--staged", code=1)["broken"]) == [(name, 2, None)]
    assert f"Broken: {name}:2: {LOG} [{id}]" in fresh("check", "--staged", code=1).stdout


def test_range_names_the_commit_and_passes_what_was_mended_moved_or_renamed(share, fresh):
    commit(old_js="console.log(0)\na\nb\nc\n", moved_js="console.log(0)\nx\ny\n")
    share()
    git("mv", "old.js", "new.js")
    commit(a_js="console.log(1)\n", moved_js="x\ny\nconsole.log(0)\n")
    bad = commit(b_js="\nconsole.log(2)\n")
    commit(a_js="")
    assert places(fresh.json("check", *RANGE, code=1)["broken"]) == [("b.js", 2, bad)]


def test_change_cannot_pass_by_deleting_its_guard_or_hiding_its_diff(share, fresh):
    share()
    shutil.rmtree(".hardwon")
    write("a.js", "console.log(1)\n")
    write(".gitattributes", "*.js -diff\n")
    git("add", "-A")
    fresh("check", "--staged", code=1)
    commit()
    fresh("check", *RANGE, code=1)


@pytest.mark.parametrize(("action", "code", "skipped"), [("stop", 0, 1), ("block", 1, 0)])
def test_trailer_passes_a_stop_and_is_reported(share, fresh, action, code, skipped):
    id = share(action=action)
    commit(f"feat: log\n\nHardwon-Skip: {id[:6]}", a_js="console.log(1)\n")
    assert len(fresh.json("check", *RANGE, code=code)["skipped"]) == skipped
    commit(b_js="console.log(1)\n")
    fresh("check", *RANGE, code=1)


def test_reminder_is_reported_and_does_not_fail(share, fresh):
    share(action="remind")
    commit(a_js="console.log(1)\n")
    assert "Reminder: a.js:1" in fresh("check", *RANGE).stdout


def test_each_commits_message_is_checked_and_a_merge_is_not(share, fresh):
    share("Use conventional commits.", "commit", needs=["message:^(feat|fix)"])
    commit("fix: costs $5", a_js="")
    git("switch", "-qc", "side", "main")
    bad = commit("stuff for $USER", b_js="")
    git("switch", "-q", "topic")
    shell("git merge --no-edit side")
    assert places(fresh.json("check", *RANGE, code=1)["broken"]) == [(None, None, bad)]


def test_file_that_a_pull_request_needs_may_come_in_any_commit(share, fresh):
    share("Note it.", "pr", if_=["changed:api/**"], needs=["changed:CHANGELOG.md"])
    write("api/user.go")
    commit()
    assert "no change to CHANGELOG.md" in fresh("check", *RANGE, code=1).stdout
    commit(CHANGELOG_md="Users.")
    fresh("check", *RANGE)


def test_branch_is_known_only_for_what_is_staged(share, fresh):
    id = share("Never commit on topic.", "commit", if_=["branch:topic"])
    write("a.js")
    git("add", "-A")
    fresh("check", "--staged", code=1)
    commit()
    assert fresh.json("check", *RANGE) == {"broken": [], "skipped": [], "unchecked": [id]}


@pytest.mark.parametrize(
    "guard",
    [
        {"on": "path:*.js", "agents_only": True},
        {"on": "commit", "needs": ["ran:make lint"]},
        {"on": "commit"},
        {"on": "command:git commit"},
        {"on": "finish", "needs": ["changed:CHANGELOG.md"]},
    ],
)
def test_what_needs_a_conversation_is_listed_and_passes(share, fresh, guard):
    id = share("A rule.", **guard)
    commit(a_js="")
    assert fresh.json("check", *RANGE)["unchecked"] == [id]


def test_guard_is_not_broken_by_its_own_file_and_the_stores_guards_count(share, cli, hw):
    share("No TODO.", "text:TODO")
    cli("check", "--range", "HEAD~..HEAD")
    hw.teach("Leave the docs.", on=["path:docs/**"])
    git("rm", "-q", "docs/guide.md")
    assert places(cli.json("check", "--staged", code=1)["broken"]) == [
        ("docs/guide.md", None, None)
    ]


def test_github_actions_gets_an_annotation(share, fresh, monkeypatch):
    share("100% no logs,\nplease.")
    write("a,b.js", "console.log(1)\n")
    commit()
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    told = fresh("check", *RANGE, code=1).stdout
    assert "\n::error file=a%2Cb.js,line=1,title=hardwon::" in told and "100%25 no logs" in told


@pytest.mark.parametrize(
    ("given", "cause"),
    [("main", "is no range"), ("gone..HEAD", "fetch-depth"), ("--all..HEAD", "can't find")],
)
def test_bad_range_is_named(share, fresh, given, cause):
    share()
    assert cause in fresh("check", f"--range={given}", code=1).stderr


def test_first_commit_of_a_repository_can_be_checked(fresh):
    git("init", "-q")
    write(".hardwon/lessons/a.md", "---\ntriggers: ['path:*.env']\n---\nNo secrets.")
    write("a.env")
    git("add", "-A")
    fresh("check", "--staged", code=1)


def test_real_pre_commit_runs_both_hooks(share, monkeypatch, tmp_path):
    """They run this environment's hardwon. In .ci/check-installs, pre-commit installs its own."""
    git("init", "-q", hooks := tmp_path / "hooks")
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    shell(f"cd {hooks} && git add -A && git commit -m hooks && git tag v1")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")
    id = share()
    listed = ", ".join(
        f"{{id: {name}, language: system}}" for name in ("hardwon", "hardwon-message")
    )
    write(".pre-commit-config.yaml", f"repos: [{{repo: {hooks}, rev: v1, hooks: [{listed}]}}]")
    write("a.js", "console.log(1)\n")
    shell("git add -A && pre-commit install -t pre-commit -t commit-msg")

    for skip in ("", "SKIP=hardwon"):
        refused = shell(f"{skip} git commit -m 'feat: log'")
        assert refused.returncode and b"Broken: a.js:1" in refused.stderr
    assert shell(f"SKIP=hardwon git commit -m 'feat: log' -m 'Hardwon-Skip: {id}'").returncode == 0
