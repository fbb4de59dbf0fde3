"""The commands that read what the operator typed: replay, distill and import --history."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import replace
from datetime import datetime
from math import ceil
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.describe import said_lines, table
from hardwon.cli.session import Session, command, host_for
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import load_settings
from hardwon.core.errors import InputError
from hardwon.core.files import write_whole
from hardwon.core.records import Experience, Message
from hardwon.core.results import Distilled
from hardwon.core.text.render import counted
from hardwon.hosts.history import past_turns
from hardwon.hosts.recordings import RecordedTurn, read_turns
from hardwon.lab.replay import play as scratch_store
from hardwon.lab.replay.findings import findings, unheard
from hardwon.lab.replay.play import play, scratch_settings
from hardwon.lab.replay.script import count_calls, messages_in, script
from hardwon.lab.replay.summary import account
from hardwon.models.roles import Roles
from hardwon.rules.distill.schedule import BATCH
from hardwon.store.export import export_lines
from hardwon.store.inbox import Inbox
from hardwon.transfer.bulk import readable
from hardwon.transfer.operations.store import note_history
from hardwon.transfer.reviews import importing

app = typer.Typer()


@command(app)
def replay(
    session: Session,
    file: Annotated[Path | None, typer.Argument(help="JSONL, with a turn on each line.")] = None,
    history: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Replay this project's past conversations.")
    ] = None,
    keep: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Leave the scratch store there.")
    ] = None,
) -> None:
    """Show what hardwon would have learned and added in past conversations, in a scratch store.

    Example: hardwon replay --history claude-code
    """

    if bool(file) == bool(history):
        raise typer.BadParameter("Give a FILE, or --history AGENT.")
    if keep:
        scratch_store.check_is_empty(keep)
    if not (turns := read_turns(file) if file else _past_turns(session, str(history))):
        raise InputError(f"{history} has no conversations of {project_root()} to replay.")
    # A named store keeps the settings from marking this repository with a namespace.
    settings = load_settings(tempfile.gettempdir(), session.model or "none")
    settings = replace(settings, project_name="") if file else settings
    scenes, with_model = script(turns), bool(settings.chains["distill"])
    if with_model:
        session.warn(
            f"Distilling {len(turns):,} prompts takes {count_calls(settings, scenes)} calls."
        )
    with scratch_store.scratch_folder(settings, turns, with_model) as folder:
        with session.progress() as progress:
            played = play(scratch_settings(settings, folder, with_model), scenes, progress)
        if keep:
            scratch_store.keep_store(folder, keep)
    for turn in played if session.as_json else ():
        session.show(turn, "")
    if not session.as_json:
        kept = f" The replay's is in {keep}." if keep else ""
        session.show(played, account(played, with_model) + kept)


@command(app)
def distill(
    session: Session,
    again: Annotated[bool, typer.Option("--again", help="Also those that were set aside.")] = False,
) -> None:
    """Have a model read the messages that wait, and write the rules in them.

    Example: hardwon distill --model claude-cli
    """
    if again:
        with closing(Inbox(session.settings)) as inbox:
            inbox.try_again()
    with session.progress() as progress:
        result = session.hardwon.distill(progress=progress)
    is_idle = not (result.messages or result.refused)
    session.show(result, "No message is waiting." if is_idle else _describe(result))


def import_history(session: Session, agent: str, is_confirmed: bool) -> None:
    """Import an agent's past conversations.

    Only a model that was named for distilling, or by --model, reads the messages.
    """

    turns = _past_turns(session, agent)
    settings = session.settings if session.model else session.settings.unattended()
    distills = bool(settings.chains["distill"])
    with session.progress() as progress, readable(session.backend) as space:
        turns = unheard(space, turns)
        found = findings(space, turns, not distills, progress)
    messages = _undistilled(session, messages_in(settings, turns)) if distills else []
    plan = [f"store these {len(found)}"] if found else []
    if messages:
        calls = ceil(len(messages) / BATCH)
        plan.append(f"send {len(messages):,} messages to be distilled, in {calls} calls")
    question = " and ".join(plan).capitalize()
    if not session.as_json:
        nothing = f"Nothing new is in this project's conversations with {agent}."
        session.show(found, table(found) if plan else nothing)
    if plan and not is_confirmed and not session.as_json:
        with suppress(typer.Abort):
            is_confirmed = typer.confirm(f"{question}?", err=True)
    elif messages:
        session.warn(f"{question}{'.' if is_confirmed else '? --yes does so.'}")
    result: dict[str, object] = {"found": found, "added": 0}
    told = ["Nothing was stored. --yes stores them."] if plan else []
    if plan and is_confirmed:
        session.backend.call(note_history, dict(Counter(turn.time[:10] for turn in turns)))
        result["added"] = _import_found(session, found)
        told = [f"Added {result['added']}."]
    if messages and is_confirmed:
        result["distilled"] = distilled = _distill_messages(session, messages)
        told.append(_describe(distilled))
    session.show(result, "\n".join(told))


def import_reviews(session: Session, since: datetime | None) -> None:
    """Have the distiller read the repository's new review comments."""
    chain = Roles(session.settings).chain("distill")
    with session.progress() as progress:
        result, notes = importing.import_reviews(session.backend, chain, since, progress)
    told = (line for x in result.lessons for line in (table([x]), *said_lines(x)[-3:]))
    lines = [f"Read {counted(result.messages, 'new review comment')}.", *told]
    lines += [*(f"Refused: {refusal}" for refusal in result.refused), *notes]
    lines += ["Nothing is on yet. `hardwon review` goes through them."] * bool(result.lessons)
    session.show({**vars(result), "notes": notes}, "\n".join(lines))


def _past_turns(session: Session, agent: str) -> list[RecordedTurn]:

    with session.progress() as progress:
        return past_turns(host_for(agent), project_root(), progress)


def _import_found(session: Session, found: Sequence[Experience]) -> int:

    with tempfile.TemporaryDirectory(prefix="hardwon-") as folder, session.progress() as progress:
        write_whole(file := Path(folder, "found.jsonl"), (f"{x}\n" for x in export_lines(found)))
        return session.hardwon.import_(file, progress=progress).added


def _undistilled(session: Session, messages: Sequence[Message]) -> list[Message]:

    with closing(Inbox(session.settings)) as inbox:
        done = inbox.distilled_ids()
    return [message for message in messages if message.id not in done]


def _distill_messages(session: Session, messages: Sequence[Message]) -> Distilled:

    if session.hardwon.mode().capture == "on":
        with closing(Inbox(session.settings)) as inbox:
            inbox.add(messages)
    with session.progress() as progress:
        return session.hardwon.distill(progress=progress)


def _describe(result: Distilled) -> str:
    told = (line for x in result.lessons for line in (table([x]), *said_lines(x)[-1:]))
    lines = [f"Read {result.messages:,} messages.", "\n".join(told) or "No rule is new."]
    lines += [f"Refused: {refusal}" for refusal in result.refused]
    return "\n".join([*lines, *(["`hardwon undo ID` takes one back."] if result.lessons else [])])
