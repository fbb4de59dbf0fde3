"""The small tables that change in place: switches, open turns, queued work, counts and tokens."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import asdict, astuple
from datetime import timedelta

from hardwon.core.clock import ago, now
from hardwon.core.ids import random_id
from hardwon.core.records import Access, Experience, Modes, Token, Turn
from hardwon.store.database import Database, equal

_TURN_KEPT = timedelta(days=30)
_WHOLE_STORE = ""
_JOB_ATTEMPTS = 3
# Longer than a model call may take, after which a job whose worker died is taken by another.
_LEASE = timedelta(minutes=5)
_WAITING = f"FROM jobs WHERE namespace = $1 AND attempts < {_JOB_ATTEMPTS} AND leased_until < $2"


class Switches:
    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self) -> Modes:
        return Modes(**dict(self._database.rows("SELECT name, value FROM switches")))

    def set(self, modes: Modes) -> None:
        with self._database.transaction():
            for switch in asdict(modes).items():
                self._database.write(
                    "INSERT INTO switches VALUES ($1, $2) "
                    "ON CONFLICT (name) DO UPDATE SET value = excluded.value",
                    *switch,
                )
            Changes(self._database).add(_WHOLE_STORE, "")


class Changes:
    """A log of which experiences have changed, from which a hook's index is kept up to date."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, namespace: str, id: str) -> None:
        """Log a change. The namespace's lock keeps the log in the order of the commits."""
        with self._database.transaction([namespace]):
            sql = "INSERT INTO changes (namespace, id, mark) VALUES ($1, $2, $3)"
            self._database.write(sql, namespace, id, random_id())

    def revision(self, namespaces: Sequence[str]) -> str:
        """Return a word that changes with the switches, and with anything in these namespaces."""
        sql = "SELECT mark FROM changes WHERE namespace = $1 ORDER BY seq DESC LIMIT 1"
        last = (self._database.rows(sql, name) for name in (_WHOLE_STORE, *namespaces))
        return ".".join(rows[0][0] if rows else "" for rows in last)

    def since(self, namespaces: Sequence[str], revision: str, most: int) -> list[str] | None:
        """Return the ids that have changed. None if there are more, or it is another store's."""
        marks, ids = revision.split(".")[1:], []
        if len(marks) != len(namespaces):
            return None
        for namespace, mark in zip(namespaces, marks, strict=True):
            sql = "SELECT seq FROM changes WHERE namespace = $1 AND mark = $2"
            if not (start := self._database.rows(sql, namespace, mark) if mark else [(0,)]):
                return None
            sql = "SELECT id FROM changes WHERE namespace = $1 AND seq > $2 LIMIT $3"
            ids += [id for (id,) in self._database.rows(sql, namespace, start[0][0], most + 1)]
        return list(dict.fromkeys(ids)) if len(ids) <= most else None


