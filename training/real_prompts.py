"""The labelled prompts of real conversations, in the form that `hardwon replay` reads."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from hardwon.core.text.message import own_words


@dataclass(frozen=True)
class Prompt:
    conversation: str
    text: str
    before: str | None
    """The conversation's last prompt."""
    answer: str
    report: str | None
    gists: tuple[str, ...]
    """Of each rule that it gives."""


def prompts_in(path: Path) -> Iterator[Prompt]:
    """The words that refused a call count as a prompt too."""
    last: dict[str, tuple[str | None, str]] = {}
    for line in path.read_text(encoding="utf-8").split("\n"):
        if not line.strip():
            continue
        turn = json.loads(line)
        conversation, text = turn["conversation"], own_words(turn["prompt"])
        yield _labelled(conversation, text, *last.get(conversation, (None, "")), turn)
        for call in (call for call in turn["tools"] if call.get("denied")):
            refused = f"({call['tool']}: {call['input']})"
            yield _labelled(conversation, call["denied"], text, refused, call)
        last[conversation] = (text, turn["answer"] or "")


def _labelled(conversation: str, text: str, before: str | None, answer: str, of: dict) -> Prompt:
    labels = of.get("labels", {})
    gists = tuple(rule["gist"] for rule in labels.get("rules", ()))
    return Prompt(conversation, text, before, answer, labels.get("report"), gists)
