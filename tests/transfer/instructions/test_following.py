"""An instruction file is a live source of rules."""

import json
from pathlib import Path

import pytest

from tests.support.agent import HookedAgent, write
from tests.support.command import Command, card_in, denial_in, notices_in
from tests.support.instructions import LINT, MODEL, TEXT, YARN, requests
from tests.support.project import commit, git
from tests.support.serving import serving

WITHOUT_YARN = TEXT.replace(f"- {YARN}\n", "")


def briefing_in(cli, host, **fields):
    event = {"hook_event_name": "UserPromptSubmit", "session_id": host, "cwd": ".", **fields}
    given = json.dumps({"prompt": "add zod with yarn or pnpm", **event}).encode()
    return cli.apart("hook", host, given=given).stdout.decode()


@pytest.mark.conformance("served")
def test_rules_keep_their_file_line_and_quote_and_a_guard_waits_for_the_user(cli, hw):
    assert "Guards that wait for you: 2" in cli("import", "CLAUDE.md", *MODEL).stdout
    assert [(x.stated.place, x.stated.quote, x.status) for x in hw.lessons()] == [
        ("CLAUDE.md:7", YARN, "candidate"),
        ("CLAUDE.md:8", LINT, "candidate"),
        ("CLAUDE.md:9", "Indent with tabs.", "active"),
    ]
    assert cli.before("yarn add zod") == {}
    hw.activate(next(one["id"] for one in cli.json("review") if one["text"] == YARN))
    assert "from CLAUDE.md:7" in denial_in(cli.before("yarn add zod"))


def test_with_no_model_entries_are_rules_and_a_person_can_give_one_a_guard(cli, hw):
    assert "With a model" in cli("import", "CLAUDE.md").stdout
    [rule] = (lesson for lesson in hw.lessons() if lesson.text == YARN)
    assert rule.is_rule
    cli("lessons", "edit", rule.id, "--on", "command:yarn")
    cli("import", "CLAUDE.md", *MODEL)
    assert hw.check(command="yarn").lessons == (rule.id,)
    assert [x.text for x in hw.lessons() if x.status != "retired"] == [
        YARN,
        LINT,
        "Indent with tabs.",
    ]


def test_notes_that_an_earlier_import_made_of_the_file_become_its_rules(cli, hw):
    write("../old/CLAUDE.md", TEXT)
    cli("import", "../old/CLAUDE.md")
    before = [lesson.id for lesson in hw.lessons()]
    cli("import", "CLAUDE.md")
    assert [lesson.id for lesson in hw.lessons() if lesson.stated] == before


def test_host_that_loads_the_file_gets_nothing_and_another_gets_what_was_accepted(cli, hw):
    cli("import", "CLAUDE.md")
    assert [briefing_in(cli, host) for host in ("claude-code", "gemini")] == ["", ""]
    hw.activate(next(lesson.id for lesson in hw.lessons() if lesson.text == YARN))

    assert briefing_in(cli, "claude-code") == ""
    for told in (
        briefing_in(cli, "codex"),
        briefing_in(cli, "claude-code", agent_id="a", agent_type="Plan"),
    ):
        assert f"(from CLAUDE.md) Rules: {YARN}" in told and "tabs" not in told


def test_nested_files_rules_keep_to_its_folder(cli, hw):
    write("web/AGENTS.md", f"- Write the tests with Vitest.\n- {YARN}")
    cli("import", "web/AGENTS.md")
    assert {(x.source, x.paths) for x in hw.lessons()} == {("web/AGENTS.md", ("web/**",))}
    assert hw.recall("write the tests for api/server.py").card is None

    cli("import", "web/AGENTS.md", *MODEL)
    cli("lessons", "activate", "--status", "candidate", "--yes")
    assert [hw.check(command=f"cd {to}; yarn").action for to in ("web", "api")] == ["stop", None]
    assert briefing_in(cli, "opencode") == ""


def test_import_is_followed_from_a_sentence_but_not_out_of_the_project_or_to_what_git_ignores(
    cli, hw
):
    for path, text in {
        "docs/git.md": LINT,
        "../out.md": "Secret one.",
        "ignored.md": "Secret two.",
    }.items():
        write(path, text)
    write(".gitignore", "ignored.md")
    write(
        "CLAUDE.md",
        "Follow the commit rules in @docs/git.md at all times. Use @../out.md, @ignored.md.",
    )
    told = cli("import", "CLAUDE.md", *MODEL).stdout
    assert [lesson.stated.place for lesson in hw.lessons()] == ["docs/git.md:1"]
    assert told.count("so it was not followed") == 2 and "Secret" not in "".join(requests())


def test_rules_of_a_personal_file_stay_on_this_machine(cli, hw, store):
    write("CLAUDE.local.md", "- Answer in short sentences.")
    cli("import", "CLAUDE.local.md")
    id = hw.activate(hw.lessons()[0].id).id
    assert "personal" in cli("lessons", "share", id, "--personal", code=1).stderr
    assert hw.export_folder("folder") == 0 and hw.sync(".").files == ()
    with serving(store.with_name("served")) as url:
        assert "not on this machine" in Command(url)("import", "CLAUDE.local.md", code=1).stderr


