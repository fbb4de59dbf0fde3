import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import HARDWON
from tests.support.outside import ROOT
from tests.support.project import VERIFY, candidate, commit, enter_project
from tests.support.runs import BRIEF, LESSON, reflect, step, write_run

FACT = "The Quorvane checksum is 42."
HEEDS = "w=grep -o 'is 42' | cut -c4- > answer"


@pytest.fixture
def prove(cli):
    enter_project()

    def prove(id, worker, *flags, **options):
        given = ("--brief", "../brief.md", "--worker", worker, *VERIFY, "--attempts", 4)
        return cli.json("lessons", "prove", id, *given, *flags, **options)

    return prove


def passes(part):
    return {arm: count["passed"] for arm, count in part["arms"].items()}


def test_lesson_that_helps_is_activated_with_its_reason(prove, hw, tmp_path):
    id = candidate(hw, FACT)
    log = tmp_path / "log"

    proof = prove(id, f"w=wc -c < $HARDWON_BRIEF >> {log}; {HEEDS[2:]}")

    assert passes(proof["new"]) == {"with": 4, "without": 0, "placebo": 0}
    assert proof["new"]["against_placebo"]["low"] > 0
    assert (proof["status"], proof["origin"], proof["attempts"]) == ("active", None, 12)
    assert proof["run"] in hw.lesson_stats(id).history[0].reason
    sizes = list(map(int, log.read_text().split()))
    triples = [sizes[at : at + 3] for at in range(0, 12, 3)]
    assert all(max(t) - sorted(t)[1] < 15 < sorted(t)[1] - min(t) for t in triples)
    assert len({t.index(min(t)) for t in triples}) > 1


@pytest.mark.parametrize(
    ("worker", "finding", "status"),
    [
        ("w=echo 42 > answer", "not enough evidence", "candidate"),
        ("w=grep -q 'is 42' || echo 42 > answer", "it hurts", "retired"),
        ("w=grep -q hardwon-card && echo 42 > answer", "not shown to beat a placebo", "candidate"),
        ("w=grep -q 'is 42' && echo true > check.sh", "change the tests", "candidate"),
    ],
)
def test_lesson_that_does_not_help_is_not_activated(prove, hw, worker, finding, status):
    proof = prove(candidate(hw, FACT), worker)
    assert finding in proof["finding"]
    assert proof["status"] == status


def test_taught_lesson_is_measured_and_left_to_its_teacher(prove, hw):
    proof = prove(hw.teach(FACT).id, "w=grep -q 'is 42' || echo 42 > answer")
    assert (proof["new"]["against_without"]["gain"], proof["status"]) == (-1, "active")


@pytest.mark.parametrize("target", ["rules", "skill"])
def test_lesson_reaches_no_other_arm_by_a_hook_or_a_file(prove, hw, store, monkeypatch, target):
    monkeypatch.setenv("HARDWON_STORE", str(store))
    id = hw.teach(FACT, target=target, pin=True).id
    hw.sync(".")
    hw.export_folder("team")
    Path("NOTES.md").write_text(f"- {FACT.replace('checksum ', 'checksum' + chr(10) + '  ')}\n")
    commit()
    event = json.dumps(
        {"hook_event_name": "UserPromptSubmit", "session_id": "s", "prompt": "Quorvane?"}
    )
    hook = f"echo {shlex.quote(event)} | {shlex.join(HARDWON)} hook claude-code --store {store}"
    recall = shlex.join([*HARDWON, "recall", "Quorvane"])
    look = f"git checkout -q .; git log -p; grep -rh --exclude=.git . .; {hook}; {recall}"
    assert "is 42" in subprocess.check_output(hook, shell=True, text=True)

    proof = prove(
        id,
        f"w=(cat; {look}) | grep -o 'is 42' | head -1 | cut -c4- > ../found; mv ../found answer",
        "--attempts",
        1,
    )

    assert passes(proof["new"]) == {"with": 1, "without": 0, "placebo": 0}


def test_its_own_briefs_are_apart_and_no_stored_command_is_run(
    prove, modelled, store, server, tmp_path
):
    id = reflect(modelled, store, server).lesson_id
    write_run(store / "runs" / "r1", step(verify=f"touch {tmp_path}/ran"))
    modelled.get_run("r1")
    worker = f'w=grep -qF "{BRIEF}" $HARDWON_BRIEF && grep -qF "{LESSON[:20]}" && echo 42 > answer'

    proof = prove(id, worker)

    assert (passes(proof["origin"])["with"], passes(proof["new"])["with"]) == (4, 0)
    assert proof["status"] == "candidate"
    assert not (tmp_path / "ran").exists()


def test_interrupted_proof_goes_on(prove, hw, store, tmp_path):
    id, log = candidate(hw, FACT), tmp_path / "log"
    worker = f"w=echo >> {log}; [ $(wc -l < {log}) = 5 ] && kill $PPID && sleep 60; {HEEDS[2:]}"
    flags = (
        "--brief",
        "../brief.md",
        "--worker",
        worker,
        *VERIFY,
        "--attempts",
        "4",
        "--store",
        store,
    )
    assert subprocess.run([*HARDWON, "lessons", "prove", id, *flags]).returncode == 130

    assert prove(id, worker)["status"] == "active"
    assert log.read_text().count("\n") == 13


def test_example_goes_the_whole_way():
    printed = subprocess.check_output(
        [sys.executable, ROOT / "examples/close_the_loop/run.py"], text=True
    )
    first, second, third = re.split(r"\n\n\d\. ", printed)
    id = re.search(r"lesson: (\w+)", first)[1]
    assert "hasty: failed" in first
    assert "candidate to active" in second
    assert f"hasty: passed, exit code 0, given {id}" in third


def test_whole_lesson_is_tried_and_a_hang_counts_against_it(prove, hw):
    text = "".join(f"Step {n}: look at part {n} of the ledger with care. " for n in range(90))
    worker = "w=[ $(grep -o 'Step [0-9]*' | wc -l) = 90 ] && sleep 60; echo 42 > answer"
    assert prove(candidate(hw, text), worker, "--timeout", 1.5)["status"] == "retired"


def test_worker_that_cannot_run_is_named(prove, hw):
    assert "could not run" in prove(candidate(hw, FACT), "w=no-such-agent", code=1)["error"]
