"""terminal-bench 1: a `results.json` for the run, and a folder with another for each trial."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel

from hardwon.core import files
from hardwon.core.json_files import json_document, validated
from hardwon.core.runs import Attempt, Grade, Run
from hardwon.reflect.formats import common_fields
from hardwon.reflect.formats.common_fields import Recorded

_VERDICTS: dict[bool | None, Grade] = {True: "passed", False: "failed", None: "unknown"}
_PANES = ("panes/post-agent.txt", "panes/post-test.txt")
# A test run ends with its summary.
_TEST_CHARS = 20_000


class _Trial(BaseModel):
    trial_name: str
    task_id: str
    instruction: str | None = None
    is_resolved: bool | None = None
    failure_mode: str | None = None
    parser_results: dict[str, str] | None = None


class _Results(BaseModel):
    results: list[_Trial]


def read(path: Path, found: Sequence[Path]) -> Iterator[Run]:
    trials: dict[tuple[str, str], Recorded] = {}
    for file in found:
        if common_fields.has_keys(file, "trial_name", "is_resolved"):
            for trial, folder in _trials_in(file):
                recorded = _recorded(trial, folder, path if path.is_dir() else path.parent)
                trials[trial.task_id, trial.trial_name] = recorded
    if trials:
        yield common_fields.gather("terminal-bench", path, (trials[key] for key in sorted(trials)))


def _trials_in(file: Path) -> list[tuple[_Trial, Path]]:
    """List the trials in a results file, each with the folder of its terminal's output."""
    document = json_document(file)
    if isinstance(document, dict) and "results" in document:
        listed = validated(file, _Results, document).results
        return [(trial, file.parent / trial.task_id / trial.trial_name) for trial in listed]
    return [(validated(file, _Trial, document), file.parent)]


def _recorded(trial: _Trial, folder: Path, root: Path) -> Recorded:
    paths = (folder / name for name in _PANES)
    shown, tested = (files.captured(files.inside(root, p)) if p.is_file() else "" for p in paths)
    basis = {"failure mode": trial.failure_mode, "tests": trial.parser_results}
    attempt = Attempt(
        worker=trial.trial_name,
        verdict=_VERDICTS[trial.is_resolved],
        basis=f"{common_fields.as_basis(basis)}\n{tested[-_TEST_CHARS:]}".strip(),
        output=shown,
    )
    return Recorded(trial.task_id, trial.instruction or "", attempt, "terminal-bench's tests")
