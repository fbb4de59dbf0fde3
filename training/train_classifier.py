"""Train the classifier that tells a report from any other follow-up, and write its weights.

    python training/train_classifier.py

The examples in feedback/ are model-written and model-labelled.
"""

import json
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from hardwon.capture import cues
from hardwon.capture.classifier import LABELS, WITH_VECTOR, WORDS_ALONE, Guess
from hardwon.config.settings import DEFAULT_EMBEDDER
from hardwon.models.embedder import Embedder

EXAMPLES = Path(__file__).with_name("feedback")
VECTOR_SCALE = 4.0  # a unit vector's components are small beside features of 0 and 1
PHRASE_COPIES = 2  # the commonest follow-ups of all, and among the fewest examples
NEGLIGIBLE = 0.03


@dataclass(frozen=True)
class Example:
    text: str
    task: str
    answer: str
    label: int
    conversation: int


def examples() -> list[Example]:
    """The conversations, and phrases that mean the same after any answer."""
    files = sorted(EXAMPLES.glob("*.jsonl"))
    lines = [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    conversations = [json.loads(line) for line in lines if line.strip()]
    phrases = json.loads((EXAMPLES / "phrases.json").read_text(encoding="utf-8"))
    chance = random.Random(0)
    for label in LABELS:
        for phrase in phrases[label]:
            chance.choice(conversations)[label].extend([phrase] * PHRASE_COPIES)
    return [
        Example(text, conversation["task"], conversation["answer"], label, number)
        for number, conversation in enumerate(conversations)
        for label, name in enumerate(LABELS)
        for text in map(cues.prose, conversation[name])
        if text
    ]


def model() -> LogisticRegression:
    return LogisticRegression(C=0.5, max_iter=1000)


def report(name: str, inputs: sparse.csr_matrix, data: list[Example]) -> None:
    """Cross-validate, with each conversation wholly on one side."""
    labels, groups = [e.label for e in data], [e.conversation for e in data]
    chances = cross_val_predict(
        model(), inputs, labels, groups=groups, cv=GroupKFold(5), method="predict_proba"
    )
    pairs = [
        (LABELS[example.label], Guess(*row, assents=cues.assents(example.text)).outcome)
        for example, row in zip(data, chances, strict=True)
    ]
    reports = sum(truth != "none" for truth, _ in pairs)
    right = sum(truth != "none" for truth, found in pairs if found)
    swapped = sum({truth, found} == {"worked", "failed"} for truth, found in pairs)
    precision = right / sum(found is not None for _, found in pairs)
    print(f"{name}: precision {precision:.3f}, recall {right / reports:.3f}, ", end="")
    print(f"swapped {swapped / reports:.3f}")


def head(inputs: sparse.csr_matrix, data: list[Example], names: list[str]) -> dict[str, object]:
    fitted = model().fit(inputs, [example.label for example in data])
    weights = fitted.coef_.T.astype(float)
    return {
        "bias": fitted.intercept_.astype(float).round(3).tolist(),
        "features": {
            name: row.round(2).tolist()
            for name, row in zip(names, weights, strict=False)
            if np.abs(row).max() > NEGLIGIBLE
        },
        "vector": (weights[len(names) :] * VECTOR_SCALE).round(3).tolist(),
    }


def save(path: Path, embedder: str | None, weights: dict) -> None:
    compact = json.JSONEncoder(separators=(",", ":")).encode
    features = sorted(map(compact, weights.pop("features").items()))
    lines = [compact({"embedder": embedder, **weights}), *features]
    path.write_text("\n".join(lines) + "\n", encoding="ascii")


def main() -> None:
    data = examples()
    print(f"{len(data)} examples")
    counter = CountVectorizer(analyzer=lambda e: cues.features(e.text, e.task, e.answer), min_df=2)
    features = counter.fit_transform(data).astype(float)
    vectors = Embedder(DEFAULT_EMBEDDER).embed([example.text for example in data])
    inputs = {
        "words": features,
        DEFAULT_EMBEDDER: sparse.hstack([features, vectors * VECTOR_SCALE]).tocsr(),
    }
    for name, matrix in inputs.items():
        report(name, matrix, data)
    names = counter.get_feature_names_out().tolist()
    save(WORDS_ALONE, None, head(inputs["words"], data, names))
    save(WITH_VECTOR, DEFAULT_EMBEDDER, head(inputs[DEFAULT_EMBEDDER], data, names))


if __name__ == "__main__":
    main()
