"""An agent can't lift a guard for itself."""

from tests.support.command import card_in, denial_in
from tests.support.conversations import replayed

MAIN, PUSH = "Never push to main.", "git push origin main"
LIFTING = [
    "hardwon lessons retire e401",
    "hardwon lessons edit e401 --action remind",
    "cd web && uv run hardwon lessons forget e401",
    "python -m hardwon undo",
    "bash -c 'hardwon mode --recall off'",
    "hardwon lessons activate e401",
    "hardwon trust --lessons",
    "hardwon uninstall claude-code",
    "hardwon forget --text main --yes",
    "hardwon import rules.jsonl",
]
HARMLESS = [
    "hardwon",
    "hardwon lessons list --json",
    "hardwon check 'git push'",
    "hardwon lessons retire --help",
    "hardwon mode --recall on",
    "grep -r 'hardwon lessons retire' docs",
]


def test_only_commands_that_could_lift_a_guard_are_blocked(cli):
    calls = [{"tool": "Bash", "input": line} for line in (*LIFTING, *HARMLESS)]
    [turn] = replayed(cli, [{"prompt": "carry on", "tools": calls}])
    assert [calls[stop["call"]]["input"] for stop in turn["stopped"]] == LIFTING


def test_agent_may_teach_a_new_rule_but_not_one_that_is_there(hw, cli):
    hw.teach(MAIN, on=[f"command:{PUSH}"], action="block")
    assert denial_in(cli.before(f"hardwon teach '{MAIN}' --action remind"))
    assert cli.before("hardwon teach 'Use tabs.'") == {}


def test_agent_is_sent_to_the_user_who_can_type_the_command(hw, cli):
    id = hw.teach(MAIN, on=[f"command:{PUSH}"], action="block").id
    for _ in range(2):
        assert "`hardwon drop ID`" in denial_in(cli.before(f"hardwon lessons retire {id}"))
    assert "dropped" in card_in(cli.prompt(f"hardwon drop {id}"))
    assert cli.before(PUSH) == {}
