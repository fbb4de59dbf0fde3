"""Find experiences by name, by word and by vector. An experience is known here by its `seq`.

Each is indexed in the partition for its namespace and status, which the released tables call a
`shelf`. A search reads only its own partitions, so the others neither slow it nor change its ranks.
"""

import functools
import heapq
import math
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from hardwon.core.choices import Status
from hardwon.core.ids import content_id
from hardwon.core.records import Experience
from hardwon.core.text import words
from hardwon.core.text.reading import index_terms, read
from hardwon.models.embedder import Vectors
from hardwon.store.database import Database, equal
from hardwon.store.serialization import experience_from_body

Clause = Sequence[Sequence[str]]
"""Met by an experience that has all the terms of any one of its parts."""

# A term that more experiences hold says little of any one, and would cost the most to rank by.
_COMMON = 300
_COMMON_TOGETHER = 3
_WEIGHED_BY_SIZE = 100
_USUAL_TERMS = 40
_TERM_CHARS = 100
_INDEXED = "standing NOT IN ('replaced', 'faded')"


@functools.lru_cache(maxsize=256)
def partition(namespace: str, status: str) -> str:
    return content_id(namespace, status)[:10]


class Index(ABC):
    """Terms are split and ranked here, so that both databases rank alike."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, seq: int, experience: Experience, status: str) -> None:
        on = partition(experience.namespace, status)
        self._put_terms(seq, list({_in_partition(on, term): 0 for term in index_terms(experience)}))
        self._put_names(
            seq, {_in_partition(on, k): w for k, w in read(experience).name_keys.items()}
        )

    def remove(self, seq: int) -> None:
        self._database.write("UPDATE experiences SET embedder = '' WHERE seq = $1", seq)
        self._database.write("DELETE FROM names WHERE seq = $1", seq)
        self._remove_terms(seq)
        self._remove_vectors(seq)

    def search(
        self, terms: Sequence[str], namespaces: Sequence[str], status: Status, most: int
    ) -> list[int]:
        """Return the experiences that hold any of `terms`, the best first.

        Give the rarest terms first.
        """
        partitions = [partition(namespace, status) for namespace in namespaces]

        def holders(groups: Sequence[Sequence[str]]) -> list[list[int]]:
            clauses = [
                [[_in_partition(on, t) for t in group] for on in partitions] for group in groups
            ]
            return self._meeting(clauses, _COMMON + 1) if clauses else []

        terms = list(dict.fromkeys(terms))
        held = dict(zip(terms, holders([[term] for term in terms]), strict=True))
        common = [term for term in terms if len(held[term]) > _COMMON][:_COMMON_TOGETHER]
        together = holders([common[:count] for count in range(2, len(common) + 1)])
        scores: dict[int, float] = defaultdict(float)
        for term, seqs in (*held.items(), *zip(common[1:], together, strict=True)):
            if 0 < len(seqs) <= _COMMON:
                weight = words.rarity(term) * math.log(1 + _COMMON / len(seqs))
                for seq in seqs:
                    scores[seq] += weight
        best = heapq.nlargest(_WEIGHED_BY_SIZE, scores, key=lambda seq: (scores[seq], seq))
        sizes = self._sizes(best)
        # As in BM25: a long text holds many terms by chance.
        weighed = ((scores[seq] / (1.3 + 0.9 * n / _USUAL_TERMS), seq) for seq, n in sizes.items())
        return [seq for _, seq in heapq.nlargest(most, weighed)]

    def named(
        self, keys: Collection[str], namespaces: Sequence[str], status: Status, most: int
    ) -> dict[int, int]:
        """Map each experience about any of these names to its weight: surest, then newest."""
        rows = self._database.rows(
            f"SELECT seq, weight FROM names WHERE name {self._database.among(1)} "
            "ORDER BY weight DESC, seq DESC LIMIT $2",
            [
                _in_partition(partition(namespace, status), key)
                for namespace in namespaces
                for key in keys
            ],
            most,
        )
        return dict(rows) | dict(reversed(rows))

    def count_unembedded(self, embedder: str, namespace: str | None) -> int:
        condition, values = _unembedded(embedder, namespace)
        rows = self._database.rows(f"SELECT count(*) FROM ({condition}) AS lacking", *values)
        return int(rows[0][0]) if rows else 0

    def unembedded(self, embedder: str, namespace: str | None, most: int) -> dict[int, Experience]:
        """Return experiences with no vectors, or with another embedder's."""
        condition, values = _unembedded(embedder, namespace)
        rows = self._database.rows(
            f"SELECT seq, kind, body FROM experiences WHERE seq IN ({condition} LIMIT {most})",
            *values,
        )
        return {seq: experience_from_body(kind, body) for seq, kind, body in rows}

    def put_vectors(self, seq: int, embedder: str, vectors: Vectors) -> None:
        """Store an experience's vectors, unless another process has done so or has unindexed it."""
        for namespace, status in self._database.write(
            "UPDATE experiences SET embedder = $1 WHERE seq = $2 AND embedder != $3 "
            f"AND {_INDEXED} "
            "RETURNING namespace, standing",
            *(embedder, seq, embedder),
        ):
            self._remove_vectors(seq)
            self._put_vectors(seq, namespace, status, embedder, vectors)

    @abstractmethod
    def roughly_nearest(
        self,
        queries: Vectors,
        embedder: str,
        namespaces: Sequence[str],
        status: Status,
        most: int,
        among: Collection[int],
    ) -> set[int]:
        """Return a set that very likely holds the `most` nearest of all, and of `among`."""

    @abstractmethod
    def cosines(self, queries: Vectors, embedder: str, seqs: Collection[int]) -> dict[int, float]:
        """Return the cosine with each experience's nearest passage, for those that have vectors."""

    @abstractmethod
    def _meeting(self, clauses: Sequence[Clause], most: int) -> list[list[int]]: ...

    @abstractmethod
    def _sizes(self, seqs: list[int]) -> dict[int, int]:
        """Count the different terms of each experience."""

    @abstractmethod
    def _put_terms(self, seq: int, terms: list[str]) -> None: ...

    @abstractmethod
    def _put_names(self, seq: int, weights: Mapping[str, int]) -> None: ...

    @abstractmethod
    def _put_vectors(
        self, seq: int, namespace: str, status: str, embedder: str, vectors: Vectors
    ) -> None: ...

    @abstractmethod
    def _remove_terms(self, seq: int) -> None: ...

    @abstractmethod
    def _remove_vectors(self, seq: int) -> None: ...


def _in_partition(on: str, term: str) -> str:
    return on + term[:_TERM_CHARS]


def _unembedded(embedder: str, namespace: str | None) -> tuple[str, list[object]]:
    """Query for experiences without an embedder's vectors. `!=` would skip the index."""
    # With the namespace as a plain column, it would rather go through the whole namespace.
    within, values = equal(**{"namespace || ''": namespace})
    ranges = (
        f"SELECT seq FROM experiences WHERE {within} AND embedder {side} ${len(values) + 1} "
        f"AND {_INDEXED}"
        for side in "<>"
    )
    return " UNION ALL ".join(ranges), [*values, embedder]
