"""The memories that can be put under test, and the scratch stores made of them."""

import functools
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from hardwon.core.errors import BatchPendingError, InputError, ModelError
from hardwon.core.ids import content_id
from hardwon.core.records import Verdict
from hardwon.core.runs import safe_name
from hardwon.lab.bench.lab import Lab, identity
from hardwon.lab.bench.memories import own
from hardwon.lab.bench.memories.mem0 import Mem0
from hardwon.lab.bench.memories.memory import Listener, Memory
from hardwon.lab.bench.memories.plain import Messages, Nearest, Notes, Nothing, Pasted
from hardwon.lab.bench.memories.product import Product
from hardwon.lab.bench.seed import exchanges_in
from hardwon.lab.bench.suite import Exchange, Turn
from hardwon.models.chain import Meter

Taught = Exchange | Sequence[Turn]
"""An experience as a clean episode, or as it was typed."""
Maker = Callable[[Lab, Path], Memory]

MEMORIES: Mapping[str, Maker] = {
    "hardwon": Product,
    "messages": Messages,
    "notes": Notes,
    "nearest": Nearest,
    "paste": Pasted,
    "mem0": Mem0,
    "none": Nothing,
}


def maker_of(name: str) -> Maker:
    if ":" in name:
        return functools.partial(own.Own, own.load(name))
    if name not in MEMORIES:
        known = ", ".join(MEMORIES)
        raise InputError(f"There is no memory {name!r}. Give one of {known}, or FILE.py:Class.")
    if name == "mem0" and not find_spec("mem0"):
        raise InputError("The memory mem0 needs its extra: pip install '.[mem0]' in the clone.")
    return MEMORIES[name]


@dataclass(frozen=True)
class Lookup:
    card: str | None
    matches: dict[str, Verdict]
    """The episodes that are matches, by name and the best first. Any other has an empty name."""
    uncaptured: list[str]
    ms: float
    degraded: str | None


class ScratchStore:
    """One memory that holds some episodes. It is filled when the first lookup needs it."""

    def __init__(
        self, lab: Lab, memory: str, name: str, episodes: Mapping[str, Taught], is_sure: bool
    ) -> None:
        self.memory, self.episodes = memory, episodes
        self._lab, self._is_sure = lab, is_sure
        self._folder = lab.scratch / "stores" / safe_name(memory) / safe_name(name)
        settings = lab.space.settings
        self._about: Sequence[str] = (
            *(
                memory,
                str(is_sure),
                identity(settings, "capture", "judge", "distill"),
                lab.seed.digest,
            ),
            *(settings.embedder, str((settings.card_chars, settings.card_matches))),
            content_id(*map(repr, episodes.items())),
        )

    def look_up(self, message: str) -> Lookup:
        memory, ids = self._lab.responses.once("fill", self._about, self._fill).value

        def work(meter: Meter) -> dict[str, Any]:
            started = time.perf_counter()
            found = memory.recall(message)
            ms = round((time.perf_counter() - started) * 1e3, 1)
            meter.add(found.usage)
            names = {id: name for name, id in ids.items()}
            matches = {names.get(id, ""): verdict for id, verdict in found.matches.items()}
            uncaptured = [name for name, id in ids.items() if id is None]
            return vars(Lookup(found.card, matches, uncaptured, ms, found.degraded))

        return Lookup(**self._lab.responses.once("judge", (*self._about, message), work).value)

    def _fill(self, meter: Meter) -> tuple[Memory, dict[str, str | None]]:
        """Create the memory and teach it every episode.

        Returns it with the ids that it gave them.

        Every episode is tried even if one waits on a batch, so that it gets all the requests.
        """
        self._folder.mkdir(mode=0o700, parents=True)
        memory = maker_of(self.memory)(self._lab, self._folder)
        ids, pending = {}, None
        for name, episode in self.episodes.items():
            if spent := self._lab.budget.exhausted_reason:
                raise ModelError(spent)
            try:
                ids[name] = self._teach(memory, episode)
            except BatchPendingError as error:
                pending = error
        if pending:
            raise pending
        return memory, ids

    def _teach(self, memory: Memory, taught: Taught) -> str | None:
        """Teach a memory one family, and return the id that it gave the longest exchange."""
        if isinstance(taught, Exchange):
            return memory.learn(taught, self._is_sure)
        turns = self._lab.seed.dated(taught)
        if isinstance(memory, Listener):
            return memory.listen(turns)
        learned = [(one, memory.learn(one, self._is_sure)) for one in exchanges_in(turns)]
        return max(learned, key=lambda pair: len("".join(pair[0].parts)))[1]
