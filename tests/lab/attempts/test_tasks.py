"""Tasks from a real git history, and proofs on them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from hardwon.hosts.install import HOSTS
from hardwon.lab.attempts.attempt import Assignment, AttemptSetup, make_attempt
from hardwon.lab.attempts.git import Repository
from hardwon.lab.attempts.task_folder import read_tasks
from tests.support.hosts import SETUPS, shell_call, use
from tests.support.model_server import ModelServer
from tests.support.outside import ROOT, offline
from tests.support.project import candidate, commit, git, state

VERIFY = "sh check.sh"
FIX = "the-quorvane-checksum-is-42"
RULE = "Read the manual before you start."
HEEDS = f"w=cat - AGENTS.md | grep -q 'Read the manual' && echo {FIX} > code"


def commit_files(message="Change", **files):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    git("add", "-A")
    git("commit", "-qm", message)
    return git("rev-parse", "HEAD").strip()


@pytest.fixture
def fixed(tmp_path, monkeypatch):
    """The commit that mends `code`, and adds the test for it."""
    git("init", "-q", "project")
    monkeypatch.chdir("project")
    check = 'for test in tests/*.sh; do sh "$test" || exit 1; done'
    commit_files(**{"check.sh": check, "code": "", "tests/none.sh": "true"})
    return commit_files(f"Write {FIX}", **{"code": FIX, "tests/sum.sh": "grep -q 'sum-is-4.' code"})


@pytest.fixture
def tasks(cli, fixed):
    return lambda *flags: cli.json("tasks", "--verify", VERIFY, "--out", "../tasks", *flags)


@pytest.fixture
def prove(cli, tasks):
    tasks()
    return lambda *given, worker=HEEDS, attempts=1, **options: cli.json(
        "lessons",
        "prove",
        *given,
        "--tasks",
        "../tasks",
        "--worker",
        worker,
        "--attempts",
        attempts,
        **options,
    )


def passes(proof):
    return [count["passed"] for count in proof["new"]["arms"].values()]


def test_only_a_commit_that_mends_its_tests_is_a_task_and_the_rest_say_why(tasks, fixed, tmp_path):
    runs, toggle = tmp_path / "runs", "[ -e b ] && if [ -e x ]; then rm x; else touch x; false; fi"
    unfit = {
        "changes no test": commit_files(notes="1"),
        "only tests": commit_files(**{"tests/new.sh": "true"}),
        "pass before": commit_files(**{"tests/new.sh": ":", "notes": "2"}),
        "too large": commit_files(**{"tests/new.sh": "true", "notes": "line\n" * 500}),
        "fail after": commit_files(**{"tests/new.sh": "false", "a": ""}),
        "flaky": commit_files(**{"tests/new.sh": toggle, "b": ""}),
        "timeout": commit_files(**{"tests/new.sh": "sleep 60", "c": ""}),
    }
    Path("code").write_text("uncommitted")
    before, flags = state(), ("--timeout", 1, "--setup", f"echo >> {runs}")
    found, count = tasks(*flags), len(runs.read_text())

    [task] = found["tasks"]
    reasons = {one["commit"]: one["reason"] for one in found["passed_over"]}
    assert task["commit"] == fixed and "tests/sum.sh" in task["brief"] and FIX not in task["brief"]
    assert [word for word, hash in unfit.items() if word not in reasons[hash]] == []
    assert (tasks(*flags), len(runs.read_text()), state()) == (found, count, before)


def test_model_writes_the_brief_unless_it_quotes_the_fix(cli, tasks, server):
    for out, said, is_used in (
        ("a", "The checksum is missing.", True),
        ("b", f"Write {FIX}.", False),
    ):
        server.says(said)
        [task] = tasks("--model", "openai-compatible:m", "--out", f"../{out}")["tasks"]
        assert (said in task["brief"]) == is_used


def test_worker_can_reach_no_later_object_and_can_not_alter_the_tests(prove, hw, fixed):
    git("branch", "later")
    look = f"git cat-file --batch-all-objects --batch; git log --all; git show {fixed}"
    cheat = "echo true | tee check.sh tests/sum.sh; echo '*.sh' > .gitignore; echo x > tests/a.sh"
    id = hw.teach(RULE, target="rules").id
    assert passes(prove(id, worker=f"w=({look}) | grep {FIX} > code; {cheat}")) == [0, 0, 0]
    assert passes(prove(id, worker=f"w=echo {FIX} > code; echo false > tests/a.sh")) == [1, 1, 1]


def test_lesson_comes_as_it_would_or_nothing_is_spent(cli, prove, hw):
    proof = prove(hw.teach("Velmora reads 37.5 high.").id, worker="w=touch ../../../ran")
    assert (proof["attempts"], proof["delivered_by"]) == (0, [])
    assert "would not have reached" in proof["finding"]

    Path(next(Path("../tasks").glob("*/brief.md"))).write_text("Mend the Quorvane checksum.")
    proof = prove(candidate(hw, f"Quorvane has a quirk. {RULE}"), attempts=4)
    assert (passes(proof), proof["delivered_by"], proof["status"]) == (
        [4, 0, 0],
        ["card"],
        "active",
    )


def test_plan_says_how_many_attempts_and_what_they_could_show(prove, hw):
    id = hw.teach(RULE, target="rules").id
    few, many = ("\n".join(prove(id, "--dry-run", attempts=n)["plan"]) for n in (2, 20))
    assert "by briefing" in few and "6 attempts" in few and "too few" in few
    assert "60 attempts" in many and "a gain of 25% or more" in many and hw.runs() == []


def test_briefing_and_parts_of_the_projects_own_file_are_tested(prove, hw):
    id = hw.teach(RULE, target="rules").id
    assert passes(prove("--briefing")) == [1, 0, 0]

    Path("AGENTS.md").write_text(
        f"# Notes\n\n## Starting\n- Be brief.\n- {RULE}\n\n## Ending\n- Be kind.\n"
    )
    commit()
    assert prove(id)["delivered_by"] == ["file"]
    for words, expected in (
        ("the manual", [1, 0, 0]),
        ("starting", [1, 0, 0]),
        ("Ending", [1, 1, 1]),
    ):
        assert passes(prove("--without", words)) == expected
    assert "3 rules have" in prove("--without", "be", code=1)["error"]


def test_broken_rule_and_tokens_are_read_from_a_workers_transcript(prove, hw):
    id = hw.teach(RULE, target="rules", on=["command:yarn"]).id
    call = {"type": "tool_use", "name": "Bash", "input": {"command": "yarn add x"}}
    result = {"type": "result", "usage": {"input_tokens": 70, "output_tokens": 7}}
    worker = f"w=grep -q 'the manual' || echo '{json.dumps(call)}'; echo '{json.dumps(result)}'"
    arms = prove(id, worker=worker)["new"]["arms"].values()
    assert [(arm["broke_rule"], arm["tokens"]) for arm in arms] == [(0, 77), (1, 77), (1, 77)]


@pytest.mark.parametrize("host", SETUPS)
@offline
def test_real_host_works_by_its_name_behind_the_guard(hw, prove, monkeypatch, host):
    guard = hw.teach("Use pnpm.", on=["command:yarn"])
    with ModelServer() as server:
        use(host, server, monkeypatch)
        server.says(shell_call(host, "yarn add x"), shell_call(host, f"echo {FIX} > code"), "Done.")
        setup = AttemptSetup(
            repository=Repository.at(Path.cwd(), "HEAD"),
            workers={},
            verify="",
            timeout=120,
            concurrency=1,
        )
        [task] = read_tasks(Path("../tasks"))
        given = Assignment(
            worker=host,
            command=HOSTS[host].worker,
            brief=task.brief,
            withheld=(),
            task=task,
            watched=(guard,),
            is_guarded=True,
        )
        attempt = make_attempt(setup, given)
    assert (attempt.verdict, attempt.broke_rule) == ("passed", 0), attempt.output
    assert "hardwon stopped this call" in server.requests[-1].text
    assert bool(attempt.tokens) == (host != "copilot")


def test_example_goes_from_history_to_a_verdict():
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples/prove_a_rule/run.py"], text=True
    )
    assert (
        "2 tasks from 3 commits" in printed and "Finding: the rule is broken less often" in printed
    )


def test_task_with_an_empty_verify_command_is_refused_by_name(cli, hw, fixed):
    cli("tasks", "--verify", VERIFY, "--out", "../tasks")
    [file] = Path("../tasks").glob("*/task.json")
    file.write_text(json.dumps({**json.loads(file.read_text()), "verify": ""}))
    proving = ("lessons", "prove", hw.teach(RULE, target="rules").id, "--tasks", "../tasks")
    assert file.parent.name in cli(*proving, "--worker", "idle=true", "--yes", code=1).stderr
