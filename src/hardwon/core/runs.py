"""The plain types of runs, and of reflecting on them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from hardwon.core.ids import content_id

Grade = Literal["passed", "failed", "unknown"]
StepResult = Literal["dry-run", "lesson", "observation", "no-entry", "rejected", "skipped"]

SUFFIXES = {"transcript": ".transcript.jsonl", "output": ".output", "diff": ".diff"}
"""The texts of an attempt, and how the name of each one's file ends."""
# The two files of an evidence folder that quote lessons.
INDEX_FILE, ANSWER_FILE = "lesson-index.md", "reflection.json"

_LONGEST_NAME_BYTES = 100


@dataclass(frozen=True, kw_only=True)
class Attempt:
    """What one worker made of a brief. Whatever is None is unknown."""

    worker: str
    verdict: Grade = "unknown"
    basis: str = ""
    """How the verdict was reached: a grader's reasons, or what the tests printed."""
    exit_code: int | None = None
    model: str | None = None
    brief: str | None = None
    """Its own brief, if that was not the step's."""
    harness: Mapping[str, str] = field(default_factory=dict)
    """A hash of each input that the worker was given."""
    injected: tuple[str, ...] = ()
    changed_tests: tuple[str, ...] = ()
    """The test files in its diff."""
    repair_of: str | None = None
    """The worker whose failure this one was given a note on."""
    timed_out: bool = False
    seconds: float | None = None
    cost: float | None = None
    transcript: str = ""
    output: str = ""
    diff: str = ""
    tokens: int | None = None
    broke_rule: int | None = None
    """How many of its calls and changes matched the triggers of the rule that was tested."""


@dataclass(frozen=True, kw_only=True)
class Step:
    id: str
    brief: str
    attempts: tuple[Attempt, ...]
    status: Literal["finished", "running"] = "finished"
    verify: str | None = None
    """The command or grader that gave the verdicts. It is a record, and is never run."""
    decided_by: Literal["check", "preference"] = "check"

    def with_attempts(self, added: Iterable[Attempt]) -> "Step":
        """Return the step with these too, in the order of their workers.

        One sent twice counts once.
        """
        by_worker = {attempt.worker: attempt for attempt in (*self.attempts, *added)}
        return replace(self, attempts=tuple(by_worker[name] for name in sorted(by_worker)))

    @property
    def digest(self) -> str:
        """Hash the step's attempts, the same in any order and in any version of hardwon."""
        told = (
            (a.worker, a.verdict, a.basis, a.transcript, a.output, a.diff) for a in self.attempts
        )
        return content_id(self.id, self.brief, *(part for one in sorted(told) for part in one))


@dataclass(frozen=True, kw_only=True)
class Run:
    id: str
    namespace: str = ""
    created: str = ""
    source: str
    """The format that it came in."""
    steps: tuple[Step, ...]

    @property
    def outline(self) -> "Run":
        """Return the run without its transcripts, outputs and diffs."""

        def bare(step: Step) -> Step:
            attempts = (replace(a, transcript="", output="", diff="") for a in step.attempts)
            return replace(step, attempts=tuple(attempts))

        return replace(self, steps=tuple(map(bare, self.steps)))


@dataclass(frozen=True, kw_only=True)
class Reflection:
    """One evidence folder, and what came of it."""

    id: str
    """The folder's name."""
    namespace: str
    run: str
    step: str
    material: str
    """A hash of the attempts, which tells whether the run has changed since."""
    state: Literal["built", "asked", "done"] = "built"
    times_done: int = 0
    """How often the step had been done before this."""
    rejections: int = 0
    lesson: str | None = None
    files: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class ReflectedStep:
    step: str
    eligible: bool
    reason: str
    result: StepResult = "skipped"
    evidence_dir: str | None = None
    files: tuple[str, ...] = ()
    bytes: int = 0
    missing_fingerprints: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """What the model was not shown, for lack of room."""
    lesson_id: str | None = None
    failed_gates: tuple[str, ...] = ()
    error: str | None = None
    """Why an eligible step is still to be done."""


@dataclass(frozen=True, kw_only=True)
class Reflected:
    """What came of each step of a run. `cost` is in US dollars, and None if a price is unknown."""

    run: str
    steps: tuple[ReflectedStep, ...]
    cost: float | None = 0.0


def safe_name(name: str) -> str:
    """Return `name` if it is a valid file name on every system, or else a similar one."""
    is_plain = re.fullmatch(r"\w(?:[\w.+@=-]*\w)?", name)
    if is_plain and len(name.encode()) <= _LONGEST_NAME_BYTES:
        return name
    kept = "-".join(re.findall(r"\w+", name, re.ASCII))[:60]
    return f"{kept or 'x'}-{content_id(name)[:8]}"


def attempt_stem(step: str, worker: str) -> str:
    """Return how the names of an attempt's files begin."""
    return f"{safe_name(step)}__{safe_name(worker)}"


def attempted(run: Run) -> set[tuple[str, str, str]]:
    """Return who has tried which step."""
    return {(step.id, step.brief, a.worker) for step in run.steps for a in step.attempts}


def differing_inputs(attempts: Iterable[Attempt]) -> list[str]:
    """Return the harness inputs that are known to differ among these attempts."""
    return sorted(name for name, hashes in _hashes(attempts).items() if len(hashes) > 1)


def changed_inputs(run: Run, other: Run) -> list[str]:
    """Return the harness inputs that are known to differ between two runs."""
    ours, theirs = (_hashes(a for step in r.steps for a in step.attempts) for r in (run, other))
    return sorted(name for name in ours.keys() & theirs.keys() if ours[name] != theirs[name])


def _hashes(attempts: Iterable[Attempt]) -> Mapping[str, set[str]]:
    hashes = defaultdict(set)
    for attempt in attempts:
        for name, hash in attempt.harness.items():
            hashes[name].add(hash)
    return hashes
