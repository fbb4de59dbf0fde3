"""The guards that a model writes are held to what was said, and to what the project has."""

import json
from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.agent import Agent, enter_repository, write
from tests.support.conversations import change, changes, distill

SAID, RULE, COMMIT = (
    "did you run the linter?",
    "Run the linter before a commit.",
    "git commit -am x",
)
LINTING = {"stop_on": ["commit"], "only_if": ["changed:*.go"], "needs": ["ran:make lint"]}


@pytest.fixture(autouse=True)
def agent(hw, clean_environment):
    enter_repository()
    return Agent(hw)


def test_model_is_told_the_projects_tasks_its_commands_and_its_git_hook(
    agent, hw, store, server, monkeypatch
):
    write("package.json", json.dumps({"scripts": {"check": "eslint . && tsc"}}))
    write("pnpm-lock.yaml")
    write("mise.toml", '[tasks.ci]\ndepends = ["lint", "test"]')
    write(".git/hooks/pre-commit", "#!/bin/sh\ngofmt -l .")
    Path(".git/hooks/pre-commit").chmod(0o755)
    hw.report_call(command="go vet ./... | tail")
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", "openai-compatible:scripted")
    server.says(changes())
    with Hardwon(store) as distilling:
        distilling.learn("commit", "Committed.", SAID)
        distilling.distill()
    told = [
        "make lint (",
        "pnpm run check (eslint . && tsc)",
        "mise run ci (lint test)",
        "gofmt -l",
        "go vet ./...",
    ]
    assert [
        one for one in told if one not in server.requests[0].text.partition("<hardwon-project>")[2]
    ] == []


def test_guard_with_a_need_is_not_held_back_by_the_commits_that_broke_it(agent, store):
    for _ in range(8):
        agent.edit("api/user.go")
        agent.run(COMMIT)
    distill(store, SAID, change(RULE, SAID, **LINTING))
    agent.edit("api/user.go")
    assert "`make lint` has not run" in agent.run(COMMIT)


def test_guard_that_forbids_a_habit_only_reminds(agent, hw, store):
    for _ in range(6):
        hw.report_call(command=COMMIT)
    [rule] = distill(
        store, "why commit?", change("Don't commit.", "commit", stop_on=["commit"])
    ).lessons
    assert rule.action == "remind" and "6 recent calls" in rule.stepped_down


@pytest.mark.parametrize(
    "wrong",
    [
        {"needs": ["ran:npm run lint"]},
        {"needs": ["ran:make lint", "changed:HISTORY.rst"]},
        {"needs": ["ran:make"]},
        {"needs": ["ran:git"]},
        {"needs": ["linted"]},
        {"only_if": ["changed:*.rs"]},
        {"only_if": ["branch:develop"]},
        {"stop_on": ["command:git"]},
        {"stop_on": ["finish"], "needs": []},
    ],
)
def test_guard_that_names_what_the_project_lacks_is_refused_and_its_rule_is_kept(store, wrong):
    result = distill(store, SAID, change(RULE, SAID, **LINTING | wrong))
    assert [(x.text, x.guards) for x in result.lessons] == [(RULE, ())]
    assert result.refused[0].startswith("the guard of")


def test_only_the_alternatives_that_the_project_has_are_kept(store):
    proposed = change(RULE, SAID, **LINTING | {"needs": ["ran:make lint|npm run lint"]})
    assert distill(store, SAID, proposed).lessons[0].needs == ("ran:make lint",)


def test_reread_is_earned_by_a_repeat_of_a_rule_that_was_in_the_briefing(hw, store):
    said, guard = "that description is too long", {"stop_on": ["pr"], "needs": ["reread"]}
    [rule] = distill(store, said, change("Keep a description short.", said, **guard)).lessons
    again = change("", said, action="repeat", rule=1, **guard)
    distill(store, said, again, conversation="unbriefed")
    assert hw.get(rule.id).guards == ()

    hw.recall("open a pull request", conversation="briefed")
    distill(store, said, again, conversation="briefed")
    assert hw.get(rule.id).needs == ("reread",)


@pytest.mark.parametrize("is_accepted", [False, True])
@pytest.mark.parametrize(("tries", "why"), [(2, "keeps overriding"), (1, "never met")])
def test_failing_guard_goes_to_review_and_steps_down_unless_it_was_accepted(
    agent, hw, cli, store, is_accepted, tries, why
):
    [rule] = distill(store, SAID, change(RULE, SAID, **LINTING)).lessons
    if is_accepted:
        hw.activate(rule.id)
    agent.edit("api/user.go")
    for conversation in "abcd":
        for _ in range(tries):
            hw.check(command=COMMIT, conversation=conversation)
    assert why in cli.json("review")[0]["reason"]
    assert (hw.get(rule.id).action, hw.get(rule.id).needs) == (
        "stop" if is_accepted else "remind",
        rule.needs,
    )
