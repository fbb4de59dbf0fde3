"""Harbor's trials: a folder each, with a result, an ATIF trajectory and the verifier's output."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from hardwon.core import files
from hardwon.core.json_files import json_document, validated
from hardwon.core.runs import Attempt, Run
from hardwon.reflect.formats import common_fields
from hardwon.reflect.formats.common_fields import Message, Recorded

# A test run ends with its summary.
_VERIFIER_CHARS = 20_000


class _Verified(BaseModel):
    rewards: dict[str, float | None] | None = None


class _Agent(BaseModel):
    name: str = ""
    version: str | None = None
    model_info: dict[str, Any] | None = None
    tool_definitions: list[Any] | None = None


class _Trial(BaseModel):
    task_name: str
    trial_name: str
    task_checksum: str = ""
    agent_info: _Agent = _Agent()
    verifier_result: _Verified | None = None
    exception_info: dict[str, Any] | None = None
    reward_valid: bool = True
    step_results: list[dict[str, Any]] | None = None


class _Trajectory(BaseModel):
    agent: _Agent = _Agent()
    steps: list[Message]
    continued_trajectory_ref: str | None = None


def read(path: Path, found: Sequence[Path]) -> Iterator[Run]:
    results = [file for file in found if file.name in ("result.json", "results.json")]
    if not path.is_dir() and results:
        path = path.parent
        results += sorted(path.glob("*/result.json"))
    documents = ((f, json_document(f)) for f in results if common_fields.has_keys(f, "trial_name"))
    # The job's own result names its trials too, but further down.
    trials = {
        file.parent: validated(file, _Trial, document)
        for file, document in documents
        if isinstance(document, dict) and "trial_name" in document
    }
    if trials:
        recorded = [(t.task_checksum, _recorded(folder, t)) for folder, t in trials.items()]
        yield common_fields.gather("harbor", path, _with_one_brief(recorded))


def _recorded(folder: Path, trial: _Trial) -> Recorded:
    stages = [folder / "steps" / str(step.get("step_name")) for step in trial.step_results or ()]

    def each(name: str) -> list[Path]:
        paths = (stage / name for stage in (folder, *stages))
        return [files.inside(folder, path) for path in paths if path.is_file()]

    parts = [part for path in each("agent/trajectory.json") for part in _continued(folder, path)]
    steps = [step for part in parts for step in part.steps]
    rewards = (trial.verifier_result and trial.verifier_result.rewards) or {}
    marks = [rewards["reward"]] if "reward" in rewards else rewards.values()
    basis = [f"rewards: {json.dumps(rewards)}"]
    if fault := trial.exception_info:
        basis.append(f"{fault.get('exception_type')}: {fault.get('exception_message')}")
    basis += [files.captured(p)[-_VERIFIER_CHARS:] for p in each("verifier/test-stdout.txt")]
    agent = trial.agent_info
    inputs = {
        "agent": agent.name and f"{agent.name} {agent.version}",
        "system prompt": common_fields.said_by("system", steps),
        "tools": parts and parts[0].agent.tool_definitions,
    }
    attempt = Attempt(
        worker=trial.trial_name,
        verdict=common_fields.by_reward(marks) if trial.reward_valid else "unknown",
        basis="\n".join(basis),
        model=str((agent.model_info or {}).get("name") or "") or None,
        harness=common_fields.fingerprints(inputs),
        transcript=common_fields.as_lines(steps),
        output="".join(common_fields.said_by("agent", steps)[-1:]),
    )
    brief = "".join(common_fields.said_by("user", steps)[:1])
    return Recorded(trial.task_name, brief, attempt, "Harbor's verifier")


def _continued(folder: Path, first: Path) -> Iterator[_Trajectory]:
    """Yield a trajectory and its continuations, which repeat some steps as their context."""
    paths = [first.resolve()]
    for path in paths:
        part = validated(path, _Trajectory, json_document(path))
        if path != paths[0]:
            part.steps = [step for step in part.steps if not step.get("is_copied_context")]
        yield part
        if part.continued_trajectory_ref:
            following = files.inside(folder, path.parent / part.continued_trajectory_ref).resolve()
            paths += [following] if following.is_file() and following not in paths else []


def _with_one_brief(recorded: Sequence[tuple[str, Recorded]]) -> Iterator[Recorded]:
    """Give trials with one checksum the same brief, since each agent rewords a task."""
    briefs: dict[str, dict[str, str]] = defaultdict(dict)
    for checksum, item in recorded:
        briefs[item.task][checksum] = briefs[item.task].get(checksum) or item.brief
    for checksum, item in recorded:
        versions = briefs[item.task]
        note = f"\n(task version {checksum[:12]})" if len(versions) > 1 else ""
        yield replace(item, brief=(versions[checksum] or item.task) + note)
