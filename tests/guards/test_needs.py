"""Guards with conditions and needs, in a real repository."""

import json
import os
import shutil
from pathlib import Path

import httpx
import pytest

from hardwon import Hardwon, InputError
from tests.support.agent import Agent, HookedAgent, write
from tests.support.episodes import bytes_in
from tests.support.project import commit, git
from tests.support.serving import serving

LINT, GO = "Lint before you commit.", "api/user.go"
LINTING = {"on": ["commit"], "if_": ["changed:*.go"], "needs": ["ran:make lint|golangci-lint run"]}
COMMIT = "git add -A && git commit -m x"


@pytest.fixture
def lint(agent, hw):
    lesson = hw.teach(LINT, on=["commit"], if_=["changed:*.go"], needs=["ran:make lint"])
    agent.edit(GO)
    return lesson


@pytest.mark.conformance("served")
def test_stop_says_what_is_missing_and_then_the_commit_passes_with_no_word(agent, hw, lint):
    assert f"{LINT} `make lint` has not run since {GO} changed." in agent.run(COMMIT)
    assert [agent.run("make lint"), agent.run(COMMIT)] == ["", ""]
    stats = hw.lesson_stats(lint.id)
    assert (stats.fired, stats.heeded, stats.overridden) == (1, 1, 0)


def test_hook_counts_a_subagents_edits_and_checks_for_its_parent(cli, hooked):
    cli("teach", LINT, "--on", "commit", "--if", "changed:*.go", "--needs", "ran:make lint")
    helper = HookedAgent(cli, agent_id="helper")
    helper.edit(GO)
    assert GO in hooked.run(COMMIT)
    helper.run("make lint")
    assert not hooked.run(COMMIT)


@pytest.mark.parametrize(
    ("steps", "missing"),
    [
        (["make fmt lint test"], ""),
        (["make lint", "make fmt"], ""),
        (["make lint", "echo x >> docs/guide.md"], ""),
        (["make lint", f"cp {GO} .git/a; echo x >> {GO}", f"cp .git/a {GO}"], ""),
        (["touch broken", "make lint 2>&1 | tail -5"], ""),
        (["touch broken", "make lint"], "failed"),
        (["make lint", "touch broken", "make lint && make test"], "failed"),
        (["make lint", f'python3 -c \'open("{GO}", "a").write("x")\''], GO),
        (["make lint", "touch api/new.go"], "since api/new.go changed"),
        ([f"make lint && echo x >> {GO}"], GO),
        (["make -n lint", "echo make lint", "make test"], GO),
    ],
)
def test_check_counts_if_it_has_not_failed_and_the_content_is_the_same(agent, lint, steps, missing):
    for line in steps:
        agent.run(line)
    told = agent.ask(COMMIT)
    assert missing in told and bool(told) == bool(missing) and "passed" not in told


def test_what_a_check_itself_changed_does_not_call_for_it_again(agent, hw):
    hw.teach("Format first.", on=["commit"], needs=["ran:make fmt"])
    agent.edit(GO, "package  api\nmore\n")
    agent.run("make fmt")
    assert Path(GO).read_text() == "package api\nmore\n" and not agent.ask(COMMIT)


def test_check_earlier_in_the_same_line_counts(agent, lint):
    lines = [f"make lint && {COMMIT}", f"{COMMIT} && make lint", f"make lint; touch b.go; {COMMIT}"]
    assert [bool(agent.ask(line)) for line in lines] == [False, True, True]


@pytest.mark.parametrize(("need", "is_met"), [("go test", True), ("go test ./...", False)])
def test_some_of_the_tests_are_not_all_of_them(agent, hw, need, is_met):
    hw.teach("Test first.", on=["commit"], needs=[f"ran:{need}"])
    agent.edit(GO)
    hw.report_call(command="go test ./api -run User")
    assert (not agent.ask(COMMIT)) == is_met


def test_any_alternative_meets_a_need_and_several_guards_make_one_stop(agent, hw):
    hw.teach(LINT, on=["commit"], needs=["ran:make lint|mise run check"])
    hw.teach("Test first.", on=["commit"], needs=["ran:make test|mise run check"])
    agent.edit(GO)
    told = agent.ask(COMMIT)
    assert "`make lint` or `mise run check`" in told and "Test first." in told
    hw.report_call(command="rtk mise check")
    assert not agent.ask(COMMIT)


