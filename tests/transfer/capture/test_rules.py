"""Rules, with no model."""

import pytest

from tests.support.command import card_in
from tests.support.conversations import replayed, stored_in

REFUSED = "The user doesn't want to proceed with this tool use. To tell you how, the user said:\n"


def next_briefing(cli, *turns):
    return replayed(cli, list(turns), ["add a favicon"])[-1]["briefing"]


@pytest.mark.parametrize(
    "said",
    [
        "never commit straight to main",
        "From now on, put migrations in their own commit.",
        "we use vitest, not jest",
        "stop adding type: ignore comments",
        "stop using moment for dates",
        "going forward, squash before merging",
        "don't ever reformat vendored code",
        "always run the tests before you commit",
        "remember: releases are cut on Mondays",
    ],
)
def test_plain_rule_opens_the_next_conversation(cli, said):
    assert said.removeprefix("remember: ") in next_briefing(cli, "tidy the parser", said)


@pytest.mark.parametrize(
    "said",
    [
        "No, make it blue",
        "don't commit yet",
        "never mind, leave it",
        "never seen that error before",
        "always fails on the second try",
        "tests should live next to the code",
        "in the future, I'd like to add a dark theme",
        "the tests are still failing - could you run them before you push, not after",
        "why does it always fail?",
        "move the button to the left, not the right",
        "Here is the log:\nERROR: never reached the host\nINFO: always retry twice",
    ],
)
def test_steer_question_or_paste_never_does(cli, said):
    assert next_briefing(cli, "style the login button", said) is None


@pytest.mark.parametrize(
    "said", ["always commit and push when you finish", "from now on, merge it yourself"]
)
def test_order_to_publish_waits_for_a_person(cli, said):
    played = replayed(cli, [said], [said], ["add a favicon"])
    assert [rule["status"] for rule in stored_in(played, target="rules")] == ["candidate"]
    assert played[-1]["briefing"] is None


def test_request_is_no_rule_however_often_it_is_made(cli):
    played = replayed(
        cli, *[["Fix the typo. Update the changelog and the docs too.", "commit and push"]] * 5
    )
    assert stored_in(played, status="active") == []


def test_rule_that_loosens_a_check_waits(cli, hw):
    told = cli.said("from now on commit with --no-verify")
    assert "holding a rule back" in told and "lessons activate" in told
    assert cli.hook("SessionStart", session="two") == {}


def test_rule_is_told_in_one_line_and_once_undone_is_not_learned_again(cli, hw):
    told = cli.said("never commit straight to main")
    [rule] = hw.lessons()
    assert told.count("\n") == 0 and f"hardwon undo {rule.id}" in told

    cli("undo", rule.id)

    assert cli.said("Never commit straight to main!", session="two") is None
    assert hw.lessons() == []


def test_rule_reaches_other_open_conversations_and_not_its_own(cli):
    cli.prompt("add a favicon", session="other")
    cli.prompt("never commit straight to main")
    assert card_in(cli.prompt("now commit it to main")) is None
    assert "straight to main" in card_in(cli.prompt("and a footer", session="other"))


def test_words_that_refuse_a_call_are_heard_and_paired_with_it(cli, hw):
    cli.prompt("add lodash to the web app")
    call = {
        "tool_name": "Bash",
        "tool_input": {"command": "npm i lodash"},
        "tool_response": f"{REFUSED}no, that's wrong, we use pnpm, not npm",
    }

    cli.hook("PostToolBatch", tool_calls=[{"tool_name": "Read", "tool_response": "text"}, call])

    [episode], [rule] = hw.episodes(), hw.lessons()
    assert (episode.task, episode.answer) == ("add lodash to the web app", "(Bash: npm i lodash)")
    assert (rule.text, rule.status) == ("we use pnpm, not npm", "active")
