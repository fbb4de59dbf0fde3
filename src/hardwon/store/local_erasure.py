"""Erase from what this machine keeps beside the store, for every project, wherever the store is."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from filelock import FileLock, Timeout

from hardwon.core.config.settings import Settings
from hardwon.core.errors import StoreError
from hardwon.core.files import write_whole
from hardwon.core.records import Message
from hardwon.core.results import Erased, Place
from hardwon.hook.database import LocalDatabase, RebuiltError
from hardwon.hook.local import LocalState
from hardwon.store.erasers import Eraser, erased
from hardwon.store.inbox import local_state
from hardwon.store.serialization import from_body, to_body
from hardwon.store.traces import Traces

_FILES = (
    *("faults.log", "faults.old", "shared/*.json", "runs/*/**/*"),
    *("outbox/*/*.json", "outbox/*/*.refused"),
)
_LOCK_SECONDS = 60
_AMONG = "IN (SELECT value FROM json_each(?))"
# Each column of plain text: what it is to the user, its table, and its name.
_TEXTS = (
    ("message", "jobs", "text"),
    ("message", "jobs", "before"),
    ("message", "answers", "text"),
    ("message", "faults", "cause"),
    ("notice", "notices", "text"),
    ("call", "stops", "call"),
    ("call", "stops", "why"),
)
# The columns that name files and commands. A row is of no use without its own.
_NAMES = (
    *(("files", "name"), ("edits", "path"), ("turns", "snapshot"), ("sightings", "body")),
    *(("runs", "command"), ("runs", "snapshot")),
)

Statement = tuple[str, tuple[object, ...]]


@contextmanager
def no_erasing(settings: Settings) -> Iterator[None]:
    """Hold the lock that keeps an erasure and the storing of a model's answer apart."""
    settings.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with FileLock(settings.folder / "erase.lock", timeout=_LOCK_SECONDS, mode=0o600):
            yield
    except Timeout as error:
        raise StoreError(f"Another process has held {error.lock_file} too long.") from error


def erase_traces(settings: Settings, traces: Traces) -> None:
    """Delete each copy of some forgotten experiences, and each message and call that holds one."""
    with local_state(settings) as local, suppress(RebuiltError):
        rows, ids = local.database.rows, list(traces.ids)
        messages = ((at, from_body(Message, b)) for at, b in rows("SELECT seq, body FROM messages"))
        said = {
            "messages": [(at, m.conversation, m.text, m.follows) for at, m in messages],
            "answers": rows("SELECT rowid, conversation, text FROM answers"),
            "jobs": rows("SELECT seq, context, text, before FROM jobs"),
        }
        doomed = {
            table: [
                at for at, of, *texts in found if any(traces.in_message(of, t) for t in texts if t)
            ]
            for table, found in said.items()
        }
        calls = rows("SELECT seq, context, json_extract(body, '$[1]') FROM calls")
        doomed["calls"] = [at for at, context, command in calls if traces.in_call(context, command)]
        stops = rows("SELECT rowid, context, call, lesson FROM stops")
        doomed["stops"] = [
            at for at, of, call, id in stops if id in ids or traces.in_call(of, call)
        ]
        for table, column in (("entries", "id"), ("files", "lesson"), ("notices", "about")):
            doomed[table] = [
                at for (at,) in rows(f"SELECT rowid FROM {table} WHERE {column} {_AMONG}", ids)
            ]
        writes: list[Statement] = [
            (f"DELETE FROM {table} WHERE rowid {_AMONG}", (places,))
            for table, places in doomed.items()
            if places
        ]
        _apply(local, writes)


def erase_locally(settings: Settings, eraser: Eraser, dry_run: bool) -> Erased:
    """Apply an eraser to the local database and the files beside it."""
    changes = []
    # A damaged one is deleted, with whatever it held.
    with local_state(settings) as local, suppress(RebuiltError):
        changes = list(_changes(local.database, eraser))
        if not dry_run:
            _apply(local, [write for _, write in changes])
    places = [place for place, _ in changes if place]
    for file in (file for pattern in _FILES for file in settings.folder.glob(pattern)):
        with suppress(IsADirectoryError, FileNotFoundError, UnicodeError):
            text = file.read_bytes().decode()
            if not file.is_symlink() and (without := eraser(text)) != text:
                places.append(Place("file", str(file)))
                if not dry_run:
                    write_whole(file, [without])
    return Erased(tuple(places))


def _changes(database: LocalDatabase, eraser: Eraser) -> Iterator[tuple[Place | None, Statement]]:
    """Yield each place that the eraser changes, and the statement that does it."""
    for seq, id, body in database.rows("SELECT seq, id, body FROM messages"):
        if (message := erased(old := from_body(Message, body), eraser)) != old:
            sql = "UPDATE OR REPLACE messages SET id = ?, body = ? WHERE seq = ?"
            yield Place("message", id), (sql, (message.id, to_body(message), seq))
    for kind, table, column in _TEXTS:
        for at, text in database.rows(f"SELECT rowid, {column} FROM {table}"):
            if (changed := eraser(text)) != text:
                sql = f"UPDATE {table} SET {column} = ? WHERE rowid = ?"
                yield Place(kind, str(at)), (sql, (changed, at))
    for seq, body in database.rows("SELECT seq, body FROM calls"):
        if (changed := erased(call := database.parsed(body), eraser)) != call:
            sql = "UPDATE calls SET body = ?, mistake = '', is_unfixed = 0 WHERE seq = ?"
            yield Place("call", str(seq)), (sql, (json.dumps(changed), seq))
    yield from ((None, write) for write in _copies(database, eraser))


def _copies(database: LocalDatabase, eraser: Eraser) -> Iterator[Statement]:
    """Yield what deletes the index's copies of texts, and the guards' notes on the work."""
    copies = "SELECT project, rule, guard FROM entries WHERE coalesce(rule, guard) IS NOT NULL"
    for project, *bodies in database.rows(copies):
        if erased(copy := [database.parsed(body) for body in bodies if body], eraser) != copy:
            yield ("DELETE FROM indexes WHERE project = ?", (project,))
    for project, body in database.rows("SELECT project, body FROM quotes"):
        if erased(copy := database.parsed(body), eraser) != copy:
            yield ("DELETE FROM indexes WHERE project = ?", (project,))
    for table, column in _NAMES:
        for at, names in database.rows(f"SELECT rowid, {column} FROM {table}"):
            if eraser(names) != names:
                yield (f"DELETE FROM {table} WHERE rowid = ?", (at,))


def _apply(local: LocalState, writes: Sequence[Statement]) -> None:
    if writes:
        with local.database.transaction():
            for sql, values in writes:
                local.database.write(sql, *values)
        local.database.scrub()
