"""Put the commands together."""

import io
import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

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

GROUPS = {
    "Start here": ("install", "audit", "teach", "review", "stats", "log", "doctor", "demo"),
    "Your rules": ("status", "lessons", "check", "import", "distill", "replay", "undo", "forget"),
    "Set-up and teams": ("uninstall", "mode", "trust", "export", "serve", "tokens", "authors"),
    "Your own agents": ("learn", "recall", "episodes", "enrich", "consolidate", "mcp", "hook"),
    "Experiments": ("runs", "run", "tasks", "bench"),
}
"""The commands, as the help lists them."""


class _Grouped(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return [name for names in GROUPS.values() for name in names]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        for title, names in GROUPS.items():
            for name in names:
                vars(self.commands[name])["rich_help_panel"] = title
        super().format_help(ctx, formatter)


app = typer.Typer(
    cls=_Grouped,
    help="Say it once: make your coding agent follow your rules. Start with `hardwon install`.",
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
