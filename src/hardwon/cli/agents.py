"""The commands that connect a coding agent."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.doctor import diagnose
from hardwon.cli.session import FAILED, Session, command
from hardwon.core.config import consent
from hardwon.core.config.address import is_server, shown
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import Settings
from hardwon.core.errors import InputError
from hardwon.core.sqlite import check_version
from hardwon.hook.process import Loader, run_hook
from hardwon.hosts import install as installer
from hardwon.hosts.host import Host, host_named
from hardwon.hosts.install import HOSTS
from hardwon.models.embedder import Embedder, NoEmbedderError
from hardwon.slow_path import LiveSlowPath
from hardwon.transfer.recall.for_hook import look_up_live

app = typer.Typer()

Agent = Annotated[str, typer.Argument(help=f"One of: {', '.join(HOSTS)}.")]
User = Annotated[bool, typer.Option("--user", help="For all your projects, not only this one.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show the change.")]

_FIELD_CHARS = 120
_DISTILLING_ON = "Distilling is on. --no-distill turns it off."
_DISTILLING_OFF = "Distilling is off, so only announced rules are learned. --distill turns it on."
_KEPT = (
    "What you type and the agent's tool calls are kept on this machine for 30 days, redacted. "
    "`hardwon mode --capture off` stops that."
)


@command(app)
def install(
    session: Session,
    agent: Agent,
    user: User = False,
    dry_run: DryRun = False,
    distill: Annotated[
        bool | None,
        typer.Option("--distill/--no-distill", help="Let the agent's own CLI find your rules."),
    ] = None,
) -> None:
    """Add hardwon's hook to an agent's settings. The hook keeps any --store or --model."""
    host = host_for(agent)
    settings = session.settings
    check_version()
    store = session.store and str(settings.store)
    if store and store != shown(settings.store):
        raise InputError(
            "The hook's command line would hold the password. Put it in ~/.pgpass or PGPASSWORD."
        )
    given = {"store": store, "model": session.model, "namespace": session.namespace}
    change = installer.install(host, _root(user), {k: v for k, v in given.items() if v}, dry_run)
    if dry_run:
        session.show(change, change.diff or f"The hook is already in {change.path}.")
        return
    try:
        if not is_server(settings.store):
            Embedder(settings.embedder).embed(["Fetch it now, since a hook downloads nothing."])
    except NoEmbedderError as error:
        session.warn(f"{error}. Names and words will still be matched.")
    lines = [
        f"{'Installed the hook in' if change.changed else 'The hook is already in'} {change.path}."
    ]
    if not user and ".local" not in change.path.suffixes:
        lines.append("It holds a path of this machine, so don't commit it. --user avoids that.")
    if not user and not host.shares_hooks:
        lines.append("Each git worktree needs its own hook. With --user, one does for all.")
    distills = _choose_distilling(session, host, _root(user), distill)
    distilling = [_terms(host, settings), _DISTILLING_ON if distills else _DISTILLING_OFF]
    notes = [*lines[1:], _KEPT, *distilling, *filter(None, [host.after_install])]
    result = {**vars(change), "notes": notes, "distill": distills}
    session.show(result, "\n".join([lines[0], *notes]))


def _choose_distilling(session: Session, host: Host, root: Path | None, flag: bool | None) -> bool:
    """Whether distilling is now on. With no flag and no one to ask, it stays as it was."""
    is_on = bool(session.settings.distiller)
    if flag is None and not is_on and sys.stdin.isatty() and not session.as_json:
        typer.echo(_terms(host, session.settings), err=True)
        flag = typer.confirm("Turn distilling on?", default=False, err=True)
    if flag is None:
        return is_on
    consent.record(root, host.model if flag else "none")
    return flag


def _terms(host: Host, settings: Settings) -> str:
    return (
        f"Distilling has {host.name}'s own CLI read what you type, in the background, and write "
        "down your lasting rules. It sends your prompts, redacted, with the rules so far and 200 "
        "characters of each answer or refused call. That is about 400 tokens for each prompt, in "
        f"at most {settings.distill_daily_calls} calls a day, on your own plan or key."
    )


@command(app)
def uninstall(session: Session, agent: Agent, user: User = False, dry_run: DryRun = False) -> None:
    """Take hardwon's hook out of an agent's settings. What was learned stays."""
    host = host_for(agent)
    change = installer.uninstall(host, _root(user), dry_run)
    if not dry_run:
        consent.withdraw(_root(user), host.model)
    done = "Removed the hook from" if change.changed else "There is no hook in"
    session.show(change, change.diff if dry_run and change.changed else f"{done} {change.path}.")


@command(app)
def mcp(session: Session) -> None:
    """Serve recall, learn, teach and show to an agent, over standard input and output."""
    from hardwon.server.mcp import make_server

    make_server(lambda *_: session.backend).run()


@command(app)
def doctor(session: Session) -> None:
    """Check the store, the embedder, the model and each hook, and say how to mend them."""

    found = diagnose(session.backend, project_root())
    lines = []
    for check in found.checks:
        lines.append(f"{check.status:8} {check.name}: {check.detail}")
        lines += [f"{'':8} {check.remedy}"] if check.remedy else []
    for title in ("lookups", "skips", "faults"):
        rows = getattr(found, title)
        lines.append(f"\nThe last {title}:{'' if rows else ' none'}")
        for row in rows:
            told = (_field(name, value) for name, value in row.items() if value and name != "time")
            lines.append(f"  {row['time'][:19]}  {' | '.join(told)}")
    session.show(found, "\n".join(lines))
    if not found.ok:
        raise typer.Exit(FAILED)


def _field(name: str, value: object) -> str:
    words = value if isinstance(value, list) else str(value).split()
    return f"{name}: {' '.join(words)[:_FIELD_CHARS]}"


@command(app)
def hook(session: Session, agent: Agent) -> None:
    """Handle one event from an agent, on standard input. The agent runs this, not you."""
    given = {"store": session.store, "model": session.model, "namespace": session.namespace}
    flags = (f"--{key}={value}" for key, value in given.items() if value)
    loader = Loader(LiveSlowPath, lambda options, _, asked: look_up_live(options, asked))
    run_hook([agent, *flags], loader)


def host_for(agent: str) -> Host:
    try:
        return host_named(agent)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


def _root(user: bool) -> Path | None:
    return None if user else project_root()
