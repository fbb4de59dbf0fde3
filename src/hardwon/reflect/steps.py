"""Reflect once on each step of a run that holds a contrast to learn from."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from hardwon.core.errors import InputError, ModelError
from hardwon.core.records import Progress
from hardwon.core.runs import Attempt, Reflected, ReflectedStep, Reflection, Run, Step
from hardwon.models.budget import Budget, work_through
from hardwon.models.chain import Meter
from hardwon.reflect.evidence import Evidence, build, missing_fingerprints, nearest_lessons
from hardwon.reflect.model_call import ask, write_prompt
from hardwon.reflect.writing import with_cue, write
from hardwon.store.mirror import evidence_folder, keep_reflection, mirror_evidence
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace


@dataclass(frozen=True)
class Eligibility:
    reason: str
    contrast: Step | None = None
    """The step with only the attempts that passed or failed on one brief."""


def check(step: Step) -> Eligibility:
    if step.status != "finished":
        return Eligibility("the step is still running")
    if step.decided_by == "preference":
        return Eligibility("a judge only preferred one attempt, which doesn't make another fail")
    judged = [attempt for attempt in step.attempts if attempt.verdict != "unknown"]
    if not _has_both(judged):
        return Eligibility(_one_sided(step))
    by_brief = defaultdict(list)
    for attempt in judged:
        by_brief[" ".join((attempt.brief or step.brief).split())].append(attempt)
    rivals = max(filter(_has_both, by_brief.values()), key=len, default=None)
    if not rivals:
        return Eligibility("the passed and the failed workers had different briefs")
    if silent := [a.worker for a in rivals if not a.transcript.strip() and not a.output.strip()]:
        return Eligibility(f"there is neither a transcript nor an output of {', '.join(silent)}")
    contrast = replace(step, brief=rivals[0].brief or step.brief, attempts=tuple(rivals))
    return Eligibility(f"{tally(contrast)} on the same brief", contrast)


def tally(step: Step) -> str:
    counts = Counter(attempt.verdict for attempt in step.attempts)
    return ", ".join(f"{counts[v]} {v}" for v in ("passed", "failed", "unknown") if counts[v])


def _has_both(attempts: list[Attempt]) -> bool:
    return {attempt.verdict for attempt in attempts} == {"passed", "failed"}


def _one_sided(step: Step) -> str:
    verdicts = {attempt.verdict for attempt in step.attempts}
    if not verdicts:
        return "the step has no attempts"
    if verdicts == {"unknown"}:
        return "every verdict is unknown"
    if len(verdicts) == 1:
        return f"all {verdicts.pop()}"
    return f"{tally(step)}: there is no known pass beside a known fail"


def reflect(
    space: Workspace, run: Run, only: str | None, dry_run: bool, budget: Budget, progress: Progress
) -> Reflected:
    """Reflect on each eligible step of a run, or on `only` one.

    A step that is named is reflected on even if it has been before.
    """
    results: dict[str, ReflectedStep] = {}
    todo = []
    for step in _chosen(run, only):
        found = check(step)
        results[step.id] = ReflectedStep(
            step=step.id,
            eligible=found.contrast is not None,
            reason=found.reason,
            missing_fingerprints=missing_fingerprints(found.contrast or step),
        )
        if found.contrast and only is None and (done := _done(space, run, found.contrast)):
            results[step.id] = _done_before(space, results[step.id], done, dry_run)
        elif found.contrast:
            todo.append(found.contrast)
    if todo and not dry_run:
        space.models.chain("reflect")

    def work(step: Step) -> ReflectedStep:
        evidence = _evidence(space, run, step, is_asked=not dry_run)
        if dry_run:
            left_out = write_prompt(evidence, space.settings.evidence_tokens).left_out
            return replace(
                _with_files(space, results[step.id], evidence), result="dry-run", left_out=left_out
            )
        return _reflect_on(space, results[step.id], evidence, budget.meter, only is not None)

    untried = {step.id for step in todo}
    for step, result in work_through(todo, work, budget):
        untried.remove(step.id)
        results[step.id] = result or results[step.id]
        progress("Reflecting", len(todo) - len(untried), len(todo))
    for id in untried:
        results[id] = replace(results[id], error=budget.exhausted_reason)
    return Reflected(run=run.id, steps=tuple(results.values()), cost=budget.meter.usage.cost)


def _chosen(run: Run, only: str | None) -> list[Step]:
    steps = [step for step in run.steps if only in (None, step.id)]
    if not steps:
        raise InputError(f"{run.id} has no step {only!r}. `hardwon runs show` lists its steps.")
    return steps


def _done(space: Workspace, run: Run, step: Step) -> Evidence | None:
    earlier = space.store.reflections.of_step(space.namespace, run.id, step.id)
    done = (r for r in reversed(earlier) if r.state == "done" and r.material == step.digest)
    return next((Evidence(step, reflection) for reflection in done), None)


def _done_before(
    space: Workspace, result: ReflectedStep, evidence: Evidence, dry_run: bool
) -> ReflectedStep:
    mirror_evidence(space, evidence.reflection)
    return replace(
        _with_files(space, result, evidence),
        result="dry-run" if dry_run else "skipped",
        reason=f"{result.reason}; already reflected on",
        lesson_id=evidence.reflection.lesson,
    )


def _evidence(space: Workspace, run: Run, step: Step, is_asked: bool) -> Evidence:
    """Build or reuse a step's evidence.

    Evidence that a model has been asked about stays as it was, or a batch would never end.
    """
    earlier = space.store.reflections.of_step(space.namespace, run.id, step.id)
    times_done = sum(r.state == "done" for r in earlier)
    same = (r for r in earlier if (r.material, r.times_done) == (step.digest, times_done))
    waiting = (r for r in same if r.state == "asked")
    if reflection := next(waiting, None):
        mirror_evidence(space, reflection)
        return Evidence(step, reflection)
    about = "\n".join([step.brief, *(attempt.output for attempt in step.attempts)])
    evidence = build(space.namespace, run.id, step, nearest_lessons(space, about), times_done)
    keep_reflection(space, replace(evidence.reflection, state="asked" if is_asked else "built"))
    return evidence


def _reflect_on(
    space: Workspace, result: ReflectedStep, evidence: Evidence, total: Meter, is_named: bool
) -> ReflectedStep:
    where = {"run": evidence.reflection.run, "step": evidence.step.id}
    # A batch keeps its answer to a request, so a step that is named again makes a new one.
    repeat = evidence.reflection.rejections if is_named else 0
    with space.metered("reflect", **where) as meter:
        try:
            checked = ask(
                space, evidence, lambda cue: with_cue(space, cue) is not None, meter, repeat
            )
        except ModelError as error:
            space.log_fault("reflect", str(error), **where)
            return replace(_with_files(space, result, evidence), error=str(error))
        finally:
            total.add(meter.usage)
    result = replace(result, left_out=checked.left_out, failed_gates=tuple(checked.failed))
    if checked.failed:
        _count_rejection(space, evidence.reflection)
        result = replace(result, result="rejected", reason="; ".join(checked.failed.values()))
    else:
        evidence, came_of_it = write(space, evidence, checked)
        result = replace(result, result=came_of_it, lesson_id=evidence.reflection.lesson)
        catch_up(space)
    space.log(
        "reflect",
        None,
        **where,
        result=result.result,
        gates=result.failed_gates,
        lesson=result.lesson_id,
    )
    return _with_files(space, result, evidence)


def _count_rejection(space: Workspace, asked: Reflection) -> None:
    with space.transaction():
        for stored in space.store.reflections.of_step(asked.namespace, asked.run, asked.step):
            if stored.id == asked.id:
                space.store.reflections.put(replace(stored, rejections=stored.rejections + 1))


def _with_files(space: Workspace, result: ReflectedStep, evidence: Evidence) -> ReflectedStep:
    files, folder = evidence.reflection.files, evidence_folder(space, evidence.reflection)
    return replace(
        result,
        evidence_dir=str(folder) if folder else None,
        files=tuple(files),
        bytes=sum(len(text.encode()) for text in files.values()),
    )
