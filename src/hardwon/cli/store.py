"""The commands for the store as a whole: import, export and mode."""

import sys
import textwrap
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.conversations import import_history, import_reviews
from hardwon.cli.session import Session, command
from hardwon.core.choices import CaptureMode, RecallMode, TrialMode
from hardwon.core.files import write_whole
from hardwon.core.results import Planned

app = typer.Typer()

_RESULTS = {"added": "new", "duplicates": "already there", "mended": "mended"}


@command(app, "import")
def import_(
    session: Session,
    path: Annotated[
        Path | None,
        typer.Argument(help="CLAUDE.md, another file or folder of rules, or an export."),
    ] = None,
    history: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Read this project's past conversations.")
    ] = None,
    reviews: Annotated[
        bool, typer.Option("--reviews", help="Distill the pull requests' comments, through gh.")
    ] = False,
    since: Annotated[
        datetime | None,
        typer.Option(formats=["%Y-%m-%d"], metavar="DAY", help="With --reviews, start there."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Store what --history finds.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what each file would become.")
    ] = False,
) -> None:
    """Take in rules from CLAUDE.md, another file, past conversations or code reviews.

    Example: hardwon import CLAUDE.md
    """
    if sum(map(bool, (path, history, reviews))) != 1 or (since and not reviews):
        raise typer.BadParameter("Give a PATH, or --history AGENT, or --reviews with any --since.")
    if reviews and dry_run:
        raise typer.BadParameter("--reviews has no dry run, since it turns nothing on.")
    if history and dry_run:
        raise typer.BadParameter("For a dry run of --history: hardwon replay --history AGENT.")
    if history:
        import_history(session, history, yes)
    elif path:
        _import_path(session, path, dry_run)
    else:
        import_reviews(session, since)


def _import_path(session: Session, path: Path, dry_run: bool) -> None:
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
    """Write everything in the store, or in one --namespace, as JSONL.

    Example: hardwon export backup.jsonl
    """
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
    """Show or set the store's switches.

    Example: hardwon mode --recall shadow
    """
    modes = session.hardwon.mode(capture=capture, recall=recall, trials=trials)
    session.show(modes, "\n".join(f"{name}: {value}" for name, value in vars(modes).items()))
