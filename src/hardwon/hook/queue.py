"""The events that wait for the worker, and the lines that wait for the user."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from hardwon.core import clock
from hardwon.hook.database import LocalDatabase

JobKind = Literal[
    "prompt", "refusal", "answer", "retraction", "ending", "lookup", "skip", "briefing", "compact"
]

LOGGED: tuple[JobKind, ...] = ("lookup", "skip", "briefing", "compact")
"""The jobs that are only a row for the ledger, each under that event's name."""

# A worker has begun on the queue well within this time, unless it was killed.
_STARTING_SECONDS = 5


class Job(NamedTuple):
    """One event. Its texts are redacted."""

    kind: JobKind
    context: str
    time: float
    text: str = ""
    before: str = ""
    """What a prompt or a refusal follows."""
    details: Mapping[str, Any] = {}
    seq: int = 0
    origin: str = ""
    tries: int = 0

    @property
    def conversation(self) -> str:
        return self.context.partition("/")[0]


class Queue:
    """The jobs of every project that uses a store, and with a server, one token."""

    def __init__(self, database: LocalDatabase, sender: str) -> None:
        self._database = database
        self._sender = sender

    def add(self, origin: str, job: Job) -> None:
        self._database.write(
            "INSERT INTO jobs (sender, origin, kind, context, time, text, before, details) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            *(self._sender, origin, *job[:5], json.dumps(job.details)),
        )

    def waiting(self, kinds: Sequence[JobKind] = get_args(JobKind), most: int = 200) -> list[Job]:
        """Return the first jobs of these kinds."""
        rows = self._database.rows(
            "SELECT kind, context, time, text, before, details, seq, origin, tries FROM jobs "
            "WHERE sender = ? AND kind IN (SELECT value FROM json_each(?)) ORDER BY seq LIMIT ?",
            *(self._sender, list(kinds), most),
        )
        return [Job(*row)._replace(details=self._database.parsed(row[5])) for row in rows]

    def note_try(self, job: Job) -> None:
        self._database.write("UPDATE jobs SET tries = tries + 1 WHERE seq = ?", job.seq)

    def remove(self, jobs: Iterable[Job]) -> None:
        sql = "DELETE FROM jobs WHERE seq IN (SELECT value FROM json_each(?))"
        self._database.write(sql, [job.seq for job in jobs])

    def claim_worker(self, origin: str) -> bool:
        """Whether to start a worker: none that will see the latest jobs is on its way."""
        claimed = self._database.write(
            "INSERT INTO workers VALUES (?, ?) ON CONFLICT DO UPDATE "
            "SET started = excluded.started "
            "WHERE abs(excluded.started - started) > ? RETURNING 1",
            *(origin, clock.seconds(), _STARTING_SECONDS),
        )
        return bool(claimed)

    def release_worker(self, origin: str) -> None:
        self._database.write("DELETE FROM workers WHERE origin = ?", origin)


class Notice(NamedTuple):
    text: str
    command: str = ""
    """What the user may run next. The hook adds its own `--store` and `--namespace`."""
    about: str = ""
    """The id of the experience that it quotes."""


class Notices:
    def __init__(self, database: LocalDatabase, project: str) -> None:
        self._database = database
        self._project = project

    def add(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            sql = "INSERT INTO notices (project, text, command, about) VALUES (?, ?, ?, ?)"
            self._database.write(sql, self._project, *notice)

    def any(self) -> bool:
        return bool(self._database.rows("SELECT 1 FROM notices WHERE project = ?", self._project))

    def take(self) -> list[Notice]:
        """Return what the user has not been told. Each is given once."""
        sql = "DELETE FROM notices WHERE project = ? RETURNING seq, text, command, about"
        return [Notice(*row[1:]) for row in sorted(self._database.write(sql, self._project))]
