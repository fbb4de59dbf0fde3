"""Pick episodes or lessons by ids or by a filter, and show them before a command changes them."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated, TypeVar

import typer

from hardwon import Episode, InputError, Lesson
from hardwon.cli.describe import table
from hardwon.cli.session import FAILED, Session
from hardwon.core.choices import Status
from hardwon.core.clock import ago
from hardwon.core.records import Experience, Outcome
from hardwon.rules.search import Filter

Found = TypeVar("Found", Episode, Lesson)
Ids = Annotated[
    list[str] | None,
    typer.Argument(metavar="ID", help="Ids, or their first four digits. Or give a filter."),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what it would touch.")]

_AGE = re.compile(r"(\d{1,4}) ?([hdw]?)")
_HOURS = {"h": 1, "d": 24, "": 24, "w": 7 * 24}


@dataclass
class Selection:
    search: Annotated[str, typer.Option(metavar="WORDS", help="Only those with every word.")] = ""
    source: Annotated[
        str | None, typer.Option(help="Only from this source, such as said, taught or agent.")
    ] = None
    older_than: Annotated[str | None, typer.Option(metavar="AGE", help="As 12h, 30d or 4w.")] = None
    newer_than: Annotated[str | None, typer.Option(metavar="AGE", help="As 12h, 30d or 4w.")] = None

    @property
    def filter(self) -> Filter:
        states = {key: value for key, value in vars(self).items() if key in ("status", "outcome")}
        since, until = map(_time_ago, (self.newer_than, self.older_than))
        search = self.search.strip()
        return Filter(search=search, source=self.source, since=since, until=until, **states)


@dataclass
class LessonSelection(Selection):
    status: Annotated[Status | None, typer.Option(help="Only those with this status.")] = None


@dataclass
class EpisodeSelection(Selection):
    outcome: Annotated[
        Outcome | None, typer.Option("--outcome", "--status", help="Only those with this outcome.")
    ] = None


def get(session: Session, kind: type[Found], id: str) -> Found:
    experience = session.hardwon.get(id)
    if not isinstance(experience, kind):
        raise InputError(f"{id} is among the {experience.kind}s. Use `hardwon {experience.kind}s`.")
    return experience


def matching(session: Session, kind: type[Found], picking: Selection) -> list[Found]:
    """Return the episodes or lessons that the filter picks, oldest first."""
    wanted = picking.filter
    stored = session.hardwon.lessons() if kind is Lesson else session.hardwon.episodes()
    return [one for one in stored if isinstance(one, kind) and wanted.matches(one)]


def pick(
    session: Session, kind: type[Found], ids: list[str] | None, picking: Selection
) -> list[Found]:
    """Return the episodes or lessons with these ids, or else those that the filter picks."""
    if bool(ids) == (picking.filter != Filter()):
        raise typer.BadParameter("Give either ids, or a filter such as --search or --older-than.")
    if not ids:
        return matching(session, kind, picking)
    return list(dict.fromkeys(get(session, kind, id) for id in ids))


def confirm(
    session: Session,
    verb: str,
    picked: Sequence[Experience],
    ids: list[str] | None,
    yes: bool,
    dry_run: bool,
) -> None:
    """Show what a command will touch, and end it unless the user agrees.

    One id needs no question, and neither do several in a script. A filter always does.
    """
    if not picked:
        session.show([], "Nothing matches.")
        raise typer.Exit
    if dry_run:
        session.show(picked, f"{table(picked)}\nWould {verb} {len(picked)}.")
        raise typer.Exit
    if ids and len(ids) == 1:
        return
    if not session.as_json:
        session.show(picked, table(picked))
    if yes or (ids and (session.as_json or not sys.stdin.isatty())):
        return
    with suppress(typer.Abort):
        question = f"{verb.capitalize()} these {len(picked)}?"
        if not session.as_json and typer.confirm(question, err=True):
            return
    refusal = f"Nothing was changed. With --yes it will {verb} these {len(picked)}."
    session.show({"error": refusal, "picked": picked}, refusal)
    raise typer.Exit(FAILED)


def _time_ago(age: str | None) -> str | None:
    if age is None:
        return None
    if not (found := _AGE.fullmatch(age.strip().lower())):
        raise typer.BadParameter(f"An age is written as 12h, 30d or 4w, not {age[:40]!r}.")
    return ago(timedelta(hours=int(found[1]) * _HOURS[found[2]]))
