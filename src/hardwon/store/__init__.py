"""Where everything is kept: a SQLite file in a private folder, or a PostgreSQL database."""

from contextlib import AbstractContextManager, closing
from pathlib import Path

from hardwon.core.config.address import Address
from hardwon.core.errors import StoreError
from hardwon.hook.database import STORE_FILE
from hardwon.store.database import Database
from hardwon.store.experiences import Catalogue, Experiences
from hardwon.store.index import Index
from hardwon.store.ledger import Draws, Ledger
from hardwon.store.runs import Reflections, Runs
from hardwon.store.sqlite.database import SqliteDatabase
from hardwon.store.sqlite.index import SqliteIndex
from hardwon.store.sqlite.migrations import MIGRATIONS
from hardwon.store.state import Changes, Daily, Jobs, Switches, Tokens, Turns


class Store:
    """The tables of one store. Nothing is made on disk until the first write."""

    def __init__(self, address: Address, timeout: float) -> None:
        """Set up the tables. `timeout` is how many seconds to wait for another writer."""
        self.address = address
        self.timeout = timeout
        self._database, self.index = _database_at(address, timeout)
        self.experiences = Experiences(self._database, self.index)
        self.catalogue = Catalogue(self._database)
        self.ledger = Ledger(self._database)
        self.draws = Draws(self._database)
        self.runs = Runs(self._database)
        self.reflections = Reflections(self._database)
        self.switches = Switches(self._database)
        self.changes = Changes(self._database)
        self.turns = Turns(self._database)
        self.daily = Daily(self._database)
        self.jobs = Jobs(self._database)
        self.tokens = Tokens(self._database)

    def transaction(self, *namespaces: str) -> AbstractContextManager[None]:
        """Make all the writes inside, or none. Another transaction on these namespaces waits."""
        return self._database.transaction(namespaces)

    def namespaces(self) -> list[str]:
        """List the namespaces that hold anything."""
        tables = ("experiences", "tombstones", "runs", "ledger")
        each = " UNION ".join(f"SELECT DISTINCT namespace FROM {table}" for table in tables)
        return sorted(namespace for (namespace,) in self._database.rows(each))

    def check(self) -> None:
        """Raise `StoreError` unless it is sound, and can be written to."""
        self._database.check()

    def create(self) -> None:
        """Make the store if it is not there, so that files can be put in its folder."""
        self._database.open()

    def snapshot(self) -> "closing[Store]":
        """Open the store as it stands now, on a connection of its own that holds up no writer."""
        frozen = Store(self.address, self.timeout)
        frozen._database.freeze()
        return closing(frozen)

    def scrub(self) -> None:
        """Leave as little trace of deleted text as the database allows."""
        self._database.scrub()

    def close(self) -> None:
        self._database.close()


def _database_at(address: Address, timeout: float) -> tuple[Database, Index]:
    if isinstance(address, Path):
        file = SqliteDatabase(str(address / STORE_FILE), timeout, MIGRATIONS)
        return file, SqliteIndex(file)
    try:
        from hardwon.store.postgres.database import Postgres
        from hardwon.store.postgres.index import PostgresIndex
    except ImportError as error:
        raise StoreError(
            "PostgreSQL needs the extra `server`. In hardwon's folder: pip install '.[server]'"
        ) from error
    server = Postgres(address, timeout)
    return server, PostgresIndex(server)
