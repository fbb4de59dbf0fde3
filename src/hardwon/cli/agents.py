"""The commands that connect a coding agent."""

from pathlib import Path
from typing import Annotated

import typer

from hardwon.agents import install as installer
from hardwon.agents.host import Host
from hardwon.agents.hosts import HOSTS
from hardwon.cli.session import Session, command
from hardwon.config.repository import project_root
from hardwon.config.settings import load_settings
from hardwon.models.embedder import Embedder, NoEmbedderError

app = typer.Typer()

Agent = Annotated[str, typer.Argument(help=f"One of: {', '.join(HOSTS)}.")]
User = Annotated[bool, typer.Option("--user", help="For all your projects, not only this one.")]


@command(app)
def install(session: Session, agent: Agent, user: User = False) -> None:
    """Add hardwon's hook to an agent's settings. The hook keeps any --store or --model."""
    host = _host(agent)
    settings = load_settings(session.store, session.model, session.namespace)
    store = session.store and str(settings.store)
    given = {"store": store, "model": session.model, "namespace": session.namespace}
    change = installer.install(host, _root(user), {k: v for k, v in given.items() if v})
    try:
        Embedder(settings.embedder).embed(["Fetch it now, since a hook downloads nothing."])
    except NoEmbedderError as error:
        session.warn(f"{error}. Names and words will still be matched.")
    done = "Installed the hook in" if change.changed else "The hook is already in"
    session.show(change, f"{done} {change.path}.")


@command(app)
def uninstall(session: Session, agent: Agent, user: User = False) -> None:
    """Take hardwon's hook out of an agent's settings. What was learned stays."""
    change = installer.uninstall(_host(agent), _root(user))
    done = "Removed the hook from" if change.changed else "There is no hook in"
    session.show(change, f"{done} {change.path}.")


@command(app)
def hook(session: Session, agent: Agent) -> None:
    """Handle one event from an agent, on standard input. The agent runs this, not you."""
    from hardwon.agents.hook import run_hook

    given = {"store": session.store, "model": session.model, "namespace": session.namespace}
    run_hook([agent, *(f"--{key}={value}" for key, value in given.items() if value)])


def _host(agent: str) -> Host:
    if agent not in HOSTS:
        raise typer.BadParameter(
            f"There is no agent {agent!r}. The agents are: {', '.join(HOSTS)}."
        )
    return HOSTS[agent]


def _root(user: bool) -> Path | None:
    return None if user else project_root()
