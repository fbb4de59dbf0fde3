"""`hardwon log`: the ledger, or what happened in one conversation."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import typer

from hardwon.cli.describe import shortened
from hardwon.cli.session import Session, command
from hardwon.core.errors import NotFoundError
from hardwon.rules import story
from hardwon.store.inbox import local_state

app = typer.Typer()

_FIELDS = ("message", "reason", "matches", "outcome", "stored", "degraded", "doing", "cause")
_TEXT_CHARS = 160


@command(app)
def log(
    session: Session,
    last: Annotated[int | None, typer.Option(min=1, help="Only the last so many rows.")] = None,
    conversation: Annotated[
        str | None, typer.Option(metavar="ID|last", help="Tell what happened in this one.")
    ] = None,
) -> None:
    """Show what hardwon has done: each rule told, card and stop, oldest first.

    Example: hardwon log --conversation last
    """
    rows = (
        session.backend.call(story.conversation, conversation)[-(last or 0) :]
        if conversation
        else session.hardwon.log(last=last)
    )
    with local_state(session.settings) as local:
        for row in (story.with_its_call(local, row) for row in rows):
            lines = () if session.as_json else _lines(session, row, is_whole=bool(conversation))
            start = f"{row['time'][:19]}  {row['event']:10}  "
            session.show(row, start + f"\n{'':{len(start)}}".join(lines))


def _lines(session: Session, row: story.Row, is_whole: bool) -> Iterator[str]:
    if row["event"] == "guard":
        what = story.WHAT_HAPPENED.get(row.get("kind", ""), "")
        yield f"{what}: {row['tried']}" if "tried" in row else what
        yield f"rule {_named(session, str(row.get('lesson')))}"
        yield from [f"why: {row['unmet']}"] if row.get("unmet") else ()
        yield from (f"next: {call}" for call in row.get("next", ()))
        return
    values = {key: json.dumps(row[key], ensure_ascii=False) for key in _FIELDS if row.get(key)}
    if values:
        yield " ".join(f"{key}={value[:_TEXT_CHARS]}" for key, value in values.items())
    yield from (f"told {_named(session, id)}" for id in (row.get("shown", ()) if is_whole else ()))


def _named(session: Session, id: str) -> str:
    with suppress(NotFoundError):
        return f"{id[:4]}: {shortened(session.hardwon.get(id).text, _TEXT_CHARS)}"
    return f"{id[:4]}, which is no longer here"
