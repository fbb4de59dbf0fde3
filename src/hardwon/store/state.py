"""The small tables that change in place: switches, open turns, queued work and daily counts."""

from collections.abc import Callable
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

from hardwon.records import Experience, Modes, Turn, now
from hardwon.store.database import Database

_TURN_KEPT = timedelta(days=30)
_JOB_ATTEMPTS = 3


class Switches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self) -> Modes:
        return Modes(**dict(self._database.rows("SELECT name, value FROM switches")))

    def set(self, modes: Modes) -> None:
        with self._database.transaction():
            for switch in asdict(modes).items():
                self._database.write("INSERT OR REPLACE INTO switches VALUES (?, ?)", *switch)


class Turns:
    """The last turn of each live conversation, so that a report can be paired with it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, namespace: str, conversation: str) -> Turn | None:
        sql = "SELECT task, answer FROM turns WHERE namespace = ? AND conversation = ?"
        return next((Turn(*row) for row in self._database.rows(sql, namespace, conversation)), None)

    def set(self, namespace: str, conversation: str, turn: Turn) -> None:
        expired = (datetime.now(UTC) - _TURN_KEPT).isoformat()
        with self._database.transaction():
            self._database.write("DELETE FROM turns WHERE time < ?", expired)
            self._database.write(
                "INSERT OR REPLACE INTO turns VALUES (?, ?, ?, ?, ?)",
                namespace,
                conversation,
                now(),
                turn.task,
                turn.answer,
            )

    def erase(self, holds_it: Callable[[str, Turn], bool]) -> None:
        sql = "SELECT rowid, conversation, task, answer FROM turns"
        for rowid, conversation, task, answer in self._database.rows(sql):
            if holds_it(conversation, Turn(task, answer)):
                self._database.write("DELETE FROM turns WHERE rowid = ?", rowid)


class Jobs:
    """The experiences that wait for a model to give them an abstraction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, experience: Experience) -> None:
        sql = "INSERT INTO jobs (namespace, experience) VALUES (?, ?) ON CONFLICT DO NOTHING"
        self._database.write(sql, experience.namespace, experience.id)

    def waiting(self, namespace: str) -> list[str]:
        """Those that have not yet failed so often that only `enrich` tries them again."""
        sql = "SELECT experience FROM jobs WHERE namespace = ? AND attempts < ? ORDER BY rowid"
        return [id for (id,) in self._database.rows(sql, namespace, _JOB_ATTEMPTS)]

    def attempted(self, experience: Experience) -> None:
        sql = "UPDATE jobs SET attempts = attempts + 1 WHERE namespace = ? AND experience = ?"
        self._database.write(sql, experience.namespace, experience.id)

    def done(self, experience: Experience) -> None:
        sql = "DELETE FROM jobs WHERE namespace = ? AND experience = ?"
        self._database.write(sql, experience.namespace, experience.id)


class Daily:
    """Counts that start again each day, by UTC, and remember their last day."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str) -> int:
        [(count,)] = self._database.write(
            "INSERT INTO daily VALUES (?, ?, 1) ON CONFLICT DO UPDATE "
            "SET count = 1 + count * (day = excluded.day), day = excluded.day RETURNING count",
            *(name, now()[:10]),
        )
        return int(count)

    def today(self, name: str) -> int:
        sql = "SELECT count FROM daily WHERE name = ? AND day = ?"
        return sum(count for (count,) in self._database.rows(sql, name, now()[:10]))

    def last_day(self, name: str) -> str | None:
        rows = self._database.rows("SELECT day FROM daily WHERE name = ?", name)
        return next((day for (day,) in rows), None)
