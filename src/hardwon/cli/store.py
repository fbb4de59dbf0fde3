"""The commands for the store as a whole: import, export, mode, log and trust."""

import json
import sys
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.conversations import import_history
from hardwon.cli.session import Session, command
from hardwon.core.choices import CaptureMode, RecallMode, TrialMode
from hardwon.core.files import write_whole
from hardwon.core.results import Planned

app = typer.Typer()

_LOG_FIELDS_SHOWN = 160
_RESULTS = {"added": "new", "duplicates": "already there", "mended": "mended"}


@command(app, "import")
def import_(
    session: Session,
    path: Annotated[
        Path | None,
        typer.Argument(help="A register, a folder of them, a lesson folder or an export."),
    ] = None,
    history: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Read this project's past conversations.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Store what --history finds.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what each file would become.")
    ] = False,
) -> None:
    """Add a register of lessons, a lesson folder, an export, or an agent's history."""
    if history and dry_run:
        raise typer.BadParameter("For a dry run of --history: hardwon replay --history AGENT.")
    if history and not path:
        import_history(session, history, yes)
        return
    if history or not path:
        raise typer.BadParameter("Give a PATH, or --history AGENT.")
    with session.progress() as progress:
        result = session.hardwon.import_(
            path, dry_run=dry_run, progress=progress, namespace=session.namespace
        )
    counts = [
        f"{'Would add' if dry_run else 'Added'} {result.added}",
        f"{result.duplicates} already there",
    ]
    counts += [f"{result.forgotten} left forgotten"] if result.forgotten else []
    counts += [f"{result.mended} mended"] if result.mended else []
    told = [*map(_planned, result.planned), *result.notes, f"{', '.join(counts)}."]
    session.show(result, "\n".join(told))


def _planned(planned: Planned) -> str:
    lesson = planned.lesson
    facts = {
        _RESULTS[planned.fate]: True,
        lesson.status: lesson.status != "active",
        "a rule": lesson.is_rule,
        f"for {', '.join(lesson.paths)}": lesson.paths,
    }
    head = f"{planned.place}: {', '.join(fact for fact, holds in facts.items() if holds)}"
    return "\n".join([head, textwrap.indent("\n".join(lesson.parts), "    ")])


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
