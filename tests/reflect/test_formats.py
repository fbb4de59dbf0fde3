import json
import shutil
from pathlib import Path

import pytest

from hardwon import InputError
from hardwon.reflect.transcripts import read_events

WRITTEN = Path(__file__).with_name("written")


def verdicts(run):
    return {step.id: {a.worker: a.verdict for a in step.attempts} for step in run.steps}


def trajectories(hw, run):
    [step] = (step for step in hw.reflect(run.id, dry_run=True).steps if step.eligible)
    return "".join(p.read_text() for p in Path(step.evidence_dir).glob("*.trajectory.txt"))


@pytest.mark.parametrize("name", ["weights.eval", "weights.json"])
def test_inspect_log_has_a_worker_for_each_epoch(hw, name):
    [run] = hw.import_runs(WRITTEN / "inspect" / name)

    assert verdicts(run) == {
        "part": {"epoch-1": "passed", "epoch-2": "failed"},
        "2": {"epoch-1": "passed", "epoch-2": "passed"},
    }
    assert set(run.steps[0].attempts[0].harness) == {"system prompt", "tools"}
    assert "[ACTION] calls lookup: part = p7\n[ERROR] result: no such" in trajectories(hw, run)


def test_harbor_job_is_one_run_and_a_trial_that_crashed_is_unknown(hw):
    [run] = hw.import_runs(WRITTEN / "harbor")

    assert verdicts(run) == {
        "calc": {"calc__a1": "passed", "calc__b2": "failed", "calc__c3": "unknown"}
    }
    assert "FAILED test_empty" in run.steps[0].attempts[1].basis
    assert "[ACTION] calls bash: command = cat missing.py\n[ERROR]" in trajectories(hw, run)


def test_harbor_trials_of_different_versions_have_different_briefs(hw):
    result = shutil.copytree(WRITTEN / "harbor", Path("job")) / "calc__b2" / "result.json"
    result.write_text(result.read_text().replace("9f2c", "0000"))
    [run] = hw.import_runs("job")
    assert "different briefs" in hw.reflect(run.id, dry_run=True).steps[0].reason


def test_mini_swe_agent_batches_are_judged_by_their_reports(hw):
    [run] = hw.import_runs(WRITTEN / "mini")

    assert verdicts(run) == {"acme__calc-1": {"first": "passed", "second": "failed"}}
    assert "if not xs" in hw.get_run(run.id).steps[0].attempts[0].diff
    assert "[ERROR] result: <returncode>1" in trajectories(hw, run)
    assert hw.import_runs(shutil.copytree(WRITTEN / "mini", "copy")) == hw.runs() == [run]


@pytest.mark.parametrize(
    ("moves", "expected"),
    [
        ({"first": "model.first.json", "second": "model.second.json"}, ["passed", "failed"]),
        ({"second": "gone"}, ["passed", "unknown"]),
        ({"first": "results.json", "second": "gone"}, ["unknown", "unknown"]),
    ],
)
def test_report_judges_only_the_batch_that_is_clearly_its_own(hw, moves, expected):
    job = shutil.copytree(WRITTEN / "mini", Path("job"))
    for batch, name in moves.items():
        (job / batch / f"model.{batch}.json").rename(job / name)
    [run] = hw.import_runs(job)
    assert [attempt.verdict for attempt in run.steps[0].attempts] == expected


def test_swe_agent_history_is_read_without_its_demonstration(hw):
    history = [
        {"role": "user", "content": "A worked example.", "is_demo": True},
        {"role": "user", "content": "Fix the colon."},
    ]
    Path("acme-7.traj").write_text(json.dumps({"history": history, "info": {"submission": "+:"}}))
    Path("report.json").write_text(json.dumps({"acme-7": {"resolved": True}}))
    [step] = hw.import_runs("acme-7.traj")[0].steps
    assert (step.id, step.brief, step.attempts[0].verdict) == ("acme-7", "Fix the colon.", "passed")


def test_tau_bench_crash_and_partial_credit_are_unknown(hw):
    trials = [
        {"task_id": 4, "trial": n, "reward": reward, "info": info, "traj": []}
        for n, (reward, info) in enumerate(
            [(1, {}), (0, {}), (0, {"error": "HTTP 500"}), (0.5, {})]
        )
    ]
    Path("tau.json").write_text(json.dumps(trials), encoding="utf-16")
    [step] = hw.import_runs("tau.json")[0].steps
    assert [a.verdict for a in step.attempts] == ["passed", "failed", "unknown", "unknown"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", b'{"hello": 1}', "holds no attempts that hardwon reads"),
        ("a.json", b'[{"task_id": 1, "traj": [', "line 1: not valid JSON"),
        ("a.json", b'[{"task_id": 1, "traj": []}]', r"\[0\].reward: Field required"),
        (
            "a.eval",
            (WRITTEN / "inspect/weights.eval").read_bytes()[:900],
            "not a whole Inspect log",
        ),
    ],
    ids=range(4),
)
def test_bad_file_is_named(hw, name, data, cause):
    Path(name).write_bytes(data)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        hw.import_runs(name)


