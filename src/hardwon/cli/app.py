"""Put the commands together."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from hardwon.cli import (
    agents,
    audit,
    bench,
    check,
    conversations,
    demo,
    episodes,
    experiments,
    forgetting,
    install,
    lessons,
    log,
    memory,
    prove,  # noqa: F401
    review,
    runs,
    sharing,
    status,
    store,
    tasks,
    team,
)
from hardwon.cli.session import Session

app = typer.Typer(
    help="Let AI agents learn from how their work turned out.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (
    status,
    demo,
    audit,
    review,
    check,
    log,
    memory,
    conversations,
    episodes,
    lessons,
    sharing,
    forgetting,
    runs,
    experiments,
    tasks,
    store,
    bench,
    install,
    agents,
    team,
):
    app.add_typer(commands.app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print(f"hardwon {version('hardwon')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
    store: Annotated[str | None, typer.Option(hidden=True)] = None,
    model: Annotated[str | None, typer.Option(hidden=True)] = None,
    namespace: Annotated[str | None, typer.Option(hidden=True)] = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = False,
) -> None:
    session = Session(store, model, namespace, as_json)
    if context.invoked_subcommand is None:
        status.status(**vars(session))
    elif session != Session():
        raise typer.BadParameter("--store, --model, --namespace and --json go after the command.")


def run() -> None:
    # A console that lacks a character shows a question mark for it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="hardwon")
