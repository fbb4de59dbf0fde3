"""The baselines: no memory, the whole store pasted in, and nearest-neighbour retrieval."""

from pathlib import Path

from hardwon.core.ids import content_id
from hardwon.lab.bench.lab import Lab
from hardwon.lab.bench.memories.memory import Found
from hardwon.lab.bench.suite import Exchange
from hardwon.models.embedder import Vectors

_NEAREST = 3
# Of 0.2 to 0.5, this best parted targets from unrelated requests on benchmarks/data/tuning-1.json.
LEAST_COSINE = 0.3


class Nothing:
    def __init__(self, lab: Lab, folder: Path) -> None:
        pass

    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        return None

    def recall(self, message: str) -> Found:
        return Found(None)


class Pasted:
    def __init__(self, lab: Lab, folder: Path) -> None:
        self._texts: dict[str, str] = {}
        for episode in lab.seed.exchanges:
            self.learn(episode, is_sure=True)

    def learn(self, episode: Exchange, is_sure: bool) -> str:
        turns = zip(("User", "Assistant", "User"), episode.parts, strict=True)
        id = content_id(*episode.parts)
        self._texts[id] = "\n".join(f"{who}: {text}" for who, text in turns if text)
        return id

    def recall(self, message: str) -> Found:
        return self._card(list(self._texts))

    def _card(self, ids: list[str]) -> Found:
        card = "\n\n".join(["From earlier conversations:", *(self._texts[id] for id in ids)])
        return Found(card if ids else None, dict.fromkeys(ids, "apply"))


class Nearest(Pasted):
    def __init__(self, lab: Lab, folder: Path) -> None:
        self._embedder = lab.space.embedder
        self._vectors: dict[str, Vectors] = {}
        super().__init__(lab, folder)

    def learn(self, episode: Exchange, is_sure: bool) -> str:
        id = super().learn(episode, is_sure)
        [self._vectors[id]] = self._embedder.embed(["\n".join(episode.parts).strip()], keep=True)
        return id

    def recall(self, message: str) -> Found:
        [asked] = self._embedder.embed([message])
        cosines = {id: float(asked @ vector) for id, vector in self._vectors.items()}
        ranked = sorted(cosines, key=lambda id: -cosines[id])[:_NEAREST]
        return self._card([id for id in ranked if cosines[id] >= LEAST_COSINE])
