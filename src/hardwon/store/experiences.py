"""Episodes and lessons, the lessons' journal, and what is left of forgotten ones."""

import heapq
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Literal

from hardwon.core.choices import Status
from hardwon.core.records import Episode, Experience, Kind, Lesson, Observation, Tombstone
from hardwon.core.text.identity import aliases_of, plain_form, wording_id
from hardwon.store.database import Database, equal, escape_like, holds
from hardwon.store.index import Index
from hardwon.store.serialization import experience_from_body, from_body, to_body
from hardwon.store.state import Changes

# The column `standing` holds a lesson's status, `active` or `faded` for an episode, or `replaced`.
_SELECT = "SELECT seq, kind, body FROM experiences"


_IN_FORCE = "standing NOT IN ('replaced', 'faded')"


Custody = Literal["", "person", "import"]
"""What only this store knows of a lesson: a person changed it here, or it is an import's copy."""


class Experiences:
    def __init__(self, database: Database, index: Index) -> None:
        self._database = database
        self._index = index
        self._changes = Changes(database)
        self._changed: dict[tuple[str, str], None] | None = None

    @contextmanager
    def watching(self) -> Iterator[Collection[tuple[str, str]]]:
        """Collect the namespace and id of each lesson that the block changes."""
        self._changed = {}
        try:
            yield self._changed
        finally:
            self._changed = None

    def add(self, experience: Experience) -> bool:
        """Store an experience in place of those it replaces. False if it is there already."""
        namespace = experience.namespace
        with self._database.transaction([namespace]):
            added = self._database.write(
                "INSERT INTO experiences (namespace, id, kind, conversation, standing, author, "
                "is_rule, is_guard, body) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) "
                "ON CONFLICT DO NOTHING RETURNING seq",
                *(namespace, experience.id, experience.kind),
                experience.conversation if isinstance(experience, Episode) else None,
                *(_status_of(experience), experience.author, _is_rule(experience)),
                *(_is_guard(experience), to_body(experience)),
            )
            for (seq,) in added:
                self._put_in_place(seq, experience)
                self._put_aliases(experience)
                self._note_change(experience)
                sql = "DELETE FROM tombstones WHERE namespace = $1 AND id = $2"
                self._database.write(sql, namespace, experience.id)
                # An import may bring a lesson after the one that it was merged into.
                if isinstance(experience, Lesson) and self.successor(experience):
                    self._set_aside(namespace, experience.id, "replaced")
        return bool(added)

    def rewrite(self, experience: Experience) -> None:
        """Write new counts or marks. Its words and status, and so its index, stay as they are."""
        sql = "UPDATE experiences SET body = $1 WHERE namespace = $2 AND id = $3"
        with self._database.transaction([experience.namespace]):
            self._database.write(sql, to_body(experience), experience.namespace, experience.id)
            self._note_change(experience)

    def update(self, experience: Experience, *, revive: bool = False) -> None:
        """Write new fields to a stored experience. With `revive`, it is no longer replaced."""
        with self._database.transaction([experience.namespace]):
            for seq, status in self._database.write(
                "UPDATE experiences SET body = $1, author = $2, is_rule = $3, is_guard = $4, "
                "standing = CASE WHEN standing = 'replaced' AND $5 = 0 THEN standing ELSE $6 END "
                "WHERE namespace = $7 AND id = $8 RETURNING seq, standing",
                *(to_body(experience), experience.author, _is_rule(experience)),
                _is_guard(experience),
                *(revive, _status_of(experience), experience.namespace, experience.id),
            ):
                self._index.remove(seq)
                self._put_aliases(experience)
                self._note_change(experience)
                if status != "replaced":
                    self._put_in_place(seq, experience)

    def fade(self, namespace: str, id: str) -> bool:
        """Keep an episode, but take it out of the index. False if it was out already."""
        return self._set_aside(namespace, id, "faded")

    def erase(self, tombstone: Tombstone) -> None:
        key = (tombstone.namespace, tombstone.id)
        with self._database.transaction([tombstone.namespace]):
            self.remove(*key)
            self._database.write(
                "INSERT INTO tombstones VALUES ($1, $2) ON CONFLICT DO NOTHING", *key
            )

    def remove(self, namespace: str, id: str) -> None:
        """Delete an experience and its journal. With no tombstone, it can be added again."""
        key = (namespace, id)
        self._note(*key)
        with self._database.transaction([namespace]):
            for (seq,) in self._database.write(
                "DELETE FROM experiences WHERE namespace = $1 AND id = $2 RETURNING seq", *key
            ):
                self._changes.add(*key)
                self._index.remove(seq)
            self._database.write(
                "DELETE FROM observations WHERE namespace = $1 AND lesson = $2", *key
            )

    def get(self, namespace: str, id: str) -> Experience | None:
        return next(self._where("namespace = $1 AND id = $2", namespace, id), None)

    def worded(self, namespace: str, text: str) -> list[Lesson]:
        """Return the lessons that have these words, or had them, oldest first."""
        return self._known_as(namespace, wording_id(text))

    def successor(self, lesson: Lesson) -> Lesson | None:
        """Return the lesson that has superseded this one, or that it was merged into."""
        found = self._known_as(lesson.namespace, lesson.id)
        return next((later for later in reversed(found) if later.id != lesson.id), None)

    def keeper(self, lesson: Lesson) -> Lesson:
        """Return the lesson that this one is now part of, which is itself unless it was merged."""
        seen = {lesson.id}
        while lesson.status == "retired" and (later := self.successor(lesson)):
            if lesson.id not in later.merged or later.id in seen:
                break
            seen.add((lesson := later).id)
        return lesson

    def merged_into(self, lesson: Lesson) -> list[Lesson]:
        """Return the lessons that were merged into this one, and into those."""
        found = {lesson.id: lesson}
        for id in (ids := list(lesson.merged)):
            if id not in found and isinstance(other := self.get(lesson.namespace, id), Lesson):
                found[id] = other
                ids += other.merged
        return list(found.values())[1:]

    def custody(self, lesson: Lesson) -> Custody:
        sql = "SELECT custody FROM experiences WHERE namespace = $1 AND id = $2"
        rows = self._database.rows(sql, lesson.namespace, lesson.id)
        return next((custody for (custody,) in rows), "")

    def set_custody(self, lesson: Lesson, custody: Custody) -> None:
        sql = "UPDATE experiences SET custody = $1 WHERE namespace = $2 AND id = $3"
        self._database.write(sql, custody, lesson.namespace, lesson.id)

    def was_forgotten(self, experience: Experience) -> bool:
        """Whether an experience was forgotten: by its id, or for a lesson by its words."""
        ids = [experience.id, *([wording_id(experience.text)] * isinstance(experience, Lesson))]
        return any(self.is_forgotten(experience.namespace, id) for id in ids)

    def forget_wordings(self, namespace: str, texts: Iterable[str]) -> None:
        """Keep these texts from being learned or imported again, unless a lesson still has one."""
        for text in texts:
            if all(plain_form(x.text) != plain_form(text) for x in self.worded(namespace, text)):
                self.erase(Tombstone(namespace=namespace, id=wording_id(text)))

    def ids_starting(self, namespaces: Sequence[str], prefix: str) -> list[str]:
        """Return the ids with a prefix. Replaced experiences count only if no other does."""
        rows = self._database.rows(
            "SELECT id, standing FROM experiences "
            f"WHERE namespace {self._database.among(1)} AND substr(id, 1, $2) = $3",
            *(list(namespaces), len(prefix), prefix),
        )
        current = {id for id, status in rows if status != "replaced"}
        return sorted(current or {id for id, _ in rows})

    def seqs(self, experiences: Iterable[Experience]) -> dict[Experience, int]:
        """Return each experience's `seq`, which is its place in the order of writing."""
        wanted = {(experience.namespace, experience.id): experience for experience in experiences}
        rows = self._database.rows(
            "SELECT namespace, id, seq FROM experiences "
            f"WHERE namespace {self._database.among(1)} AND id {self._database.among(2)}",
            *(list({namespace for namespace, _ in wanted}), [id for _, id in wanted]),
        )
        return {wanted[own, id]: seq for own, id, seq in rows if (own, id) in wanted}

    def lessons(self, namespace: str, *, replaced_too: bool = False) -> dict[int, Lesson]:
        """Return each lesson by its place in the index, oldest first."""
        current = "" if replaced_too else "AND standing != 'replaced'"
        sql = f"{_SELECT} WHERE namespace = $1 AND kind = 'lesson' {current} ORDER BY seq"
        rows = self._database.rows(sql, namespace)
        found = ((seq, experience_from_body(kind, body)) for seq, kind, body in rows)
        return {seq: lesson for seq, lesson in found if isinstance(lesson, Lesson)}

    def current_among(self, namespace: str, ids: list[str]) -> set[str]:
        """Return the ids, among these, of the experiences that nothing has replaced."""
        sql = (
            "SELECT id, standing FROM experiences WHERE namespace = $1 "
            f"AND id {self._database.among(2)}"
        )
        rows = self._database.rows(sql, namespace, ids)
        return {id for id, status in rows if status != "replaced"}

    def has_lessons(self, namespace: str) -> bool:
        sql = "SELECT 1 FROM experiences WHERE namespace = $1 AND kind = 'lesson' LIMIT 1"
        return bool(self._database.rows(sql, namespace))

    def first_episode_time(self, namespace: str) -> str | None:
        sql = f"{_SELECT} WHERE namespace = $1 AND kind = 'episode' ORDER BY seq LIMIT 1"
        rows = self._database.rows(sql, namespace)
        return next((experience_from_body(kind, body).created for _, kind, body in rows), None)

    def episodes(self, namespace: str, after: str = "") -> Iterator[Episode]:
        """Yield the episodes that no later one has taken in, oldest first, or from after an id."""
        sql = "SELECT seq FROM experiences WHERE namespace = $1 AND id = $2"
        start = next((seq for (seq,) in self._database.rows(sql, namespace, after)), 0)
        sql = f"{_SELECT} WHERE namespace = $1 AND kind = 'episode' AND standing != 'replaced'"
        rows = self._database.stream(sql, namespace, after=start)
        found = (experience_from_body(kind, body) for _, kind, body in rows)
        return (episode for episode in found if isinstance(episode, Episode))

    def active(self, namespaces: Sequence[str], status: Status = "active") -> Iterator[Experience]:
        """Yield the active experiences, or those of another status, oldest first."""
        sql = f"{_SELECT} WHERE namespace = $1 AND standing = $2"
        each = (self._database.stream(sql, namespace, status) for namespace in namespaces)
        return (experience_from_body(kind, body) for _, kind, body in heapq.merge(*each))

    def any_active(self, namespaces: Sequence[str], status: Status = "active") -> bool:
        sql = (
            f"SELECT 1 FROM experiences WHERE namespace {self._database.among(1)} "
            "AND standing = $2 LIMIT 1"
        )
        return bool(self._database.rows(sql, list(namespaces), status))

    def everything(self, namespace: str | None = None) -> Iterator[Experience]:
        # By `seq` itself: no index has one namespace's experiences in order.
        within, values = equal(**{"namespace || ''": namespace})
        return self._where(within, *values)

    def at(self, seqs: list[int], namespaces: Sequence[str]) -> dict[int, Experience]:
        """Return the experiences at these places in the index."""
        sql = (
            "SELECT seq, namespace, kind, body FROM experiences "
            f"WHERE seq {self._database.among(1)}"
        )
        rows = self._database.rows(sql, seqs)
        return {
            seq: experience_from_body(kind, body)
            for seq, of, kind, body in rows
            if of in namespaces
        }

    def in_force(self, namespaces: Sequence[str], ids: list[str]) -> list[Experience]:
        """Return the experiences with these ids, unless they were replaced or have faded."""
        sql = f"{_SELECT} WHERE namespace = $1 AND id {self._database.among(2)} AND {_IN_FORCE}"
        rows = (row for name in namespaces for row in self._database.rows(sql, name, ids))
        return [experience_from_body(kind, body) for _, kind, body in rows]

    def in_force_after(
        self, namespaces: Sequence[str], seq: int, most: int
    ) -> dict[int, Experience]:
        """Return the next experiences that are in force, by their places."""
        sql = (
            f"{_SELECT} WHERE namespace || '' {self._database.among(1)} AND seq > $2 "
            f"AND {_IN_FORCE}"
        )
        rows = self._database.rows(f"{sql} ORDER BY seq LIMIT {most}", list(namespaces), seq)
        return {at: experience_from_body(kind, body) for at, kind, body in rows}

    def in_conversation(self, namespace: str, conversation: str) -> list[Episode]:
        found = self._where("namespace = $1 AND conversation = $2", namespace, conversation)
        return [episode for episode in found if isinstance(episode, Episode)]

    def rules(self, namespaces: Sequence[str], status: Status = "active") -> list[Lesson]:
        """Return the rules and pins, oldest first."""
        rows = self._database.rows(
            f"{_SELECT} WHERE namespace {self._database.among(1)} AND standing = $2 "
            "AND is_rule = 1",
            *(list(namespaces), status),
        )
        found = (experience_from_body(kind, body) for _, kind, body in sorted(rows))
        return [lesson for lesson in found if isinstance(lesson, Lesson)]

    def pins(self, namespaces: Sequence[str]) -> list[Lesson]:
        """Return the active pins, oldest first, without reading every rule."""
        # Inside a text, JSON would have escaped the quotes.
        marked = f"(body {holds(2)} OR body {holds(3)})"
        sql = f"{_SELECT} WHERE namespace = $1 AND standing = 'active' AND is_rule = 1 AND {marked}"
        each = (self._database.rows(sql, n, '"pinned":true', '"pinned": true') for n in namespaces)
        return [from_body(Lesson, body) for _, _, body in sorted(chain(*each))]

    def guards(self, namespaces: Sequence[str]) -> list[Lesson]:
        """Return the lessons that have triggers or a fix, of every status, oldest first."""
        sql = (
            f"{_SELECT} WHERE namespace {self._database.among(1)} AND is_guard = 1 "
            "AND standing != 'replaced'"
        )
        rows = self._database.rows(sql, list(namespaces))
        found = (experience_from_body(kind, body) for _, kind, body in sorted(rows))
        return [lesson for lesson in found if isinstance(lesson, Lesson)]

    def observe(self, line: Observation) -> None:
        """Add a line to a lesson's journal, unless it is there already."""
        self._note(line.namespace, line.lesson)
        self._database.write(
            "INSERT INTO observations (id, namespace, time, lesson, body) "
            "VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING",
            *(line.id, line.namespace, line.time, line.lesson, to_body(line)),
        )

    def rewrite_line(self, line: Observation) -> None:
        self._note(line.namespace, line.lesson)
        sql = "UPDATE observations SET body = $1 WHERE namespace = $2 AND lesson = $3 AND id = $4"
        self._database.write(sql, to_body(line), line.namespace, line.lesson, line.id)

    def observations(self, namespace: str | None, lesson: str | None = None) -> list[Observation]:
        wanted, values = equal(namespace=namespace, lesson=lesson)
        sql = f"SELECT body FROM observations WHERE {wanted} ORDER BY time, seq"
        rows = self._database.rows(sql, *values)
        return [from_body(Observation, body) for (body,) in rows]

    def is_forgotten(self, namespace: str, id: str) -> bool:
        sql = "SELECT 1 FROM tombstones WHERE namespace = $1 AND id = $2"
        return bool(self._database.rows(sql, namespace, id))

    def tombstones(self, namespace: str | None) -> list[Tombstone]:
        within, values = equal(namespace=namespace)
        sql = f"SELECT namespace, id FROM tombstones WHERE {within} ORDER BY namespace, id"
        rows = self._database.rows(sql, *values)
        return [Tombstone(namespace=space, id=id) for space, id in rows]

    def _where(self, condition: str, *values: object) -> Iterator[Experience]:
        for _, kind, body in self._database.stream(f"{_SELECT} WHERE {condition}", *values):
            yield experience_from_body(kind, body)

    def _known_as(self, namespace: str, alias: str) -> list[Lesson]:
        rows = self._database.rows(
            "SELECT seq, body FROM aliases JOIN experiences USING (namespace, id) "
            "WHERE namespace = $1 AND alias = $2",
            *(namespace, alias),
        )
        return [from_body(Lesson, body) for _, body in sorted(rows)]

    def _put_aliases(self, lesson: Experience) -> None:
        if not isinstance(lesson, Lesson):
            return
        write, key = self._database.write, (lesson.namespace, lesson.id)
        write("DELETE FROM aliases WHERE namespace = $1 AND id = $2", *key)
        for alias in aliases_of(lesson.wordings, lesson.replaces):
            write("INSERT INTO aliases (namespace, id, alias) VALUES ($1, $2, $3)", *key, alias)
        sql = "DELETE FROM tombstones WHERE namespace = $1 AND id = $2"
        write(sql, lesson.namespace, wording_id(lesson.text))

    def _note(self, namespace: str, lesson: str) -> None:
        if self._changed is not None:
            self._changed[namespace, lesson] = None

    def _note_change(self, experience: Experience) -> None:
        self._changes.add(experience.namespace, experience.id)
        if isinstance(experience, Lesson):
            self._note(experience.namespace, experience.id)

    def _put_in_place(self, seq: int, experience: Experience) -> None:
        self._index.put(seq, experience, _status_of(experience))
        for earlier in experience.replaces:
            self._set_aside(experience.namespace, earlier, "replaced")

    def _set_aside(self, namespace: str, id: str, status: str) -> bool:
        changed = self._database.write(
            "UPDATE experiences SET standing = $1 WHERE namespace = $2 AND id = $3 "
            "AND standing NOT IN ($4, 'replaced') RETURNING seq",
            *(status, namespace, id, status),
        )
        for (seq,) in changed:
            self._changes.add(namespace, id)
            self._index.remove(seq)
        return bool(changed)


