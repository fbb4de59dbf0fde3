"""Weigh whether a follow-up is a report, by a linear model over its vector, words and cues.

`training/` makes the weights in `fitted/`.
"""

import functools
import json
import math
from bisect import bisect_left
from collections.abc import Sequence, Set
from dataclasses import dataclass
from pathlib import Path

from hardwon.core.records import Outcome
from hardwon.models.embedder import Embedder, NoEmbedderError
from hardwon.transfer.capture import cues

# Whether a follow-up is a report: chosen by cross-validation on the model-written examples, for
# precision above 95%.
REPORT = 0.72
# Few live prompts are reports, so the weights give even a clear one less. This keeps nine in ten
# clear ones, and what it lets in wrongly is a steer, which no card shows.
LIVE_REPORT = 0.4
# A report is stored only if one side is this likely: a swapped outcome is worse than a lost one.
SIDE = 0.7
# Between these, a model's opinion is worth a call.
DOUBT_FROM, DOUBT_TO = 0.25, 0.9
# At this, four real prompts in five skip the embedder, and its vector would change 2 of 3,060.
PLAINLY_NO_REPORT = 0.9


FOLDER = Path(__file__).with_name("fitted")


@dataclass(frozen=True)
class Chances:
    """The probability of each label, in the order in which the model was trained."""

    each: Sequence[float]
    degraded: str | None = None


def file_of(model: str, *, with_vector: bool) -> Path:
    return FOLDER / f"{model}{'_with_vector' if with_vector else ''}.jsonl"


def predict(model: str, embedder: Embedder, text: str, features: Set[str]) -> Chances:
    """Return each label's probability for a text.

    Weights fit one embedder. With any other, or none, the features decide alone.
    """
    vector, degraded = [], None
    if embedder.name == _weights(file_of(model, with_vector=True)).embedder:
        try:
            vector = embedder.embed([text])[0].tolist()
        except NoEmbedderError as error:
            degraded = str(error)
    weights = _weights(file_of(model, with_vector=bool(vector)))
    return Chances(weights.softmax(features, vector), degraded)


def predict_by_words(model: str, features: Set[str]) -> Chances:
    return Chances(_weights(file_of(model, with_vector=False)).softmax(features, []))


class _Weights:
    """A line of JSON for the bias and the vector's weights, then one for each feature, sorted.

    A hook looks up a few dozen features, and has no time to parse them all.
    """

    def __init__(self, path: Path) -> None:
        first, *self._features = path.read_text(encoding="ascii").splitlines()
        fields = json.loads(first)
        self.embedder: str | None = fields["embedder"]
        self._bias, self._vector = fields["bias"], fields["vector"]

    def softmax(self, features: Set[str], vector: Sequence[float]) -> list[float]:
        rows = [self._bias, *filter(None, map(self._row, features))]
        rows += [[x * w for w in row] for x, row in zip(vector, self._vector, strict=True)]
        scores = [math.fsum(column) for column in zip(*rows, strict=True)]
        odds = [math.exp(score - max(scores)) for score in scores]
        return [odd / sum(odds) for odd in odds]

    def _row(self, feature: str) -> Sequence[float] | None:
        start = f"[{json.dumps(feature)},"
        at = bisect_left(self._features, start)
        found = (line for line in self._features[at : at + 1] if line.startswith(start))
        return next((json.loads(line)[1] for line in found), None)


_weights = functools.cache(_Weights)


LABELS = ("none", "worked", "failed", "corrected")

_NO_REPORT = "it doesn't say how the last answer turned out"
_UNCLEAR = "it isn't clear whether the answer worked"


@dataclass(frozen=True)
class Guess:
    """The probability of each label for a text."""

    none: float
    worked: float
    failed: float
    corrected: float
    text: str
    is_live: bool = False
    degraded: str | None = None

    @property
    def outcome(self) -> Outcome | None:
        if self.reason:
            return None
        if self._is_worked:
            return "worked"
        return "failed" if self.failed > self.corrected else "corrected"

    @property
    def reason(self) -> str | None:
        """Say why the text is not taken for a report, or return None if it is one."""
        if self.is_live and cues.confirms(self.text):
            return None
        if 1 - self.none < (LIVE_REPORT if self.is_live else REPORT):
            return _NO_REPORT
        if self.is_live and self._is_worked:
            # By its weights alone, two in three live "worked" were only a go-ahead.
            return None if cues.agrees_firmly(self.text) else _UNCLEAR
        # A confirmation often goes on to name exceptions, which sound like a correction.
        return None if self._side >= SIDE or cues.assents(self.text) else _UNCLEAR

    @property
    def is_doubtful(self) -> bool:
        return 1 - self.none > DOUBT_FROM and min(1 - self.none, self._side) < DOUBT_TO

    @property
    def _is_worked(self) -> bool:
        is_said = self.is_live and cues.confirms(self.text)
        return is_said or self._side < SIDE or self.worked > self.failed + self.corrected

    @property
    def _side(self) -> float:
        reported = self.worked + self.failed + self.corrected
        return max(self.worked, self.failed + self.corrected) / reported


def classify(embedder: Embedder, text: str, task: str, answer: str, is_live: bool) -> Guess:
    """Weigh a follow-up. Most live prompts are so plainly no report that no vector is needed."""
    features = cues.features(text, task, answer, is_live)
    chances = predict_by_words("reports", features) if is_live else None
    if chances is None or chances.each[0] < PLAINLY_NO_REPORT:
        chances = predict("reports", embedder, text, features)
    none, worked, failed, corrected = chances.each
    return Guess(none, worked, failed, corrected, text, is_live, chances.degraded)
