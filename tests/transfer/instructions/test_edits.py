"""hardwon proposes edits to an instruction file, and never makes one unasked."""

from pathlib import Path

import pytest

from hardwon import Hardwon
from tests.support.agent import write
from tests.support.command import card_in
from tests.support.conversations import change, distill
from tests.support.instructions import TEXT

NPM, SPACES = "Never run npm install.", "I asked for spaces, and these are tabs."


@pytest.fixture
def said_twice(cli, hw):
    cli("import", "CLAUDE.md")
    for conversation in ("one", "two"):
        assert cli.json("review") == [] or conversation == "two"
        hw.learn("add zod", "Done.", NPM, conversation=conversation)
    return hw.edit(hw.lessons()[-1].id, on=["command:npm install"])


@pytest.mark.conformance("served")
def test_rule_that_was_said_twice_is_offered_as_a_diff_and_keeps_its_id_and_guard(
    cli, hw, said_twice
):
    [proposal] = cli.json("review")
    assert f"+- {NPM}" in proposal["diff"] and f"+- {NPM}" in cli("review").stdout
    assert Path("CLAUDE.md").read_text() == TEXT

    cli("lessons", "activate", proposal["id"])

    rule = hw.get(said_twice.id)
    assert Path("CLAUDE.md").read_text() == f"{TEXT}- {NPM}\n"
    assert (rule.stated.place, rule.guards) == ("CLAUDE.md:10", said_twice.guards)
    assert cli.json("review") == [] and card_in(cli.hook("SessionStart")) is None
    assert hw.check(command="npm install").denied

    hw.undo()
    assert Path("CLAUDE.md").read_text() == TEXT and hw.check(command="npm install a").denied


def test_edit_that_was_turned_down_is_not_offered_again(cli, hw, said_twice):
    hw.retire(cli.json("review")[0]["id"])
    assert cli.json("review") == [] and hw.get(said_twice.id).status == "active"


def test_rule_for_a_folder_is_offered_to_that_folders_file(cli, hw, said_twice):
    write("web/CLAUDE.md", "Be brief.")
    cli("import", "web/CLAUDE.md")
    hw.edit(said_twice.id, paths=["web/src/**"])
    assert "+++ b/web/CLAUDE.md" in cli.json("review")[0]["diff"]


@pytest.mark.parametrize(
    ("action", "text", "after"),
    [("replace", "Indent with spaces.", "- Indent with spaces.\n"), ("withdraw", "", "")],
)
def test_correction_of_a_line_names_it_tells_the_agent_and_is_offered_as_a_diff(
    cli, hw, store, action, text, after
):
    cli("import", "CLAUDE.md")
    distill(store, SPACES, change(text, SPACES, action=action, rule=len(hw.lessons())))

    [proposal] = cli.json("review")
    assert proposal["reason"] == "CLAUDE.md:9 says otherwise"
    told = card_in(cli.hook("SessionStart", session="next"))
    assert f'"{SPACES}", and the file has yet to be changed.)' in told
    hw.activate(proposal["id"])
    assert Path("CLAUDE.md").read_text() == TEXT.replace("- Indent with tabs.\n", after)
    assert card_in(cli.hook("SessionStart", session="last")) is None
    hw.revert(proposal["id"])
    assert Path("CLAUDE.md").read_text() == TEXT and cli.json("review")[0]["diff"]


def test_no_card_goes_against_the_briefing(cli):
    write("CLAUDE.md", "- Run the database migrations with `make migrate` before the tests.")
    cli("import", "CLAUDE.md")
    cli.said("From now on, never run `make migrate` before the tests.")
    told = card_in(cli.prompt("run the database migrations and then the tests", session="next"))
    assert "never run" in told and "Run the database migrations" not in told


def test_synced_rule_that_is_retired_is_withdrawn_and_the_user_is_told_to_sync(cli, hw):
    id = hw.teach("Wrap at 80 columns.", target="rules").id
    cli("lessons", "sync")
    told = [cli(*words).output for words in (["lessons", "retire", id], ["status"], ["doctor"])]
    assert all("Run `hardwon lessons sync`" in one for one in told)
    assert "no longer holds: Wrap at 80" in card_in(cli.hook("SessionStart"))


def test_sync_puts_a_rule_in_its_folders_file_or_where_it_is_sent(cli, hw):
    for name in ("web/CLAUDE.md", "CLAUDE.local.md"):
        write(name, "Be brief.\n")
    hw.teach("Use Vitest.", paths=["web/**"])
    own = hw.teach("Answer me in short sentences.", target="rules").id
    cli("lessons", "sync", own, "--file", "CLAUDE.local.md")
    cli("lessons", "sync")
    assert "Use Vitest." in Path("web/CLAUDE.md").read_text()
    assert "short sentences" in Path("CLAUDE.local.md").read_text()
    assert Path("CLAUDE.md").read_text() == TEXT


def test_correction_of_a_teammates_rule_speaks_of_no_file(cli, store, monkeypatch):
    with monkeypatch.context() as as_ana:
        as_ana.setenv("HARDWON_AUTHOR", "ana")
        with Hardwon(store) as anas:
            anas.teach("Indent with tabs.", target="rules")
    distill(store, SPACES, change("Indent with spaces.", SPACES, action="replace", rule=1))

    assert cli.json("review")[0]["reason"] == "ana says otherwise"
    told = card_in(cli.hook("SessionStart", session="next"))
    assert f'"{SPACES}", but has not changed this rule.)' in told
