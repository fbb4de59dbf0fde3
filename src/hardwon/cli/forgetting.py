"""The command that erases a text, or the secrets, wherever they stand."""

import sys
from contextlib import suppress
from functools import partial
from typing import Annotated

import typer

from hardwon.cli.memory import standard_input
from hardwon.cli.session import FAILED, Session, Yes, command

app = typer.Typer()


@command(app)
def forget(
    session: Session,
    text: Annotated[
        str | None, typer.Option(help="The text, or - to keep it out of your shell's history.")
    ] = None,
    secrets: Annotated[
        bool, typer.Option("--secrets", help="Every secret that is stored.")
    ] = False,
    yes: Yes = False,
) -> None:
    """Erase a text, or all stored secrets, from everything that holds them.

    Example: hardwon forget --text "the old hostname"
    """
    if secrets == (text is not None):
        raise typer.BadParameter("Give --text or --secrets. For an id: lessons or episodes forget.")
    if text == "-":
        is_typed = sys.stdin.isatty()
        text = typer.prompt("Text", hide_input=True, err=True) if is_typed else standard_input()
    hardwon = session.hardwon
    erase = hardwon.forget_secrets if text is None else partial(hardwon.forget_text, text)
    with session.progress() as progress:
        found = erase(dry_run=not yes, progress=progress)
    if found.places and not yes:
        session.warn(f"Found in {found.summary}.")
        with suppress(typer.Abort):
            yes = not session.as_json and typer.confirm("Erase it there, for good?", err=True)
        if not yes:
            session.show({**vars(found), "erased": False}, "Nothing was erased. --yes erases it.")
            raise typer.Exit(FAILED)
        with session.progress() as progress:
            found = erase(progress=progress)
    told = f"Erased from {found.summary}." if found.places else "Nothing that is stored holds it."
    if found.still_in:
        told += f"\nThese files of the project still have it: {', '.join(found.still_in)}."
        told += " Change or delete them, and commit."
    session.show({**vars(found), "erased": bool(found.places)}, told)
