"""Any number of varied experiences, the same on every run. A smaller corpus starts a larger one.

Half are episodes and half are lessons, on the 1,013 topics of the classifier's training examples.
Each has values and circumstances of its own. Nine in ten name an invented system, and a few systems
come up far more often than the rest.
"""

import json
import random
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count, islice
from pathlib import Path

from hardwon.core.ids import content_id
from hardwon.core.records import Episode, Experience, Lesson
from hardwon.core.text.identity import lesson_id

_EXAMPLES = Path(__file__).parents[1] / "training" / "feedback"
_SYLLABLES = [start + vowel for start in "bdfgklmnprstvz" for vowel in "aeiou"]
_PARTS = (
    *("gateway", "ledger", "export", "queue", "portal", "feed", "cluster", "importer", "sync"),
    *("dashboard", "scheduler"),
)
_WAYS_TO_NAME = (
    "In {system}: {text}",
    "{text} This is on the {system} {part}.",
    "We use {system} for this. {text}",
    "About the {system} {part}. {text}",
    "{text} ({system}, {part})",
)
_START = datetime(2099, 1, 1, tzinfo=UTC)  # so that nothing fades while it is measured


def experiences(size: int, namespace: str = "default") -> Iterator[Experience]:
    def distinct() -> Iterator[Experience]:
        seen = set()
        for number in count():
            if (made := _experience(number, namespace)).id not in seen:
                seen.add(made.id)
                yield made

    return islice(distinct(), size)


def questions(size: int, most: int) -> list[str]:
    """Messages for a store of this size. Half name a stored system, and half are on any topic."""
    chance = random.Random("questions")

    def question(at: int) -> str:
        topic, system = _subject(chance.randrange(size))
        asked = topic["task"] if at % 2 else chance.choice(_topics())["task"]
        return f"{asked} It's {system} again." if at % 2 and system else asked

    return [question(at) for at in range(most)]


@cache
def _topics() -> list[dict]:
    files = sorted(_EXAMPLES.glob("examples-*.jsonl"))
    lines = (line for file in files for line in file.read_text(encoding="utf-8").splitlines())
    return list(map(json.loads, lines))


def _subject(number: int) -> tuple[dict, str | None]:
    chance = random.Random(f"subject {number}")
    spelling = random.Random(int((number + 2) ** chance.random() ** 0.4))
    system = "".join(spelling.choices(_SYLLABLES, k=3)).title() + spelling.choice("thswyq")
    return chance.choice(_topics()), system if chance.random() < 0.9 else None


def _experience(number: int, namespace: str) -> Experience:
    chance = random.Random(number)
    topic, system = _subject(number)

    def varied(text: str) -> str:
        return re.sub(r"\d+", lambda n: str(chance.randrange(1, 10 ** len(n[0]) + 1)), text)

    def named(text: str) -> str:
        way = chance.choice(_WAYS_TO_NAME) if system else "{text}"
        return way.format(system=system, part=chance.choice(_PARTS), text=varied(text))

    def asides(most: int) -> list[str]:
        others = chance.choices(_topics(), k=chance.randint(1, most))
        return [varied(chance.choice(other["none"] or [""])) for other in others]

    outcome = chance.choice([key for key in ("worked", "failed", "corrected") if topic.get(key)])
    task, answer = named(topic["task"]), varied(topic["answer"])
    feedback = " ".join([varied(chance.choice(topic[outcome])), *asides(2)])
    created = (_START + timedelta(minutes=number)).isoformat(timespec="microseconds")
    if number % 2:
        text = f"{task} {answer} {feedback}"
        return Lesson(
            id=lesson_id(text), namespace=namespace, created=created, text=text, source="corpus"
        )
    return Episode(
        id=content_id(task, answer, feedback),
        namespace=namespace,
        created=created,
        conversation=f"conversation-{number}",
        task=task,
        answer=answer,
        feedback=feedback,
        outcome=outcome,
        verified=True,
    )
