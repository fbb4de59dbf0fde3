"""`local.db`: the queue, the index and the recent traffic, which stay on this machine."""

import json
import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import partial
from typing import Any

from hardwon.core.errors import StoreError
from hardwon.core.sqlite import Row, Sqlite, file_uri, run_script
from hardwon.hook.faults import append_fault

FILE = "local.db"
STORE_FILE = "hardwon.db"
KEPT_SECONDS = 30 * 86_400
"""How long messages, calls and conversations are kept here."""
REBUILDING = "local database"
"""How the fault log names a rebuild."""

_FIRST = """
CREATE TABLE jobs (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    sender TEXT NOT NULL,
    origin TEXT NOT NULL,
    kind TEXT NOT NULL,
    context TEXT NOT NULL,
    time REAL NOT NULL,
    text TEXT NOT NULL,
    before TEXT NOT NULL,
    details TEXT NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE workers (origin TEXT PRIMARY KEY, started REAL NOT NULL);
CREATE TABLE notices (
    seq INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    about TEXT NOT NULL,
    text TEXT NOT NULL,
    command TEXT NOT NULL
);
CREATE TABLE contexts (
    project TEXT NOT NULL,
    id TEXT NOT NULL,
    time REAL NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (project, id)
);
CREATE TABLE indexes (project TEXT PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE entries (
    seq INTEGER PRIMARY KEY,
    project TEXT NOT NULL REFERENCES indexes ON DELETE CASCADE,
    id TEXT NOT NULL,
    is_candidate INTEGER NOT NULL,
    said TEXT NOT NULL,
    rule TEXT,
    guard TEXT,
    UNIQUE (project, id)
);
CREATE INDEX rules ON entries (project) WHERE rule IS NOT NULL;
CREATE TABLE keys (
    key INTEGER NOT NULL,
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    weight REAL NOT NULL,
    PRIMARY KEY (key, entry)
) WITHOUT ROWID;
CREATE INDEX keys_by_entry ON keys (entry);
CREATE TABLE triggers (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    project TEXT NOT NULL,
    kind TEXT NOT NULL,
    required TEXT NOT NULL
);
CREATE INDEX triggers_by_kind ON triggers (project, kind);
CREATE TABLE files (
    project TEXT NOT NULL,
    lesson TEXT NOT NULL,
    name TEXT NOT NULL,
    was_seen INTEGER NOT NULL,
    PRIMARY KEY (project, lesson, name)
);
CREATE INDEX files_by_name ON files (name);
CREATE INDEX seen_files ON files (project) WHERE was_seen;
CREATE TABLE quotes (
    entry INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    project TEXT NOT NULL,
    file TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX quotes_by_file ON quotes (project, file);
CREATE INDEX quotes_by_entry ON quotes (entry);
CREATE TABLE sightings (
    project TEXT NOT NULL, root TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (project, root)
);
CREATE TABLE passages (project TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (project, id));
CREATE TABLE checkouts (
    project TEXT NOT NULL, root TEXT NOT NULL, stamps TEXT NOT NULL, PRIMARY KEY (project, root)
);
CREATE TABLE calls (
    seq INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    context TEXT NOT NULL,
    time REAL NOT NULL,
    body TEXT NOT NULL,
    outcome TEXT NOT NULL,
    mistake TEXT NOT NULL,
    is_unfixed INTEGER NOT NULL
);
CREATE INDEX calls_by_age ON calls (time);
CREATE INDEX mistakes ON calls (project, is_unfixed) WHERE mistake != '';
CREATE TABLE firings (
    seq INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    lesson TEXT NOT NULL,
    kind TEXT NOT NULL,
    context TEXT NOT NULL,
    call TEXT NOT NULL,
    time REAL NOT NULL,
    is_in_context INTEGER NOT NULL DEFAULT 1,
    is_sent INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX firings_by_context ON firings (context);
CREATE INDEX unsent_firings ON firings (project) WHERE NOT is_sent;
CREATE TABLE stops (
    project TEXT NOT NULL,
    context TEXT NOT NULL,
    lesson TEXT NOT NULL,
    time REAL NOT NULL,
    call TEXT NOT NULL,
    why TEXT NOT NULL
);
CREATE INDEX stops_by_context ON stops (context);
CREATE TABLE runs (
    project TEXT NOT NULL,
    root TEXT NOT NULL,
    command TEXT NOT NULL,
    has_failed INTEGER NOT NULL,
    time REAL NOT NULL,
    snapshot TEXT NOT NULL,
    UNIQUE (project, root, command)
);
CREATE TABLE edits (
    project TEXT NOT NULL,
    conversation TEXT NOT NULL,
    root TEXT NOT NULL,
    path TEXT NOT NULL,
    time REAL NOT NULL,
    is_in_turn INTEGER NOT NULL,
    UNIQUE (project, conversation, root, path)
);
CREATE TABLE turns (
    project TEXT NOT NULL,
    conversation TEXT NOT NULL,
    root TEXT NOT NULL, -- empty in the row which says that the agent was sent back
    time REAL NOT NULL,
    snapshot TEXT NOT NULL,
    UNIQUE (project, conversation, root)
);
CREATE TABLE messages (
    seq INTEGER PRIMARY KEY,
    project TEXT NOT NULL,
    id TEXT NOT NULL,
    kept TEXT NOT NULL,
    is_waiting INTEGER NOT NULL DEFAULT 1,
    body TEXT NOT NULL,
    UNIQUE (project, id)
);
CREATE INDEX messages_by_age ON messages (kept);
CREATE TABLE answers (conversation TEXT PRIMARY KEY, kept TEXT NOT NULL, text TEXT NOT NULL);
CREATE TABLE faults (project TEXT PRIMARY KEY, time TEXT NOT NULL, cause TEXT NOT NULL);
CREATE TABLE daily (name TEXT PRIMARY KEY, day TEXT NOT NULL, count INTEGER NOT NULL)
"""
_MIGRATIONS = (partial(run_script, _FIRST),)

