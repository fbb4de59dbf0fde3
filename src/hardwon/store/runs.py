"""Runs with their attempts' texts, and the evidence of each reflection."""

from collections.abc import Iterator
from dataclasses import replace

from hardwon.core.runs import Reflection, Run, Step
from hardwon.store.database import Database, equal, escape_like, holds
from hardwon.store.serialization import from_body, to_body


class Runs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, run: Run) -> None:
        """Store a run, in place of any with its id."""
        key = (run.namespace, run.id)
        with self._database.transaction():
            self._database.write("DELETE FROM runs WHERE namespace = $1 AND id = $2", *key)
            [(seq,)] = self._database.write(
                "INSERT INTO runs (namespace, id, outline) VALUES ($1, $2, $3) RETURNING seq",
                *(*key, to_body(run.outline)),
            )
            for step in run.steps:
                sql = "INSERT INTO steps (run, body) VALUES ($1, $2)"
                self._database.write(sql, seq, to_body(step))

    def add_attempts(self, namespace: str, id: str, step: Step) -> bool:
        """Add a step's further attempts, as a row of their own. False if there is no such run."""
        sql = (
            "INSERT INTO steps (run, body) SELECT seq, $1 FROM runs WHERE namespace = $2 "
            "AND id = $3 "
            "RETURNING seq"
        )
        return bool(self._database.write(sql, to_body(step), namespace, id))

    def erase(self, namespace: str, id: str) -> None:
        """Delete a run and its reflections."""
        self._database.write("DELETE FROM runs WHERE namespace = $1 AND id = $2", namespace, id)
        sql = "DELETE FROM reflections WHERE namespace = $1 AND run = $2"
        self._database.write(sql, namespace, id)

    def get(self, namespace: str, id: str) -> Run | None:
        sql = "SELECT seq, outline FROM runs WHERE namespace = $1 AND id = $2"
        return next((self._whole(*row) for row in self._database.rows(sql, namespace, id)), None)

    def outlines(self, namespace: str) -> list[Run]:
        sql = "SELECT seq, outline FROM runs WHERE namespace = $1 ORDER BY seq"
        return [self._outline(*row) for row in self._database.rows(sql, namespace)]

    def everything(self, namespace: str | None) -> Iterator[Run]:
        within, values = equal(namespace=namespace)
        sql = f"SELECT seq, outline FROM runs WHERE {within}"
        return (self._whole(*row) for row in self._database.stream(sql, *values))

    def _whole(self, seq: int, outline: str) -> Run:
        rows = self._database.stream("SELECT seq, body FROM steps WHERE run = $1", seq)
        steps: dict[str, Step] = {}
        for part in (from_body(Step, body) for _, body in rows):
            steps[part.id] = (
                steps[part.id].with_attempts(part.attempts) if part.id in steps else part
            )
        return replace(from_body(Run, outline), steps=tuple(steps.values()))

    def _outline(self, seq: int, outline: str) -> Run:
        """Return a run without its texts.

        A growing run's stored outline lacks its latest attempts.
        """
        run = from_body(Run, outline)
        is_growing = any(step.status == "running" for step in run.steps)
        return self._whole(seq, outline).outline if is_growing else run


class Reflections:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, reflection: Reflection) -> None:
        """Store or update a reflection. One that is done stays done."""
        self._database.write(
            "INSERT INTO reflections (namespace, id, run, step, body) VALUES ($1, $2, $3, $4, $5) "
            "ON CONFLICT (namespace, id) DO UPDATE SET body = excluded.body "
            f"WHERE NOT (reflections.body {holds(6)} OR reflections.body {holds(7)}) "
            "OR $8 = 'done'",
            *(reflection.namespace, reflection.id, reflection.run, reflection.step),
            to_body(reflection),
            *('"state":"done"', '"state": "done"'),  # inside a text, JSON would escape the quotes
            reflection.state,
        )

    def of_step(self, namespace: str, run: str, step: str) -> list[Reflection]:
        return list(self._where("namespace = $1 AND run = $2 AND step = $3", namespace, run, step))

    def naming(self, namespace: str, id: str) -> list[Reflection]:
        return list(self._where(f"namespace = $1 AND body {holds(2)}", namespace, escape_like(id)))

    def everything(self, namespace: str | None) -> Iterator[Reflection]:
        within, values = equal(namespace=namespace)
        return self._where(within, *values)

    def _where(self, condition: str, *values: object) -> Iterator[Reflection]:
        sql = f"SELECT seq, body FROM reflections WHERE {condition}"
        return (from_body(Reflection, body) for _, body in self._database.stream(sql, *values))
