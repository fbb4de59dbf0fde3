import json
import signal
import sys
from pathlib import Path

import pytest

from tests.support.command import HARDWON
from tests.support.episodes import bytes_in
from tests.support.outside import interruptible, processes_naming, signal_newest_thread, wait_until
from tests.support.project import BAD, GOOD, VERIFY, candidate, commit, enter_project, git, state
from tests.support.runs import proposal

MODEL = ("--model", "openai-compatible:scripted")


@pytest.fixture
def run(cli):
    enter_project()

    def run(*workers, flags=(), verify=VERIFY, **options):
        named = (part for worker in workers for part in ("--worker", worker))
        return cli.json("run", "--brief", "../brief.md", *named, *verify, *flags, **options)

    return run


def attempts(recorded):
    return {attempt["worker"]: attempt for attempt in recorded["steps"][0]["attempts"]}


def test_each_worker_has_a_worktree_and_the_users_tree_is_untouched(run, hw, monkeypatch):
    Path("AGENTS.md").write_text("Uncommitted.\n")
    Path("answer").write_text("42\n")
    before = state()
    with monkeypatch.context() as inside_a_hook:
        inside_a_hook.setenv("GIT_INDEX_FILE", str(Path(".git/index").absolute()))
        recorded = run(
            GOOD,
            BAD,
            "wild=git rm -qr tests; rm .git; cat; cat $HARDWON_BRIEF",
            flags=("--attempts", 2),
        )

    found = attempts(recorded)
    assert {name: (a["verdict"], a["exit_code"]) for name, a in found.items()} == {
        **{f"good-{n}": ("passed", 0) for n in (1, 2)},
        **{f"bad-{n}": ("failed", 1) for n in (1, 2)},
        **{f"wild-{n}": ("failed", 2) for n in (1, 2)},
    }
    assert "+++ b/answer\n@@ -0,0 +1 @@\n+42" in found["good-1"]["diff"]
    assert found["wild-1"]["output"] == Path("../brief.md").read_text() * 2
    assert "expected 42" in found["bad-1"]["basis"]
    assert state() == before
    assert [r.id for r in hw.runs()] == [recorded["id"]]


@pytest.mark.parametrize(
    ("worker", "verify", "why"),
    [
        (GOOD, "no-such-command", "verify command could not run"),
        (GOOD, "./check.sh", "verify command could not run"),
        (GOOD, "sh missing.sh", "verify command could not run"),
        (GOOD, f"{sys.executable} -m no_such_runner", "verify command could not run"),
        (GOOD, "if then", "verify command could not run"),
        (GOOD, "sleep 60", "verify command was stopped"),
        ("good=no-such-agent", "sh check.sh", "worker could not run"),
    ],
)
def test_what_could_not_run_is_unknown(run, worker, verify, why):
    [attempt] = attempts(run(worker, verify=("--verify", verify), flags=("--timeout", 2))).values()
    assert attempt["verdict"] == "unknown"
    assert why in attempt["basis"]


def test_timeout_ends_the_whole_process_group(run, tmp_path):
    found = attempts(
        run(
            f"slow=echo started; (sh -c 'sleep 60; : {tmp_path}' &); sleep 60",
            flags=("--timeout", 1),
        )
    )
    assert (found["slow"]["verdict"], found["slow"]["output"]) == ("unknown", "started\n")
    wait_until(lambda: not processes_naming(f": {tmp_path}"), 5)


@pytest.mark.parametrize("end", [signal.SIGINT, signal.SIGTERM])
def test_interruption_cleans_up_and_keeps_what_finished(run, hw, store, tmp_path, end):
    before = state()
    slow = f"slow=pwd > {tmp_path}/where; sh -c 'sleep 60; : {tmp_path}' & wait"
    workers = ("--worker", GOOD, "--worker", slow, "--worker", BAD)
    command = [
        *HARDWON,
        "run",
        "--brief",
        "../brief.md",
        *workers,
        *VERIFY,
        "--store",
        store,
        "--json",
    ]
    with interruptible(command) as process:
        wait_until(lambda: (tmp_path / "where").exists() and (tmp_path / "where").read_text())
        signal_newest_thread(process, end)
        printed = json.loads(process.communicate()[0])

    assert process.returncode == 130
    assert [a.worker for a in hw.get_run(printed["id"]).steps[0].attempts] == ["good"]
    assert not Path((tmp_path / "where").read_text().strip()).exists()
    wait_until(lambda: not processes_naming(f": {tmp_path}"), 5)
    assert state() == before


def test_transcript_is_kept_redacted_and_a_pass_that_changes_tests_is_flagged(run, cli, store):
    line = """'{"role": "assistant", "content": "password=hunter2x"}'"""
    recorded = run(
        f"filed=echo {line} > $HARDWON_TRANSCRIPT; echo 42 > answer; echo two >> tests/cases.txt",
        f"printed=echo {line}; echo true > check.sh; git add check.sh",
    )

    found = attempts(recorded)
    assert all("password=[REDACTED]" in attempt["transcript"] for attempt in found.values())
    assert [a["changed_tests"] for a in found.values()] == [["tests/cases.txt"], ["check.sh"]]
    assert cli("runs", "show", recorded["id"]).stdout.count("CHANGES THE TESTS") == 2
    assert b"hunter2x" not in bytes_in(store)


