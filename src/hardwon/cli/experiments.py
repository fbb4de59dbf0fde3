"""`hardwon run`, and what the commands that make attempts share."""

import os
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from hardwon import BatchPendingError, InputError, Reflected
from hardwon.cli.runs import describe_run, describe_step
from hardwon.cli.session import WAITING, Session, command
from hardwon.core import files
from hardwon.core.limits import checked_text
from hardwon.hosts.install import HOSTS
from hardwon.lab.attempts.attempt import AttemptSetup
from hardwon.lab.attempts.git import Repository
from hardwon.lab.attempts.run import run_briefs
from hardwon.transfer.operations import store

app = typer.Typer()

Workers = Annotated[
    list[str],
    typer.Option(
        metavar="AGENT|NAME=CMD",
        help="Such as claude-code, or a shell command. Repeat it for more.",
    ),
]
Verify = Annotated[str, typer.Option(metavar="CMD", help="Exits with 0 if the work is good.")]
Timeout = Annotated[float, typer.Option(min=0.01, max=1e6, help="Seconds for each command.")]
At = Annotated[str, typer.Option(metavar="COMMIT", help="What each attempt starts from.")]
AtOnce = Annotated[int, typer.Option(min=1, max=64, help="How many attempts at once.")]

_INTERRUPTED = 130
_WORKER = re.compile(r"([\w.-]{1,60})=(.*\S.*)", re.DOTALL)


@command(app)
def run(
    session: Session,
    brief: Annotated[
        list[Path], typer.Option(metavar="FILE", help="The task. Repeat it for more.")
    ],
    worker: Workers,
    verify: Verify,
    attempts: Annotated[int, typer.Option(min=1, help="For each worker and brief.")] = 1,
    repair: Annotated[
        bool, typer.Option("--repair", help="After a failure, try once more with a model's note.")
    ] = False,
    no_reflect: Annotated[bool, typer.Option("--no-reflect", help="Only record the run.")] = False,
    timeout: Timeout = 1800,
    at: At = "HEAD",
    concurrency: AtOnce = 1,
) -> None:
    """Give a brief to each worker in a git worktree of its own, verify it, and record the run.

    Example: hardwon run --brief task.md --verify "pytest -q" --worker codex
    """

    briefs = read_briefs(brief)
    repair = repair or os.environ.get("HARDWON_HARNESS_REPAIR", "").lower() in ("1", "true", "on")
    with (
        attempt_setup(session, worker, verify, timeout, at, concurrency) as setup,
        session.progress() as progress,
    ):
        recorded = run_briefs(session.backend, setup, briefs, attempts, repair, progress)
    code = _INTERRUPTED if setup.stopping.is_set() else 0
    reflected: Reflected | None = None
    try:
        if not no_reflect and not code and session.backend.call(store.status).reflects:
            reflected = session.hardwon.reflect(recorded.id)
    except BatchPendingError as pending:
        session.warn(f"{pending} To go on, use: hardwon lessons reflect {recorded.id}")
        code = WAITING
    lines = [describe_run(recorded), *map(describe_step, reflected.steps if reflected else ())]
    session.show({**vars(recorded), "reflection": reflected}, "\n".join(lines))
    raise typer.Exit(code)


@contextmanager
def attempt_setup(
    session: Session,
    workers: list[str],
    verify: str | None,
    timeout: float,
    at: str,
    concurrency: int,
) -> Iterator["AttemptSetup"]:

    named = {found[1]: found[2] for given in workers if (found := _WORKER.fullmatch(given))}
    named |= {given: HOSTS[given].worker for given in workers if given in HOSTS}
    if len(named) < len(workers) or (verify is not None and not verify.strip()):
        raise typer.BadParameter(
            f"Give a --verify command, and each --worker as one of {', '.join(HOSTS)}, "
            "or as NAME=CMD with a name of its own."
        )
    repository = Repository.at(Path.cwd(), at)
    if verify and repository.has_changes:
        session.warn(f"Attempts start from {at}, so they don't have your uncommitted changes.")
    if (repository.root / ".gitmodules").exists():
        session.warn("Submodules are empty in a worktree. Have the commands fetch what they need.")
    setup = AttemptSetup(
        repository=repository,
        workers=named,
        verify=verify or "",
        timeout=timeout,
        concurrency=concurrency,
    )
    try:
        with _killed_as_by_ctrl_c():
            yield setup
    finally:
        for notice in (*session.settings.notices, *setup.notices):
            session.warn(notice)


@contextmanager
def ending_cleanly(session: Session) -> Iterator[None]:
    """Turn Ctrl-C or a kill into a message that the same command will resume the work."""
    try:
        with _killed_as_by_ctrl_c():
            yield
    except KeyboardInterrupt:
        session.fail(InputError("Interrupted. The same command goes on from here."), _INTERRUPTED)


@contextmanager
def _killed_as_by_ctrl_c() -> Iterator[None]:
    # A closed terminal or a `kill` must clean up as Ctrl-C does.
    ends = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {
        end: signal.signal(end, signal.default_int_handler)
        for end in ends
        if signal.getsignal(end) != signal.SIG_IGN
    }
    try:
        yield
    finally:
        for end, handler in before.items():
            signal.signal(end, handler)


def read_briefs(paths: list[Path]) -> dict[str, str]:
    """Read the briefs, keyed by their files' names."""
    briefs: dict[str, str] = {}
    for path in paths:
        if not (text := checked_text(files.whole(path), f"brief {path}")).strip():
            raise InputError(f"The brief {path} is empty.")
        name = checked_text(path.stem, "name")
        briefs[f"{name}-{len(briefs) + 1}" if name in briefs else name] = text
    return briefs
