"""`hardwon tasks`: make tasks from the project's git history."""

import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.experiments import At, Timeout, Verify, ending_cleanly
from hardwon.cli.session import Session, command
from hardwon.lab.attempts.commits import describe_commit
from hardwon.lab.attempts.git import Repository
from hardwon.lab.attempts.tasks_from_commits import Bounds, Checking, make_tasks
from hardwon.models.chain import Meter
from hardwon.models.roles import Roles

app = typer.Typer()


@command(app)
def tasks(
    session: Session,
    verify: Verify,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write them.")],
    setup: Annotated[str, typer.Option(metavar="CMD", help="Run first in each clone.")] = "",
    limit: Annotated[int, typer.Option(min=1, help="Stop at this many tasks.")] = 20,
    commits: Annotated[int, typer.Option(min=1, help="How far back to look.")] = 1000,
    max_files: Annotated[int, typer.Option(min=1, help="In a commit, besides tests.")] = 10,
    max_lines: Annotated[int, typer.Option(min=1, help="In a commit, besides tests.")] = 400,
    repeats: Annotated[
        int, typer.Option(min=1, help="Runs on each side, to find flaky tests.")
    ] = 3,
    timeout: Timeout = 600,
    at: At = "HEAD",
) -> None:
    """Make tasks of the commits whose tests fail before the change and pass after it.

    Example: hardwon tasks --verify "pytest -q" --out ../tasks
    """

    if not verify.strip():
        raise typer.BadParameter("Give the command that runs the tests, as --verify.")
    models, describe, started = Roles(session.settings), None, time.monotonic()
    if models.is_named("reflect"):
        chain, seconds = models.chain("reflect"), session.settings.model_timeout
        describe = partial(describe_commit, chain=chain, timeout=seconds, meter=Meter())
    checking = Checking(verify=verify, setup=setup, timeout=timeout, repeats=repeats)
    bounds = Bounds(tasks=limit, commits=commits, files=max_files, lines=max_lines)
    with ending_cleanly(session), session.progress() as progress:
        found = make_tasks(Repository.at(Path.cwd(), at), out, checking, bounds, describe, progress)
    for notice in found.notices:
        session.warn(notice)

    reasons = Counter(reason.partition(":")[0] for reason in found.passed_over.values())
    examples = {reason.partition(":")[0]: reason for reason in found.passed_over.values()}
    lines = [f"{task.name}  {', '.join(task.tests)}"[:120] for task in found.tasks]
    lines += [
        f"Passed over {count}, such as: {examples[kind]}" for kind, count in reasons.most_common()
    ]
    total, seconds = len(found.tasks) + len(found.passed_over), time.monotonic() - started
    lines.append(
        f"{len(found.tasks)} tasks from {total} commits are in {out}, after {seconds:.0f} s."
    )
    shown = {
        "tasks": [{"commit": t.commit, "start": t.start, "brief": t.brief} for t in found.tasks],
        "passed_over": [{"commit": c, "reason": why} for c, why in found.passed_over.items()],
    }
    session.show(shown, "\n".join(lines))
