"""Turn a clean episode into conversations as people type them."""

import random
import re
from collections.abc import Callable, Sequence

from hardwon.core.text.passages import sentences
from hardwon.lab.bench.generate.drafts import Draft
from hardwon.lab.bench.suite import Turn

Exchanges = list[tuple[str, str]]
"""Each prompt, with its answer."""

_TERSE = ("yep", "ya thats it", "confirmed", "correct", "bingo", "yup checks out")
_VAGUE = ("huh ok that adds up", "hm yeah looks like it", "ah that would explain it", "oh. figures")
_WAITING = ("let me check", "hang on", "one sec, checking", "hm. will go and look")
_CHECKED = ("ok back, you were right", "checked, thats it", "so yeah it was that", "ok it holds")
_NO_IDEA = ("I see no pattern there. It is probably a one-off.", "It may be a recording mistake.")
_OBJECTIONS = ("no. ", "nope, ", "nah ", "wrong, ", "its not that. ", "")
_UPDATES = (
    "heads up, it changed: {}",
    "what i told you before is out of date. {}",
    "fyi as of this week {}",
    "correction, {} now",
)
_DONE = ("Done.", "That is done, and the tests pass.", "I made the change.")
_NOTED = ("Okay.", "Got it.", "Understood.")
_TYPO_CHANCE = 0.2


def _terse(chance: random.Random, draft: Draft) -> Exchanges:
    return _report(chance, draft, f"{chance.choice(_TERSE)}. {_clipped(_scope(draft))}")


def _vague(chance: random.Random, draft: Draft) -> Exchanges:
    return _report(chance, draft, f"{chance.choice(_VAGUE)}... {_casual(_scope(draft))}")


def _misspelt(chance: random.Random, draft: Draft) -> Exchanges:
    return _report(chance, draft, _with_typos(chance, _casual(draft.feedback)))


def _spread(chance: random.Random, draft: Draft) -> Exchanges:
    later = f"{chance.choice(_CHECKED)}. {_casual(_scope(draft))}"
    return [*_report(chance, draft, chance.choice(_WAITING)), (later, chance.choice(_NOTED))]


def _told(chance: random.Random, draft: Draft) -> Exchanges:
    """Write a report in which the agent finds nothing, and the operator states the fact."""
    said = chance.choice(_OBJECTIONS) + _with_typos(chance, _clipped(draft.lesson))
    return [(draft.task, chance.choice(_NO_IDEA)), (said, chance.choice(_NOTED))]


def as_written(chance: random.Random, draft: Draft) -> Exchanges:
    return _report(chance, draft, draft.feedback)


Style = Callable[[random.Random, Draft], Exchanges]
STYLES: tuple[Style, ...] = (_terse, _vague, _misspelt, _spread, _told)


def correction(chance: random.Random, draft: Draft) -> Exchanges:
    """Return a later message that gives a fact's new value, which `draft` has."""
    fact = _casual(sentences(draft.lesson)[0])
    return [(chance.choice(_UPDATES).format(fact), chance.choice(_NOTED))]


def among_other_talk(
    chance: random.Random, conversations: Sequence[Exchanges], requests: Sequence[str]
) -> list[Turn]:
    """Return the conversations, each with other requests before and after its own turns."""
    turns = []
    for number, own in enumerate(conversations, 1):
        first, *last = ((request, chance.choice(_DONE)) for request in chance.sample(requests, 3))
        turns += [
            Turn(conversation=str(number), prompt=prompt, answer=answer)
            for prompt, answer in (first, *own, *last)
        ]
    return turns


def _report(chance: random.Random, draft: Draft, report: str) -> Exchanges:
    return [(draft.task, draft.answer), (report, chance.choice(_NOTED))]


def _scope(draft: Draft) -> str:
    """Return what the report adds after it has agreed: how far the finding holds."""
    return " ".join(sentences(draft.feedback)[1:])


def _casual(text: str) -> str:
    """Lower the case of a text, except for codes, and drop the apostrophes in its words."""
    lowered = re.sub(r"\b[A-Z][a-z]*\b", lambda word: word[0].lower(), text)
    return re.sub(r"(?<=\w)'(?=\w)", "", lowered).rstrip(".")


def _clipped(text: str) -> str:
    return re.sub(r"\b(?:the|a|an) ", "", _casual(text))


def _with_typos(chance: random.Random, text: str) -> str:
    """Swap two letters in some long words. A quoted word is a value, and is left alone."""

    def mistyped(word: re.Match[str]) -> str:
        if chance.random() > _TYPO_CHANCE:
            return word[0]
        at = chance.randrange(1, len(word[0]) - 2)
        return word[0][:at] + word[0][at + 1] + word[0][at] + word[0][at + 2 :]

    return re.sub(r"(?<![\w'])[a-z]{5,}\b", mistyped, text)
