"""Words in a GIN full-text index, and vectors in pgvector's HNSW."""

import json
from collections.abc import Collection, Mapping, Sequence

from hardwon.core.choices import Status
from hardwon.models.embedder import Vectors
from hardwon.store.index import Clause, Index, partition

# A tsvector holds at most a megabyte.
_TERMS_IN_A_ROW = 2000
# So few passages are compared one by one. In the graph, which is shared, a walk might
# give up before it met them.
_FEW_PASSAGES = 4000
_OVERSAMPLING = 4


class PostgresIndex(Index):
    def roughly_nearest(
        self,
        queries: Vectors,
        embedder: str,
        namespaces: Sequence[str],
        status: Status,
        most: int,
        among: Collection[int],
    ) -> set[int]:
        partitions = [partition(namespace, status) for namespace in namespaces]
        own, width = "FROM vectors WHERE shelf = ANY($1) AND embedder = $2", queries.shape[1]
        [(count,)] = self._database.rows(
            f"SELECT count(*) FROM (SELECT 1 {own} LIMIT $3) AS counted",
            *(partitions, embedder, _FEW_PASSAGES),
        )
        wanted = most * _OVERSAMPLING

        def nearest(search: str) -> list[int]:
            rows = self._database.rows(
                "SELECT seq FROM unnest($3::vector[]) AS query, "
                f"LATERAL (SELECT seq {search} LIMIT $4) AS near",
                *(partitions, embedder, _literals(queries), wanted),
            )
            return [seq for (seq,) in rows]

        if count == _FEW_PASSAGES:
            # Written as the index is. `|| ''` keeps the planner from the partition's own index.
            found = nearest(
                "FROM vectors WHERE shelf || '' = ANY($1) AND embedder = $2 "
                f"AND vector_dims(embedding) = {width} "
                f"ORDER BY embedding::halfvec({width}) <#> query::halfvec({width})"
            )
            # A walk among other partitions' vectors gives up early.
            if len(found) >= min(wanted, count) * len(queries):
                return {*found, *among}
        return {*nearest(f"{own} ORDER BY embedding <#> query::vector"), *among}

    def cosines(self, queries: Vectors, embedder: str, seqs: Collection[int]) -> dict[int, float]:
        rows = self._database.rows(
            "SELECT seq, -min(embedding <#> query) FROM vectors, unnest($1::vector[]) AS query "
            "WHERE seq = ANY($2) AND embedder = $3 GROUP BY seq",
            *(_literals(queries), list(seqs), embedder),
        )
        return dict(rows)

    def _meeting(self, clauses: Sequence[Clause], most: int) -> list[list[int]]:
        rows = self._database.rows(
            "SELECT ARRAY(SELECT seq FROM words WHERE terms @@ clause LIMIT $1) "
            "FROM unnest($2::tsquery[]) WITH ORDINALITY AS clauses (clause, at) ORDER BY at",
            *(most, list(map(_tsquery, clauses))),
        )
        return [seqs for (seqs,) in rows]

    def _sizes(self, seqs: list[int]) -> dict[int, int]:
        return dict(self._database.rows("SELECT seq, size FROM words WHERE seq = ANY($1)", seqs))

    def _put_terms(self, seq: int, terms: list[str]) -> None:
        sql = "INSERT INTO words VALUES ($1, $2, array_to_tsvector($3::text[]))"
        for start in range(0, len(terms), _TERMS_IN_A_ROW):
            self._database.write(sql, seq, len(terms), terms[start : start + _TERMS_IN_A_ROW])

    def _put_names(self, seq: int, weights: Mapping[str, int]) -> None:
        sql = "INSERT INTO names SELECT key, value::integer, $1 FROM json_each_text($2::json)"
        self._database.write(sql, seq, json.dumps(weights))

    def _put_vectors(
        self, seq: int, namespace: str, status: str, embedder: str, vectors: Vectors
    ) -> None:
        self._database.write(
            "INSERT INTO vectors SELECT $1, $2, $3, unnest($4::vector[])",
            *(seq, partition(namespace, status), embedder, _literals(vectors)),
        )

    def _remove_terms(self, seq: int) -> None:
        self._database.write("DELETE FROM words WHERE seq = $1", seq)

    def _remove_vectors(self, seq: int) -> None:
        self._database.write("DELETE FROM vectors WHERE seq = $1", seq)


def _literals(vectors: Vectors) -> list[str]:
    """Write vectors as pgvector literals. Nine digits give back the same 32-bit number."""
    pattern = "[" + ",".join(["%.9g"] * vectors.shape[1]) + "]"
    return [pattern % tuple(vector) for vector in vectors.tolist()]


def _tsquery(clause: Clause) -> str:
    def quoted(term: str) -> str:
        return "'" + term.replace("\\", "\\\\").replace("'", "''") + "'"

    return " | ".join(f"({' & '.join(map(quoted, part))})" for part in clause)
