"""What the tables need of a database. Both take the same SQL, with `$1`, `$2` for the values."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager

from hardwon.core.sqlite import Row

_FIRST_PAGE_ROWS, _PAGE_ROWS = 64, 500


class Database(ABC):
    """Opened and migrated when it is first used. Threads share it, and it raises `StoreError`."""

    skip_locked: str
    """Ends a query for a row that no other transaction is taking."""

    @abstractmethod
    def among(self, place: int) -> str:
        """Return what follows a column to test that it is in the list which is that value."""

    @abstractmethod
    def rows(self, sql: str, *values: object) -> list[Row]:
        """Run a query. A list goes with `among`."""

    @abstractmethod
    def write(self, sql: str, *values: object) -> list[Row]:
        """Run a statement, and give the rows of its RETURNING clause."""

    def write_unsynced(self, sql: str, *values: object) -> None:
        """Write without waiting for the disk. That survives a kill, but maybe no power cut."""
        self.write(sql, *values)

    @abstractmethod
    def transaction(self, namespaces: Collection[str] = ()) -> AbstractContextManager[None]:
        """Make all the writes inside, or none. Another transaction on these namespaces waits."""

    @abstractmethod
    def open(self) -> None: ...

    @abstractmethod
    def check(self) -> None:
        """Raise `StoreError` unless it is sound, and can be written to."""

    @abstractmethod
    def freeze(self) -> None:
        """Make this connection see the store as it stands now, until it is closed."""

    @abstractmethod
    def scrub(self) -> None:
        """Leave as little trace of deleted text as the database allows."""

    @abstractmethod
    def close(self) -> None: ...

    def stream(self, sql: str, *values: object, after: int = 0) -> Iterator[Row]:
        """Page through a query whose first column is `seq`, and which ends in a WHERE clause."""
        paged = f"{sql} AND seq > ${len(values) + 1} ORDER BY seq LIMIT {_PAGE_ROWS}"
        while page := self.rows(paged, *values, after):
            yield from page
            if len(page) < _PAGE_ROWS:
                return
            after = page[-1][0]

    def stream_back(self, sql: str, *values: object, before: int | None = None) -> Iterator[Row]:
        """Page through a query as `stream` does, newest first.

        Pages start small: few readers go far back.
        """
        paged, size = f"{sql} AND seq < ${len(values) + 1} ORDER BY seq DESC", _FIRST_PAGE_ROWS
        while page := self.rows(f"{paged} LIMIT {size}", *values, before or 2**63 - 1):
            yield from page
            if len(page) < size:
                return
            before, size = page[-1][0], _PAGE_ROWS


def equal(**columns: object) -> tuple[str, list[object]]:
    """Return a condition on those columns that are not given as None, and its values.

    They are the first values of their statement.
    """
    given = {column: value for column, value in columns.items() if value is not None}
    return " AND ".join(f"{name} = ${at}" for at, name in enumerate(given, 1)) or "TRUE", list(
        given.values()
    )


def holds(place: int) -> str:
    """Return what follows a column to test that it holds that value, given by `escape_like`."""
    return f"LIKE '%' || ${place} || '%' ESCAPE '!'"


def escape_like(text: str) -> str:
    return text.replace("!", "!!").replace("%", "!%").replace("_", "!_")
