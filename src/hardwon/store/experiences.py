"""Episodes and lessons, the lessons' journal, and what is left of forgotten ones."""

import json
from collections.abc import Iterator, Sequence

from hardwon.records import Episode, Experience, Lesson, Observation, Status, Tombstone
from hardwon.store.bodies import from_body, to_body
from hardwon.store.database import Database, placeholders
from hardwon.store.index import Index

# An experience's standing is a lesson's status, `active` or `faded` for an episode, or `replaced`.
_SELECT = "SELECT seq, kind, body FROM experiences"


class Experiences:
    def __init__(self, database: Database, index: Index) -> None:
        self._database = database
        self._index = index

    def add(self, experience: Experience) -> bool:
        """Store an experience in place of those it replaces. False if it is there already."""
        namespace = experience.namespace
        with self._database.transaction():
            added = self._database.write(
                "INSERT INTO experiences (namespace, id, kind, conversation, standing, body) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING RETURNING seq",
                namespace,
                experience.id,
                experience.kind,
                experience.conversation if isinstance(experience, Episode) else None,
                _standing(experience),
                to_body(experience),
            )
            for (seq,) in added:
                self._index.put(seq, experience)
                self._database.write(
                    "DELETE FROM tombstones WHERE namespace = ? AND id = ?",
                    namespace,
                    experience.id,
                )
                for earlier in experience.replaces:
                    self._set_aside(namespace, earlier, "replaced")
        return bool(added)

    def recount(self, lesson: Lesson) -> None:
        """Write what a lesson's journal decides. Its words, and so its index, stay as they are."""
        self._database.write(
            "UPDATE experiences SET body = ?, "
            "standing = CASE WHEN standing = 'replaced' THEN standing ELSE ? END "
            "WHERE namespace = ? AND id = ?",
            *(to_body(lesson), lesson.status, lesson.namespace, lesson.id),
        )

    def update(self, experience: Experience, *, revive: bool = False) -> None:
        """Write new fields to a stored experience. With `revive`, it is no longer replaced."""
        with self._database.transaction():
            for seq, standing in self._database.write(
                "UPDATE experiences SET body = ?, "
                "standing = CASE WHEN standing = 'replaced' AND NOT ? THEN standing ELSE ? END "
                "WHERE namespace = ? AND id = ? RETURNING seq, standing",
                to_body(experience),
                revive,
                _standing(experience),
                experience.namespace,
                experience.id,
            ):
                self._index.remove(seq)
                if standing != "replaced":
                    self._index.put(seq, experience)
                    for earlier in experience.replaces:
                        self._set_aside(experience.namespace, earlier, "replaced")

    def fade(self, namespace: str, id: str) -> None:
        """Keep an episode, but take it out of the index."""
        self._set_aside(namespace, id, "faded")

    def erase(self, tombstone: Tombstone) -> None:
        key = (tombstone.namespace, tombstone.id)
        with self._database.transaction():
            for (seq,) in self._database.write(
                "DELETE FROM experiences WHERE namespace = ? AND id = ? RETURNING seq", *key
            ):
                self._index.remove(seq)
            self._database.write(
                "DELETE FROM observations WHERE namespace = ? AND lesson = ?", *key
            )
            self._database.write(
                "INSERT INTO tombstones VALUES (?, ?) ON CONFLICT DO NOTHING", *key
            )

    def get(self, namespace: str, id: str) -> Experience | None:
        return next(self._where("namespace = ? AND id = ?", namespace, id), None)

    def lessons(self, namespace: str, *, replaced_too: bool = False) -> dict[int, Lesson]:
        """Each lesson by its place in the index, oldest first."""
        rows = self._database.rows(
            f"{_SELECT} WHERE namespace = ? AND kind = 'lesson' "
            "AND (? OR standing != 'replaced') ORDER BY seq",
            namespace,
            replaced_too,
        )
        found = ((seq, from_body(kind, body)) for seq, kind, body in rows)
        return {seq: lesson for seq, lesson in found if isinstance(lesson, Lesson)}

    def has_lessons(self, namespace: str) -> bool:
        sql = "SELECT 1 FROM experiences WHERE namespace = ? AND kind = 'lesson' LIMIT 1"
        return bool(self._database.rows(sql, namespace))

    def first_episode_time(self, namespace: str) -> str | None:
        rows = self._database.rows(
            "SELECT json_extract(body, '$.created') FROM experiences "
            "WHERE +namespace = ? AND kind = 'episode' ORDER BY seq LIMIT 1",
            namespace,
        )
        return str(rows[0][0]) if rows else None

    def episodes(self, namespace: str) -> Iterator[Episode]:
        """All that no later one in their thread has taken in, oldest first."""
        found = self._where(
            "+namespace = ? AND kind = 'episode' AND standing != 'replaced'", namespace
        )
        return (episode for episode in found if isinstance(episode, Episode))

    def active(
        self, namespaces: Sequence[str], standing: Status = "active"
    ) -> Iterator[Experience]:
        """All that recall may show, or in a trial the candidates, oldest first."""
        within = f"+namespace IN ({placeholders(namespaces)})"
        return self._where(f"{within} AND standing = ?", *namespaces, standing)

    def any_active(self, namespaces: Sequence[str], standing: Status = "active") -> bool:
        within = f"namespace IN ({placeholders(namespaces)})"
        sql = f"SELECT 1 FROM experiences WHERE {within} AND standing = ? LIMIT 1"
        return bool(self._database.rows(sql, *namespaces, standing))

    def everything(self, namespace: str | None = None) -> Iterator[Experience]:
        return self._where("namespace = coalesce(?, namespace)", namespace)

    def at(self, seqs: Sequence[int], standing: Status) -> dict[int, Experience]:
        """The experiences of this standing among these places in the index."""
        rows = self._database.rows(
            f"{_SELECT} WHERE seq IN ({placeholders(seqs)}) AND standing = ?", *seqs, standing
        )
        return {seq: from_body(kind, body) for seq, kind, body in rows}

    def standing_among(self, seqs: Sequence[int], standing: Status) -> list[int]:
        """Those of these places that have this standing, in the same order."""
        rows = self._database.rows(
            "SELECT seq FROM json_each(?) AS given CROSS JOIN experiences ON seq = given.value "
            "WHERE standing = ? ORDER BY given.key",
            json.dumps(seqs),
            standing,
        )
        return [seq for (seq,) in rows]

    def in_conversation(self, namespace: str, conversation: str) -> list[Episode]:
        found = self._where("namespace = ? AND conversation = ?", namespace, conversation)
        return [episode for episode in found if isinstance(episode, Episode)]

    def pinned(self, namespaces: Sequence[str]) -> list[Lesson]:
        rows = self._database.rows(
            f"{_SELECT} INDEXED BY pinned_lessons WHERE json_extract(body, '$.pinned') "
            f"AND namespace IN ({placeholders(namespaces)}) AND standing = 'active' ORDER BY seq",
            *namespaces,
        )
        found = (from_body(kind, body) for _, kind, body in rows)
        return [lesson for lesson in found if isinstance(lesson, Lesson)]

    def referring_to(self, namespace: str, id: str) -> list[Experience]:
        found = self._where(
            "namespace = ? AND id != ? AND instr(body, ?)", namespace, id, f'"{id}"'
        )
        return list(found)

    def observe(self, line: Observation) -> None:
        """Add a line to a lesson's journal, unless it is there already."""
        self._database.write(
            "INSERT INTO observations (id, namespace, time, lesson, body) "
            "VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            *(line.id, line.namespace, line.time, line.lesson, to_body(line)),
        )

    def observations(self, namespace: str | None, lesson: str | None = None) -> list[Observation]:
        given = {"namespace": namespace, "lesson": lesson}
        wanted = {column: value for column, value in given.items() if value}
        rows = self._database.rows(
            "SELECT body FROM observations "
            f"WHERE {' AND '.join(f'{column} = ?' for column in wanted) or 1} ORDER BY time, seq",
            *wanted.values(),
        )
        return [Observation(**json.loads(body)) for (body,) in rows]

    def is_forgotten(self, namespace: str, id: str) -> bool:
        sql = "SELECT 1 FROM tombstones WHERE namespace = ? AND id = ?"
        return bool(self._database.rows(sql, namespace, id))

    def tombstones(self, namespace: str | None) -> list[Tombstone]:
        rows = self._database.rows(
            "SELECT namespace, id FROM tombstones WHERE namespace = coalesce(?, namespace) "
            "ORDER BY namespace, id",
            namespace,
        )
        return [Tombstone(namespace=space, id=id) for space, id in rows]

    def _where(self, condition: str, *values: object) -> Iterator[Experience]:
        for _, kind, body in self._database.stream(f"{_SELECT} WHERE {condition}", *values):
            yield from_body(kind, body)

    def _set_aside(self, namespace: str, id: str, standing: str) -> None:
        for (seq,) in self._database.write(
            "UPDATE experiences SET standing = ? WHERE namespace = ? AND id = ? RETURNING seq",
            standing,
            namespace,
            id,
        ):
            self._index.remove(seq)


def _standing(experience: Experience) -> str:
    return experience.status if isinstance(experience, Lesson) else "active"