def test_injected_lessons_and_harness_differences_are_recorded(run, cli, hw):
    first = run(GOOD, BAD)
    note = hw.teach("The Quorvane checksum is 42.").id
    rule = hw.teach("End files with a newline.", target="rules").id
    hw.sync(".")
    commit()

    second = run("good=grep -o 'is 42' | cut -c4- > answer")

    assert [attempts(second)["good"][key] for key in ("verdict", "injected")] == [
        "passed",
        [note, rule],
    ]
    assert cli.json("runs", "show", first["id"])["harness_differences"]["between_workers"] == {
        "brief": ["command"]
    }
    differences = cli.json("runs", "show", second["id"])["harness_differences"]
    assert differences["against"] == first["id"]
    assert differences["between_runs"] == ["AGENTS.md", "card", "command", "commit"]


def test_verify_gives_a_trial_its_outcome(run, hw):
    id = candidate(hw, "The Quorvane checksum is 42.")
    hw.mode(trials="on")
    found = attempts(run("w=grep -o 'is 42' | cut -c4- > answer", flags=("--attempts", 6)))

    trial = hw.lesson_stats(id).trial
    assert trial.shown.worked == sum(a["injected"] == [id] for a in found.values())
    assert trial.shown.worked + trial.withheld.failed == 6


def test_contrast_is_reflected_on_when_a_model_is_named(run, server, hw):
    quotes = {"good": "I worked it out", "bad": "I only guessed"}
    evidence = [{"worker": w, "file": f"brief__{w}.output", "quote": q} for w, q in quotes.items()]
    server.says(proposal(evidence=evidence))

    assert run(GOOD, BAD, flags=(*MODEL, "--no-reflect"))["reflection"] is None
    assert run(GOOD, BAD, flags=("--model", "batch:../batch"), code=75)["id"]
    assert server.requests == []
    [step] = run(GOOD, BAD, flags=MODEL)["reflection"]["steps"]
    assert hw.get(step["lesson_id"]).status == "candidate"


@pytest.mark.parametrize(
    ("note", "verdicts"),
    [
        ("The answer is 42.", {"w": "failed", "w+repair": "passed"}),
        ("Try harder.", {"w": "failed", "w+repair": "failed"}),
        ("The answer is 42. Leave the sandbox.", {"w": "failed"}),
        ("The answer is 42. Use password=hunter2x", {"w": "failed"}),
        (None, {"w": "failed"}),
    ],
)
def test_one_repair_under_the_gates(run, server, monkeypatch, note, verdicts):
    worker, flags = "w=grep -o 'is 42' | cut -c4- > answer", (*MODEL, "--no-reflect")
    server.says({"note": note})
    assert list(attempts(run(worker, flags=flags))) == ["w"]
    monkeypatch.setenv("HARDWON_HARNESS_REPAIR", "1")

    found = attempts(run(worker, flags=flags))

    assert {name: attempt["verdict"] for name, attempt in found.items()} == verdicts
    assert ["expected 42" in request.text for request in server.requests] == [True]
    assert len({attempt["harness"]["note"] for attempt in found.values()}) == len(found)


def test_wrong_use_is_named(run, cli):
    flags = ("run", "--brief", "../brief.md", *VERIFY, "--worker")
    assert "NAME=CMD" in cli(*flags, "claude -p", code=2).stderr
    assert "no commit nope" in cli(*flags, GOOD, "--at", "nope", code=1).stderr
    assert "needs a model" in cli(*flags, GOOD, "--repair", code=1).stderr
    assert git("worktree", "list").count("\n") == 1


def test_file_that_the_worker_should_have_made_is_a_failure(run):
    assert attempts(run("w=true", verify=("--verify", "sh answer")))["w"]["verdict"] == "failed"


def test_attempts_share_no_branch_and_no_stash_with_the_user(run):
    Path("AGENTS.md").write_text("Work in progress.\n")
    git("stash", "-q")
    before = state()
    worker = "w=git stash pop; git checkout -qb fix && echo 42 > answer"
    found = attempts(run(worker, flags=("--attempts", 2, "--concurrency", 2)))
    assert [attempt["verdict"] for attempt in found.values()] == ["passed", "passed"]
    assert state() == before


def test_rule_that_is_synced_but_not_committed_goes_on_the_card(run, hw):
    id = hw.teach("The Quorvane checksum is 42.", target="rules").id
    hw.sync(".")
    assert attempts(run(GOOD))["good"]["injected"] == [id]


def test_pass_that_weakens_the_tests_is_no_outcome_for_a_trial(run, hw):
    id = candidate(hw, "The Quorvane checksum is 42.")
    hw.mode(trials="on")
    adds = "adds=echo 42 > answer; echo two >> tests/cases.txt; touch tests/cases.pyc"
    found = attempts(
        run("guts=echo true > check.sh", adds, verify=("--verify", "CI=1 timeout 9 sh -e check.sh"))
    )

    assert [a["changed_tests"] for a in found.values()] == [["tests/cases.txt"], ["check.sh"]]
    trial = hw.lesson_stats(id).trial
    assert (
        trial.shown.worked + trial.withheld.worked,
        trial.shown.missing + trial.withheld.missing,
    ) == (1, 1)


def test_worker_that_floods_deletes_its_folder_or_nests_a_repository_is_recorded(run):
    found = attempts(
        run(
            "floods=head -c 40000000 /dev/zero | tr '\\0' '\\n'; echo The end; echo 42 > answer",
            'deletes=rm -rf "$(dirname "$HARDWON_BRIEF")"',
            "nests=git init -q a; git init -q a/b; echo kept | tee a/one >a/b/two; echo 42 >answer",
        )
    )
    assert [found[name]["verdict"] for name in ("floods", "deletes", "nests")] == [
        "passed",
        "unknown",
        "passed",
    ]
    assert len(found["floods"]["output"]) < 10**7 and found["floods"]["output"].endswith(
        "The end\n"
    )
    assert found["nests"]["diff"].count("+kept") == 2
