"""Find experiences by name, by word and by vector. An experience is known here by its `seq`."""

import json
import threading
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hardwon.records import Experience, Status
from hardwon.store.bodies import from_body
from hardwon.store.database import Database, placeholders
from hardwon.text.reading import index_terms, read

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from hardwon.records import Vectors

# The two ranges let SQLite use the index, which `!=` does not.
_UNEMBEDDED = "(embedder < ?1 OR embedder > ?1) AND standing NOT IN ('replaced', 'faded')"


@dataclass(frozen=True)
class _Matrix:
    """The vectors read so far. One of a deleted experience is harmless: a seq is never reused."""

    last_id: int
    owners: "NDArray[np.int64]"
    vectors: "Vectors"


@dataclass(frozen=True)
class Similarities:
    """How near each stored passage is to a message."""

    owners: "NDArray[np.int64]"
    scores: "Vectors"

    def nearest(self, most: int, among: Collection[int] | None = None) -> dict[int, float]:
        """The nearest experiences, each with the cosine of its nearest passage."""
        import numpy as np

        owners, scores = self.owners, self.scores
        if among is not None:
            kept = np.isin(owners, list(among))
            owners, scores = owners[kept], scores[kept]
        found: dict[int, float] = {}
        for at in np.argsort(-scores):
            if len(found) == most:
                break
            found.setdefault(int(owners[at]), float(scores[at]))
        return found


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._matrices: dict[tuple[str, ...], _Matrix] = {}
        self._lock = threading.Lock()

    def put(self, seq: int, experience: Experience) -> None:
        terms = " ".join(index_terms(experience))
        self._database.write("INSERT INTO words (rowid, terms) VALUES (?, ?)", seq, terms)
        self._database.write(
            "INSERT INTO names SELECT key, ?, value FROM json_each(?)",
            seq,
            json.dumps(read(experience).name_keys, ensure_ascii=False),
        )

    def remove(self, seq: int) -> None:
        self._database.write("DELETE FROM words WHERE rowid = ?", seq)
        self._database.write("DELETE FROM names WHERE seq = ?", seq)
        self._database.write("DELETE FROM vectors WHERE seq = ?", seq)
        self._database.write("UPDATE experiences SET embedder = '' WHERE seq = ?", seq)

    def compact(self) -> None:
        """The full-text index keeps a deleted row's terms until its segments are merged."""
        self._database.write("INSERT INTO words (words) VALUES ('optimize')")

    def search(
        self, terms: Collection[str], namespaces: Sequence[str], standing: Status, most: int
    ) -> list[int]:
        """The experiences that hold any of `terms`, the best first."""
        if not terms:
            return []
        rows = self._database.rows(
            "SELECT seq FROM words CROSS JOIN experiences ON seq = words.rowid WHERE words MATCH ? "
            f"AND namespace IN ({placeholders(namespaces)}) AND standing = ? "
            "ORDER BY rank, seq DESC LIMIT ?",
            " OR ".join('"' + term.replace('"', '""') + '"' for term in terms),
            *namespaces,
            standing,
            most,
        )
        return [seq for (seq,) in rows]

    def named(
        self, keys: Collection[str], namespaces: Sequence[str], standing: Status, most: int
    ) -> list[int]:
        """The experiences about any of these names: the surest name, then the newest."""
        rows = self._database.rows(
            "SELECT seq FROM json_each(?) AS wanted CROSS JOIN names ON name = wanted.value "
            f"CROSS JOIN experiences USING (seq) WHERE namespace IN ({placeholders(namespaces)}) "
            "AND standing = ? GROUP BY seq ORDER BY max(weight) DESC, seq DESC LIMIT ?",
            json.dumps(list(keys)),
            *namespaces,
            standing,
            most,
        )
        return [seq for (seq,) in rows]

    def count_unembedded(self, embedder: str) -> int:
        rows = self._database.rows(
            f"SELECT count(*) FROM experiences WHERE {_UNEMBEDDED}", embedder
        )
        return int(rows[0][0]) if rows else 0

    def unembedded(self, embedder: str, most: int) -> dict[int, Experience]:
        """Experiences with no vectors, or with another embedder's."""
        rows = self._database.rows(
            f"SELECT seq, kind, body FROM experiences WHERE {_UNEMBEDDED} LIMIT ?2", embedder, most
        )
        return {seq: from_body(kind, body) for seq, kind, body in rows}

    def put_vectors(self, seq: int, embedder: str, vectors: "Vectors") -> None:
        for (namespace,) in self._database.write(
            "UPDATE experiences SET embedder = ? WHERE seq = ? RETURNING namespace", embedder, seq
        ):
            self._database.write(
                "INSERT OR REPLACE INTO vectors (seq, namespace, embedder, passages, vectors) "
                "VALUES (?, ?, ?, ?, ?)",
                seq,
                namespace,
                embedder,
                len(vectors),
                vectors.astype("<f4").tobytes(),
            )

    def similarities(
        self, queries: "Vectors", embedder: str, namespaces: Sequence[str]
    ) -> Similarities:
        matrix = self._matrix(embedder, namespaces, width=queries.shape[1])
        return Similarities(matrix.owners, (matrix.vectors @ queries.T).max(axis=1))

    def _matrix(self, embedder: str, namespaces: Sequence[str], width: int) -> _Matrix:
        import numpy as np

        key = (embedder, *namespaces)
        empty = _Matrix(0, np.empty(0, np.int64), np.empty((0, width), np.float32))
        with self._lock:
            known = self._matrices.get(key, empty)
        rows = self._database.rows(
            "SELECT id, seq, passages, vectors FROM vectors WHERE id > ? AND embedder = ? "
            f"AND namespace IN ({placeholders(namespaces)}) ORDER BY id",
            known.last_id,
            *key,
        )
        if not rows:
            return known
        ids, seqs, counts, blobs = zip(*rows, strict=True)
        added = np.frombuffer(b"".join(blobs), "<f4").reshape(-1, width)
        grown = _Matrix(
            ids[-1],
            np.concatenate([known.owners, np.repeat(seqs, counts)]),
            np.concatenate([known.vectors, added]) if known.last_id else added,
        )
        with self._lock:
            self._matrices[key] = grown
        return grown
