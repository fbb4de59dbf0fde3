"""A moment is the act, however it is spelled, and it belongs to the checkout where it happens."""

import os
from pathlib import Path

import pytest

from tests.support.agent import HookedAgent, enter_repository, write
from tests.support.command import Command
from tests.support.project import git

MOMENTS = ("commit", "push", "pr", "merge", "release")
SPELLINGS = {
    "git commit -m x": "commit",
    "git -c user.name=a -C api commit --amend --no-edit": "commit",
    "rtk git commit -am x": "commit",
    "git rebase --continue": "commit",
    "git cherry-pick abc123": "commit",
    "git merge topic": "commit merge",
    "git merge --ff-only topic": "merge",
    "git add -A && git commit -m x && git push": "commit push",
    "git push -u origin HEAD": "push",
    "gh pr create --fill": "pr",
    "gh -R a/b pr merge 12 --squash": "merge",
    "npm publish --access public": "release",
    "pnpm --filter web publish": "release",
    "gh release create v1": "release",
    "git push origin v1.0": "push release",
    "git tag next && git push origin next": "push release",
    "git push --tags": "push release",
    "git merge origin/main": "",
    "git commit --dry-run": "",
    "git push -n": "",
    "git merge --abort": "",
    "git rebase main": "",
    "git stash push -m commit": "",
    "git log --grep commit && gh pr view": "",
    "npm publish --dry-run": "",
    "echo git commit": "",
}


def moments_of(hw, **call):
    texts = (hw.get(id).text for id in hw.check(**call).lessons)
    return " ".join(text.removeprefix("No ") for text in texts)


@pytest.fixture
def every_moment(repository, hw):
    git("tag", "v1.0")
    for name in MOMENTS:
        hw.teach(f"No {name}", on=[name], action="block")


def test_each_spelling_is_its_moment(hw, every_moment):
    assert {line: moments_of(hw, command=line) for line in SPELLINGS} == SPELLINGS


def test_hooks_index_finds_a_guard_for_each_spelling(hooked, every_moment):
    lines = ["git cherry-pick abc123", "gh pr create --fill", "cargo publish", "git status"]
    assert [bool(hooked.ask(line)) for line in lines] == [True, True, True, False]


def test_pull_request_that_a_tool_opens_has_its_title_checked(repository, hw):
    hw.teach("Name the ticket.", on=["pr"], needs=[r"message:^[A-Z]+-\d+"])
    tool = "mcp__github__create_pull_request"
    found = [hw.check(tool=tool, input={"title": title}).action for title in ("Fix", "AB-1 Fix")]
    assert found == ["stop", None]


@pytest.mark.parametrize(
    ("line", "is_blocked"),
    [
        ("git commit -m x", True),
        ("git switch -c topic && git commit -m x", False),
        ("git checkout -b topic && git checkout main && git commit -m x", True),
        ("git checkout -- api && git commit -m x", True),
        ("cd ../beside && git commit -m x", False),
        ("git -C ../beside commit -m x", False),
        ("(cd ../beside && make lint); git commit -m x", True),
        ("cd ../other && git commit -m x", False),
        ('cd "$(git rev-parse --show-toplevel)" && git commit -m x', True),
    ],
)
def test_branch_is_the_one_that_the_commit_would_be_on(agent, hw, line, is_blocked):
    git("worktree", "add", "-q", "-b", "beside", "../beside")
    git("init", "-q", "-b", "main", "../other")
    hw.teach("Never commit on main.", on=["commit"], if_=["branch:main"], action="block")
    assert bool(agent.ask(line)) == is_blocked


@pytest.mark.parametrize(
    "guard", [{"on": ["push"], "if_": ["branch:main"]}, {"on": ["command:git push origin main"]}]
)
def test_push_is_stopped_when_it_would_go_to_main_and_only_then(agent, hw, guard):
    hw.teach("Never push to main.", action="block", **guard)
    named = ["git push origin HEAD:main", "git push origin topic:refs/heads/main"]
    unnamed = ["git push", "git push origin HEAD", "git push -u origin"]
    assert all(map(agent.ask, [*named, *unnamed]))
    assert not agent.ask("git push origin main:topic")

    git("switch", "-qc", "topic", "--track", "origin/main")
    assert all(map(agent.ask, named)) and not any(map(agent.ask, unnamed))
    git("config", "push.default", "upstream")
    assert agent.ask("git push")


def test_other_worktree_has_the_same_guards_and_a_state_of_its_own(agent, hw):
    git("worktree", "add", "-q", "-b", "beside", "../beside")
    hw.teach("Lint first.", on=["commit"], needs=["ran:make lint"])
    agent.edit("../beside/api/user.go")
    agent.run("make lint")
    assert "since api/user.go changed" in agent.ask("git -C ../beside commit -am x")
    agent.run("cd ../beside && make lint")
    assert not agent.ask("git -C ../beside commit -am x")


def test_moment_in_another_project_meets_that_projects_guards(repository):
    cli, home = Command(None), Path.cwd()
    cli("teach", "Never commit here.", "--on", "commit", "--action", "block")
    os.chdir("..")
    enter_repository("other")
    cli("teach", "Lint first.", "--on", "commit", "--needs", "ran:make lint")
    write("api/user.go")
    os.chdir(home)
    agent = HookedAgent(cli)

    stop = agent.ask("cd ../other && git commit -am x")
    assert "Lint first." in stop and "Never commit here." not in stop
    agent.run("cd ../other && make lint")
    assert not agent.ask("cd ../other && git commit -am x")
