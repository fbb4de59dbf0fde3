"""The rows that any program's grader gives for one brief."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.json_files import validated
from hardwon.core.limits import checked_text
from hardwon.core.runs import Attempt, Grade, Run, Step
from hardwon.reflect.formats.folder import Id, Written, check_distinct

_GRADES: dict[str, Grade] = {
    "pass": "passed",
    "passed": "passed",
    "fail": "failed",
    "failed": "failed",
}


class _Row(Written):
    worker: Id
    outcome: Literal["passed", "failed", "unknown", "pass", "fail"]
    basis: str = ""
    evidence: Any


def read_outcomes(brief: str, grader: str, outcomes: Iterable[Mapping[str, object]]) -> Run:
    """Turn graded rows into a run of one step.

    The same rows make the same run, which counts once.
    """
    rows = [validated(f"outcomes[{at}]", _Row, row) for at, row in enumerate(outcomes)]
    check_distinct("The worker", (row.worker for row in rows))
    attempts = tuple(map(_attempt, rows))
    if not {attempt.verdict for attempt in attempts} >= {"passed", "failed"}:
        raise InputError("The outcomes need a worker that passed and a worker that failed.")
    if not checked_text(brief, "brief").strip():
        raise InputError("The brief is empty.")
    step = Step(
        id="outcomes",
        brief=checked_text(brief, "brief"),
        attempts=attempts,
        verify=checked_text(grader, "grader"),
    )
    return Run(id=f"outcomes-{content_id(grader, step.digest)}", source="outcomes", steps=(step,))


def _attempt(row: _Row) -> Attempt:
    """Turn a row into an attempt.

    Its evidence is output if it is text, and a transcript if a list.
    """
    is_transcript = isinstance(row.evidence, list | tuple)
    lines = (
        part if isinstance(part, str) else json.dumps(part, ensure_ascii=False, default=str)
        for part in (row.evidence if is_transcript else [row.evidence or ""])
    )
    text = "\n".join(lines).encode(errors="replace").decode()
    return Attempt(
        worker=row.worker,
        verdict=_GRADES.get(row.outcome, "unknown"),
        basis=checked_text(row.basis, "basis"),
        transcript=text if is_transcript else "",
        output="" if is_transcript else text,
    )
