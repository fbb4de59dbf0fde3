"""tau-bench's results: a list of trials, each with its task, reward and messages."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hardwon.core.json_files import json_document, validated
from hardwon.core.runs import Attempt, Run
from hardwon.reflect.formats import common_fields
from hardwon.reflect.formats.common_fields import Message, Recorded


class _Task(BaseModel):
    instruction: str = ""
    actions: list[Any] = []
    outputs: list[Any] = []


class _Info(BaseModel):
    task: _Task = _Task()
    reward_info: dict[str, Any] | None = None
    error: str | None = None


class _Trial(BaseModel):
    task_id: int | str
    trial: int = 0
    reward: float | None
    info: _Info = _Info()
    traj: list[Message]


def read(path: Path, found: Sequence[Path]) -> Iterator[Run]:
    for file in found:
        if common_fields.has_keys(file, "task_id", "traj"):
            trials = validated(file, list[_Trial], json_document(file))
            yield common_fields.gather("tau-bench", file, map(_recorded, trials))


def _recorded(trial: _Trial) -> Recorded:
    info, task = trial.info, trial.info.task
    basis = {
        "reward": trial.reward,
        "error": info.error,
        "checks": (info.reward_info or {}).get("info"),
        "expected actions": task.actions,
        "expected outputs": task.outputs or None,
    }
    attempt = Attempt(
        worker=f"trial-{trial.trial}",
        # A trial that crashed is given no reward, which says nothing of the agent.
        verdict="unknown" if info.error else common_fields.by_reward([trial.reward]),
        basis=common_fields.as_basis(basis),
        harness=common_fields.fingerprints(
            {"system prompt": common_fields.said_by("system", trial.traj)}
        ),
        transcript=common_fields.as_lines(trial.traj),
        output="".join(common_fields.said_by("assistant", trial.traj)[-1:]),
    )
    brief = common_fields.to_a_simulated_user(task.instruction)
    return Recorded(str(trial.task_id), brief, attempt, "tau-bench's reward")
