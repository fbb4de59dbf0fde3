"""Anyone's own memory: a class with `learn(task, answer, feedback)` and `recall(message)`."""

import functools
import pkgutil
import runpy
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hardwon.core.errors import InputError, ModelError
from hardwon.core.ids import content_id
from hardwon.lab.bench.lab import Lab
from hardwon.lab.bench.memories.memory import Found
from hardwon.lab.bench.suite import Exchange


class Own:
    def __init__(self, make: Callable[[Path], Any], lab: Lab, folder: Path) -> None:
        self._lock = threading.Lock()
        self._parts: dict[str, tuple[str, ...]] = {}
        with self._calling():
            self._memory = make(folder)
        for episode in lab.seed.exchanges:
            self.learn(episode, is_sure=True)

    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        with self._calling():
            self._memory.learn(*episode.parts)
        self._parts[id := content_id(*episode.parts)] = episode.parts
        return id

    def recall(self, message: str) -> Found:
        with self._calling():
            card = str(self._memory.recall(message) or "")
        return Found(card or None, dict.fromkeys(self._shown(card) if card else (), "apply"))

    def _shown(self, card: str) -> list[str]:
        """Work out which episodes a card shows, by the unique parts that it quotes."""
        if len(self._parts) == 1:
            return list(self._parts)
        every = [part for parts in self._parts.values() for part in parts]
        places = sorted(
            (card.index(part), id)
            for id, parts in self._parts.items()
            for part in parts
            if part and part in card and every.count(part) == 1
        )
        return [id for _, id in places]

    @contextmanager
    def _calling(self) -> Iterator[None]:
        """Serialise calls to the user's memory, and turn its faults into errors of one item."""
        try:
            with self._lock:
                yield
        except Exception as error:
            raise ModelError(f"the memory raised {type(error).__name__}: {error}") from error


@functools.cache
def load(name: str) -> Callable[[Path], Any]:
    """Load a memory's class, given as `FILE.py:Class` or `module:Class`."""
    where, _, attribute = name.rpartition(":")
    try:
        make: Callable[[Path], Any] = (
            runpy.run_path(where)[attribute]
            if where.endswith(".py")
            else pkgutil.resolve_name(name)
        )
    except Exception as error:
        raise InputError(f"The memory {name} can't be loaded: {error!r}.") from error
    return make
