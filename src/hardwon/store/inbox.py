"""What the operator typed lately. It stays on their machine, wherever the store is."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from copy import copy
from dataclasses import dataclass, replace
from datetime import timedelta

from hardwon.core.clock import ago, now
from hardwon.core.config.settings import Settings
from hardwon.core.records import Message
from hardwon.hook.database import KEPT_SECONDS, LocalDatabase
from hardwon.hook.local import LocalState
from hardwon.hook.queue import Notice
from hardwon.store.serialization import from_body, to_body

# A prompt is compared with this many earlier ones in a few milliseconds.
_RECENT = 600
# A value of `is_waiting`, beside 0 and 1.
_SET_ASIDE = 2


@dataclass(frozen=True)
class Fault:
    time: str
    cause: str


class Inbox:
    """One project's messages, and how distilling them has gone. Made on the first write."""

    def __init__(self, settings: Settings, timeout: float = 30.0) -> None:
        self._database = LocalDatabase(str(settings.folder), timeout)
        self._project = settings.project_key
        self.local = LocalState(self._database, self._project, settings.sender)

    def of(self, settings: Settings) -> "Inbox":
        """Return another project's inbox, on the same connection."""
        other = copy(self)
        other._project = settings.project_key
        other.local = LocalState(self._database, other._project, settings.sender)
        return other

    def remove(self, message: Message) -> None:
        sql = "DELETE FROM messages WHERE project = ? AND id = ?"
        self._database.write(sql, self._project, message.id)

    def count_today(self, name: str) -> int:
        """Add one to a count that starts again each day, by UTC, and return it."""
        [(count,)] = self._database.write(
            "INSERT INTO daily VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET day = excluded.day, "
            "count = iif(day = excluded.day, count + 1, 1) RETURNING count",
            *(name, now()[:10]),
        )
        return int(count)

    def counted_today(self, name: str) -> int:
        sql = "SELECT count FROM daily WHERE name = ? AND day = ?"
        return sum(count for (count,) in self._database.rows(sql, name, now()[:10]))

    def add(self, messages: Sequence[Message]) -> None:
        """Keep messages for distilling. The same words in the same conversation are kept once."""
        with self._database.transaction():
            for message in messages:
                self._database.write(
                    "INSERT INTO messages (project, id, kept, body) VALUES (?, ?, ?, ?) "
                    "ON CONFLICT DO NOTHING",
                    *(self._project, message.id, now(), to_body(message)),
                )

    def recent(self) -> list[Message]:
        """Return the messages that were kept last, oldest first."""
        return self._messages("TRUE", _RECENT)

    def waiting(self) -> list[Message]:
        """Return the messages that have not been distilled, oldest first."""
        return sorted(self._messages("is_waiting = 1", -1), key=lambda message: message.time)

    def distilled_ids(self) -> set[str]:
        sql = "SELECT id FROM messages WHERE project = ? AND NOT is_waiting"
        return {id for (id,) in self._database.rows(sql, self._project)}

    def mark_urgent(self, message: Message) -> None:
        sql = "UPDATE messages SET body = ? WHERE project = ? AND id = ?"
        self._database.write(
            sql, to_body(replace(message, is_urgent=True)), self._project, message.id
        )

    def mark_distilled(self, messages: Sequence[Message], notices: Sequence[Notice]) -> None:
        with self._database.transaction():
            self._database.write(
                "UPDATE messages SET is_waiting = 0 "
                "WHERE project = ? AND id IN (SELECT value FROM json_each(?))",
                *(self._project, [message.id for message in messages]),
            )
            self._database.write("DELETE FROM faults WHERE project = ?", self._project)
            self.local.notices.add(notices)

    def set_aside(self, messages: Sequence[Message]) -> None:
        """Stop trying messages that a model gives no usable answer to."""
        self._database.write(
            f"UPDATE messages SET is_waiting = {_SET_ASIDE} "
            "WHERE project = ? AND id IN (SELECT value FROM json_each(?))",
            *(self._project, [message.id for message in messages]),
        )

    def count_set_aside(self) -> int:
        return len(self._messages(f"is_waiting = {_SET_ASIDE}", -1))

    def try_again(self) -> None:
        sql = f"UPDATE messages SET is_waiting = 1 WHERE project = ? AND is_waiting = {_SET_ASIDE}"
        self._database.write(sql, self._project)

    def last_answer(self, conversation: str) -> str:
        rows = self._database.rows("SELECT text FROM answers WHERE conversation = ?", conversation)
        return next((text for (text,) in rows), "")

    def set_answer(self, conversation: str, text: str) -> None:
        sql = "INSERT OR REPLACE INTO answers VALUES (?, ?, ?)"
        self._database.write(sql, conversation, now(), text)

    def fault(self) -> Fault | None:
        """Return the fault that ended the last try at distilling, if there was one."""
        sql = "SELECT time, cause FROM faults WHERE project = ?"
        return next((Fault(*row) for row in self._database.rows(sql, self._project)), None)

    def set_fault(self, cause: str) -> None:
        sql = "INSERT OR REPLACE INTO faults VALUES (?, ?, ?)"
        self._database.write(sql, self._project, now(), cause)

    def close(self) -> None:
        self._database.close()

    def _messages(self, condition: str, most: int) -> list[Message]:
        sql = f"SELECT body FROM messages WHERE project = ? AND kept >= ? AND {condition}"
        rows = self._database.rows(
            f"{sql} ORDER BY seq DESC LIMIT ?",
            self._project,
            ago(timedelta(seconds=KEPT_SECONDS)),
            most,
        )
        return [from_body(Message, body) for (body,) in reversed(rows)]


@contextmanager
def local_state(settings: Settings) -> Iterator[LocalState]:
    """Open what this machine keeps for the project, beside the store."""
    with closing(Inbox(settings)) as inbox:
        yield inbox.local
