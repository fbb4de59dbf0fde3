"""Take in recorded attempts, learn from them, and keep what a replay found."""

from dataclasses import asdict, replace
from typing import Any

from hardwon.core.choices import Status
from hardwon.core.errors import BatchPendingError, ModelError, NotFoundError
from hardwon.core.records import Episode, Lesson, Progress, no_progress
from hardwon.core.results import Delivery, Proof
from hardwon.core.runs import Attempt, Reflected, ReflectedStep, Run, Step
from hardwon.models.budget import Budget
from hardwon.reflect import runs as stored
from hardwon.reflect import steps
from hardwon.reflect.formats.outcomes import read_outcomes
from hardwon.reflect.repair import propose_note
from hardwon.rules.library import change_status
from hardwon.store.authority import may_change
from hardwon.store.backend import operation
from hardwon.store.events import Proved
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall.delivery import delivery


@operation("GET /v1/runs")
def runs(space: Workspace) -> list[Run]:
    """The runs, oldest first, without their transcripts, outputs and diffs."""
    return stored.list_runs(space)


@operation("POST /v1/runs")
def add_runs(space: Workspace, runs: list[Run], progress: Progress = no_progress) -> list[Run]:
    """Add runs, all or none. Gives them without their transcripts, outputs and diffs."""
    return stored.add_runs(space, runs, progress)


@operation("GET /v1/runs/{id}")
def get_run(space: Workspace, id: str) -> Run:
    """A run, in full."""
    return stored.find_run(space, id)


@operation("PUT /v1/runs")
def save_run(space: Workspace, run: Run) -> None:
    """Store a run that is being made, in place of what was stored of it so far."""
    stored.keep(space, stored.cleaned(space, run) if space.is_served else run)


@operation("POST /v1/runs/{id}/attempts")
def add_attempt(space: Workspace, id: str, step: str, attempt: Attempt) -> None:
    """Add one attempt to a step of a run that is being made."""
    cleaned = stored.cleaned_attempt(attempt, None) if space.is_served else attempt
    cleaned = replace(cleaned, changed_tests=attempt.changed_tests)
    added = Step(id=step, brief="", attempts=(cleaned,), status="running")
    if not space.store.runs.add_attempts(space.namespace, id, added):
        raise NotFoundError(f"There is no run {id!r} in {space.namespace}.")


@operation("POST /v1/lessons/{id}/delivery", "read")
def lesson_delivery(space: Workspace, id: str, messages: list[str]) -> Delivery:
    """How a lesson, if it were active, would reach a new conversation that has each message."""
    return delivery(space, find_a(Lesson, space, id), messages)


@operation("POST /v1/reflect")
def reflect(
    space: Workspace,
    run: str,
    step: str | None = None,
    dry_run: bool = False,
    concurrency: int = 4,
    max_cost: float | None = None,
    progress: Progress = no_progress,
) -> Reflected:
    """Learn from each step of a run that has a pass and a fail, and is not yet done."""

    budget = Budget(concurrency, max_cost)
    return steps.reflect(space, stored.find_run(space, run), step, dry_run, budget, progress)


@operation("POST /v1/reflect/outcomes")
def reflect_outcomes(
    space: Workspace,
    brief: str,
    grader: str,
    outcomes: list[Any],
    dry_run: bool = False,
    progress: Progress = no_progress,
) -> ReflectedStep:
    """Learn from any grader's `{worker, outcome, basis, evidence}` rows on one brief."""

    run = stored.keep(space, stored.cleaned(space, read_outcomes(brief, grader, outcomes)))
    return reflect.run(space, run.id, dry_run=dry_run, progress=progress).steps[0]


@operation("POST /v1/repair")
def repair(space: Workspace, brief: str, failed: Attempt) -> str:
    """Have a model write a note for a second try, from a failed attempt."""

    try:
        return propose_note(space, brief, failed)
    except (ModelError, BatchPendingError) as error:
        space.log_fault("repair", str(error))
        raise


@operation("GET /v1/lessons/{id}/origins")
def origins(space: Workspace, id: str) -> tuple[list[str], list[str]]:
    """The briefs of the steps that a lesson came from, and the tasks of its episodes."""
    lesson, store = find_a(Lesson, space, id), space.store
    journal = store.experiences.observations(lesson.namespace, lesson.id)
    places = [(lesson.origin.run, lesson.origin.step)] if lesson.origin else []
    places += [(line.run, line.step) for line in journal if line.run and line.step]
    outlines = store.runs.outlines(lesson.namespace)
    briefs = {(run.id, step.id): step.brief for run in outlines for step in run.steps}
    episodes = (store.experiences.get(lesson.namespace, id) for id in lesson.episodes)
    tasks = [episode.task for episode in episodes if isinstance(episode, Episode)]
    return [briefs[key] for key in places if key in briefs], tasks


@operation("POST /v1/proofs")
def record_proof(space: Workspace, proof: Proof, earned: Status | None = None) -> Status:
    """Keep what a replay found of a lesson, and give it any status that it `earned`.

    Gives its status. A proof of other words changes none, nor does one against a person's lesson.
    """
    with changing_lessons(space):
        lesson = find_a(Lesson, space, proof.lesson)
        if (
            earned
            and lesson.has_words_of(proof.version)
            and may_change(space.store, lesson, "upkeep")
        ):
            lesson = change_status(space, lesson, earned, f"{proof.run}: {proof.finding}")
        found = asdict(replace(proof, status=lesson.status))
        del found["cost"]  # a row's cost is what hardwon's own calls took
        space.log(Proved(proof.lesson), **found)
    return lesson.status
