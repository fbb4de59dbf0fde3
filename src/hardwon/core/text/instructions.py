"""Find the instructions in what an operator typed, and tell when one is given again."""

import functools
import re
from collections.abc import Iterable, Iterator

from hardwon.core.records import Message, Quote
from hardwon.core.text import words
from hardwon.core.text.passages import sentences
from hardwon.core.text.pastes import surely_typed

# A broad net, which only decides how soon a model reads the message. On real prompts it takes one
# in twelve, and keeps distilling near one call for each ten prompts.
_RULE_WORDS = re.compile(
    r"\b(?:never|always|from now on|going forward|remember|do not|don['’]?t|stop \w+ing|instead of"
    r"|we (?:use|prefer)|make sure|avoid|i (?:told|said)|must|every time|should(?:n['’]?t| not))\b",
    re.IGNORECASE,
)
_ALL_PROJECTS = re.compile(
    r"\b(?:(?:all|any|every|each)(?: of)?(?: my| our)?(?: other)? (?:projects?|repos?|repositor\w+)"
    r"|across (?:\w+ ){0,2}(?:projects|repos)|(?:whatever|whichever|matter (?:which|what|the))"
    r"(?: the)? (?:project|repo)|not (?:just|only) (?:in )?this (?:project|repo))\b",
    re.IGNORECASE,
)
_NEGATION = re.compile(r"\b(?:never|not|no|don['’]?t|stop|avoid|without)\b", re.IGNORECASE)
_MOST_SENTENCES = 12
# Two sentences give one instruction if each has this much of the other's wording.
_ALIKE = 0.6
_FEWEST_TERMS = 2


def may_hold_a_rule(message: str) -> bool:
    return _RULE_WORDS.search(surely_typed(message)) is not None


def is_for_all_projects(message: str) -> bool:
    return _ALL_PROJECTS.search(surely_typed(message)) is not None


@functools.lru_cache(maxsize=4096)
def typed_sentences(message: str) -> tuple[str, ...]:
    return tuple(sentences(surely_typed(message))[:_MOST_SENTENCES])


def are_alike(one: str, other: str) -> bool:
    """Whether two sentences ask for much the same, in much the same words."""
    ours, theirs = _terms(one), _terms(other)
    if len(shared := ours & theirs) < _FEWEST_TERMS:
        return False
    is_close = words.mass(shared) >= _ALIKE * max(words.mass(ours), words.mass(theirs))
    return is_close and bool(_NEGATION.search(one)) == bool(_NEGATION.search(other))


def said_before(message: Message, earlier: Iterable[Message]) -> Iterator[Quote]:
    """Yield the sentences from other conversations that are like one of this message's."""
    own = {sentence: _terms(sentence) for sentence in typed_sentences(message.text)}
    for other in earlier:
        if other.conversation == message.conversation or other.time > message.time:
            continue
        # Looking for the stems' first letters is far quicker than reading every message.
        lowered = other.text.lower()
        likely = [
            new
            for new, terms in own.items()
            if sum(term[:4] in lowered for term in terms) >= max(_FEWEST_TERMS, len(terms) / 2)
        ]
        for sentence in typed_sentences(other.text) if likely else ():
            if any(are_alike(sentence, new) for new in likely):
                yield Quote(sentence, other.conversation, other.time)


@functools.lru_cache(maxsize=2**14)
def _terms(sentence: str) -> frozenset[str]:
    return frozenset(words.terms(sentence))
