"""tau2-bench's results: its tasks, and a simulation for each trial of each."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hardwon.core.json_files import json_document, validated
from hardwon.core.runs import Attempt, Run
from hardwon.reflect.formats import common_fields
from hardwon.reflect.formats.common_fields import Message, Recorded

# These endings say nothing of the agent.
_NOT_THE_AGENTS = ("user_error", "infrastructure_error", "unexpected_error")


class _Task(BaseModel):
    id: int | str
    user_scenario: dict[str, Any] = {}


class _Rewards(BaseModel, extra="allow"):
    reward: float | None = None


class _Simulation(BaseModel):
    task_id: int | str
    trial: int | None = None
    termination_reason: str = ""
    reward_info: _Rewards | None = None
    messages: list[Message] | None = None


class _Info(BaseModel):
    agent_info: dict[str, Any] = {}
    environment_info: dict[str, Any] = {}


class _Results(BaseModel):
    info: _Info = _Info()
    tasks: list[_Task]
    simulations: list[_Simulation]


def read(path: Path, found: Sequence[Path]) -> Iterator[Run]:
    for file in found:
        if common_fields.has_keys(file, "tasks", "user_scenario"):
            results = validated(file, _Results, json_document(file))
            briefs = {str(task.id): _brief(task) for task in results.tasks}
            recorded = (_recorded(one, results.info, briefs) for one in results.simulations)
            yield common_fields.gather("tau2-bench", file, recorded)


def _brief(task: _Task) -> str:
    told = task.user_scenario.get("instructions")
    if isinstance(told, dict):
        told = "\n".join(f"{key}: {value}" for key, value in told.items() if value)
    return common_fields.to_a_simulated_user(str(told or ""))


def _recorded(simulation: _Simulation, info: _Info, briefs: dict[str, str]) -> Recorded:
    rewards, messages = simulation.reward_info or _Rewards(), simulation.messages or []
    basis = {"ending": simulation.termination_reason, **rewards.model_dump()}
    is_known = simulation.termination_reason not in _NOT_THE_AGENTS
    attempt = Attempt(
        worker=f"trial-{simulation.trial or 0}",
        verdict=common_fields.by_reward([rewards.reward]) if is_known else "unknown",
        basis=common_fields.as_basis(basis),
        model=str(info.agent_info.get("llm") or "") or None,
        harness=common_fields.fingerprints({"system prompt": info.environment_info.get("policy")}),
        transcript=common_fields.as_lines(messages),
        output="".join(common_fields.said_by("assistant", messages)[-1:]),
    )
    task = str(simulation.task_id)
    return Recorded(task, briefs.get(task, ""), attempt, "tau2-bench's reward")
