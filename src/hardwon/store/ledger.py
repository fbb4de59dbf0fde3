"""The append-only record of every lookup, skip, capture, outcome and fault."""

import json
from collections.abc import Callable, Iterator, Sequence

from hardwon.records import LedgerRow
from hardwon.store.database import Database, Row, placeholders

_SELECT = "SELECT seq, id, namespace, time, event, conversation, details, text FROM ledger"
# With no conversation id, a report follows its lookup closely.
_RECENT_LOOKUPS = 50


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, row: LedgerRow) -> None:
        self._database.write(
            "INSERT INTO ledger (id, namespace, time, event, conversation, details, text) "
            "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            row.id,
            row.namespace,
            row.time,
            row.event,
            row.conversation,
            json.dumps(row.details, ensure_ascii=False),
            json.dumps(row.text, ensure_ascii=False),
        )

    def get(self, namespace: str, id: str) -> LedgerRow | None:
        rows = self._database.rows(f"{_SELECT} WHERE id = ? AND namespace = ?", id, namespace)
        return next(map(_row, rows), None)

    def everything(self, namespace: str | None = None) -> Iterator[LedgerRow]:
        sql = f"{_SELECT} WHERE namespace = coalesce(?, namespace)"
        return map(_row, self._database.stream(sql, namespace))

    def latest(self, namespace: str, most: int | None, event: str | None = None) -> list[LedgerRow]:
        """The last rows, the newest first."""
        wanted = "namespace = ?1 AND event = ?2" if event else "+namespace = ?1"
        sql = f"{_SELECT} WHERE {wanted} ORDER BY seq DESC LIMIT ?3"
        return list(map(_row, self._database.rows(sql, namespace, event, most or -1)))

    def lookups_of(self, namespace: str, task: str) -> list[LedgerRow]:
        """The recent lookups of a task that are in no conversation, the newest first."""
        recent = self.latest(namespace, _RECENT_LOOKUPS, "lookup")
        return [row for row in recent if row.conversation is None and row.is_about(task)]

    def in_conversation(self, namespace: str, conversation: str) -> list[LedgerRow]:
        sql = f"{_SELECT} WHERE conversation = ? AND +namespace = ? ORDER BY seq"
        return list(map(_row, self._database.rows(sql, conversation, namespace)))

    def first_time(self, namespace: str, event: str) -> str | None:
        sql = "SELECT time FROM ledger WHERE namespace = ? AND event = ? ORDER BY seq LIMIT 1"
        return next((time for (time,) in self._database.rows(sql, namespace, event)), None)

    def expire(self, namespace: str, events: Sequence[str], before: str) -> None:
        """Delete old rows, but no lookup that a trial still waits to hear the outcome of."""
        self._database.write(
            f"DELETE FROM ledger WHERE namespace = ? AND event IN ({placeholders(events)}) "
            "AND time < ? AND NOT EXISTS (SELECT 1 FROM draws WHERE worked IS NULL "
            "AND unit = coalesce(ledger.conversation, ledger.id))",
            *(namespace, *events, before),
        )

    def erase_text(self, holds_it: Callable[[LedgerRow], bool]) -> None:
        """Keep each such row's ids and numbers, and drop whatever it quotes."""
        for row in self.everything():
            if row.text and holds_it(row):
                self._database.write("UPDATE ledger SET text = '{}' WHERE id = ?", row.id)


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
