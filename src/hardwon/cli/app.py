"""Put the commands together."""

import io
import sys
from typing import Annotated

import typer

from hardwon.cli import (
    agents,
    bench,
    conversations,
    demo,
    experiences,
    experiments,
    forgetting,
    lifecycle,
    memory,
    runs,
    store,
    team,
)

app = typer.Typer(
    help="Let AI agents learn from how their work turned out.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (
    demo,
    memory,
    conversations,
    experiences,
    forgetting,
    runs,
    experiments,
    lifecycle,
    store,
    bench,
    agents,
    team,
):
    app.add_typer(commands.app)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"hardwon {version('hardwon')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def run() -> None:
    # A console that lacks a character shows a question mark for it.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    app(prog_name="hardwon")
