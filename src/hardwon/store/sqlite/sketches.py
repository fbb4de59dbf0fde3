"""The signs of a vector's parts: a thirty-second of its size, and enough to tell what is near.

A short process can read and compare every sketch in less time than an index would take to load.
Sketches are kept in blocks, as two packed arrays: each passage's owner, and its bits.
"""

from array import array
from collections.abc import Collection
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hardwon.records import Vectors

BLOCK = 256
"""How many experiences share a block."""


def unpacked(passages: int, blob: bytes) -> "Vectors":
    import numpy as np

    return np.frombuffer(blob, "<f4").reshape(passages, -1)


def of(seq: int, vectors: "Vectors") -> tuple[bytes, bytes]:
    return (array("q", [seq]) * len(vectors)).tobytes(), _bits(vectors)


def without(seq: int, owners: bytes, bits: bytes) -> tuple[bytes, bytes]:
    listed = array("q", owners)
    width = len(bits) // len(listed)
    kept = [at for at, owner in enumerate(listed) if owner != seq]
    return (
        array("q", (listed[at] for at in kept)).tobytes(),
        b"".join(bits[at * width : (at + 1) * width] for at in kept),
    )


def nearest(
    queries: "Vectors", owners: bytes, bits: bytes, most: int, among: Collection[int]
) -> set[int]:
    """The owners of the `most` nearest passages, and of the `most` nearest that are `among`."""
    import numpy as np

    seqs = np.frombuffer(owners, np.int64)
    columns = np.frombuffer(bits, np.uint64).reshape(len(seqs), -1).T
    distances = np.full(len(seqs), 2**16 - 1, np.uint16)
    for query in np.frombuffer(_bits(queries), np.uint64).reshape(len(queries), -1):
        differing = np.zeros_like(distances)
        for column, word in zip(columns, query, strict=True):
            differing += np.bitwise_count(column ^ word)
        np.minimum(distances, differing, out=distances)
    found: set[int] = set()
    for kept in (slice(None), np.isin(seqs, np.fromiter(among, np.int64), kind="table")):
        these = seqs[kept]
        if len(these) > most:
            these = these[np.argpartition(distances[kept], most)[:most]]
        found.update(these.tolist())
    return found


def _bits(vectors: "Vectors") -> bytes:
    import numpy as np

    signs = np.zeros((len(vectors), -(-vectors.shape[1] // 64) * 64), bool)
    signs[:, : vectors.shape[1]] = vectors > 0
    return np.packbits(signs).tobytes()
