"""One project's view of the local database."""

import json
from collections.abc import Mapping

from hardwon.core import clock
from hardwon.hook.calls import Calls
from hardwon.hook.context import Contexts
from hardwon.hook.database import KEPT_SECONDS, LocalDatabase
from hardwon.hook.index import HookIndex
from hardwon.hook.location import stamps
from hardwon.hook.queue import Notices, Queue
from hardwon.hook.quotes import Quotes
from hardwon.hook.stops import Stops


class LocalState:
    def __init__(self, database: LocalDatabase, project: str, sender: str) -> None:
        self.database = database
        self.project = project
        self.queue = Queue(database, sender)
        self.notices = Notices(database, project)
        self.contexts = Contexts(database, project)
        self.index = HookIndex(database, project, sender)
        self.calls = Calls(database, project)
        self.stops = Stops(database, project)

    def quotes(self, root: str) -> Quotes:
        return Quotes(self.database, self.project, root)

    def has_checkout_changed(self, root: str) -> bool:
        """Whether the repository's shared lessons may have changed since they were last read."""
        sql = "SELECT stamps FROM checkouts WHERE project = ? AND root = ?"
        seen = [self.database.parsed(row[0]) for row in self.database.rows(sql, self.project, root)]
        return not seen or seen[0] != stamps(seen[0])

    def note_checkout(self, root: str, seen: Mapping[str, int]) -> None:
        sql = "INSERT OR REPLACE INTO checkouts VALUES (?, ?, ?)"
        self.database.write(sql, self.project, root, json.dumps(seen))

    def expire(self) -> None:
        """Delete the traffic of every project that has been kept for its 30 days."""
        oldest = clock.seconds() - KEPT_SECONDS
        with self.database.transaction():
            for table in (
                "calls",
                "firings",
                "stops",
                "runs",
                "edits",
                "turns",
                "contexts",
                "jobs",
            ):
                self.database.write(f"DELETE FROM {table} WHERE time < ?", oldest)
            for table in ("messages", "answers"):
                self.database.write(f"DELETE FROM {table} WHERE kept < ?", clock.stamp_at(oldest))
