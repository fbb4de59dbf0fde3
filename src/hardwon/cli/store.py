"""The commands for the store as a whole: import, export, mode, log and trust."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.conversations import import_history
from hardwon.cli.session import Session, command
from hardwon.config import repository
from hardwon.config.trust import trust as trust_settings
from hardwon.formats.files import write_whole
from hardwon.records import CaptureMode, RecallMode, TrialMode

app = typer.Typer()

_LOG_FIELDS_SHOWN = 160


@command(app, "import")
def import_(
    session: Session,
    path: Annotated[
        Path | None, typer.Argument(help="A register, a lesson folder or an export.")
    ] = None,
    history: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Read this project's past conversations.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Store what --history finds.")] = False,
) -> None:
    """Add a register of lessons, a lesson folder, an export, or an agent's history."""
    if history and not path:
        import_history(session, history, yes)
        return
    if history or not path:
        raise typer.BadParameter("Give a PATH, or --history AGENT.")
    with session.progress() as progress:
        result = session.hardwon.import_(path, progress=progress, namespace=session.namespace)
    counts = [f"Added {result.added}", f"{result.duplicates} already there"]
    counts += [f"{result.forgotten} left forgotten"] if result.forgotten else []
    session.show(result, "\n".join([*result.notes, f"{', '.join(counts)}."]))


@command(app)
def export(
    session: Session,
    file: Annotated[Path | None, typer.Argument(help="Standard output if not given.")] = None,
    folder: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a lesson folder instead.")
    ] = None,
) -> None:
    """Write everything in the store, or in one --namespace, as JSONL."""
    lines = (f"{line}\n" for line in session.hardwon.export(namespace=session.namespace))
    if folder and file:
        raise typer.BadParameter("Give a FILE or --folder, not both.")
    if folder:
        count = session.hardwon.export_folder(folder)
        session.show({"folder": folder, "lessons": count}, f"Wrote {count} lessons to {folder}.")
    elif file is None or str(file) == "-":
        sys.stdout.buffer.writelines(line.encode() for line in lines)
    else:
        write_whole(file, lines)
        session.show({"file": file}, f"Wrote {file}.")


@command(app)
def mode(
    session: Session,
    capture: Annotated[CaptureMode | None, typer.Option(help="Whether to capture.")] = None,
    recall: Annotated[
        RecallMode | None, typer.Option(help="With shadow, it looks and logs but shows nothing.")
    ] = None,
    trials: Annotated[TrialMode | None, typer.Option(help="Whether to try candidates.")] = None,
) -> None:
    """Show or set the store's switches."""
    modes = session.hardwon.mode(capture=capture, recall=recall, trials=trials)
    session.show(modes, "\n".join(f"{name}: {value}" for name, value in vars(modes).items()))


@command(app)
def log(
    session: Session,
    last: Annotated[int | None, typer.Option(min=1, help="Only the last so many rows.")] = None,
) -> None:
    """Print the ledger, oldest first."""
    for row in session.hardwon.log(last=last):
        told = ("message", "reason", "matches", "outcome", "stored", "degraded", "doing", "cause")
        fields = (
            f"{k}={json.dumps(row[k], ensure_ascii=False)[:_LOG_FIELDS_SHOWN]}"
            for k in told
            if row.get(k)
        )
        session.show(row, f"{str(row['time'])[:19]}  {row['event']:10}  {' '.join(fields)}")


@command(app)
def trust(session: Session) -> None:
    """Let this repository's hardwon.toml name a store, namespace, model or embedder."""
    path = trust_settings(repository.project_root())
    session.show({"trusted": path}, f"Trusted {path}, as it is now.")
