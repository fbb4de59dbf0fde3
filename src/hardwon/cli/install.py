"""`hardwon install`, which is the whole set-up, and `uninstall`."""

import shlex
import shutil
import sys
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from hardwon.cli.audit import confirm, cost_of, run_audit
from hardwon.cli.conversations import import_history
from hardwon.cli.session import Session, command, host_for
from hardwon.core.config import consent
from hardwon.core.config.address import is_server, shown
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import Settings
from hardwon.core.config.trust import config_folder
from hardwon.core.errors import InputError
from hardwon.core.sqlite import check_version
from hardwon.hosts import install as installer
from hardwon.hosts.host import Host
from hardwon.hosts.install import HOSTS
from hardwon.models.embedder import Embedder, NoEmbedderError
from hardwon.models.roles import Roles
from hardwon.rules.instruction_files import discover, is_ignored
from hardwon.transfer.instructions import following

app = typer.Typer()

User = Annotated[bool, typer.Option("--user", help="For all your projects, not only this one.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show the change.")]

_DISTILLING_ON = "Distilling is on. --no-distill turns it off."
_DISTILLING_OFF = (
    "Distilling is off, so only announced rules are learned, and only in English. "
    "--distill turns it on."
)
_KEPT = (
    "What you type and the agent's tool calls are kept on this machine for 30 days, redacted. "
    "`hardwon mode --capture off` stops that."
)


