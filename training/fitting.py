"""Fit a linear model to examples, and write its weights where hardwon reads them."""

import functools
import json
from collections.abc import Sequence, Set
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from hardwon.core.config.settings import DEFAULT_EMBEDDER
from hardwon.models.embedder import Embedder
from hardwon.transfer.capture.classifier import file_of

NEGLIGIBLE = 0.03


@dataclass(frozen=True)
class Example:
    text: str
    features: Set[str]
    label: int
    weight: float = 1.0


@functools.cache
def vector(text: str) -> np.ndarray:
    return Embedder(DEFAULT_EMBEDDER).embed([text])[0]


def fit(name: str, data: Sequence[Example], vocabulary: Set[str], vector_scale: float) -> None:
    """Only features in `vocabulary` get a weight. A unit vector's parts need scaling up."""
    names = sorted(vocabulary)
    counted = CountVectorizer(analyzer=lambda example: example.features, vocabulary=names)
    features = counted.transform(data).astype(float)
    vectors = np.array([vector(example.text) for example in data]) * vector_scale
    for embedder in (None, DEFAULT_EMBEDDER):
        inputs = sparse.hstack([features, vectors]).tocsr() if embedder else features
        model = LogisticRegression(C=0.5, max_iter=1000)
        model.fit(inputs, [e.label for e in data], sample_weight=[e.weight for e in data])
        weights, bias = model.coef_.T.astype(float), model.intercept_.astype(float)
        if len(bias) == 1:  # of two labels, the first is the baseline
            weights, bias = np.hstack([0 * weights, weights]), np.array([0, *bias])
        head = {
            "embedder": embedder,
            "bias": bias.round(3).tolist(),
            "vector": (weights[len(names) :] * vector_scale).round(3).tolist(),
        }
        rows = [
            [feature, row.round(2).tolist()]
            for feature, row in zip(names, weights, strict=False)
            if np.abs(row).max() > NEGLIGIBLE
        ]
        compact = json.JSONEncoder(separators=(",", ":")).encode
        lines = [compact(head), *sorted(map(compact, rows))]
        file = file_of(name, with_vector=bool(embedder))
        file.write_text("\n".join(lines) + "\n", encoding="ascii")