class Turns:
    """The last turn of each live conversation, so that a report can be paired with it."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def get(self, namespace: str, conversation: str) -> Turn | None:
        sql = "SELECT task, answer FROM turns WHERE namespace = $1 AND conversation = $2"
        return next((Turn(*row) for row in self._database.rows(sql, namespace, conversation)), None)

    def set(self, namespace: str, conversation: str, turn: Turn) -> None:
        expired = ago(_TURN_KEPT)
        with self._database.transaction():
            self._database.write("DELETE FROM turns WHERE time < $1", expired)
            self._database.write(
                "INSERT INTO turns VALUES ($1, $2, $3, $4, $5) "
                "ON CONFLICT (namespace, conversation) "
                "DO UPDATE SET "
                "(time, task, answer) = (excluded.time, excluded.task, excluded.answer)",
                *(namespace, conversation, now(), turn.task, turn.answer),
            )

    def everything(self, namespace: str | None) -> list[tuple[str, str, Turn]]:
        """Return every open turn, with its namespace and its conversation."""
        within, values = equal(namespace=namespace)
        sql = f"SELECT namespace, conversation, task, answer FROM turns WHERE {within}"
        return [(own, id, Turn(*said)) for own, id, *said in self._database.rows(sql, *values)]

    def erase(self, namespace: str, conversation: str) -> None:
        sql = "DELETE FROM turns WHERE namespace = $1 AND conversation = $2"
        self._database.write(sql, namespace, conversation)


class Jobs:
    """The experiences that wait for a model to give them an abstraction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, experience: Experience) -> None:
        sql = "INSERT INTO jobs (namespace, experience) VALUES ($1, $2) ON CONFLICT DO NOTHING"
        self._database.write(sql, experience.namespace, experience.id)

    def any_waiting(self, namespace: str) -> bool:
        """Whether any job can be claimed. One that has failed too often is left to `enrich`."""
        return bool(self._database.rows(f"SELECT 1 {_WAITING} LIMIT 1", namespace, now()))

    def claim(self, namespace: str) -> str | None:
        """Take one that no other worker has, and give its experience's id."""
        claimed = self._database.write(
            "UPDATE jobs SET leased_until = $3 WHERE namespace = $1 AND experience = "
            f"(SELECT experience {_WAITING} "
            f"ORDER BY attempts LIMIT 1 {self._database.skip_locked}) "
            "RETURNING experience",
            *(namespace, now(), ago(-_LEASE)),
        )
        return next((id for (id,) in claimed), None)

    def attempted(self, experience: Experience) -> None:
        self._database.write(
            "UPDATE jobs SET attempts = attempts + 1, leased_until = '' "
            "WHERE namespace = $1 AND experience = $2",
            *(experience.namespace, experience.id),
        )

    def done(self, experience: Experience) -> None:
        sql = "DELETE FROM jobs WHERE namespace = $1 AND experience = $2"
        self._database.write(sql, experience.namespace, experience.id)


class Daily:
    """Counts that start again each day, by UTC."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, name: str) -> int:
        [(count,)] = self._database.write(
            "INSERT INTO daily VALUES ($1, $2, 1) ON CONFLICT (name) DO UPDATE "
            "SET day = excluded.day, "
            "count = CASE WHEN daily.day = excluded.day THEN daily.count + 1 ELSE 1 END "
            "RETURNING count",
            *(name, now()[:10]),
        )
        return int(count)

    def today(self, name: str) -> int:
        sql = "SELECT count FROM daily WHERE name = $1 AND day = $2"
        return sum(count for (count,) in self._database.rows(sql, name, now()[:10]))


_COLUMNS = "id, author, namespace, access, created, revoked"


class Tokens:
    def __init__(self, database: Database) -> None:
        self._database = database

    def issue(self, author: str, namespace: str, access: Access) -> tuple[Token, str]:
        """Make a token, and return it with its secret, which can't be had again."""
        secret = f"hardwon_{secrets.token_urlsafe(32)}"
        token = Token(random_id(), author, namespace, access, now())
        sql = f"INSERT INTO tokens (hash, {_COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7)"
        self._database.write(sql, _hash(secret), *astuple(token))
        return token, secret

    def find(self, secret: str) -> Token | None:
        """Return the token with this secret, unless it is revoked."""
        sql = f"SELECT {_COLUMNS} FROM tokens WHERE hash = $1 AND revoked IS NULL"
        return next((Token(*row) for row in self._database.rows(sql, _hash(secret))), None)

    def revoke(self, id: str) -> Token | None:
        sql = (
            f"UPDATE tokens SET revoked = coalesce(revoked, $1) WHERE id = $2 RETURNING {_COLUMNS}"
        )
        return next((Token(*row) for row in self._database.write(sql, now(), id)), None)

    def all(self) -> list[Token]:
        sql = f"SELECT {_COLUMNS} FROM tokens ORDER BY created"
        return [Token(*row) for row in self._database.rows(sql)]

    def any_issued(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM tokens LIMIT 1"))


def _hash(secret: str) -> str:
    """Hash a token's secret. 256 random bits need no salt or slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
