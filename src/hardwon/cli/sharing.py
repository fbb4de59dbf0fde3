"""The commands that share lessons through git, and trust what a repository brings."""

from typing import Annotated

import typer

from hardwon import InputError, Lesson
from hardwon.cli.doctor import unconnected
from hardwon.cli.lessons import lessons
from hardwon.cli.selection import DryRun, Ids, LessonSelection, confirm, pick
from hardwon.cli.session import Session, Yes, command
from hardwon.core.config import trust as seals
from hardwon.core.config.repository import project_root
from hardwon.rules.operations import library
from hardwon.rules.team import receiving, sharing
from hardwon.rules.team.folder import FOLDER

app = typer.Typer()


@command(lessons)
def share(
    session: Session,
    picking: LessonSelection,
    id: Ids = None,
    personal: Annotated[bool, typer.Option("--personal", help="Personal lessons too.")] = False,
    quotes: Annotated[
        bool, typer.Option("--quotes", help="Add the words that each was learned from.")
    ] = False,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Write lessons to .hardwon/lessons in this repository, for you to commit.

    Example: hardwon lessons share 169c
    """
    if episodes := [one for one in id or () if session.hardwon.get(one).kind == "episode"]:
        raise InputError(f"Episodes are not shared. First: hardwon episodes promote {episodes[0]}")
    picked = [x for x in pick(session, Lesson, id, picking) if id or x.status == "active"]
    confirm(session, "share", picked, id, yes, dry_run)
    shared = sharing.share(session.settings, picked, personal=personal, quotes=quotes)
    written = [one for one in shared if not one.passed_over]
    session.backend.call(library.activate_many, [one.lesson for one in written])  # it is kept
    lines = [f"{'Wrote' if one.changed else 'Already in'} {one.file}" for one in written]
    lines += (f"Passed over: {one.passed_over}" for one in shared if one.passed_over)
    lines.append("Commit and merge these.")
    lines.append("Each teammate then runs `hardwon install` and `hardwon trust --lessons`, once.")
    if not seals.are_lessons_trusted(project_root(), session.settings.destination):
        lines.append("Trust them here too, to get what they share.")
    session.show(shared, "\n".join(lines))


@command(app)
def trust(
    session: Session,
    shared: Annotated[
        bool | None,
        typer.Option("--lessons/--no-lessons", help=f"Accept {FOLDER} instead, or stop doing so."),
    ] = None,
) -> None:
    """Accept the rules that your team shares, or this repository's hardwon.toml.

    Example: hardwon trust --lessons
    """
    root = project_root()
    if shared is None:
        if not (root / seals.FILE_NAME).exists() and (root / FOLDER).is_dir():
            raise InputError(f"There is no {seals.FILE_NAME}. For {FOLDER}, add --lessons.")
        path = seals.trust(root)
        session.show({"trusted": path}, f"Trusted {path}, as it is now.")
    elif shared:
        seals.trust_lessons(root, session.settings.destination)
        notices = receiving.take_notices(session.backend)
        told = f"Trusted {root / FOLDER}. What is merged into the default branch now arrives."
        lines = [told, *notices, *unconnected(session.settings, root)]
        session.show({"trusted": root / FOLDER, "notices": notices}, "\n".join(lines))
    else:
        seals.distrust_lessons(root, session.settings.destination)
        rest = "`hardwon lessons retire --source shared` drops what has come."
        session.show({"trusted": None}, f"No more arrives from {root / FOLDER}. {rest}")