def _status_of(experience: Experience) -> str:
    return experience.status if isinstance(experience, Lesson) else "active"


def _is_rule(experience: Experience) -> bool:
    return isinstance(experience, Lesson) and experience.is_rule


def _is_guard(experience: Experience) -> bool:
    return isinstance(experience, Lesson) and bool(experience.triggers or experience.fix)


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def browse(
        self,
        namespace: str,
        kind: Kind,
        status: Status | None,
        holding: Sequence[str],
        before: str | None,
    ) -> Iterator[Experience]:
        """Yield experiences that may hold all the texts, newest first, from before an id."""
        wanted, values = equal(namespace=namespace, kind=kind, standing=status)
        # Only these are the same inside JSON, and have their case folded by both databases.
        plain = [t for t in holding if t.isascii() and t.isprintable() and not {*'"\\'} & {*t}]
        for text in plain:
            values.append(escape_like(text.lower()))
            wanted += f" AND lower(body) {holds(len(values))}"
        sql = "SELECT seq FROM experiences WHERE namespace = $1 AND id = $2"
        start = self._database.rows(sql, namespace, before) if before else [(None,)]
        for (seq,) in start:
            sql = f"{_SELECT} WHERE {wanted} AND standing != 'replaced'"
            rows = self._database.stream_back(sql, *values, before=seq)
            yield from (experience_from_body(kind, body) for _, _, body in rows)

    def counts(self, namespace: str) -> dict[tuple[Kind, str], int]:
        """Count a namespace's experiences by kind and status."""
        rows = self._database.rows(
            "SELECT kind, standing, count(*) FROM experiences WHERE namespace = $1 "
            "AND standing != 'replaced' GROUP BY kind, standing",
            namespace,
        )
        return {(kind, status): count for kind, status, count in rows}

    def authors(self, namespace: str) -> dict[str, int]:
        sql = "SELECT author, count(*) FROM experiences WHERE namespace = $1 GROUP BY author"
        return dict(self._database.rows(sql, namespace))

    def written_by(self, namespace: str, authors: list[str]) -> list[Experience]:
        sql = f"{_SELECT} WHERE namespace = $1 AND author {self._database.among(2)}"
        return [
            experience_from_body(*row[1:]) for row in self._database.stream(sql, namespace, authors)
        ]
