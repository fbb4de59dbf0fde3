"""SQLite, as the tables use it."""

from collections.abc import Sequence

from hardwon.core.sqlite import Sqlite
from hardwon.store.database import Database


class SqliteDatabase(Sqlite, Database):
    # One writer at a time has the whole file.
    skip_locked = ""

    def among(self, place: int) -> str:
        return f"IN (SELECT value FROM json_each(${place}))"

    def _bound(self, values: Sequence[object]) -> dict[str, object]:
        """To SQLite, `$1` is the parameter that is named 1."""
        return {str(place): value for place, value in enumerate(super()._bound(values), 1)}
