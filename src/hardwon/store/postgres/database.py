"""PostgreSQL: hardwon's own schema in a database, migrated once, with errors in plain words."""

import logging
import math
import re
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any
from weakref import WeakValueDictionary

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from hardwon.core.config.address import shown
from hardwon.core.errors import NOT_UNICODE, InputError, StoreError
from hardwon.core.ids import content_id
from hardwon.core.sqlite import Row, refuse_if_newer
from hardwon.store.database import Database
from hardwon.store.postgres.migrations import MIGRATIONS

_CAUSES: dict[type[psycopg.Error], str] = {
    errors.DiskFull: "the disk is full",
    errors.ReadOnlySqlTransaction: "it is read-only",
    errors.LockNotAvailable: "another process has kept it locked. Try again when that has ended",
}
# A table's statistics are stale after each large import, and every query here has an index.
_SESSION = """
SELECT set_config('search_path', 'hardwon, ' || coalesce(
    (SELECT extnamespace::regnamespace::text FROM pg_extension WHERE extname = 'vector'), 'public'
), false);
SET enable_seqscan = off;
SET jit = off;
SET default_transaction_isolation = 'read committed';
SET hnsw.iterative_scan = relaxed_order;
SET hnsw.ef_search = 100;
SET lock_timeout = {milliseconds}
"""
_PGVECTOR = (0, 8)
_QUOTING = "experiences, words, names, observations, runs, steps, reflections, ledger, turns"
# PostgreSQL's text can't hold a NUL, so it is written as a pair of other characters.
_ESCAPES = str.maketrans({"\x00": "\x01\x02", "\x01": "\x01\x01"})


Connection = psycopg.Connection[Row]

# Each fault that the pool would warn of is raised here, in plain words.
logging.getLogger("psycopg.pool").addHandler(logging.NullHandler())

# Six processes stay within PostgreSQL's default limit of 100.
_MOST_CONNECTIONS = 16


