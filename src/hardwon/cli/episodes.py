"""The commands that look at episodes, promote one, and forget them."""

from typing import Annotated

import typer

from hardwon import Episode
from hardwon.cli.describe import in_full, show_forgotten, table
from hardwon.cli.selection import DryRun, EpisodeSelection, Ids, confirm, get, matching, pick
from hardwon.cli.session import Id, Session, Yes, command
from hardwon.core.records import Target
from hardwon.transfer import forgetting

app = typer.Typer()
episodes = typer.Typer(help="Look at episodes, promote one, or forget some.", no_args_is_help=True)
app.add_typer(episodes, name="episodes")


@command(episodes, "list")
def list_episodes(session: Session, picking: EpisodeSelection) -> None:
    """List the episodes, oldest first.

    Example: hardwon episodes list --outcome corrected
    """
    found = matching(session, Episode, picking)
    is_filtered = picking != EpisodeSelection()
    none = "Nothing matches." if is_filtered else "No episodes yet. `hardwon learn` captures one."
    session.show(found, table(found) or none)


@command(episodes)
def show(session: Session, id: Id) -> None:
    """Print an episode in full.

    Example: hardwon episodes show 5da2
    """
    episode = get(session, Episode, id)
    session.show(episode, in_full(episode))


@command(episodes)
def promote(
    session: Session,
    id: Id,
    target: Annotated[
        Target, typer.Option(help="With rules, every conversation gets it.")
    ] = "brief-note",
    text: Annotated[str | None, typer.Option(help="In place of the episode's words.")] = None,
) -> None:
    """Make a lesson of an episode.

    Example: hardwon episodes promote 5da2 --target rules
    """
    lesson = session.hardwon.promote(id, target=target, text=text)
    where = "in every briefing" if lesson.is_rule else "on cards. `--target rules` makes it a rule"
    session.show(lesson, f"Lesson {lesson.id}: {lesson.text}\nIt comes {where}.")


@command(episodes)
def forget(
    session: Session,
    picking: EpisodeSelection,
    id: Ids = None,
    yes: Yes = False,
    dry_run: DryRun = False,
) -> None:
    """Erase episodes' text everywhere.

    Example: hardwon episodes forget --outcome failed --older-than 30d
    """
    picked = pick(session, Episode, id, picking)
    confirm(session, "forget", picked, id, yes, dry_run)
    show_forgotten(session, forgetting.forget(session.backend, [one.id for one in picked]))
