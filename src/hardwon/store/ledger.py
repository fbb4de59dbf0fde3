"""The append-only records: the ledger of lookups, captures and outcomes, and the trials' draws."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from itertools import islice

from hardwon.core.clock import now
from hardwon.core.records import Draw
from hardwon.core.sqlite import Row
from hardwon.store.database import Database, equal, escape_like, holds
from hardwon.store.events import LedgerRow
from hardwon.store.serialization import reporting_corruption

_SELECT = "SELECT seq, id, namespace, time, event, conversation, details, text FROM ledger"
_INSERT = (
    "INSERT INTO ledger (id, namespace, time, event, conversation, details, text) "
    "VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING"
)
# With no conversation id, a report follows its lookup closely.
_RECENT_LOOKUPS = 50
# So that no lookup waits long for its own row.
_EXPIRED_AT_ONCE = 1000


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, row: LedgerRow) -> None:
        if row.event in ("lookup", "skip"):
            self._database.write_unsynced(_INSERT, *_columns(row))
        else:
            self._database.write(_INSERT, *_columns(row))

    def append_if_first(self, row: LedgerRow) -> bool:
        """Append a row unless one with its id is there, and return whether it was appended."""
        return bool(self._database.write(f"{_INSERT} RETURNING id", *_columns(row)))

    def get(self, namespace: str, id: str) -> LedgerRow | None:
        rows = self._database.rows(f"{_SELECT} WHERE id = $1 AND namespace = $2", id, namespace)
        return next(map(_row, rows), None)

    def with_ids(self, ids: list[str]) -> list[LedgerRow]:
        return list(
            map(_row, self._database.rows(f"{_SELECT} WHERE id {self._database.among(1)}", ids))
        )

    def everything(self, namespace: str | None = None) -> Iterator[LedgerRow]:
        within, values = equal(namespace=namespace)
        return map(_row, self._database.stream(f"{_SELECT} WHERE {within}", *values))

    def mentioning(self, namespace: str, id: str) -> Iterator[LedgerRow]:
        sql = f"{_SELECT} WHERE namespace = $1 AND details {holds(2)}"
        return map(_row, self._database.stream(sql, namespace, escape_like(id)))

    def latest(self, namespace: str, most: int, event: str) -> list[LedgerRow]:
        """Return the last rows of an event, the newest first."""
        sql = f"{_SELECT} WHERE namespace = $1 AND event = $2 ORDER BY seq DESC LIMIT $3"
        return list(map(_row, self._database.rows(sql, namespace, event, most)))

    def recent_prompts(self, namespace: str, lookups: int) -> list[tuple[str, str]]:
        """Return the conversation and the start of each typed prompt among the latest lookups."""
        rows = self._database.rows(
            "SELECT conversation, text FROM (SELECT conversation, details, text FROM ledger "
            "WHERE namespace = $1 AND event = 'lookup' ORDER BY seq DESC LIMIT $2) AS last "
            f"WHERE conversation IS NOT NULL AND NOT details {holds(3)}",
            *(namespace, lookups, escape_like('"after_failure": true')),
        )
        with reporting_corruption():
            return [(within, json.loads(text).get("message", "")) for within, text in rows]

    def browse(
        self, namespace: str, event: str | None = None, before: str | None = None
    ) -> Iterator[LedgerRow]:
        """Yield the rows, the newest first, from before the row with an id."""
        wanted, values = equal(namespace=namespace, event=event)
        sql = "SELECT seq FROM ledger WHERE id = $1 AND namespace = $2"
        for (seq,) in self._database.rows(sql, before, namespace) if before else [(None,)]:
            rows = self._database.stream_back(f"{_SELECT} WHERE {wanted}", *values, before=seq)
            yield from map(_row, rows)

    def lookups_of(self, namespace: str, task: str) -> list[LedgerRow]:
        """Return the recent lookups of a task that are in no conversation, the newest first."""
        recent = self.latest(namespace, _RECENT_LOOKUPS, "lookup")
        return [row for row in recent if row.conversation is None and row.is_about(task)]

    def in_conversation(self, namespace: str, conversation: str) -> list[LedgerRow]:
        sql = f"{_SELECT} WHERE conversation = $1 AND namespace = $2 ORDER BY seq"
        return list(map(_row, self._database.rows(sql, conversation, namespace)))

    def conversations(self, namespace: str, start: str) -> list[str]:
        """Return the conversations and subagents whose ids start so, the latest first."""
        sql = (
            "SELECT conversation FROM ledger WHERE namespace = $1 AND conversation IS NOT NULL "
            "AND event IN ('lookup', 'skip', 'briefing', 'guard') "
            "GROUP BY conversation ORDER BY max(time) DESC"
        )
        return [id for (id,) in self._database.rows(sql, namespace) if id.startswith(start)]

    def first_time(self, namespace: str, event: str) -> str | None:
        sql = "SELECT time FROM ledger WHERE namespace = $1 AND event = $2 ORDER BY seq LIMIT 1"
        return next((time for (time,) in self._database.rows(sql, namespace, event)), None)

    def expire(self, namespace: str, events: Sequence[str], before: str) -> None:
        """Delete old rows, but no lookup that a trial still waits to hear the outcome of."""
        for event in events:
            old = self._database.stream(
                "SELECT seq FROM ledger WHERE namespace = $1 AND event = $2 AND time < $3 "
                "AND NOT EXISTS (SELECT 1 FROM draws WHERE worked IS NULL "
                "AND unit = coalesce(ledger.conversation, ledger.id))",
                *(namespace, event, before),
            )
            while some := [seq for (seq,) in islice(old, _EXPIRED_AT_ONCE)]:
                self._database.write(
                    f"DELETE FROM ledger WHERE seq {self._database.among(1)}", some
                )

    def rewrite(self, row: LedgerRow) -> None:
        """Replace what a row holds, to forget something."""
        sql = "UPDATE ledger SET details = $1, text = $2 WHERE id = $3"
        self._database.write(sql, *_columns(row)[-2:], row.id)


def _columns(row: LedgerRow) -> tuple[str | None, ...]:
    details, text = (json.dumps(part, ensure_ascii=False) for part in (row.details, row.text))
    return row.id, row.namespace, row.time, row.event, row.conversation, details, text


@reporting_corruption()
def _row(columns: Row) -> LedgerRow:
    _, id, namespace, time, event, conversation, details, text = columns
    return LedgerRow(
        id=id,
        namespace=namespace,
        time=time,
        event=event,
        conversation=conversation,
        details=json.loads(details),
        text=json.loads(text),
    )


_COLUMNS = "namespace, lesson, unit, time, shown, worked, reported"


class Draws:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, draw: Draw) -> Draw:
        """Add a draw, and return the one that counts: the lesson's first in that unit."""
        [row] = self._database.write(
            f"INSERT INTO draws ({_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7) "
            "ON CONFLICT (namespace, lesson, unit) DO UPDATE "
            "SET worked = coalesce(draws.worked, excluded.worked), "
            f"reported = coalesce(draws.reported, excluded.reported) RETURNING {_COLUMNS}",
            *astuple(draw),
        )
        return _draw(row)

    def conclude(self, namespace: str, unit: str, until: str, worked: bool) -> list[str]:
        """Give the outcome to the unit's open draws up to a time, and name their lessons."""
        rows = self._database.write(
            "UPDATE draws SET worked = $1, reported = $2 "
            "WHERE unit = $3 AND namespace = $4 AND time <= $5 AND worked IS NULL RETURNING lesson",
            *(worked, now(), unit, namespace, until),
        )
        return [lesson for (lesson,) in rows]

    def any_open(self, namespace: str) -> bool:
        sql = "SELECT 1 FROM draws WHERE namespace = $1 AND worked IS NULL LIMIT 1"
        return bool(self._database.rows(sql, namespace))

    def of(self, namespace: str, lesson: str) -> list[Draw]:
        """Return a lesson's draws, in the order in which their outcomes came."""
        own = "namespace = $1 AND lesson = $2"
        sql = f"SELECT {_COLUMNS} FROM draws WHERE {own} ORDER BY reported NULLS FIRST, seq"
        return list(map(_draw, self._database.rows(sql, namespace, lesson)))

    def everything(self, namespace: str | None) -> list[Draw]:
        within, values = equal(namespace=namespace)
        sql = f"SELECT {_COLUMNS} FROM draws WHERE {within} ORDER BY seq"
        return list(map(_draw, self._database.rows(sql, *values)))


def _draw(row: Row) -> Draw:
    namespace, lesson, unit, time, shown, worked, reported = row
    return Draw(
        namespace=namespace,
        lesson=lesson,
        unit=unit,
        time=time,
        shown=bool(shown),
        worked=None if worked is None else bool(worked),
        reported=reported,
    )
