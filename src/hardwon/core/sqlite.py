"""One SQLite connection: opened late, migrated, shared by threads, with errors in plain words."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from hardwon.core.errors import NOT_UNICODE, InputError, StoreError

Row = tuple[Any, ...]
Migration = Callable[[sqlite3.Connection], None]

_APPLICATION_ID = int.from_bytes(b"hwon")
# The first with RETURNING.
_OLDEST = (3, 35)
_CACHE_KIB = 48_000
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another process has kept it locked. Try again when that has ended",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk can't be read or written. It may be full, or over a quota",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_CANTOPEN: "it can't be opened. Check its folder's permissions",
    sqlite3.SQLITE_CORRUPT: "it is corrupt, and was left as it is. Restore a backup or an export",
    sqlite3.SQLITE_NOTADB: "it is corrupt or not a database, and was left as it is",
}
# On a full disk there is no room for the log's index. An exclusive connection keeps it in memory.
_NO_SHARED_INDEX = (sqlite3.SQLITE_IOERR_SHMSIZE, sqlite3.SQLITE_IOERR_SHMOPEN)

_CREATION = threading.Lock()


class Sqlite:
    def __init__(self, path: str, timeout: float, migrations: Sequence[Migration]) -> None:
        self.timeout = timeout
        self._migrations = migrations
        self._path = path
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._is_exclusive = False
        self._depth = 0

    def rows(self, sql: str, *values: object) -> list[Row]:
        """Run a query. A store that doesn't exist yet has no rows."""
        with self._guarded():
            return self._run(sql, values) if self._exists() else []

    def write(self, sql: str, *values: object) -> list[Row]:
        with self._guarded():
            return self._run(sql, values)

    def write_unsynced(self, sql: str, *values: object) -> None:
        with self._guarded():
            if (connection := self._open()).in_transaction:
                self._run(sql, values)
                return
            connection.execute("PRAGMA synchronous = NORMAL")
            try:
                self._run(sql, values)
            finally:
                connection.execute("PRAGMA synchronous = FULL")

    @contextmanager
    def transaction(self, namespaces: Collection[str] = ()) -> Iterator[None]:
        with self._guarded(), _within(self._open(), "BEGIN IMMEDIATE"):
            yield

    def open(self) -> None:
        with self._guarded():
            self._open()

    def check(self) -> None:
        check_version()
        if self.rows("PRAGMA quick_check(1)") not in ([], [("ok",)]):
            raise self._unusable(sqlite3.SQLITE_CORRUPT)
        if self._exists():
            self.write(f"PRAGMA application_id = {_APPLICATION_ID}")

    def freeze(self) -> None:
        self.rows("BEGIN")

    def scrub(self) -> None:
        """Write the file anew and empty the log. An index's inner pages can keep a deleted key."""
        # A full-text index keeps a deleted row's terms until its segments are merged.
        for (table,) in self.rows("SELECT name FROM sqlite_master WHERE sql LIKE '%USING fts5%'"):
            self.write(f"INSERT INTO {table} ({table}) VALUES ('optimize')")
        self.rows("VACUUM")
        [(busy, _, _)] = self.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        if busy:
            raise StoreError(
                f"The text is deleted, but a copy stays in {self._path}-wal "
                "until the other process that is reading the store closes it."
            )

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    def _run(self, sql: str, values: Sequence[object]) -> list[Row]:
        return self._open().execute(sql, self._bound(values)).fetchall()

    def _bound(self, values: Sequence[object]) -> Any:
        """Return a statement's values as SQLite takes them. A list is for `json_each`."""
        return [json.dumps(v, ensure_ascii=False) if type(v) is list else v for v in values]

    def _exists(self) -> bool:
        return self._connection is not None or os.path.exists(self._path)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._lock, self._releasing():
            try:
                yield
            except UnicodeDecodeError as error:  # SQLite's message quotes a damaged schema
                raise self._unusable(sqlite3.SQLITE_CORRUPT) from error
            except UnicodeEncodeError as error:
                raise InputError(NOT_UNICODE) from error
            except sqlite3.Error as error:
                # Python's own errors, as for text that isn't UTF-8, have no code.
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
                raise self._unusable(code, str(error)) from error

    def _unusable(self, code: int, cause: str = "") -> StoreError:
        return StoreError(f"The store {self._path} can't be used: {_CAUSES.get(code, cause)}.")

    @contextmanager
    def _releasing(self) -> Iterator[None]:
        """Close an exclusive connection after use, since it keeps other processes out."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            is_idle = not self._depth and self._connection and not self._connection.in_transaction
            if self._is_exclusive and is_idle:
                self.close()

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            check_version()
            self._create_privately()
            try:
                self._connection, self._is_exclusive = self._connect("NORMAL"), False
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode not in _NO_SHARED_INDEX:
                    raise
                self._connection, self._is_exclusive = self._connect("EXCLUSIVE"), True
        return self._connection

    def _connect(self, locking_mode: str) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._uri(),
            timeout=self.timeout,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        try:
            connection.execute(f"PRAGMA locking_mode = {locking_mode}")
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _uri(self) -> str:
        """Return the URI to open. In a read-only folder it is immutable, or SQLite would write."""
        has_log = os.path.exists(f"{self._path}-wal")
        is_sealed = not has_log and not os.access(os.path.dirname(self._path), os.W_OK)
        return file_uri(self._path) + "?immutable=1" * is_sealed

    def _create_privately(self) -> None:
        try:
            os.makedirs(folder := os.path.dirname(self._path), mode=0o700, exist_ok=True)
            # Closing any descriptor of a file drops the process's locks on it, SQLite's too.
            with _CREATION:
                if not os.path.exists(self._path):
                    os.close(os.open(self._path, os.O_CREAT | os.O_WRONLY, 0o600))
        except FileExistsError as error:
            raise StoreError(f"{folder} is a file. A store is a folder.") from error
        except OSError as error:
            raise StoreError(f"The store {self._path} can't be made: {error.strerror}.") from error

    def _prepare(self, connection: sqlite3.Connection) -> None:
        is_current = self._version(connection) == len(self._migrations)
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute(f"PRAGMA cache_size = -{_CACHE_KIB}")
        if is_current:
            return
        _switch_to_wal(connection, self.timeout)
        with _within(connection, "BEGIN IMMEDIATE"):
            for step in self._migrations[self._version(connection) :]:
                step(connection)
            connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(self._migrations)}")

    def _version(self, connection: sqlite3.Connection) -> int:
        owner, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != _APPLICATION_ID:
            raise StoreError(f"{self._path} is another program's database, and was left as it is.")
        refuse_if_newer(self._path, version, len(self._migrations))
        return int(version)


@contextmanager
def _within(connection: sqlite3.Connection, begin: str) -> Iterator[None]:
    """Run the block in a new transaction, or as part of the one that is already open."""
    if connection.in_transaction:
        yield
        return
    connection.execute(begin)
    try:
        yield
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def _switch_to_wal(connection: sqlite3.Connection, timeout: float) -> None:
    """Turn on write-ahead logging, with retries, since SQLite doesn't wait for a lock here."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
        else:
            return


def check_version() -> None:
    if sqlite3.sqlite_version_info < _OLDEST:
        raise StoreError(
            f"hardwon needs SQLite {'.'.join(map(str, _OLDEST))} or later, and this Python has "
            f"{sqlite3.sqlite_version}. Use another Python, such as one from `uv python install`."
        )


def run_script(script: str, connection: sqlite3.Connection) -> None:
    """Run each statement of a script. `executescript` would commit the transaction."""
    for statement in script.split(";"):
        connection.execute(statement)


def refuse_if_newer(store: object, version: int, known: int) -> None:
    if version > known:
        raise StoreError(
            f"The store {store} is from a newer hardwon: its format is {version}, and "
            f"this version reads up to {known}. Upgrade hardwon to open it."
        )


def file_uri(path: str) -> str:
    return "file:" + path.translate({ord(sign): f"%{ord(sign):x}" for sign in "%?#"})