class Postgres(Database):
    skip_locked = "FOR UPDATE SKIP LOCKED"

    def __init__(self, url: str, timeout: float) -> None:
        self._url = url
        self._timeout = timeout
        self._pool: ConnectionPool[Connection] | None = None
        self._opening = threading.Lock()
        self._thread = threading.local()
        self._turns: WeakValueDictionary[str, threading.Lock] = WeakValueDictionary()
        self._finding_turns = threading.Lock()
        self._frozen: Connection | None = None

    def among(self, place: int) -> str:
        return f"= ANY(${place})"

    def rows(self, sql: str, *values: object) -> list[Row]:
        with self._held() as connection:
            cursor = connection.execute(sql, list(map(_sent, values)), prepare=False)
            rows = cursor.fetchall() if cursor.pgresult and cursor.pgresult.nfields else []
        return [tuple(map(_received, row)) for row in rows]

    write = rows

    @contextmanager
    def transaction(self, namespaces: Collection[str] = ()) -> Iterator[None]:
        if held := getattr(self._thread, "connection", None):
            with self._guarded():
                _lock(held, namespaces)
            yield
            return
        with self._in_turn(namespaces), self._held() as connection, connection.transaction():
            _lock(connection, namespaces)
            yield

    def open(self) -> None:
        self.rows("SELECT 1")

    def check(self) -> None:
        self.write("UPDATE switches SET value = value WHERE FALSE")

    def freeze(self) -> None:
        with self._guarded():
            self._frozen = self._connect()
            self._frozen.execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def scrub(self) -> None:
        """Vacuum the tables that quote text. Not FULL, which would lock every other machine out."""
        self.write(f"VACUUM (SKIP_LOCKED) {_QUOTING}")

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.close()
        if self._frozen:
            self._frozen.close()

    @contextmanager
    def _in_turn(self, namespaces: Collection[str]) -> Iterator[None]:
        """Queue this process's writers by namespace, leaving the connections to readers."""
        with self._finding_turns:
            turns = [self._turns.setdefault(name, threading.Lock()) for name in sorted(namespaces)]
        with ExitStack() as taken:
            for turn in turns:
                if not turn.acquire(timeout=self._timeout):
                    raise self._unusable(_CAUSES[errors.LockNotAvailable])
                taken.callback(turn.release)
            yield

    def _unusable(self, cause: str) -> StoreError:
        return StoreError(f"The store {shown(self._url)} can't be used: {cause}.")

    @contextmanager
    def _held(self) -> Iterator[Connection]:
        """Yield the connection of this thread's transaction, or else any from the pool."""
        with self._guarded():
            if held := self._frozen or getattr(self._thread, "connection", None):
                yield held
                return
            with self._lent() as self._thread.connection:
                try:
                    yield self._thread.connection
                finally:
                    self._thread.connection = None

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError as error:
            raise InputError(NOT_UNICODE) from error
        except errors.ProgramLimitExceeded as error:
            raise InputError("An id is too long for PostgreSQL. The limit is 2 kB.") from error
        except psycopg.Error as error:
            cause = _CAUSES.get(type(error)) or str(error).partition("\n")[0].rstrip(".")
            raise self._unusable(cause) from error

    @contextmanager
    def _lent(self) -> Iterator[Connection]:
        pool, deadline = self._opened_pool(), time.monotonic() + self._timeout
        while True:
            try:
                connection = pool.getconn(timeout=1)
                break
            except PoolTimeout:
                if time.monotonic() > deadline:
                    raise
                if pool.get_stats()["pool_size"] < _MOST_CONNECTIONS:
                    self._connect().close()  # the pool doesn't say why it can't connect
        try:
            yield connection
        finally:
            pool.putconn(connection)

    def _opened_pool(self) -> ConnectionPool[Connection]:
        with self._opening:
            if self._pool is None:
                self._connect().close()
                self._pool = ConnectionPool(
                    kwargs=self._options(),
                    min_size=0,
                    max_size=_MOST_CONNECTIONS,
                    configure=self._prepare,
                    check=self._check_is_alive,
                    reconnect_timeout=1,
                    open=True,
                )
            return self._pool

    def _check_is_alive(self, connection: Connection) -> None:
        try:
            ConnectionPool.check_connection(connection)
        except psycopg.Error:
            self._opened_pool().check()  # the others have gone with it
            raise

    def _options(self) -> dict[str, Any]:
        try:
            given: dict[str, Any] = conninfo_to_dict(self._url)
        except psycopg.Error:  # its message may quote the password
            raise InputError(f"{shown(self._url)} is not a valid PostgreSQL address.") from None
        defaults = {
            "connect_timeout": math.ceil(min(self._timeout, 10)),
            "tcp_user_timeout": 30_000,
            "application_name": "hardwon",
            "client_encoding": "utf8",
        }
        return defaults | given | {"autocommit": True, "cursor_factory": psycopg.RawCursor}

    def _connect(self) -> Connection:
        connection = psycopg.connect(**self._options())
        try:
            self._prepare(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _prepare(self, connection: Connection) -> None:
        connection.execute(_SESSION.format(milliseconds=round(self._timeout * 1e3)))
        if self._version(connection) < len(MIGRATIONS):
            self._migrate(connection)

    def _migrate(self, connection: Connection) -> None:
        """Bring the schema up to date.

        Of several processes that start at once, only one does the work.
        """
        with connection.transaction():
            _lock(connection, [""])
            if not (version := self._version(connection)):
                self._create_schema(connection)
            for step in MIGRATIONS[version:]:
                step(connection)
            connection.execute("UPDATE format SET version = $1", [len(MIGRATIONS)])

    def _create_schema(self, connection: Connection) -> None:
        if connection.info.parameter_status("server_encoding") != "UTF8":
            raise StoreError(f"{shown(self._url)} needs a database whose encoding is UTF8.")
        try:
            connection.execute("CREATE EXTENSION IF NOT EXISTS vector SCHEMA public")
            [(has,)] = connection.execute(
                "SELECT extversion FROM pg_extension WHERE extname = 'vector'"
            )
        except (errors.InsufficientPrivilege, errors.FeatureNotSupported, errors.UndefinedFile):
            has = "0"
        if tuple(map(int, re.findall(r"\d+", has))) < _PGVECTOR:
            raise StoreError(
                f"{shown(self._url)} needs pgvector 0.8 or later. Install it on the server, "
                "and have an administrator run CREATE EXTENSION vector in this database."
            )
        if connection.execute("SELECT 1 FROM pg_namespace WHERE nspname = 'hardwon'").rowcount < 1:
            connection.execute("CREATE SCHEMA hardwon")
        connection.execute("CREATE TABLE hardwon.format AS SELECT 0 AS version")

    def _version(self, connection: Connection) -> int:
        sql = "SELECT tablename FROM pg_tables WHERE schemaname = 'hardwon'"
        tables = {name for (name,) in connection.execute(sql)}
        if not tables:
            return 0
        if "format" not in tables:
            raise StoreError(
                f"The schema hardwon in {shown(self._url)} is another program's, "
                "and was left as it is."
            )
        [(version,)] = connection.execute("SELECT version FROM hardwon.format")
        refuse_if_newer(shown(self._url), version, len(MIGRATIONS))
        return int(version)


def _lock(connection: Connection, namespaces: Collection[str]) -> None:
    """Lock namespaces until the transaction ends, in a fixed order to avoid deadlock."""
    for namespace in sorted(namespaces):
        key = int(content_id("hardwon", namespace), 16) >> 1
        connection.execute("SELECT pg_advisory_xact_lock($1)", [key])


def _sent(value: object) -> object:
    if isinstance(value, str) and ("\x00" in value or "\x01" in value):
        return value.translate(_ESCAPES)
    return int(value) if isinstance(value, bool) else value


def _received(value: object) -> object:
    if isinstance(value, str) and "\x01" in value:
        return re.sub("\x01(.)", lambda pair: "\x00" if pair[1] == "\x02" else "\x01", value)
    return value