@pytest.mark.parametrize(
    "records",
    [
        [
            {
                "type": "assistant",
                "message": {
                    "role": "assistant",
                    "content": [
                        {"type": "thinking", "thinking": "hm"},
                        {"type": "tool_use", "name": "shell", "input": "make"},
                    ],
                },
            },
            {
                "type": "user",
                "message": {
                    "role": "user",
                    "content": [{"type": "tool_result", "content": "no rule", "is_error": True}],
                },
            },
        ],
        [
            {"type": "item.started", "item": {"type": "command_execution", "command": "make"}},
            {
                "type": "item.completed",
                "item": {
                    "type": "command_execution",
                    "command": "make",
                    "aggregated_output": "no rule",
                    "exit_code": 2,
                },
            },
        ],
        [
            {
                "type": "message",
                "message": {
                    "role": "assistant",
                    "content": [{"type": "toolCall", "name": "shell", "arguments": "make"}],
                },
            },
            {
                "type": "message",
                "message": {
                    "role": "toolResult",
                    "content": [{"type": "text", "text": "no rule"}],
                    "isError": True,
                },
            },
        ],
    ],
    ids=["claude-code", "codex", "pi"],
)
def test_agents_transcripts_read_alike(records):
    events = read_events("\n".join([*map(json.dumps, records), '{"cut": "sho']))
    assert list(map(str, events)) == [
        "[ACTION] calls shell: make",
        "[ERROR] result: no rule",
        '[OBSERVATION] {"cut": "sho',
    ]


def verdicts_of(hw, path):
    [run] = hw.import_runs(path)
    return [attempt.verdict for step in run.steps for attempt in step.attempts]


def test_tau2_results_are_imported(hw):
    endings = (("user_stop", 1), ("max_steps", "0.0"), ("user_error", 0))
    simulations = [
        {"task_id": 7, "trial": n, "termination_reason": ending, "reward_info": {"reward": reward}}
        for n, (ending, reward) in enumerate(endings)
    ]
    task = {"id": "7", "user_scenario": {"instructions": {"reason_for_call": "Move my flight."}}}
    Path("r.json").write_text(json.dumps({"tasks": [task], "simulations": simulations}))
    assert verdicts_of(hw, "r.json") == ["passed", "failed", "unknown"]
    assert "Move my flight." in hw.runs()[0].steps[0].brief


def test_terminal_bench_results_are_imported_once_with_their_panes(hw):
    trials = [
        {
            "trial_name": f"tar.{n}",
            "task_id": "tar",
            "instruction": "Unpack it.",
            "is_resolved": is_resolved,
        }
        for n, is_resolved in enumerate((True, False, None))
    ]
    Path("run/tar/tar.0/panes").mkdir(parents=True)
    Path("run/tar/tar.0/panes/post-agent.txt").write_text("$ tar xf a.tar")
    Path("run/tar/tar.0/results.json").write_text(json.dumps(trials[0]))
    Path("run/results.json").write_text(json.dumps({"results": trials}))
    for path in ("run", "run/results.json"):
        assert verdicts_of(hw, path) == ["passed", "failed", "unknown"]
    [run] = hw.runs()
    assert hw.get_run(run.id).steps[0].attempts[0].output == "$ tar xf a.tar"


def test_harbor_trajectory_is_followed_and_an_invalidated_inspect_sample_is_unknown(hw):
    written = Path(__file__).with_name("written")
    trial = shutil.copytree(written / "harbor/calc__a1", Path("trial"))
    first = json.loads((trial / "agent/trajectory.json").read_text())
    rest = {"steps": [{"source": "agent", "message": "The very end."}]}
    for name, part, following in (
        ("trajectory", first, "more.json"),
        ("more", rest, "trajectory.json"),
    ):
        linked = {**part, "continued_trajectory_ref": following}
        (trial / f"agent/{name}.json").write_text(json.dumps(linked))
    assert hw.get_run(hw.import_runs(trial)[0].id).steps[0].attempts[0].output == "The very end."

    log = json.loads((written / "inspect/weights.json").read_text())
    samples = [{**sample, "invalidation": {"reason": "a leak"}} for sample in log["samples"]]
    Path("log.json").write_text(json.dumps({**log, "samples": samples}))
    assert set(verdicts_of(hw, "log.json")) == {"unknown"}
