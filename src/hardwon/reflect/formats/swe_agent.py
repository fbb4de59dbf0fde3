"""SWE-agent's and mini-swe-agent's trajectories, judged by SWE-bench's evaluation reports."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, BaseModel, Field

from hardwon.core.json_files import json_document, validated
from hardwon.core.runs import Attempt, Grade, Run
from hardwon.reflect.formats import common_fields
from hardwon.reflect.formats.common_fields import Message, Recorded

_SUFFIX = re.compile(r"\.traj(?:\.json)?$", re.IGNORECASE)
# A later list overrides an earlier one.
_LISTS: dict[str, Grade] = {
    **dict.fromkeys(("applied", "generated", "unresolved_ids", "empty_patch_ids"), "failed"),
    **dict.fromkeys(("resolved", "resolved_ids"), "passed"),
    **dict.fromkeys(("no_logs", "error_ids", "infra_failure_ids"), "unknown"),
}


class _Trajectory(BaseModel):
    instance_id: str | None = None
    messages: list[Message] = Field(validation_alias=AliasChoices("messages", "history"))
    info: dict[str, Any] = {}
    replay_config: Any = None


@dataclass(frozen=True)
class _Ruling:
    verdict: Grade
    basis: str


def read(path: Path, found: Sequence[Path]) -> Iterator[Run]:
    trajectories = [file for file in found if _SUFFIX.search(file.name)]
    if not trajectories:
        return
    root = path if path.is_dir() else _job(path)
    by_task: dict[str, dict[Path, Recorded]] = defaultdict(dict)
    for file in trajectories:
        recorded = _recorded(root, file)
        by_task[recorded.task][file] = recorded
    rulings = defaultdict(list)
    beside = found if path.is_dir() else sorted({*root.glob("*.json"), *path.parent.glob("*.json")})
    for report in (f for f in beside if f.suffix == ".json" and not _SUFFIX.search(f.name)):
        for task, ruling in _rulings(report):
            if owner := _owner(report, list(by_task.get(task, ())), root):
                rulings[owner].append(ruling)
    yield common_fields.gather("swe-agent", path, _judged(by_task, rulings))


def _job(file: Path) -> Path:
    """Return the folder of the batch that a trajectory is from."""
    return file.parent.parent if file.parent.name == _SUFFIX.sub("", file.name) else file.parent


def _recorded(root: Path, file: Path) -> Recorded:
    document = json_document(file)
    given = {"messages": document} if isinstance(document, list) else document
    trajectory = validated(file, _Trajectory, given)
    # `extra` repeats the provider's whole response.
    own = (message for message in trajectory.messages if not message.get("is_demo"))
    messages = [{k: v for k, v in message.items() if k != "extra"} for message in own]
    config = trajectory.info.get("config") or _parsed(trajectory.replay_config)
    model = _at(config, "model", "model_name") or _at(config, "agent", "model", "name")
    inputs = {
        "system prompt": common_fields.said_by("system", messages),
        "task template": _at(config, "agent", "instance_template")
        or _at(config, "agent", "templates", "instance_template"),
        "tools": _at(config, "agent", "tools"),
    }
    attempt = Attempt(
        worker="-".join(_job(file).relative_to(root).parts) or root.resolve().name,
        basis=f"exit status: {trajectory.info.get('exit_status')}",
        model=str(model) if model else None,
        harness=common_fields.fingerprints(inputs),
        transcript=common_fields.as_lines(messages),
        diff=common_fields.text_of(trajectory.info.get("submission")),
    )
    brief = "".join(common_fields.said_by("user", messages)[:1])
    task = trajectory.instance_id or _SUFFIX.sub("", file.name)
    return Recorded(task, brief, attempt, "SWE-bench's evaluation")


def _rulings(report: Path) -> Iterator[tuple[str, _Ruling]]:
    """Yield each task's ruling from a SWE-bench report on a whole batch, or on one instance."""
    if not common_fields.has_keys(report, "resolved(?:_ids)?"):
        return
    document = validated(report, dict[str, Any], json_document(report))
    lists = {name: ids for name in _LISTS if isinstance(ids := document.get(name), list)}
    for task, name in {str(task): name for name, ids in lists.items() for task in ids}.items():
        said = "not resolved" if name in ("applied", "generated") else name
        yield task, _Ruling(_LISTS[name], f"{report.name}: {said}")
    for task, result in document.items():
        if isinstance(is_resolved := _at(result, "resolved"), bool):
            tests = _at(result, "tests_status")
            failing = {kind: _at(tests, kind, "failure") for kind in tests or ()}
            basis = f"resolved: {is_resolved}. Failing tests: {json.dumps(failing)}"
            yield task, _Ruling("passed" if is_resolved else "failed", basis)


def _owner(report: Path, trajectories: Sequence[Path], root: Path) -> Path | None:
    """Find the trajectory that a report is about: the nearest, or that of the batch it names."""
    named = str(report.relative_to(root))

    def nearness(file: Path) -> tuple[int, int]:
        batch = _job(file).name
        is_named = re.search(rf"(?:^|[./\\]){re.escape(batch)}[./\\]", named)
        return len(set(report.parents) & set(file.parents)), len(batch) * bool(is_named)

    best = max(map(nearness, trajectories), default=None)
    nearest = [file for file in trajectories if nearness(file) == best]
    return nearest[0] if len(nearest) == 1 else None


def _judged(
    by_task: dict[str, dict[Path, Recorded]], rulings: dict[Path, list[_Ruling]]
) -> Iterator[Recorded]:
    for attempts in by_task.values():
        # The instance is the brief. The words around it are the harness's.
        brief = next((item.brief for item in attempts.values() if item.brief), "")
        for file, item in attempts.items():
            verdicts = {ruling.verdict for ruling in rulings[file]}
            said = [r.basis for r in rulings[file]] or ["no evaluation report is clearly its own"]
            attempt = replace(
                item.attempt,
                verdict=verdicts.pop() if len(verdicts) == 1 else "unknown",
                basis="\n".join([item.attempt.basis, *said]),
            )
            yield replace(item, brief=brief, attempt=attempt)


def _parsed(config: object) -> object:
    try:
        return json.loads(config) if isinstance(config, str) else config
    except ValueError:
        return None


def _at(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value
