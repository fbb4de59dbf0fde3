"""Shared rules stay in step, however a repository was cloned, moved or checked out."""

import os
import re
from pathlib import Path

import pytest

from tests.support.agent import enter_repository, shell
from tests.support.command import Command
from tests.support.project import commit, git

RULE = "Use pnpm."


@pytest.fixture
def remote(cli, hw, tmp_path, monkeypatch):
    """The address of a repository whose default branch shares one rule."""
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    enter_repository()
    git("push", "-q", "origin", "main:feat")
    cli("lessons", "share", hw.teach(RULE, target="rules").id)
    commit()
    git("push", "-q")
    os.chdir(tmp_path)
    return f"file://{tmp_path}/project.git"


@pytest.fixture
def mine():
    """The command with the default store."""
    return Command(None)


def clone(remote, *options, name="clone"):
    git("clone", "-q", *options, remote, name)
    os.chdir(name)


def statuses(mine):
    mine("status")
    return [(lesson["text"], lesson["status"]) for lesson in mine.json("lessons", "list")]


def remove_the_rule(tmp_path):
    assert not shell(
        f"cd {tmp_path}/project && git rm -rq .hardwon && git commit -m x && git push"
    ).returncode


def test_removal_reaches_a_checkout_that_has_moved(remote, mine, tmp_path):
    clone(remote)
    mine("trust", "--lessons")
    Path.cwd().rename(tmp_path / "moved")
    remove_the_rule(tmp_path)
    git("pull", "-q")
    assert "1 removed" in mine("trust", "--lessons").stdout
    assert statuses(mine) == [(RULE, "retired")]


def test_removal_is_seen_in_a_new_worktree(remote, mine, tmp_path):
    clone(remote)
    mine("trust", "--lessons")
    remove_the_rule(tmp_path)
    git("pull", "-q")
    git("worktree", "add", "-q", "../beside")
    os.chdir("../beside")
    assert statuses(mine) == [(RULE, "retired")]


def test_clone_that_is_behind_does_not_bring_a_rule_back(remote, mine, tmp_path):
    clone(remote, name="behind")
    mine("trust", "--lessons")
    remove_the_rule(tmp_path)
    clone(remote, name="../ahead")
    mine("trust", "--lessons")
    os.chdir("../behind")
    assert statuses(mine) == [(RULE, "retired")]


def test_remote_of_another_name_is_the_same_project_and_its_lessons_arrive(remote, mine):
    clone(remote)
    mine("teach", "Be brief.")
    clone(remote, "-o", "upstream", name="../other")
    mine("trust", "--lessons")
    assert statuses(mine) == [("Be brief.", "active"), (RULE, "active")]


def test_shallow_clone_of_a_branch_is_given_a_command_that_works(remote, mine):
    clone(remote, "--depth", "1", "-b", "feat")
    told = mine("trust", "--lessons").stdout
    assert "never fetched" in told and not shell(re.search("`(git .*)`", told)[1]).returncode
    assert statuses(mine) == [(RULE, "active")]


def test_worktree_of_a_bare_clone_gets_the_lessons(remote, mine):
    clone(remote, "--bare")
    git("worktree", "add", "-q", "../w", "main")
    os.chdir("../w")
    mine("trust", "--lessons")
    assert statuses(mine) == [(RULE, "active")]


def test_edited_rule_is_said_to_be_out_of_step_until_it_is_shared_again(remote, cli, hw):
    os.chdir("project")
    id = hw.edit(hw.lessons()[0].id, text="Use bun.").id

    def said():
        return ["out of step" in cli(name).output for name in ("status", "review", "doctor")]

    assert all(said())
    cli("lessons", "share", id)
    assert not any(said())


def test_lesson_that_cannot_be_shared_is_passed_over(remote, cli, hw):
    os.chdir("project")
    active, retired = hw.teach("Be brief.").id, hw.retire(hw.teach("Be long.").id).id
    told = cli("lessons", "share", active, retired, "--yes").stdout
    assert "Wrote .hardwon/lessons/be-brief" in told and f"Passed over: Lesson {retired}" in told
