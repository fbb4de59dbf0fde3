"""How each guard has fared, before it was on and since."""

import json

import pytest

from tests.support.agent import Agent, HookedAgent, enter_repository
from tests.support.history import COMMIT, GO, write_history
from tests.support.instructions import LINT
from tests.support.outside import shared


@pytest.fixture(autouse=True)
def repository(monkeypatch, clean_environment):
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    enter_repository()


@pytest.fixture
def yarn(hw):
    return hw.teach("Use pnpm.", on=["command:yarn"], target="rules").id


def converse(hw, *lines, times=12):
    for number in range(times):
        hw.recall("ok", conversation=f"since {number}")
        for line in lines:
            hw.check(command=line, conversation=f"since {number}")


def past(*calls, times=12):
    for number in range(times):
        write_history(f"before {number}", *calls, day=f"2025-03-{number + 1:02}")


@pytest.mark.conformance("served")
def test_guard_that_holds_is_a_yes_with_its_counts_before_and_since(cli, hw, yarn):
    past("yarn add a", "yarn add b")
    converse(hw, "yarn", "pnpm i")
    told = cli("stats").stdout
    assert told.startswith("Yes, it has helped: a guarded rule was broken in 100.0% of")
    assert "Broken 24 times before, in 12 conversations." in told
    assert "Tried 12 times since, and 0 got through (0% to 24%)." in told
    assert "It cost 12 stopped calls, 0 turns sent back" in told


def test_guard_that_is_always_overridden_is_a_no_and_needs_the_user(hw, cli, yarn):
    past("yarn")
    converse(hw, "yarn", "yarn")
    seen = hw.stats().observed
    assert (seen.verdict, seen.rules[0].got_through) == ("no", 12)
    [attention] = seen.attention
    cli(*attention.remedy.split()[1:])
    assert hw.get(yarn).action == "block" and hw.stats().observed.attention == ()


def test_with_too_little_it_says_so(hw, yarn):
    past("yarn", times=3)
    converse(hw, "yarn", "pnpm i", times=3)
    assert hw.stats().observed.answer[0].startswith("It is too early to tell")


def test_rule_that_never_comes_up_is_offered_for_dropping(hw, yarn):
    past("ls")
    converse(hw, times=50)
    assert [(x.kind, x.remedy) for x in hw.stats().observed.attention] == [
        ("idle", f"hardwon lessons retire {yarn}")
    ]


def test_counts_from_before_outlast_the_transcripts_and_are_taken_again_for_an_edit(hw, yarn):
    transcript = write_history("one", "yarn", "npm i", "npm i")
    assert hw.stats().observed.rules[0].before.broken == 1
    hw.edit(yarn, on=["command:npm"])
    assert hw.stats().observed.rules[0].before.broken == 2
    transcript.unlink()
    assert hw.stats().observed.rules[0].before.broken == 2


def test_several_guards_make_one_stop_and_a_turn_that_is_sent_back_is_a_cost(hw):
    for name in ("lint", "test"):
        hw.teach(f"Run {name}.", on=["commit", "finish"], needs=[f"ran:make {name}"])
    agent = Agent(hw)
    assert not agent.edit(GO) and agent.run(COMMIT) and agent.finish()
    seen = hw.stats().observed
    assert (seen.stopped, seen.sent_back) == (2, 1)


def test_stats_has_audits_counts_for_the_first_half_of_a_real_history(cli, hw, tmp_path):
    lines = shared("data/conversations/context-evaluator.jsonl").read_text().splitlines()
    (first := tmp_path / "first.jsonl").write_text("\n".join(lines[: len(lines) // 2]))
    hw.teach("Lint at the end.", on=["finish"], needs=["ran:bun run lint"])
    hw.teach("Don't run the tests.", on=["command:bun run test"])
    audited = {
        x["id"]: (x["broken"], x["applied"]) for x in cli.json("audit", first, "--yes")["rules"]
    }

    for turn in map(json.loads, lines[len(lines) // 2 :]):
        for call in (call for call in turn["tools"] if call["tool"] == "shell"):
            hw.check(command=call["input"], conversation=turn["conversation"])

    rules = hw.stats().observed.rules
    assert {x.id: (x.before.broken, x.before.applied) for x in rules} == audited
    assert all(broken for broken, _ in audited.values()) and rules[0].tried


@pytest.mark.conformance("served")
def test_ledger_tells_one_conversation_in_order(cli, hw):
    hw.teach(LINT, target="rules", on=["commit"], needs=["ran:make lint"])
    cli.prompt("another matter", session="other")
    cli.prompt("add users")
    agent = HookedAgent(cli)
    agent.edit(GO)
    for line in (COMMIT, "make lint", COMMIT):
        agent.run(line)

    told = cli.settled()("log", "--conversation", "last").stdout
    parts = (
        "told ",
        f"stopped: {COMMIT}",
        f"why: `make lint` has not run since {GO}",
        "next: make lint",
        "did what was missing",
    )
    places = list(map(told.index, parts))
    assert places == sorted(places) and "another matter" not in told
    assert COMMIT not in "".join(hw.export())
    assert "no conversation" in cli("log", "--conversation", "nothing", code=1).stderr


def test_what_came_next_ends_when_the_stopped_call_is_made_again(cli, hw, yarn):
    agent = Agent(hw)
    for line in ("yarn add zod", "yarn add zod", "make docs"):
        agent.run(line)
    told = cli("log", "--conversation", "last").stdout
    assert "next: yarn add zod" in told and "make docs" not in told


def test_stopped_call_is_erased_with_its_text(cli, hw, yarn):
    hw.check(command="yarn add velmora", conversation="one")
    hw.forget_text("velmora")
    assert "velmora" not in cli("log", "--conversation", "one").stdout
