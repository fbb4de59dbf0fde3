"""The commands that connect a coding agent."""

import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from hardwon.agents import install as installer
from hardwon.agents.host import Host
from hardwon.agents.hosts import HOSTS, host_named
from hardwon.cli.experiences import table
from hardwon.cli.session import FAILED, Session, command
from hardwon.config.address import is_server, shown
from hardwon.config.repository import project_root
from hardwon.errors import InputError
from hardwon.formats.files import write_whole
from hardwon.models.embedder import Embedder, NoEmbedderError
from hardwon.records import Experience, Progress

app = typer.Typer()

Agent = Annotated[str, typer.Argument(help=f"One of: {', '.join(HOSTS)}.")]
User = Annotated[bool, typer.Option("--user", help="For all your projects, not only this one.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show the change.")]

_FIELD_CHARS = 120


@command(app)
def install(session: Session, agent: Agent, user: User = False, dry_run: DryRun = False) -> None:
    """Add hardwon's hook to an agent's settings. The hook keeps any --store or --model."""
    host = _host(agent)
    settings = session.settings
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
    notes = [*lines[1:], *filter(None, [host.after_install])]
    session.show({**vars(change), "notes": notes}, "\n".join([lines[0], *notes]))


@command(app)
def uninstall(session: Session, agent: Agent, user: User = False, dry_run: DryRun = False) -> None:
    """Take hardwon's hook out of an agent's settings. What was learned stays."""
    change = installer.uninstall(_host(agent), _root(user), dry_run)
    done = "Removed the hook from" if change.changed else "There is no hook in"
    session.show(change, change.diff if dry_run and change.changed else f"{done} {change.path}.")


@command(app)
def mcp(session: Session) -> None:
    """Serve recall, learn, teach and show to an agent, over standard input and output."""
    from hardwon.agents.mcp import make_server

    make_server(lambda *_: session.backend).run()


@command(app)
def doctor(session: Session) -> None:
    """Check the store, the embedder, the model and each hook, and say how to mend them."""
    from hardwon.agents.doctor import diagnose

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


def import_history(session: Session, agent: str, is_confirmed: bool) -> None:
    from hardwon.agents.history import find_reports

    with session.progress() as progress, session.backend.readable() as space:
        found = find_reports(space, _host(agent), project_root(), progress)
    listing = table(found) or f"No new reports are in this project's conversations with {agent}."
    if not session.as_json:
        session.show(found, listing)
    if found and not is_confirmed and not session.as_json:
        with suppress(typer.Abort):
            is_confirmed = typer.confirm(f"Store these {len(found)}?", err=True)
    added = 0
    if found and is_confirmed:
        with session.progress() as progress:
            added = _import_found(session, found, progress)
    told = f"Added {added}." if is_confirmed else "Nothing was stored. --yes stores them."
    session.show({"found": found, "added": added}, told if found else "")


@command(app)
def hook(session: Session, agent: Agent) -> None:
    """Handle one event from an agent, on standard input. The agent runs this, not you."""
    from hardwon.agents.hook import run_hook

    given = {"store": session.store, "model": session.model, "namespace": session.namespace}
    run_hook([agent, *(f"--{key}={value}" for key, value in given.items() if value)])


def _import_found(session: Session, found: list[Experience], progress: Progress) -> int:
    from hardwon.formats.export import export_lines

    with tempfile.TemporaryDirectory(prefix="hardwon-") as folder:
        write_whole(file := Path(folder, "found.jsonl"), (f"{x}\n" for x in export_lines(found)))
        return session.hardwon.import_(file, progress=progress).added


def _host(agent: str) -> Host:
    try:
        return host_named(agent)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


def _root(user: bool) -> Path | None:
    return None if user else project_root()