# The two files that this one took the place of, and how each table's rows are read from them.
_EARLIER_FILES = {
    "inbox.db": {
        "messages": "*",
        "answers": "*",
        "faults": "*",
        "daily": "*",
        "notices": "seq, project, lesson, 'hardwon distilled a lesson. To see it:', "
        "'hardwon lessons show ' || lesson",
    },
    "calls.db": {"calls": "*", "firings": "*", "files": "*"},
}
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class RebuiltError(StoreError):
    """The local database was damaged, and has been removed. The same work can be tried again."""


class LocalDatabase(Sqlite):
    """Made on the first write. No lesson is only here, so a damaged one is made anew."""

    def __init__(self, folder: str, timeout: float = 30.0) -> None:
        super().__init__(os.path.join(folder, FILE), timeout, _MIGRATIONS)
        self.folder = folder

    def parsed(self, text: str) -> Any:
        """Parse stored JSON. SQLite doesn't check a text, so damage may show only here."""
        try:
            return json.loads(text)
        except ValueError as error:
            raise self._unusable(sqlite3.SQLITE_CORRUPT) from error

    def _exists(self) -> bool:
        return super()._exists() or bool(self._earlier_files())

    def _open(self) -> sqlite3.Connection:
        if self._connection:
            return self._connection
        if not self._exists() and self.has_been_used():
            append_fault([self.folder], REBUILDING, StoreError(f"{self._path} was missing."))
        try:
            connection = super()._open()
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in _DAMAGED:
                raise
            self._remove_damaged(self._path)
            connection = super()._open()
        # A write survives a kill. A power cut may lose the last ones, and damages nothing.
        connection.execute("PRAGMA synchronous = NORMAL")
        for name in self._earlier_files():
            self._take_in(os.path.join(self.folder, name), _EARLIER_FILES[name])
        return connection

    def _unusable(self, code: int, cause: str = "") -> StoreError:
        if code not in _DAMAGED:
            return super()._unusable(code, cause)
        self.close()
        return self._remove_damaged(self._path)

    def has_been_used(self) -> bool:
        """Whether a hook has run with this store, going by the other files that it leaves."""
        names = os.listdir(self.folder) if os.path.isdir(self.folder) else ()
        return any(name.endswith(".fired") for name in names)

    def _earlier_files(self) -> list[str]:
        return [name for name in _EARLIER_FILES if os.path.exists(os.path.join(self.folder, name))]

    def _take_in(self, path: str, tables: Mapping[str, str]) -> None:
        """Copy an earlier file's rows, and delete it. Doing that twice adds nothing."""
        with self.transaction():
            try:
                with closing(sqlite3.connect(f"{file_uri(path)}?mode=rw", uri=True)) as earlier:
                    found: dict[str, list[Row]] = {
                        table: earlier.execute(f"SELECT {columns} FROM {table}").fetchall()
                        for table, columns in tables.items()
                    }
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode & 0xFF in _DAMAGED:
                    self._remove_damaged(path)
                return  # or else it is in use, or another process has just taken it in
            for table, rows in found.items():
                for row in rows:
                    marks = ", ".join("?" * len(row))
                    self.write(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", *row)
        _remove(path)

    def _remove_damaged(self, path: str) -> RebuiltError:
        _remove(path)
        error = RebuiltError(
            f"{path} was damaged. Its recent calls and any messages that waited in it are lost."
        )
        append_fault([self.folder], REBUILDING, error)
        return error


def _remove(path: str) -> None:
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):
            os.remove(path + suffix)