@command(app)
def install(
    session: Session,
    agent: Annotated[
        str | None,
        typer.Argument(help=f"One of: {', '.join(HOSTS)}. By default, all that you have."),
    ] = None,
    user: User = False,
    dry_run: DryRun = False,
    distill: Annotated[
        bool | None,
        typer.Option("--distill/--no-distill", help="Let the agent's own CLI find your rules."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Say yes to every step.")] = False,
) -> None:
    """Set hardwon up for your coding agents. The hook keeps any --store or --model.

    Example: hardwon install claude-code
    """
    hosts, root = [host_for(agent)] if agent else _hosts_here(), _root(user)
    check_version()
    options = _hook_options(session)
    changes = [installer.install(host, root, options, dry_run) for host in hosts]
    if dry_run:
        told = (change.diff or f"The hook is already in {change.path}." for change in changes)
        session.show(changes[0] if agent else changes, "\n".join(told))
        return
    _fetch_embedder(session)
    is_guided = (yes or sys.stdin.isatty()) and not session.as_json
    distills = _choose_distilling(
        session, hosts[0], root, True if yes and distill is None else distill
    )
    terms = _terms(hosts[0], session.settings)
    shared = [_KEPT, terms, _DISTILLING_ON if distills else _DISTILLING_OFF]
    results, lines = [], []
    for host, change in zip(hosts, changes, strict=True):
        notes = _notes(host, change, root)
        done = "Installed the hook in" if change.changed else "The hook is already in"
        lines += [f"{done} {change.path}.", *notes]
        results.append(
            {**vars(change), "agent": host.name, "notes": notes + shared, "distill": distills}
        )
    was_told = is_guided and distill is None and not yes
    lines += (line for line in shared if not (was_told and line == terms))
    session.show(results[0] if agent else results, "\n".join(lines))
    if is_guided:
        # The user's answer on distilling has changed the settings.
        with Session(session.store, session.model, session.namespace).opened() as fresh:
            _start_from_the_project(fresh, hosts, distills, yes)


@command(app)
def uninstall(
    session: Session,
    agent: Annotated[str | None, typer.Argument(help="By default, all of them.")] = None,
    user: User = False,
    dry_run: DryRun = False,
) -> None:
    """Take hardwon's hook out of your agents' settings. What was learned stays.

    Example: hardwon uninstall claude-code
    """
    changes, lines = [], []
    for host in [host_for(agent)] if agent else HOSTS.values():
        changes.append(change := installer.uninstall(host, _root(user), dry_run))
        if not dry_run:
            consent.withdraw(_root(user), host.model)
        if change.changed:
            lines.append(change.diff if dry_run else f"Removed the hook from {change.path}.")
    missing = f"There is no hook in {changes[0].path if agent else 'any of the settings'}."
    stored = [] if dry_run else _still_stored(session.settings)
    session.show(changes[0] if agent else changes, "\n".join([*(lines or [missing]), *stored]))


def _hosts_here() -> list[Host]:
    hosts = [host for host in HOSTS.values() if shutil.which(host.name.removesuffix("-code"))]
    if not hosts:
        raise InputError(
            f"No coding agent was found on your PATH. Name one of: {', '.join(HOSTS)}."
        )
    return hosts


def _hook_options(session: Session) -> dict[str, str]:
    store = session.store and str(session.settings.store)
    if store and store != shown(session.settings.store):
        raise InputError(
            "The hook's command line would hold the password. Put it in ~/.pgpass or PGPASSWORD."
        )
    given = {"store": store, "model": session.model, "namespace": session.namespace}
    return {key: value for key, value in given.items() if value}


def _fetch_embedder(session: Session) -> None:
    try:
        if not is_server(session.settings.store):
            Embedder(session.settings.embedder).embed(
                ["Fetch it now, since a hook downloads nothing."]
            )
    except NoEmbedderError as error:
        session.warn(f"{error}. Names and words will still be matched.")


def _notes(host: Host, change: installer.Change, root: Path | None) -> list[str]:
    notes = []
    if root and not is_ignored(change.path.relative_to(root).as_posix(), root):
        notes.append("It holds a path of this machine, so don't commit it. --user avoids that.")
    if root and not host.shares_hooks:
        notes.append("Each git worktree needs its own hook. With --user, one does for all.")
    return [*notes, host.after_install or "It takes effect in your next conversation."]


def _choose_distilling(session: Session, host: Host, root: Path | None, flag: bool | None) -> bool:
    """Whether distilling is now on. With no flag and no one to ask, it stays as it was."""
    is_on = bool(session.settings.distiller)
    if flag is None and not is_on and sys.stdin.isatty() and not session.as_json:
        typer.echo(_terms(host, session.settings), err=True)
        if (found := following.survey(session.backend, discover(project_root()))).unread:
            names = ", ".join(file.name for file in found.files)
            typer.echo(f"It also reads {names} once, in {cost_of(found)}.", err=True)
        flag = confirm(session, "Turn distilling on?")
    if flag is None:
        return is_on
    consent.record(root, host.model if flag else "none")
    return flag


def _terms(host: Host, settings: Settings) -> str:
    return (
        f"Distilling has {host.name}'s own CLI read what you type, in the background, and write "
        "down your lasting rules. It sends your prompts, redacted, with the rules so far, 200 "
        "characters of each answer, and the names of your project's tasks and usual commands. "
        f"That is about 700 tokens for each prompt, in at most {settings.distill_daily_calls} "
        "calls a day, on your own plan or key."
    )


def _start_from_the_project(session: Session, hosts: list[Host], distills: bool, yes: bool) -> None:
    """Follow the instruction files, offer the past conversations, and end with the audit."""
    found = following.survey(session.backend, discover(project_root()))
    names = ", ".join(file.name for file in found.files)
    if found.files and (yes or confirm(session, f"Follow {names}?")):
        with session.progress() as progress:
            models = Roles(session.settings.unattended()) if distills else None
            reading = following.read(session.backend, found, models, progress)
        following.store(session.backend, found, reading)
    for host in hosts:
        import_history(session, host.name, yes)
    run_audit(session, None, None, may_distill=False, turns_on=yes, reads_files=False)


def _still_stored(settings: Settings) -> list[str]:
    others = (platformdirs.user_state_path, platformdirs.user_cache_path)
    own = [settings.folder, config_folder(), *(of("hardwon", appauthor=False) for of in others)]
    folders = dict.fromkeys(own)
    if not settings.folder.exists():
        return []
    erase = " ".join(shlex.quote(str(folder)) for folder in folders if folder.exists())
    elsewhere = "" if settings.is_local_store else f" The rules are in {shown(settings.store)}."
    return [
        f"What hardwon learned, and your prompts of the last 30 days, are still kept in "
        f"{settings.folder}.{elsewhere}",
        "`hardwon forget --text TEXT` erases one thing.",
        f"To erase it all, for every project: rm -r {erase}",
        "That leaves the program, the embedder in Hugging Face's cache, and what you shared.",
    ]


def _root(user: bool) -> Path | None:
    return None if user else project_root()
