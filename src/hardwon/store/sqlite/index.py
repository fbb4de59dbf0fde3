"""Words in FTS5, and vectors behind their sketches."""

import json
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from hardwon.core.choices import Status
from hardwon.models.embedder import Vectors
from hardwon.store.database import Database
from hardwon.store.index import Clause, Index, partition
from hardwon.store.sqlite import sketches

# For each experience that is wanted, this many passages are taken by their sketches.
_OVERSAMPLING = 10
_KEPT_SHELVES = 8


class SqliteIndex(Index):
    def __init__(self, database: Database) -> None:
        super().__init__(database)
        self._read: tuple[object, dict[object, sketches.Sketches | None]] = (None, {})

    def roughly_nearest(
        self,
        queries: Vectors,
        embedder: str,
        namespaces: Sequence[str],
        status: Status,
        most: int,
        among: Collection[int],
    ) -> set[int]:
        # Each new vector has a higher id. The sketch of a deleted one is harmless.
        newest = self._database.rows("SELECT max(id) FROM vectors")
        partitions = tuple(partition(namespace, status) for namespace in namespaces)
        as_of, read = self._read
        if as_of != newest or len(read) > _KEPT_SHELVES:
            read = {}
            self._read = (newest, read)
        if (embedder, partitions) not in read:
            sql = (
                f"SELECT owners, bits FROM sketches WHERE shelf {self._database.among(1)} "
                "AND embedder = $2"
            )
            blocks = self._database.rows(sql, list(partitions), embedder)
            read[embedder, partitions] = sketches.Sketches(blocks) if blocks else None
        found = read[embedder, partitions]
        return found.nearest(queries, most * _OVERSAMPLING, among) if found else set()

    def cosines(self, queries: Vectors, embedder: str, seqs: Collection[int]) -> dict[int, float]:

        rows = self._database.rows(
            "SELECT seq, passages, vectors FROM vectors "
            f"WHERE seq {self._database.among(1)} AND embedder = $2",
            list(seqs),
            embedder,
        )
        if not rows:
            return {}
        owners, counts, blobs = zip(*rows, strict=True)
        each = (sketches.unpacked(sum(counts), b"".join(blobs)) @ queries.T).max(axis=1)
        best = np.maximum.reduceat(each, np.cumsum((0, *counts[:-1])))
        return dict(zip(owners, best.tolist(), strict=True))

    def _meeting(self, clauses: Sequence[Clause], most: int) -> list[list[int]]:
        rows = self._database.rows(
            "SELECT (SELECT json_group_array(seq) FROM "
            "(SELECT rowid AS seq FROM words WHERE words MATCH clause.value LIMIT $1)) "
            "FROM json_each($2) AS clause ORDER BY clause.key",
            most,
            json.dumps(list(map(_match, clauses)), ensure_ascii=False),
        )
        return [json.loads(seqs) for (seqs,) in rows] or [[] for _ in clauses]

    def _sizes(self, seqs: list[int]) -> dict[int, int]:
        return dict(
            self._database.rows(
                f"SELECT rowid, size FROM words WHERE rowid {self._database.among(1)}", seqs
            )
        )

    def _put_terms(self, seq: int, terms: list[str]) -> None:
        sql = "INSERT INTO words (rowid, size, terms) VALUES ($1, $2, $3)"
        self._database.write(sql, seq, len(terms), " ".join(terms))

    def _put_names(self, seq: int, weights: Mapping[str, int]) -> None:
        sql = "INSERT INTO names SELECT key, value, $1 FROM json_each($2)"
        self._database.write(sql, seq, json.dumps(weights, ensure_ascii=False))

    def _put_vectors(
        self, seq: int, namespace: str, status: str, embedder: str, vectors: Vectors
    ) -> None:
        self._database.write(
            "INSERT INTO vectors (seq, namespace, embedder, passages, vectors) "
            "VALUES ($1, $2, $3, $4, $5)",
            *(seq, namespace, embedder, len(vectors), vectors.astype("<f4").tobytes()),
        )
        self._database.write(
            "INSERT INTO sketches VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO UPDATE SET "
            "owners = CAST(owners || excluded.owners AS BLOB), "
            "bits = CAST(bits || excluded.bits AS BLOB)",
            *(partition(namespace, status), embedder, seq // sketches.BLOCK),
            *sketches.of(seq, vectors),
        )

    def _remove_terms(self, seq: int) -> None:
        self._database.write("DELETE FROM words WHERE rowid = $1", seq)

    def _remove_vectors(self, seq: int) -> None:
        if not self._database.write("DELETE FROM vectors WHERE seq = $1 RETURNING seq", seq):
            return
        sql = "SELECT rowid, owners, bits FROM sketches WHERE block = $1"
        for row, owners, bits in self._database.rows(sql, seq // sketches.BLOCK):
            left = sketches.without(seq, owners, bits)
            if not left[0]:
                self._database.write("DELETE FROM sketches WHERE rowid = $1", row)
            elif left[0] != owners:
                sql = "UPDATE sketches SET owners = $1, bits = $2 WHERE rowid = $3"
                self._database.write(sql, *left, row)


def _match(clause: Clause) -> str:
    parts = (" AND ".join('"' + t.replace('"', '""') + '"' for t in part) for part in clause)
    return " OR ".join(f"({part})" for part in parts)
