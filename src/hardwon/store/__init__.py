"""Where everything is kept: one SQLite file in a private folder."""

from contextlib import AbstractContextManager, closing
from pathlib import Path

from hardwon.store.database import Database
from hardwon.store.draws import Draws
from hardwon.store.experiences import Experiences
from hardwon.store.index import Index
from hardwon.store.ledger import Ledger
from hardwon.store.runs import Reflections, Runs
from hardwon.store.state import Daily, Jobs, Switches, Turns

DATABASE = "hardwon.db"


class Store:
    """The tables of one store. Nothing is made on disk until the first write."""

    def __init__(self, folder: Path, patience: float) -> None:
        """`patience` is how many seconds to wait for another writer."""
        self.folder = folder
        self.patience = patience
        self._database = Database(folder / DATABASE, patience)
        self.index = Index(self._database)
        self.experiences = Experiences(self._database, self.index)
        self.ledger = Ledger(self._database)
        self.draws = Draws(self._database)
        self.runs = Runs(self._database)
        self.reflections = Reflections(self._database)
        self.switches = Switches(self._database)
        self.turns = Turns(self._database)
        self.daily = Daily(self._database)
        self.jobs = Jobs(self._database)

    def transaction(self) -> AbstractContextManager[None]:
        """Make all the writes inside, or none. Other writers wait."""
        return self._database.transaction()

    def check(self) -> None:
        """Raise `StoreError` unless it is sound, and can be written to."""
        self._database.check()

    def create(self) -> None:
        """Make the store if it is not there, so that files can be put in its folder."""
        self._database.open()

    def snapshot(self) -> "closing[Store]":
        """The store as it stands now, on a connection of its own that holds up no writer."""
        frozen = Store(self.folder, self.patience)
        frozen._database.freeze()
        return closing(frozen)

    def scrub(self) -> None:
        """Leave no trace of deleted text in the files."""
        self.index.compact()
        self._database.rewrite()

    def close(self) -> None:
        self._database.close()
