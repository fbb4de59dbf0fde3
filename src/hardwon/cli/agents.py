"""The commands that an agent runs, and `doctor`, which checks them."""

from typing import Annotated

import typer

from hardwon.cli.doctor import diagnose
from hardwon.cli.session import FAILED, Session, command
from hardwon.core.config.repository import project_root
from hardwon.hook.process import Loader, run_hook
from hardwon.slow_path import LiveSlowPath
from hardwon.transfer.recall.for_hook import look_up_live

app = typer.Typer()


_FIELD_CHARS = 120


@command(app)
def mcp(session: Session) -> None:
    """Serve recall, learn, teach and show to an agent, over standard input and output.

    Example: hardwon mcp --namespace billing
    """
    from hardwon.server.mcp import make_server

    make_server(lambda *_: session.backend).run()


@command(app)
def doctor(session: Session) -> None:
    """Check the store, the embedder, the model and each hook, and say how to mend them.

    Example: hardwon doctor
    """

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
def hook(session: Session, agent: Annotated[str, typer.Argument(help="The agent's name.")]) -> None:
    """Handle one event from an agent, on standard input. The agent runs this, not you.

    Example: hardwon hook claude-code
    """
    given = {"store": session.store, "model": session.model, "namespace": session.namespace}
    flags = (f"--{key}={value}" for key, value in given.items() if value)
    loader = Loader(LiveSlowPath, lambda options, _, asked: look_up_live(options, asked))
    run_hook([agent, *flags], loader)
