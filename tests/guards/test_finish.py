"""A turn that ends too early is sent back, once."""

import json

import pytest

from tests.support.agent import HookedAgent, write
from tests.support.project import commit

TEST, GO = "Test before you say it's done.", "api/user.go"


@pytest.fixture
def rule(repository, hw):
    return hw.teach(TEST, on=["finish"], if_=["changed:*.go"], needs=["ran:make test"])


@pytest.mark.parametrize("action", ["remind", "stop", "block"])
def test_agent_is_sent_back_once_in_a_turn_whatever_the_action(hw, cli, hooked, rule, action):
    hw.edit(rule.id, action=action)
    for prompt in ("add users", "and groups"):
        cli.prompt(prompt)
        hooked.edit(GO)
        assert f"`make test` has not run since {GO} changed." in hooked.finish()
        assert not hooked.finish()
    assert hw.lesson_stats(rule.id).overridden == 2


@pytest.mark.conformance("served")
def test_python_agent_asks_before_it_finishes(agent, hw, rule):
    agent.edit(GO)
    assert TEST in agent.finish()
    agent.run("make test")
    assert [agent.finish(), agent.finish()] == ["", ""]
    assert hw.lesson_stats(rule.id).heeded == 1


@pytest.mark.parametrize(
    ("step", "is_a_change"),
    [
        ("ls", False),
        ("make lint", False),
        ("echo plan > ../plan.go", False),
        ("git commit -qam theirs", False),
        ('python3 -c \'open("api/new.go", "w")\'', True),
        ('python3 -c \'open("api/new.go", "w")\' && git add -A && git commit -qm x', True),
    ],
)
def test_only_the_turns_own_changes_count(agent, rule, step, is_a_change):
    write(GO)  # the user's, from before
    agent.run(step)
    told = agent.finish()
    assert bool(told) == is_a_change and GO not in told


def test_turn_that_changed_nothing_is_not_sent_back_for_an_earlier_one(cli, hooked, rule):
    hooked.edit(GO)
    cli.prompt("wait, what did you change?")
    hooked.run("git diff")
    assert not hooked.finish()


def test_agent_is_not_sent_back_after_the_user_has_interrupted(hooked, rule, tmp_path):
    hooked.edit(GO)
    record = {"type": "user", "message": {"content": "[Request interrupted by user]"}}
    (transcript := tmp_path / "transcript.jsonl").write_text(json.dumps(record))
    assert not hooked.finish(transcript_path=str(transcript))


def test_subagent_is_not_sent_back_but_its_parent_is(cli, hooked, rule):
    helper = HookedAgent(cli, agent_id="helper")
    helper.edit(GO)
    assert [bool(helper.finish()), bool(hooked.finish())] == [False, True]


def test_own_words_that_return_as_a_prompt_are_not_the_users(hw, cli, hooked, rule):
    hw.edit(rule.id, text="Always run the tests.")
    cli.prompt("add users")
    hooked.edit(GO)
    assert cli.prompt(hooked.finish()) == {}
    hooked.edit(GO)
    assert not hooked.finish()
    assert cli.settled() and hw.stats().messages == 1 and len(hw.lessons()) == 1


def test_only_the_agents_own_changes_must_be_committed(agent, hw):
    hw.teach("Commit your work.", on=["finish"], needs=["committed"])
    write("docs/guide.md")
    agent.edit(GO)
    assert f"The changes to {GO} are not committed." in agent.finish()
    agent.run(f"git commit -qm x {GO}")
    assert not agent.finish() and hw.stats().observed.heeded == 1


def test_check_takes_all_that_is_uncommitted_for_the_turn(cli, rule):
    write(GO)
    assert TEST in cli("check", "--finish").stdout
    commit()
    assert cli("check", "--finish").stdout == "No guard matches.\n"
