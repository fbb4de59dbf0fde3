"""A linear classifier over a follow-up's vector, words and cues. `training/` makes its weights."""

import functools
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hardwon.capture import cues
from hardwon.models.embedder import Embedder, NoEmbedderError
from hardwon.records import Outcome

WEIGHTS = Path(__file__).with_name("weights.json")
LABELS = ("none", "worked", "failed", "corrected")

# Chosen by cross-validation on the training examples, for precision above 95%.
REPORT = 0.72
# A report is stored only if one side is this likely: a swapped outcome is worse than a lost one.
SIDE = 0.7
# Between these, a model's opinion is worth a call.
_DOUBT = (0.25, 0.9)


@dataclass(frozen=True)
class Guess:
    """The probability of each label."""

    none: float
    worked: float
    failed: float
    corrected: float
    degraded: str | None = None
    assents: bool = False
    """Settles the side when the weights don't: a confirmation often goes on to name exceptions."""

    @property
    def outcome(self) -> Outcome | None:
        if self.reason:
            return None
        if self._side < SIDE or self.worked > self.failed + self.corrected:
            return "worked"
        return "failed" if self.failed > self.corrected else "corrected"

    @property
    def reason(self) -> str | None:
        if 1 - self.none < REPORT:
            return "it doesn't say how the last answer turned out"
        is_clear = self._side >= SIDE or self.assents
        return None if is_clear else "it isn't clear whether the answer worked"

    @property
    def is_doubtful(self) -> bool:
        return _DOUBT[0] < 1 - self.none and min(1 - self.none, self._side) < _DOUBT[1]

    @property
    def _side(self) -> float:
        return max(self.worked, self.failed + self.corrected) / (1 - self.none)


@dataclass(frozen=True)
class _Head:
    bias: Sequence[float]
    features: Mapping[str, Sequence[float]]
    vector: Sequence[Sequence[float]]

    def guess(self, features: set[str], vector: Sequence[float]) -> Guess:
        rows = [self.bias, *(self.features[name] for name in features if name in self.features)]
        rows += [[x * w for w in row] for x, row in zip(vector, self.vector, strict=True)]
        scores = [math.fsum(column) for column in zip(*rows, strict=True)]
        odds = [math.exp(score - max(scores)) for score in scores]
        none, worked, failed, corrected = (odd / sum(odds) for odd in odds)
        return Guess(none, worked, failed, corrected)


def classify(embedder: Embedder, text: str, task: str, answer: str) -> Guess:
    """Weights fit one embedder. With any other, or none, the words and cues decide alone."""
    head, vector, degraded = _heads()["words"], [], None
    if embedder.name in _heads():
        try:
            head, vector = _heads()[embedder.name], embedder.embed([text])[0].tolist()
        except NoEmbedderError as error:
            degraded = str(error)
    guess = head.guess(cues.features(text, task, answer), vector)
    return replace(guess, degraded=degraded, assents=cues.assents(text))


@functools.cache
def _heads() -> dict[str, _Head]:
    stored = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return {name: _Head(**head) for name, head in stored.items()}
