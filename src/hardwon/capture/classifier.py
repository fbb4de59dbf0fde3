"""A linear classifier over a follow-up's vector, words and cues. `training/` makes its weights."""

import functools
import json
import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hardwon.capture import cues
from hardwon.models.embedder import Embedder, NoEmbedderError
from hardwon.records import Outcome

WORDS_ALONE = Path(__file__).with_name("weights") / "words.jsonl"
WITH_VECTOR = WORDS_ALONE.with_name("words_and_vector.jsonl")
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


class _Head:
    """A line of JSON for the bias and the vector's weights, then one for each feature, sorted.

    A hook looks up a few dozen features, and has no time to parse them all.
    """

    def __init__(self, path: Path) -> None:
        first, *self._features = path.read_text(encoding="ascii").splitlines()
        fields = json.loads(first)
        self.embedder: str | None = fields["embedder"]
        self._bias, self._vector = fields["bias"], fields["vector"]

    def guess(self, features: set[str], vector: Sequence[float]) -> Guess:
        rows = [self._bias, *filter(None, map(self._weights, features))]
        rows += [[x * w for w in row] for x, row in zip(vector, self._vector, strict=True)]
        scores = [math.fsum(column) for column in zip(*rows, strict=True)]
        odds = [math.exp(score - max(scores)) for score in scores]
        none, worked, failed, corrected = (odd / sum(odds) for odd in odds)
        return Guess(none, worked, failed, corrected)

    def _weights(self, feature: str) -> Sequence[float] | None:
        start = f"[{json.dumps(feature)},"
        at = bisect_left(self._features, start)
        found = (line for line in self._features[at : at + 1] if line.startswith(start))
        return next((json.loads(line)[1] for line in found), None)


_head = functools.cache(_Head)


def classify(embedder: Embedder, text: str, task: str, answer: str) -> Guess:
    """Weights fit one embedder. With any other, or none, the words and cues decide alone."""
    vector, degraded = [], None
    if embedder.name == _head(WITH_VECTOR).embedder:
        try:
            vector = embedder.embed([text])[0].tolist()
        except NoEmbedderError as error:
            degraded = str(error)
    guess = _head(WITH_VECTOR if vector else WORDS_ALONE).guess(
        cues.features(text, task, answer), vector
    )
    return replace(guess, degraded=degraded, assents=cues.assents(text))
