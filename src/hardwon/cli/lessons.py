"""The commands that look at lessons, correct them, and sync them to files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from hardwon import Lesson
from hardwon.cli.describe import (
    describe_stats,
    guard_lines,
    guard_record,
    in_full,
    provenance_lines,
    show_forgotten,
    table,
    tested_here,
    version_lines,
)
from hardwon.cli.selection import DryRun, Ids, LessonSelection, confirm, get, matching, pick
from hardwon.cli.session import GuardFlags, Id, Paths, Session, Yes, command
from hardwon.core.config.repository import project_root
from hardwon.core.json_files import serializable
from hardwon.core.records import Observation, Target
from hardwon.rules import overview
from hardwon.rules.operations import library
from hardwon.rules.overview import unsynced, why_stale
from hardwon.rules.stale import stale_here
from hardwon.rules.team.sharing import shared_files
from hardwon.transfer import forgetting

app = typer.Typer()
lessons = typer.Typer(
    help="List, edit, merge, drop and share your rules, and whatever else was learned.",
    no_args_is_help=True,
)
app.add_typer(lessons, name="lessons")


@command(lessons, "list")
def list_lessons(session: Session, picking: LessonSelection) -> None:
    """List the lessons, oldest first.

    Example: hardwon lessons list --search docker
    """
    session.receive_shared()
    found, stale = matching(session, Lesson, picking), stale_here(session.settings)
    listed = [{**serializable(lesson), "stale": stale.get(lesson.id)} for lesson in found]
    is_filtered = picking != LessonSelection()
    none = (
        "Nothing matches."
        if is_filtered
        else "There are no rules yet. `hardwon teach` or `import` adds some."
    )
    session.show(listed, table(found, stale) or none)


@command(lessons)
def show(session: Session, id: Id) -> None:
    """Print a lesson in full: the words that it was learned from, and what it cost and gained.

    Example: hardwon lessons show 169c
    """
    lesson = get(session, Lesson, id)
    stats = session.hardwon.lesson_stats(lesson.id)
    tested, gone = tested_here(session, lesson), stale_here(session.settings).get(lesson.id)
    why = session.backend.call(library.lesson_provenance, lesson.id)
    lines = [in_full(lesson), *provenance_lines(why), *guard_lines(lesson, tested)]
    lines += [f"  Stale: {why_stale(lesson, gone)}."] if gone else []
    lines += version_lines(lesson)
    lines += [guard_record(stats)] if lesson.triggers or stats.fired else []
    lines += (f"  Shared in {file}" for file in shared_files([lesson]).values())
    shown = {**serializable(lesson), **vars(stats), "backtest": tested, "stale": gone, "why": why}
    session.show(shown, "\n".join([*lines, *describe_stats(stats), *map(_change, stats.history)]))


@command(lessons)
def edit(
    session: Session,
    id: Id,
    guard: GuardFlags,
    text: Annotated[str | None, typer.Option(help="The new text.")] = None,
    cue: Annotated[str | None, typer.Option(help="When it applies, in a few words.")] = None,
    pin: Annotated[bool | None, typer.Option("--pin/--unpin", help="Pin it, or not.")] = None,
    target: Annotated[Target | None, typer.Option(help="How it reaches an agent.")] = None,
    path: Paths = None,
    personal: Annotated[
        bool | None,
        typer.Option("--personal/--project", help="For all your projects, or this one alone."),
    ] = None,
    version: Annotated[
        int | None, typer.Option(min=1, help="Refuse if it has a later version than this.")
    ] = None,
) -> None:
    """Change a lesson. It keeps its id and its counts, and `hardwon undo` takes the edit back.

    Example: hardwon lessons edit 169c --action block
    """
    if (text, cue, pin, target, path, personal) == (None,) * 6 and guard == GuardFlags():
        raise typer.BadParameter(
            "Give --text, --cue, --target, --path, --pin, --personal or a guard's options. "
            "`hardwon review` edits in place."
        )
    id = get(session, Lesson, id).id
    lesson = session.hardwon.edit(
        id,
        text=text,
        cue=cue,
        pin=pin,
        target=target,
        paths=path,
        version=version,
        **vars(guard),
    )
    if personal is not None:
        lesson = session.backend.call(library.set_personal, id, personal)
    told = f"Changed {lesson.noun} {lesson.id}."
    session.show(lesson, "\n".join([told, *guard_lines(lesson, tested_here(session, lesson))]))
    if shared_files([lesson]):
        session.warn(f"`hardwon lessons share {lesson.id}` writes the change for your team.")


@command(lessons)
def merge(
    session: Session,
    keep: Annotated[str, typer.Argument(metavar="KEEP", help="The one whose words and id stay.")],
    others: Annotated[list[str], typer.Argument(metavar="OTHER")],
) -> None:
    """Make one lesson of several, with all their quotes, counts and guards.

    Example: hardwon lessons merge 169c 8b02
    """
    lesson = session.hardwon.merge(keep, *others)
    told = f"Merged into {lesson.noun} {lesson.id}. `hardwon undo {lesson.id}` parts them again."
    session.show(lesson, "\n".join([told, *guard_lines(lesson, None)]))


@command(lessons)
def activate(
    session: Session,
    picking: LessonSelection,
    id: Ids = None,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Let agents be given lessons. One that is active already no longer waits for review.

    Example: hardwon lessons activate 169c
    """
    picked = pick(session, Lesson, id, picking)
    confirm(session, "activate", picked, id, yes, dry_run)
    _show_changed(session, id, overview.keep(session.backend, [lesson.id for lesson in picked]))


