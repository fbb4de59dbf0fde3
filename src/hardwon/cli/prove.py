"""`hardwon lessons prove`: measure what a lesson, the briefing or a part of AGENTS.md gains."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.experiments import (
    At,
    AtOnce,
    Timeout,
    Workers,
    attempt_setup,
    ending_cleanly,
    read_briefs,
)
from hardwon.cli.lessons import lessons
from hardwon.cli.session import Session, Yes, command
from hardwon.core.results import ArmCount, Contrast, Part, Proof
from hardwon.hosts.install import HOSTS
from hardwon.lab.attempts import treatments
from hardwon.lab.attempts.attempt import AttemptSetup
from hardwon.lab.attempts.git import Repository
from hardwon.lab.attempts.prove import Experiment, briefs_for, by_step
from hardwon.lab.attempts.prove import prove as run_experiment
from hardwon.lab.attempts.task_folder import read_tasks
from hardwon.rules.intervals import smallest_gain
from hardwon.rules.operations import library

_BRIEF_ATTEMPTS = 6
# With fewer pairs, only a gain of over 40 points could show.
_FEWEST_PAIRS = 12
# A real agent's result changes between two attempts by chance, about this often for the worse.
_CHANCE_LOSSES = 0.1


@dataclass
class Design:
    tasks: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Tasks that `hardwon tasks` made.")
    ] = None
    brief: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A new task. Repeat it for more.")
    ] = None
    briefing: Annotated[bool, typer.Option("--briefing", help="Test the whole briefing.")] = False
    without: Annotated[
        str | None,
        typer.Option(
            metavar="WORDS", help="Test the rule or heading with these in AGENTS.md or CLAUDE.md."
        ),
    ] = None
    attempts: Annotated[int | None, typer.Option(min=1, help="For each worker, brief and arm.")] = (
        None
    )
    new_only: Annotated[bool, typer.Option("--new-only", help="Skip the briefs it came from.")] = (
        False
    )
    keep_status: Annotated[bool, typer.Option("--keep-status", help="Only report.")] = False
    seed: Annotated[int, typer.Option(help="For the order of the attempts.")] = 0


@command(lessons)
def prove(
    session: Session,
    design: Design,
    worker: Workers,
    id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None,
    verify: Annotated[
        str | None,
        typer.Option(metavar="CMD", help="Exits with 0 if the work is good. A task has its own."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what it would do.")] = False,
    yes: Yes = False,
    timeout: Timeout = 1800,
    at: At = "HEAD",
    concurrency: AtOnce = 1,
) -> None:
    """Attempt tasks with a lesson, without it and with a placebo, and report its gain.

    Example: hardwon lessons prove 169c --tasks ../tasks --worker codex
    """

    if [bool(id), design.briefing, design.without is not None].count(True) != 1:
        raise typer.BadParameter("Give one thing to test: a lesson's ID, --briefing or --without.")
    if (design.tasks and design.brief) or not (design.tasks or verify):
        raise typer.BadParameter("Give --tasks, or else --verify with any --brief.")
    with attempt_setup(session, worker, verify, timeout, at, concurrency) as setup:
        experiment = _experiment(session, design, id, setup)
        plan = list(_plan(experiment, setup))
        if dry_run:
            session.show(
                {"plan": plan, "attempts": 3 * experiment.pairs(len(worker))}, "\n".join(plan)
            )
            return
        for line in plan:
            session.warn(line)
        is_asked = design.tasks and experiment.treatment.doses and sys.stdin.isatty()
        if is_asked and not (yes or session.as_json):
            typer.confirm("Start?", abort=True, err=True)
        with ending_cleanly(session), session.progress() as progress:
            proof = run_experiment(session.backend, setup, experiment, progress)
    session.show(proof, "\n".join(_describe(proof, experiment)))


def _experiment(
    session: Session, design: Design, id: str | None, setup: "AttemptSetup"
) -> "Experiment":

    backend, root = session.backend, setup.repository.root
    lesson = backend.call(library.lesson, id) if id else None
    tasks = by_step(read_tasks(design.tasks)) if design.tasks else {}
    for task in tasks.values():
        Repository.at(root, task.start)
    briefs, named = (
        {step: task.brief for step, task in tasks.items()},
        read_briefs(design.brief or []),
    )
    if not tasks:
        briefs = briefs_for(backend, lesson, named, design.new_only)
    may_guard = any(
        name in HOSTS and HOSTS[name].worker == line for name, line in setup.workers.items()
    )
    if lesson and tasks:
        treatment = treatments.as_delivered(backend, lesson, briefs, root, may_guard)
    elif lesson:
        treatment = treatments.always_on_a_card(backend, lesson, briefs)
    elif design.briefing:
        treatment = treatments.whole_briefing(backend, briefs, root, may_guard)
    else:
        treatment = treatments.part_of_a_file(str(design.without), briefs, root)
    enough = ceil(_FEWEST_PAIRS / max(1, len(treatment.doses) * len(setup.workers)))
    return Experiment(
        treatment=treatment,
        briefs=briefs,
        tasks=tasks,
        lesson=lesson,
        repeats=design.attempts or (enough if tasks else _BRIEF_ATTEMPTS),
        seed=design.seed,
        may_change_status=not design.keep_status,
    )


def _plan(experiment: "Experiment", setup: "AttemptSetup") -> Iterator[str]:
    """Describe a proof: how the lesson would arrive, what runs, and what that could show."""
    treatment, total = experiment.treatment, len(experiment.briefs)
    kind = "tasks" if experiment.tasks else "briefs"
    if treatment.ways:
        reached = f"{total - len(treatment.unreached)} of {total} {kind}"
        ways = " and ".join(treatment.ways)
        yield f"{treatment.name} would reach the agent by {ways}, on {reached}."
    else:
        yield f"{treatment.name} would not have reached the agent on these {kind}."
    if not (pairs := experiment.pairs(len(setup.workers))):
        return
    if treatment.unreached and not experiment.tasks:
        yield "It is put before each brief all the same. With --tasks it comes only as it would."
    if any(lesson.triggers for lesson in treatment.lessons) and not treatment.are_guards_on:
        yield "No call will be stopped. That needs --tasks, and an agent's name as the --worker."
    commands = [*setup.workers.values()]
    commands += [
        c for task in experiment.tasks.values() for c in (task.setup, setup.verify or task.verify)
    ]
    yield from (f"It runs: {line}" for line in dict.fromkeys(commands) if line and experiment.tasks)
    yield f"It will make {3 * pairs} attempts: {pairs} each with it, without it and with a placebo."
    best, usual = smallest_gain(pairs), smallest_gain(pairs, _CHANCE_LOSSES)
    if best is None:
        yield "That is too few to show a gain of any size. Give more tasks, or --attempts."
    else:
        noisy = f", or {usual:.0%} if results vary by chance" if usual and usual > best else ""
        yield f"They could show a gain of {best:.0%} or more{noisy}. A smaller one needs more."


def _describe(proof: Proof, experiment: "Experiment") -> Iterator[str]:
    new = "Tasks" if experiment.tasks else "New briefs"
    for title, part in (("The briefs that it came from", proof.origin), (new, proof.new)):
        if part:
            yield f"{title} ({len(part.briefs)}):"
            yield from _part(part)
    if proof.attempts:
        cost = "" if proof.cost is None else f", ${proof.cost:.2f}"
        yield f"Cost: {proof.attempts} attempts, {proof.seconds:.0f} s{cost}, in {proof.run}."
        yield f"It adds about {proof.card_tokens} tokens to a conversation."
    status = f" Lesson {proof.lesson} is {proof.status}." if proof.lesson else ""
    yield f"Finding: {proof.finding}.{status}"


def _part(part: Part) -> Iterator[str]:
    yield from (f"  {arm:8} {_arm(count)}" for arm, count in part.arms.items())
    contrasts = {
        "gain over nothing": part.against_without,
        "gain over the placebo": part.against_placebo,
        "rule kept, over nothing": part.kept_against_without,
        "rule kept, over the placebo": part.kept_against_placebo,
    }
    yield from (f"  {name}: {_gain(one)}" for name, one in contrasts.items() if one)


def _arm(count: ArmCount) -> str:
    counted = vars(replace(count, seconds=None, tokens=None, broke_rule=None))
    told = [f"{number} {what.replace('_', ' ')}" for what, number in counted.items() if number]
    told += [f"{count.broke_rule} broke the rule"] if count.broke_rule is not None else []
    told += [f"{count.seconds:g} s each"] if count.seconds is not None else []
    told += [f"{count.tokens:,} tokens each"] if count.tokens is not None else []
    return ", ".join(told)


def _gain(contrast: Contrast) -> str:
    gain = "unknown" if contrast.gain is None else f"{contrast.gain:+.0%}"
    return f"{gain} ({contrast.low:+.0%} to {contrast.high:+.0%}, {contrast.pairs} pairs)"