@pytest.mark.parametrize(
    ("line", "holds_go"),
    [
        ("git commit -m x", False),
        ("git add docs && git commit -m x", False),
        ("git commit -m x docs/guide.md", False),
        ("cd docs && git add . && git commit -m x", False),
        ("git add . && git reset api && git commit -m x", False),
        ("git add api/ && git commit -m x", True),
        ("git add '*.go' && git commit -m x", True),
        ("cd api && git add user.go && cd .. && git commit -m x", True),
        ("git commit -am x", True),
        ("git commit --amend -m x", True),
    ],
)
def test_files_at_stake_are_what_the_commit_would_hold(agent, lint, line, holds_go):
    write("docs/guide.md")
    git("add", "docs")
    assert bool(agent.ask(line)) == holds_go


def test_check_before_the_commit_still_counts_for_the_push(agent, hw):
    hw.teach("Test before you push.", on=["push"], if_=["changed:*.go"], needs=["ran:make test"])
    agent.edit(GO)
    assert GO in agent.ask(f"{COMMIT} && git push")
    agent.run("make test")
    agent.run(COMMIT)
    assert not agent.ask("git push")
    agent.edit(GO)
    agent.run(COMMIT)
    assert GO in agent.ask("git push")


def test_changelog_is_looked_for_in_the_branchs_own_changes(agent, hw):
    hw.teach("Note it.", on=["pr"], if_=["changed:api/**"], needs=["changed:CHANGELOG.md"])
    git("switch", "-qc", "topic")
    for path, is_stopped in (("docs/guide.md", False), (GO, True), ("CHANGELOG.md", False)):
        write(path)
        commit()
        told = agent.ask("gh pr create --fill")
        assert ("no change to CHANGELOG.md in this branch" in told) == is_stopped


@pytest.mark.parametrize(
    "form",
    [
        "git commit -m '{}'",
        "git commit -am '{}' -m 'fix: in the body'",
        "git commit --message='{}'",
        "git commit -m \"$(cat <<'EOF'\n{}\n\nfix: it's $5 (or `so`)\nEOF\n)\"",
        "git commit -F - <<EOF\n{}\nEOF",
        "echo '{}' > .git/new && git commit -F .git/new",
        "git commit -F .git/message",
        "gh pr create --title '{}' --body 'fix: in the body'",
    ],
)
def test_message_is_read_however_it_is_given(agent, hw, form):
    hw.teach("Be conventional.", on=["commit", "pr"], needs=["message:^(feat|fix):"])
    for message, is_stopped in (("Add users", True), ("feat: add users", False)):
        Path(".git/message").write_text(message)
        assert ("does not match" in agent.ask(form.format(message))) == is_stopped


@pytest.mark.parametrize("line", ["git commit --amend --no-edit", 'git commit -m "$SUBJECT"'])
def test_message_that_is_not_known_stops_nothing(agent, hw, line):
    hw.teach("Be conventional.", on=["commit"], needs=["message:^(feat|fix):"])
    assert not agent.ask(line)


def test_check_that_gits_own_hook_runs_is_not_asked_for(agent, lint):
    write(".git/hooks/pre-commit", "#!/bin/sh\nmake lint\n")
    Path(".git/hooks/pre-commit").chmod(0o755)
    assert [bool(agent.ask(line)) for line in (COMMIT, f"{COMMIT} --no-verify")] == [False, True]


def test_repeat_gets_through_once_and_changes_no_rule(agent, hw, lint):
    assert [bool(agent.run(line)) for line in (COMMIT, "git status", COMMIT)] == [
        True,
        False,
        False,
    ]
    agent.edit(GO)
    assert agent.run(COMMIT) and hw.get(lint.id) == lint


def test_repeat_after_a_failed_check_is_stopped_again(agent, lint):
    write("broken")
    for _ in range(3):
        assert agent.run(COMMIT)
        agent.run("make lint")


def test_block_has_the_agent_ask_the_user(agent, hw, lint):
    hw.edit(lint.id, action="block")
    assert all("ask the operator" in agent.run(COMMIT) for _ in range(3))


def test_rules_to_reread_make_one_message_once_at_each_moment(agent, hw):
    for text in ("Keep it short.", "Say why."):
        hw.teach(text, on=["commit"], needs=["reread"], action="block")
    told = [agent.ask(f"git commit -m {message}") for message in "abc"]
    assert "Keep it short." in told[0] and "Say why." in told[0] and told[1:] == ["", told[0]]


def test_guard_can_test_a_tools_arguments(hw, cli):
    hw.teach("Not in production.", on=["tool:deploy"], if_=['input:"env": "prod'])
    found = [hw.check(tool="deploy", input={"env": env}).action for env in ("prod", "test")]
    assert found == ["stop", None]
    assert cli.json("check", "--tool", "deploy", "--input", '{"env":"prod"}')["action"] == "stop"


def test_need_holds_in_a_folder_that_is_no_repository(hw):
    hw.teach("Test first.", on=["command:deploy"], needs=["ran:pytest"])
    agent = Agent(hw)
    for _ in range(2):
        agent.edit("a.py")
        assert "since a.py changed" in agent.ask("deploy")
        hw.report_call(command="uv run pytest -x")
        assert not agent.ask("deploy")