@command(lessons)
def retire(
    session: Session,
    picking: LessonSelection,
    id: Ids = None,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Drop lessons: they are kept, but no agent is given them.

    Example: hardwon lessons retire 169c 8b02
    """
    picked = pick(session, Lesson, id, picking)
    confirm(session, "retire", picked, id, yes, dry_run)
    retired = session.backend.call(library.retire_many, [lesson.id for lesson in picked])
    _show_changed(session, id, retired)
    _warn_if_shared(session, retired)


@command(lessons)
def forget(
    session: Session,
    picking: LessonSelection,
    id: Ids = None,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Erase lessons' text everywhere.

    Example: hardwon lessons forget 169c
    """
    picked = pick(session, Lesson, id, picking)
    confirm(session, "forget", picked, id, yes, dry_run)
    show_forgotten(session, forgetting.forget(session.backend, [lesson.id for lesson in picked]))
    _warn_if_shared(session, picked)


@command(app)
def undo(
    session: Session, id: Annotated[str | None, typer.Argument(metavar="[ID]")] = None
) -> None:
    """Take back the last edit, or the last thing that was learned from you.

    Example: hardwon undo
    """
    if not (result := session.hardwon.undo(id)).restored:
        show_forgotten(session, result)
    for lesson in (get(session, Lesson, id) for id in result.restored):
        told = f"{lesson.noun.title()} {lesson.id} is as it was, and {lesson.status}: {lesson.text}"
        session.show(result, "\n".join([told, *guard_lines(lesson, None)]))


def _show_changed(session: Session, ids: list[str] | None, changed: Sequence[Lesson]) -> None:
    """Print the lessons whose status changed: as one object for one id, and else as a list."""
    first = changed[0]
    if ids and len(ids) == 1:
        session.show(first, f"{first.noun.title()} {first.id} is {first.status}.")
    else:
        undo = "`hardwon lessons revert ID` takes one back."
        session.show(changed, f"These {len(changed)} are {first.status}. {undo}")


def _warn_if_shared(session: Session, dropped: Sequence[Lesson]) -> None:
    for line in unsynced(session.backend):
        session.warn(line)
    for file in shared_files(dropped).values():
        session.warn(f"Your team still has it. To end that, delete {file} and commit.")


def _change(line: Observation) -> str:
    change = (
        f"stayed {line.was}" if line.was == line.assessment else f"{line.was} to {line.assessment}"
    )
    return f"  {line.time[:10]}: {change} ({line.reason})"


@command(lessons)
def revert(session: Session, id: Id) -> None:
    """Undo a lesson's last change: of its status, or an edit.

    Example: hardwon lessons revert 169c
    """
    lesson = session.hardwon.revert(id)
    session.show(
        lesson, f"{lesson.noun.title()} {lesson.id} is {lesson.status} again: {lesson.text}"
    )


@command(lessons)
def sync(
    session: Session,
    id: Annotated[list[str] | None, typer.Argument(metavar="[ID]", help="Rules to move.")] = None,
    file: Annotated[
        str | None, typer.Option(help="Move them here, such as CLAUDE.local.md.")
    ] = None,
    project: Annotated[
        Path | None, typer.Option(metavar="DIR", help="By default, this one.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the diff.")] = False,
) -> None:
    """Write active rules to AGENTS.md or CLAUDE.md, and skills to SKILL.md folders.

    Example: hardwon lessons sync --dry-run
    """
    if bool(id) != bool(file):
        raise typer.BadParameter("Give both the rules' ids and --file, or neither.")
    moves = dict.fromkeys(id or (), str(file))
    result = session.hardwon.sync(project or project_root(), dry_run=dry_run, to=moves)
    done = f"{'Would change' if dry_run else 'Changed'} {', '.join(result.files)}."
    lines = [result.diff + done if result.files else "The files are up to date."]
    if result.left_out:
        lines.append(
            f"Left out, since no person has kept them: {', '.join(result.left_out)}. "
            "`hardwon review`, or `hardwon lessons activate ID`, keeps one."
        )
    session.show(result, "\n".join(lines))
