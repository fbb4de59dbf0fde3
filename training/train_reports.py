"""Train the classifier that tells a report from any other follow-up.

    python -m training.train_reports CONVERSATIONS.jsonl ...

The examples in feedback/ are model-written, and they and the real conversations are
model-labelled. Only words that are in feedback/ get a weight, so no real text is kept.
"""

import json
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from hardwon.transfer.capture import cues
from hardwon.transfer.capture.classifier import LABELS
from training.fitting import Example, fit
from training.real_prompts import prompts_in

EXAMPLES = Path(__file__).with_name("feedback")
PHRASE_COPIES = 2  # the commonest follow-ups of all, and among the fewest examples
# With more, the real prompts' sparing labels cost reports that are sent to `learn`.
REAL_WEIGHT = 0.25


def written() -> Iterator[Example]:
    """The conversations, and phrases that mean the same after any answer."""
    files = sorted(EXAMPLES.glob("*.jsonl"))
    lines = [line for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    conversations = [json.loads(line) for line in lines if line.strip()]
    phrases = json.loads((EXAMPLES / "phrases.json").read_text(encoding="utf-8"))
    chance = random.Random(0)
    for name in LABELS:
        for phrase in phrases[name]:
            chance.choice(conversations)[name].extend([phrase] * PHRASE_COPIES)
    for one in conversations:
        for label, name in enumerate(LABELS):
            for text in filter(None, map(cues.prose, one[name])):
                yield Example(text, cues.features(text, one["task"], one["answer"], False), label)


def real(path: Path) -> Iterator[Example]:
    """A steer is no report, unless it gives a rule."""
    for prompt in prompts_in(path):
        if prompt.before is not None and (text := cues.prose(prompt.text)):
            steer = "corrected" if prompt.gists else "none"
            name = steer if prompt.report == "steer" else prompt.report or "none"
            features = cues.features(text, prompt.before, prompt.answer, True)
            yield Example(text, features, LABELS.index(name), REAL_WEIGHT)


def train(conversations: Sequence[Path]) -> None:
    own = list(written())
    live = [example for path in conversations for example in real(path)]
    counts = Counter(feature for example in own for feature in example.features)
    vocabulary = {feature for feature, count in counts.items() if count > 1}
    vocabulary |= {f for example in live for f in example.features if f.startswith(cues.LIVE)}
    fit("reports", [*own, *live], vocabulary, vector_scale=4)


if __name__ == "__main__":
    train([Path(name) for name in sys.argv[1:]])
