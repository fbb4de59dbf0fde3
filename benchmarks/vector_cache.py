"""Embed the corpus once, however many stores and memories are filled with it."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from hardwon.core.config.settings import DEFAULT_EMBEDDER
from hardwon.models.embedder import Embedder


class CachedEmbedder(Embedder):
    """For filling a store. Nothing that is timed uses it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(DEFAULT_EMBEDDER)
        folder.mkdir(parents=True, exist_ok=True)
        self._cache = sqlite3.connect(folder / "vectors.db", isolation_level=None, timeout=60)
        self._cache.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF;"
            "CREATE TABLE IF NOT EXISTS vectors (text PRIMARY KEY, vector)"
        )

    def embed(self, texts: Sequence[str], *, keep: bool = False) -> np.ndarray:
        return np.array([self._vector(text) for text in texts])

    def _vector(self, text: str) -> np.ndarray:
        for (kept,) in self._cache.execute("SELECT vector FROM vectors WHERE text = ?", [text]):
            return np.frombuffer(kept, np.float32)
        [vector] = super().embed([text])
        self._cache.execute("REPLACE INTO vectors VALUES (?, ?)", [text, vector.tobytes()])
        return vector
