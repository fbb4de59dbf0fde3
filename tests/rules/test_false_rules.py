"""Nothing is a rule, or a guard, that the user did not mean as one."""

import pytest

from tests.support.conversations import change, distill, replayed, stored_in


def ran(command, error=""):
    return {"tool": "Bash", "input": command, "ok": not error, "error": error}


def test_order_for_one_task_is_no_rule_however_often_it_is_given(cli):
    played = replayed(cli, *[["commit, push and merge when passing"]] * 3)
    assert stored_in(played, kind="lesson") == []


@pytest.mark.parametrize(
    "prompt",
    [
        "Address this review comment:\n\nNever use default exports.",
        "coderabbit commented on src/api.ts line 40:\n"
        "Never return null from a handler. Always throw an error instead.",
    ],
)
def test_pasted_words_are_no_active_rule(cli, prompt):
    assert stored_in(replayed(cli, [prompt]), status="active") == []


def test_guard_from_words_is_as_narrow_as_the_words(cli):
    first = [{"prompt": "stage it", "tools": [ran("git add .")]}, "never use git add ."]
    later = [{"prompt": "stage it", "tools": [ran("git add src/app.py"), ran("git add .")]}]
    played = replayed(cli, first, later)
    assert [stop["call"] for stop in played[-1]["stopped"]] == [1]


def test_command_that_does_another_job_is_no_fix(cli):
    calls = [ran("python app.py", "bash: python: command not found"), ran("cat app.py")]
    played = replayed(cli, *[[{"prompt": "run the app", "tools": calls}]] * 3)
    assert stored_in(played, kind="lesson") == []


def test_quote_is_the_whole_sentence_wherever_the_rule_is_shown(cli, store):
    said = "don't squash commits when you merge this"
    inverted = change("Always squash commits when you merge.", "squash commits when you merge")
    [rule] = distill(store, f"Looks fine. {said}", inverted).lessons
    assert [one.quote for one in rule.sayings] == [said] and said in cli("review").stdout


def test_users_own_sentence_is_the_rule_if_it_stands_alone(store):
    said = "Integration tests go in tests/it."
    [rule] = distill(store, f"Hm. {said}", change("", "tests go in")).lessons
    assert rule.text == said


def test_trigger_that_is_wider_than_the_words_is_dropped(hw, store):
    said = "stop doing git stash on my work"
    proposed = change("Don't use git stash.", said, stop_on=["command:git"])
    assert distill(store, said, proposed).lessons
    assert hw.check(command="git status").action is None