def test_git_is_asked_only_when_a_guard_needs_it_and_takes_no_lock(cli, hooked, monkeypatch):
    cli("teach", LINT, "--on", "commit", "--if", "changed:*.go", "--needs", "ran:make lint")
    hooked.edit(GO)
    log, spy = Path("../asked").absolute(), Path("../bin/git").absolute()
    write(spy, f'#!/bin/sh\necho "$@" >> {log}\nexec {shutil.which("git")} "$@"\n')
    spy.chmod(0o755)
    monkeypatch.setenv("PATH", f"{spy.parent}:{os.environ['PATH']}")

    assert [hooked.edit(GO), hooked.run("make test"), hooked.finish()] == ["", "", ""]
    assert not log.exists()
    assert hooked.ask(COMMIT)
    assert all(line.startswith("--no-optional-locks") for line in log.read_text().splitlines())

    write(spy, "#!/bin/sh\nexec sleep 60\n")
    assert not hooked.ask("git commit -am y")
    assert "TimeoutExpired" in (cli.store / "faults.log").read_text()


def test_server_checks_a_call_against_the_state_that_it_is_given(store):
    guard = {"on": ["commit"], "if": ["changed:*.go"], "needs": ["ran:make lint"]}
    with serving(store) as url:
        httpx.post(f"{url}/v1/lessons", json={"text": LINT, **guard}).raise_for_status()
        states = ({"changed": [GO], "ran": []}, {"changed": [GO], "ran": ["make lint"]}, None)
        asked = ({"command": COMMIT, "state": state} for state in states)
        found = [httpx.post(f"{url}/v1/check", json=one).json()["action"] for one in asked]
    assert found == ["stop", None, None]


def test_guards_survive_an_export_a_folder_and_a_shared_file(repository, hw, cli, tmp_path):
    keep = hw.teach(LINT, **LINTING, agents_only=True)
    other = hw.teach("Not on main.", on=["commit"], if_=["branch:main"], action="remind")
    guards = hw.merge(keep.id, other.id).guards
    Path("all.jsonl").write_text("\n".join(hw.export()))
    hw.export_folder("folder")
    for source in ("all.jsonl", "folder"):
        with Hardwon(tmp_path / f"from {source}") as copy:
            copy.import_(source)
            assert copy.get(keep.id).guards == guards
    cli("lessons", "share", keep.id)
    commit()
    git("push", "-q")
    cli.store = tmp_path / "teammate"
    cli("trust", "--lessons")
    with Hardwon(cli.store) as teammate:
        assert len(guards) == 2 and teammate.lessons()[0].guards == guards


def test_each_part_of_a_guard_is_edited_alone(hw, cli):
    id = hw.teach(LINT, **LINTING).id
    told = cli("lessons", "edit", id, "--needs", "ran:make test", "--needs", "committed").stdout
    assert "It stops a commit if *.go has changed, until `make test` has run and the" in told
    edited = json.loads(cli("lessons", "edit", id, "--if", "", "--on", "push,pr", "--json").stdout)
    assert (edited["conditions"], len(edited["triggers"]), len(edited["needs"])) == ([], 2, 2)


@pytest.mark.parametrize(
    ("guard", "cause"),
    [
        ({"on": ["comit"]}, "commit, push"),
        ({"needs": ["ran:make lint"]}, "must have a trigger"),
        ({"on": ["commit"], "needs": ["make lint"]}, "ran:WORDS"),
        ({"on": ["commit"], "needs": ["ran:make lint && make test"]}, "one command"),
        ({"on": ["commit"], "needs": ["ran:a|"]}, "1 to 300"),
        ({"on": ["commit"], "if_": ["ran:make"]}, "branch:GLOB"),
        ({"on": ["commit"], "if_": ["changed:*.go,*.py"]}, "Repeat the option"),
        ({"on": ["commit"], "if_": ["message:(a+)+$"]}, "very long"),
        ({"on": ["finish"], "needs": ["message:^fix"]}, "has a message"),
    ],
)
def test_guard_that_could_not_work_is_refused(hw, guard, cause):
    with pytest.raises(InputError, match=cause):
        hw.teach(LINT, **guard)
    assert hw.lessons() == []


def test_erasing_a_text_reaches_the_notes_on_the_work_and_widens_no_guard(agent, hw, store):
    hw.teach("Lint theirs.", on=["commit"], if_=["changed:globex/**"], needs=["ran:make lint"])
    agent.edit("globex/a.go")
    agent.run("make lint")
    hw.forget_text("globex")
    assert b"globex" not in bytes_in(store) and hw.lessons()[0].guards == ()