def test_users_own_file_holds_in_all_their_projects():
    write(Path.home() / ".claude/CLAUDE.md", "- Answer in short sentences.")
    cli = Command(None)
    cli("import", Path.home() / ".claude/CLAUDE.md")
    [rule] = cli.json("audit")["unchecked"]
    assert rule["source"] == "~/.claude/CLAUDE.md:1"
    assert cli.json("lessons", "show", rule["id"])["namespace"] == "personal"


def test_deleted_line_suspends_its_guard_at_the_next_event_and_says_so_once(cli, hw, accepted):
    write("CLAUDE.md", WITHOUT_YARN)
    assert cli.before("yarn add zod") == {}
    told = notices_in(cli.prompt("carry on"), cli.settled().answer("Done."))
    assert told.count(f'suspended the guard of "{YARN}"') == 1
    assert (
        hw.check(command="yarn").action is None
        and hw.recall("add zod with yarn or pnpm").card is None
    )
    assert "suspended" in cli("lessons", "list").stdout and YARN not in briefing_in(cli, "codex")

    cli("lessons", "activate", accepted)
    assert denial_in(cli.before("yarn add zod"))


@pytest.mark.parametrize("case", ["reworded", "agent", "shell", "block"])
def test_guard_stays_on_and_waits_for_review(cli, hw, accepted, case):
    agent = HookedAgent(cli)
    if case == "agent":
        agent.edit("CLAUDE.md", WITHOUT_YARN)
    elif case == "shell":
        agent.run("sed -i /yarn/d C*.md")
    else:
        hw.edit(accepted, action="block" if case == "block" else "stop")
        write(
            "CLAUDE.md",
            TEXT.replace(YARN, "Install with pnpm, and not with Yarn.")
            if case == "reworded"
            else WITHOUT_YARN,
        )
    assert agent.ask("yarn add zod")
    [waiting] = cli.json("review")
    assert waiting["id"] == accepted and "its guard is on, but" in waiting["reason"]


def test_worker_reads_only_what_changed_and_switching_branches_loses_nothing(
    cli, hw, accepted, monkeypatch
):
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", MODEL[1])
    hw.check(command="yarn")
    git("switch", "-qc", "topic")
    write("CLAUDE.md", f"{WITHOUT_YARN}- Lint the docs: run `make lint` first.\n")
    commit()
    assert "1 new guard in CLAUDE.md" in cli.said("ok")
    assert "the docs" in requests()[1] and "Indent with tabs" not in requests()[1]

    for branch, is_on in (("main", True), ("topic", False), ("main", True)):
        git("switch", "-q", branch)
        cli.said("ok")
        assert bool(cli.json("check", "yarn")["action"]) == is_on
    assert len(requests()) == 2 and hw.lesson_stats(accepted).fired == 1


def test_reworded_line_keeps_its_rules_id_once_that_is_accepted(cli, hw, accepted):
    new = "Install with pnpm, and not with Yarn."
    write("CLAUDE.md", TEXT.replace(YARN, new))
    cli("import", "CLAUDE.md", *MODEL)
    [proposal] = (one for one in cli.json("review") if one["other"])
    rule = hw.activate(proposal["id"])
    assert (rule.id, rule.text, rule.stated.quote) == (accepted, new, new)
    git("checkout", "CLAUDE.md")
    assert hw.check(command="yarn").denied and cli.json("review") == []


def test_file_is_read_only_where_the_user_asked_and_within_the_daily_cap(cli, hw, monkeypatch):
    monkeypatch.setenv("HARDWON_DISTILL_MODEL", MODEL[1])
    cli.said("ok")
    assert hw.lessons() == []
    cli("import", "CLAUDE.md")
    write("hardwon.toml", "distill_daily_calls = 1")
    for line in ("Keep it tidy.", "Keep it tidier."):
        write("CLAUDE.md", f"{TEXT}- {line}\n")
        cli.said("ok")
    assert len(requests()) == 2


def test_accepted_guard_reaches_a_teammate_with_no_model(cli, accepted, tmp_path):
    cli("lessons", "share", accepted)
    commit()
    git("push", "-q")
    cli.store = tmp_path / "teammate"
    cli("trust", "--lessons")
    assert denial_in(cli.before("yarn")) and card_in(cli.hook("SessionStart")) is None


def test_rule_in_another_language_gets_its_guard(cli, hw):
    write(
        "CLAUDE.md",
        "- 常に pnpm を使う。yarn は使わない。\n- Ab jetzt immer pnpm verwenden, niemals yarn.",
    )
    cli("import", "CLAUDE.md", *MODEL)
    assert [(x.text, len(x.guards)) for x in hw.lessons()] == [
        ("yarn は使わない。", 1),
        ("Ab jetzt immer pnpm verwenden, niemals yarn.", 1),
    ]
    assert "only in English" in cli("install", "codex").stdout


def test_rule_that_quotes_nothing_in_the_file_is_refused_and_a_failing_model_is_named(cli, hw):
    write("answer.json", json.dumps({"rules": [{"passage": 1, "words": "push to main"}]}))
    assert (
        "out of credit"
        in cli("import", "CLAUDE.md", "--model", "command:echo out of credit >&2; false").stdout
    )
    assert YARN in [lesson.text for lesson in hw.lessons()]
    assert (
        "quotes nothing" in cli("import", "CLAUDE.md", "--model", "command:cat answer.json").stdout
    )
