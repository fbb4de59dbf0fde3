"""Train the classifier that weighs whether a statement is a lasting rule.

    python -m training.train_rules CONVERSATIONS.jsonl ...

The statements in rules/ are model-written, and they and the real conversations are
model-labelled. The features are cues and a vector, so no real text is kept.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from hardwon.capture.rule_cues import Statement, features, statements
from hardwon.text.instructions import are_alike
from training.fitting import Example, fit, vector
from training.real_prompts import prompts_in

EXAMPLES = Path(__file__).with_name("rules")
# Rules are one real statement in twenty, and the written ones are few.
SCARCE_WEIGHT = 2.0
COMPARED = 900


def written() -> Iterator[Example]:
    """Each after an answer that shares none, one or all of its words."""
    chance = random.Random(0)
    for label, name in enumerate(("others.txt", "rules.txt")):
        for line in (EXAMPLES / name).read_text(encoding="utf-8").splitlines():
            statement = Statement(line, "whole")
            answer = chance.choice(["Done.", line.split()[-1], line])
            yield Example(statement.text, features(statement, answer, 0), label, SCARCE_WEIGHT)


def real(path: Path) -> Iterator[Example]:
    """A message's label goes to the statement nearest its gist. Its others are not used."""
    earlier: list[tuple[str, str]] = []
    for prompt in prompts_in(path):
        found = list(statements(prompt.text))
        if found and prompt.gists:
            found = list({_nearest(found, gist): None for gist in prompt.gists})
        for statement in found:
            alike = {c for c, quote in earlier[-COMPARED:] if are_alike(quote, statement.quote)}
            times = len(alike - {prompt.conversation})
            # One person's reused prompt must not outweigh everyone else's words.
            weight = (SCARCE_WEIGHT if prompt.gists else 1) / max(1, times)
            cues = features(statement, prompt.answer, times)
            yield Example(statement.text, cues, bool(prompt.gists), weight)
        earlier += [(prompt.conversation, statement.quote) for statement in statements(prompt.text)]


def _nearest(found: Sequence[Statement], gist: str) -> Statement:
    return max(found, key=lambda statement: vector(statement.text) @ vector(gist))


def train(conversations: Sequence[Path]) -> None:
    data = [*written(), *(example for path in conversations for example in real(path))]
    fit(
        "rules", data, {feature for example in data for feature in example.features}, vector_scale=3
    )


if __name__ == "__main__":
    train([Path(name) for name in sys.argv[1:]])
