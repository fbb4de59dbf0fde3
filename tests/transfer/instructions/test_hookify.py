"""hookify's rule files come in as guards, with no model."""

import pytest

from tests.support.agent import HookedAgent, write

FILE = ".claude/hookify.mine.local.md"


@pytest.fixture
def imported(cli):
    def imported(*lines):
        write(FILE, "\n".join(["---", "name: mine", *lines, "---", "", "That is **dangerous**."]))
        return cli("import", FILE).stdout

    return imported


def condition(field, operator, pattern):
    return f"  - field: {field}\n    operator: {operator}\n    pattern: {pattern}"


def test_pattern_for_commands_blocks_them(imported, cli):
    imported("enabled: true", "event: bash", r"pattern: rm\s+-rf", "action: block")
    agent = HookedAgent(cli)
    assert all("That is **dangerous**." in agent.ask("cd a; RM -rf build") for _ in range(2))
    assert not agent.ask("rm build") and cli.prompt("is rm -rf dangerous?") == {}


def test_conditions_on_a_file_and_its_text_must_all_hold(imported, hw):
    tests = (
        condition("file_path", "regex_match", r"\.env$"),
        condition("new_text", "contains", "KEY"),
    )
    imported("event: file", "conditions:", *tests)
    calls = [(".env", "KEY=1"), (".env", "PORT=1"), ("env.md", "KEY in .env")]
    assert [hw.check(path=path, text=text).action for path, text in calls] == ["remind", None, None]


def test_condition_on_a_path_alone_guards_that_file(imported, hw):
    imported(
        "event: file",
        "action: block",
        "conditions:",
        condition("file_path", "regex_match", r"\.env$"),
    )
    assert [hw.check(path=path).action for path in ("api/.env", "api/env.go")] == ["block", None]


def test_two_conditions_on_a_command_must_both_hold(imported, hw):
    tests = (
        condition("command", "starts_with", "git push"),
        condition("command", "not_contains", "--dry"),
    )
    imported("event: bash", "action: block", "conditions:", *tests)
    assert [hw.check(command=line).denied for line in ("git push", "git push --dry", "ls")] == [
        True,
        False,
        False,
    ]


def test_rule_for_a_stop_needs_its_command(imported, hw):
    imported(
        "event: stop", "conditions:", condition("transcript", "not_contains", "npm test|pytest")
    )
    assert hw.lessons()[0].needs == ("ran:npm test|pytest",)


def test_rule_that_is_not_enabled_comes_in_retired(imported, hw):
    assert "not enabled" in imported("enabled: false", "event: bash", "pattern: rm")
    assert [lesson.status for lesson in hw.lessons()] == ["retired"]


@pytest.mark.parametrize(
    "lines",
    [
        ["event: prompt", "pattern: deploy"],
        ["event: file", "conditions:", condition("old_text", "contains", "x")],
        ["event: bash", "pattern: (a+)+$"],
    ],
)
def test_import_says_what_it_cannot_carry_over(imported, hw, lines):
    assert "has no guard here" in imported(*lines) and hw.lessons()[0].guards == ()


def test_file_that_was_only_found_waits_for_the_user(cli, hw):
    write(FILE, "---\nevent: bash\npattern: rm\naction: block\n---\nNo.")
    cli("audit", given="r\nq")
    assert hw.check(command="rm a").action is None
    cli("audit", "--yes")
    assert hw.check(command="rm a").action == "block"
