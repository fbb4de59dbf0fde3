"""The commands that take in recorded attempts, and learn from them."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from hardwon import Attempt, ReflectedStep, Run
from hardwon.cli.describe import show_forgotten
from hardwon.cli.lessons import lessons
from hardwon.cli.session import FAILED, Concurrency, MaxCost, Session, command
from hardwon.core.runs import changed_inputs, differing_inputs

app = typer.Typer()
runs = typer.Typer(help="Take in recorded attempts, and look at them.", no_args_is_help=True)
app.add_typer(runs, name="runs")

RunId = Annotated[str, typer.Argument(metavar="RUN", help="The run's full id.")]

_BRIEF_CHARS = 200


@command(runs, "import")
def import_runs(
    session: Session,
    path: Annotated[
        Path, typer.Argument(help="A run folder, or tau-bench, Inspect, Harbor or SWE-agent files.")
    ],
) -> None:
    """Add recorded attempts. One file or job makes one run.

    Example: hardwon runs import results.json
    """
    with session.progress() as progress:
        added = session.hardwon.import_runs(path, progress=progress)
    listed = [{"id": run.id, "source": run.source, "steps": len(run.steps)} for run in added]
    session.show({"runs": listed}, "\n".join(map(_summary, added)))


@command(runs, "list")
def list_runs(session: Session) -> None:
    """List the runs, oldest first.

    Example: hardwon runs list
    """
    found = session.hardwon.runs()
    session.show(
        found, "\n".join(map(_summary, found)) or "No runs. `hardwon runs import` adds some."
    )


@command(runs, "forget")
def forget_run(session: Session, run: RunId) -> None:
    """Erase a run and its evidence.

    Example: hardwon runs forget nightly-7
    """
    show_forgotten(session, session.hardwon.forget_run(run))


@command(runs, "show")
def show_run(
    session: Session,
    run: RunId,
    against: Annotated[
        str | None,
        typer.Option(metavar="RUN", help="By default, the last one with the same brief."),
    ] = None,
) -> None:
    """Print a run, and the harness inputs that differed. With --json, its transcripts too.

    Example: hardwon runs show nightly-7
    """
    found = session.hardwon.get_run(run)
    other = (
        session.hardwon.get_run(against) if against else _last_like(found, session.hardwon.runs())
    )
    changed = changed_inputs(found, other) if other else []
    harness = {
        "between_workers": {step.id: differing_inputs(step.attempts) for step in found.steps},
        "against": other and other.id,
        "between_runs": changed,
    }
    since = (
        [f"Harness inputs that differ from {other.id}: {', '.join(changed) or 'none'}"]
        if other
        else []
    )
    session.show(
        {**vars(found), "harness_differences": harness}, "\n".join([describe_run(found), *since])
    )


@command(lessons)
def reflect(
    session: Session,
    run: RunId,
    step: Annotated[str | None, typer.Option(help="Only this step, even if it is done.")] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Build the evidence, and ask no model.")
    ] = False,
    concurrency: Concurrency = 4,
    max_cost: MaxCost = None,
) -> None:
    """Learn from each step of a run that has a passed and a failed attempt.

    Example: hardwon lessons reflect nightly-7 --model claude-cli
    """
    with session.progress() as progress:
        reflected = session.hardwon.reflect(
            run,
            step=step,
            dry_run=dry_run,
            concurrency=concurrency,
            max_cost=max_cost,
            progress=progress,
        )
    steps = reflected.steps
    counts = Counter(one.result for one in steps if one.eligible)
    totals = [
        f"{counts.total()} of {len(steps)} steps eligible",
        *(f"{n} {result}" for result, n in counts.items()),
    ]
    totals += [f"${reflected.cost:.2f}"] if reflected.cost else []
    session.show(reflected, "\n".join([*map(describe_step, steps), f"{', '.join(totals)}."]))
    if left := sum(bool(one.error) for one in steps):
        session.warn(f"{left} steps are left to do. Run this again to go on.")
    if left or counts["rejected"]:
        raise typer.Exit(FAILED)


def _summary(run: Run) -> str:
    if not run.steps:
        return f"{run.id}  can't be read: `hardwon runs show {run.id}` says why"
    verdicts = Counter(attempt.verdict for step in run.steps for attempt in step.attempts)
    told = ", ".join(f"{count} {verdict}" for verdict, count in sorted(verdicts.items()))
    return f"{run.id}  steps: {len(run.steps)}  attempts: {told or 'none'}"


def describe_run(run: Run) -> str:
    lines = [_summary(run)]
    for step in run.steps:
        brief = " ".join(step.brief.split())[:_BRIEF_CHARS]
        lines += [
            f"step {step.id} ({step.status}): {brief}",
            *map(_describe_attempt, step.attempts),
        ]
        if differing := differing_inputs(step.attempts):
            lines.append(f"  harness inputs that differ between workers: {', '.join(differing)}")
    return "\n".join(lines)


def _describe_attempt(attempt: Attempt) -> str:
    facts = [f"  {attempt.worker}: {attempt.verdict}"]
    facts += [] if attempt.exit_code is None else [f"exit code {attempt.exit_code}"]
    if attempt.verdict == "unknown" and attempt.basis:
        facts.append(" ".join(attempt.basis.split())[:_BRIEF_CHARS])
    if attempt.verdict == "passed" and attempt.changed_tests:
        facts.append(f"BUT ITS DIFF CHANGES THE TESTS: {' '.join(attempt.changed_tests)}")
    facts += [f"given {' '.join(attempt.injected)}"] if attempt.injected else []
    facts += [f"with a note on {attempt.repair_of}'s failure"] if attempt.repair_of else []
    return ", ".join(facts)


def _last_like(run: Run, runs: list[Run]) -> Run | None:
    briefs = {step.brief for step in run.steps}
    earlier = (r for r in reversed(runs) if r.source == run.source and "" < r.created < run.created)
    return next((r for r in earlier if briefs & {step.brief for step in r.steps}), None)


def describe_step(step: ReflectedStep) -> str:
    if not step.eligible:
        return f"step {step.step}: not eligible ({step.reason})"
    result = "eligible" if step.result == "dry-run" else step.result
    details = {
        "lesson": step.lesson_id,
        "failed gates": ", ".join(step.failed_gates),
        "not done": step.error,
        "evidence": f"{step.evidence_dir} ({step.bytes:,} bytes)" if step.evidence_dir else "",
        "files": ", ".join(step.files) if step.result == "dry-run" else "",
        "missing fingerprints": ", ".join(step.missing_fingerprints),
        "left out": "; ".join(step.left_out),
    }
    lines = (f"  {name}: {detail}" for name, detail in details.items() if detail)
    return "\n".join([f"step {step.step}: {result} ({step.reason})", *lines])
