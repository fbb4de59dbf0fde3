"""Attempt briefs with a lesson, without it and with a placebo, and measure what it gains."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from hardwon.core.choices import Status
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.records import OPERATOR, Lesson, Progress, role_of
from hardwon.core.redact import redact
from hardwon.core.results import Proof
from hardwon.core.runs import Run
from hardwon.core.text import words
from hardwon.core.text.words import estimate_tokens
from hardwon.lab.attempts.attempt import Assignment, AttemptSetup, make_attempt, work_on_each
from hardwon.lab.attempts.proof import ARMS, WITH, WITHOUT, finding_of, measured
from hardwon.lab.attempts.recording import Recording, new_run
from hardwon.lab.attempts.task_folder import Task
from hardwon.lab.attempts.treatments import Treatment
from hardwon.reflect import operations
from hardwon.store.backend import Backend

_ORIGIN, _NEW = "origin", "new"
_MOST_ORIGINS = 5
Job = tuple[str, Assignment]
"""The id of a step, and one attempt to make at it."""


@dataclass(frozen=True, kw_only=True)
class Experiment:
    treatment: Treatment
    briefs: Mapping[str, str]
    """Each brief, by the id of its step."""
    tasks: Mapping[str, Task] = field(default_factory=dict)
    lesson: Lesson | None
    """The one whose record gets the result, if one lesson is tested."""
    repeats: int
    seed: int
    may_change_status: bool

    def pairs(self, workers: int) -> int:
        return len(self.treatment.doses) * workers * self.repeats


def by_step(tasks: Sequence[Task]) -> dict[str, Task]:
    return {f"{_NEW}-{task.name}": task for task in tasks}


def prove(
    backend: Backend, setup: AttemptSetup, experiment: Experiment, progress: Progress
) -> Proof:
    """Make the attempts. If it is interrupted, the same call goes on from there."""
    treatment, lesson = experiment.treatment, experiment.lesson
    unmeasured = Proof(
        lesson=lesson.id if lesson else "",
        run="",
        origin=None,
        new=None,
        finding="it would not have reached the agent on these tasks",
        status=lesson.status if lesson else "active",
        attempts=0,
        seconds=0,
        cost=0,
        card_tokens=_added_tokens(treatment),
        delivered_by=treatment.ways,
        unreached=treatment.unreached,
        version=lesson.version if lesson else 1,
    )
    if not (jobs := list(_jobs(experiment, setup.workers))):
        return unmeasured
    recording = Recording(backend, _run(backend, setup, experiment, jobs), len(jobs), progress)
    done = {(step.id, a.worker) for step in recording.run.steps for a in step.attempts}
    todo = [(step, given) for step, given in jobs if (step, given.worker) not in done]
    work_on_each(setup, todo, lambda job: recording.add(job[0], make_attempt(setup, job[1])))
    proof, earned = _judged(unmeasured, recording.finish(), experiment)
    if lesson:
        proof = replace(proof, status=backend.call(operations.record_proof, proof, earned))
    return proof


def briefs_for(
    backend: Backend, lesson: Lesson | None, named: Mapping[str, str], new_only: bool
) -> dict[str, str]:
    """Return the `named` briefs and those that a lesson came from, each by the id of its step."""
    from_runs, from_episodes = backend.call(operations.origins, lesson.id) if lesson else ([], [])
    known = {words.normalize(brief) for brief in (*from_runs, *from_episodes)}
    given = {words.normalize(redact(brief)): (name, brief) for name, brief in named.items()}
    briefs = {
        f"{_ORIGIN if key in known else _NEW}-{name}": brief for key, (name, brief) in given.items()
    }
    # An episode's task is seldom a brief for this verify command, so it is a last resort.
    replayed = from_runs if given else from_runs or from_episodes
    others = [brief for brief in dict.fromkeys(replayed) if words.normalize(brief) not in given]
    if not new_only:
        briefs |= {f"{_ORIGIN}.{n}": brief for n, brief in enumerate(others[:_MOST_ORIGINS], 1)}
    if not briefs:
        raise InputError("There is no brief to try it on. Give --tasks DIR or --brief FILE.")
    return briefs


def _judged(proof: Proof, run: Run, experiment: Experiment) -> tuple[Proof, Status | None]:
    """Fill in a proof from a run, and return it with any status that the lesson has earned."""
    attempts = [attempt for step in run.steps for attempt in step.attempts]
    if all(attempt.verdict == "unknown" for attempt in attempts):
        raise InputError(f"Nothing was measured. {attempts[0].basis}")
    are_tests_fixed = bool(experiment.tasks)
    origin, new = (
        measured([step for step in run.steps if step.id.startswith(kind)], are_tests_fixed)
        for kind in (_ORIGIN, _NEW)
    )
    where = "these tasks" if are_tests_fixed else "new briefs" if new else "the briefs it came from"
    finding, earned = finding_of(new or origin, where)
    if earned == "active" and not experiment.treatment.ways:
        finding += ", but recall would not have delivered it there"
    earned = earned if _may_take(experiment, earned) else None
    costs = [attempt.cost for attempt in attempts if attempt.cost is not None]
    return replace(
        proof,
        run=run.id,
        origin=origin,
        new=new,
        finding=finding,
        status=earned or proof.status,
        attempts=len(attempts),
        seconds=round(sum(attempt.seconds or 0 for attempt in attempts), 2),
        cost=sum(costs) if len(costs) == len(attempts) else None,
    ), earned


def _may_take(experiment: Experiment, status: Status | None) -> bool:
    """Whether a proof may set a status.

    It never retires a person's lesson, or revives a retired one.
    """
    lesson = experiment.lesson
    if not lesson or not experiment.may_change_status or lesson.status == "retired":
        return False
    return status == "active" or role_of(lesson.author) != OPERATOR


def _added_tokens(treatment: Treatment) -> int:
    for doses in treatment.doses.values():
        sizes = (sum(map(len, doses[arm].files.values())) for arm in (WITH, WITHOUT))
        return estimate_tokens(doses[WITH].text + " " * (next(sizes) - next(sizes)))
    return 0


def _jobs(experiment: Experiment, workers: Mapping[str, str]) -> Iterator[Job]:
    """Yield each attempt to make.

    A pair's three arms run in a row, so that drift touches them alike.
    """
    chance, treatment = random.Random(experiment.seed), experiment.treatment
    pairs = [
        (step, f"{name}-{n + 1}", command)
        for step in treatment.doses
        for name, command in workers.items()
        for n in range(experiment.repeats)
    ]
    for step, pair, command in chance.sample(pairs, len(pairs)):
        for arm in chance.sample(ARMS, len(ARMS)):
            dose = treatment.doses[step][arm]
            given = Assignment(
                worker=f"{pair}/{arm}",
                command=command,
                brief=experiment.briefs[step],
                card=dose.text,
                injected=tuple(lesson.id for lesson in treatment.lessons if arm == WITH),
                withheld=tuple(lesson.text for lesson in treatment.lessons),
                task=experiment.tasks.get(step),
                files=dose.files,
                watched=tuple(lesson for lesson in treatment.lessons if lesson.triggers),
                is_guarded=treatment.are_guards_on and arm == WITH,
            )
            yield step, given


def _run(backend: Backend, setup: AttemptSetup, experiment: Experiment, jobs: Sequence[Job]) -> Run:
    """Return the unfinished run of these very attempts, or else a new one."""
    start = "" if experiment.tasks else setup.repository.commit
    stem = f"prove-{content_id(*(content_id(repr(job)) for job in jobs), setup.verify, start)[:8]}"
    earlier = [run for run in backend.call(operations.runs) if run.id.startswith(stem)]
    if earlier and earlier[-1].steps[0].status == "running":
        return backend.call(operations.get_run, earlier[-1].id)
    briefs = {step: experiment.briefs[step] for step in experiment.treatment.doses}
    verify = setup.verify or next(iter(experiment.tasks.values())).verify
    return new_run(backend, f"{stem}-{len(earlier) + 1}", "prove", briefs, verify)
