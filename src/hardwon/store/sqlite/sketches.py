"""The signs of a vector's parts: a thirty-second of its size, and enough to tell what is near.

A short process can read and compare every sketch in less time than an index would take to load.
Sketches are kept in blocks, as two packed arrays: each passage's owner, and its bits.
"""

from array import array
from collections.abc import Collection, Sequence
from typing import Any

import numpy as np

from hardwon.models.embedder import Vectors

BLOCK = 256
"""How many experiences share a block."""


def unpacked(passages: int, blob: bytes) -> Vectors:

    return np.frombuffer(blob, "<f4").reshape(passages, -1)


def of(seq: int, vectors: Vectors) -> tuple[bytes, bytes]:
    return (array("q", [seq]) * len(vectors)).tobytes(), _bits(vectors)


def without(seq: int, owners: bytes, bits: bytes) -> tuple[bytes, bytes]:
    listed = array("q", owners)
    width = len(bits) // len(listed)
    kept = [at for at, owner in enumerate(listed) if owner != seq]
    return (
        array("q", (listed[at] for at in kept)).tobytes(),
        b"".join(bits[at * width : (at + 1) * width] for at in kept),
    )


class Sketches:
    """The blocks of some partitions, laid out to be compared."""

    def __init__(self, blocks: Sequence[tuple[bytes, bytes]]) -> None:

        owners, bits = map(b"".join, zip(*blocks, strict=True))
        self._seqs = np.frombuffer(owners, np.int64)
        self._columns = np.frombuffer(bits, np.uint64).reshape(len(self._seqs), -1).T.copy()

    def nearest(self, queries: Vectors, most: int, among: Collection[int]) -> set[int]:
        """Return the owners of the `most` nearest passages, of all and of those `among`."""

        distances = np.full(len(self._seqs), 2**16 - 1, np.uint16)
        for query in np.frombuffer(_bits(queries), np.uint64).reshape(len(queries), -1):
            differing = np.zeros_like(distances)
            for column, word in zip(self._columns, query, strict=True):
                differing += np.bitwise_count(column ^ word)
            np.minimum(distances, differing, out=distances)
        if len(among) <= most // 2:
            return {*among, *_least(distances, self._seqs, most)}
        kept = np.isin(self._seqs, np.fromiter(among, np.int64), kind="table")
        return {
            *_least(distances, self._seqs, most),
            *_least(distances[kept], self._seqs[kept], most),
        }


def _least(distances: Any, seqs: Any, most: int) -> Any:
    if len(seqs) <= most:
        return seqs.tolist()
    bound = distances.copy()
    bound.partition(most)
    [near] = (distances <= bound[most]).nonzero()
    return seqs[near[distances[near].argsort(kind="stable")[:most]]].tolist()


def _bits(vectors: Vectors) -> bytes:

    signs = np.zeros((len(vectors), -(-vectors.shape[1] // 64) * 64), bool)
    signs[:, : vectors.shape[1]] = vectors > 0
    return np.packbits(signs).tobytes()
