"""Line up two sentences of one shape, and see what stands in the same place in each."""

import functools
import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from difflib import SequenceMatcher

from hardwon.text import words
from hardwon.text.claims import VERDICT_TERMS
from hardwon.text.passages import sentences

_TOKEN = re.compile(
    r"\w+(?:[.:]\d+|,\d{3}\b)*[+#]*(?!\d)|\w+|[+-](?=\d)|(?<=['\"`])[^\w\s](?=['\"`])"
)
_NEGATIONS = frozenset(
    {"not", "never", "nicht", "kein", "keine", "nie", "pas", "jamais", "nunca", "non", "не", "нет"}
)
# Around these, order is meaning.
_RELATIONS = frozenset(words.atoms("before after to from than into over under then"))
_KEPT_SMALL = frozenset(words.atoms("least most all any only each every main first last"))
_OPPOSING_PREFIX = re.compile(r"^(?:un|in|non|dis|im)")
_MOST_SENTENCES, _MOST_TOKENS = 8, 60
# Sentences have one shape if this much of them is the same, in the same order.
_ALIKE = 0.5


@dataclass(frozen=True)
class Swap:
    """What each has where the other has something else. Either side may be empty."""

    one: frozenset[str]
    other: frozenset[str]

    @property
    def is_opposed(self) -> bool:
        """A negation on one side alone, a word against its opposite, or a name against a name."""
        if bool(self.one & _NEGATIONS) != bool(self.other & _NEGATIONS):
            return not (self.one - _NEGATIONS) and not (self.other - _NEGATIONS)
        if any(_negates(a, b) or _negates(b, a) for a in self.one for b in self.other):
            return True
        return all(any(map(_is_name, side)) for side in (self.one, self.other))


def swaps(one: str, other: str, about: Set[str]) -> Iterator[Swap]:
    """In the sentences that hold any of `about`, or in all if that is empty."""
    a_all, b_all = ({word for tokens in _tokens(text) for word in tokens} for text in (one, other))
    for a, b in _alike(one, other, about):
        for kind, i, j, k, m in SequenceMatcher(None, a, b, autojunk=False).get_opcodes():
            sides = frozenset(a[i:j]) - b_all, frozenset(b[k:m]) - a_all
            if kind != "equal" and max(j - i, m - k) <= 2 and any(sides):
                yield Swap(*sides)


def is_reordered(one: str, other: str) -> bool:
    """Whether the same things have changed places: "A before B", and "B before A"."""
    return any(
        _two_have_traded(a, b)
        or any(_sides_have_traded(a, b, w) for w in _RELATIONS.intersection(a))
        for a in _tokens(one)
        for b in _tokens(other)
    )


def _alike(one: str, other: str, about: Set[str]) -> Iterator[tuple[Sequence[str], Sequence[str]]]:
    ours, theirs = (
        [t for t in _tokens(text) if not about or about & set(t)] for text in (one, other)
    )
    for a in ours:
        near = (b for b in theirs if 2 * sum(word in b for word in a) >= _ALIKE * len(a + b))
        ratios = {b: SequenceMatcher(None, a, b, autojunk=False).ratio() for b in near}
        best = max(ratios, key=ratios.__getitem__, default=())
        if best and ratios[best] >= _ALIKE:
            yield a, best


def _two_have_traded(a: Sequence[str], b: Sequence[str]) -> bool:
    if len(a) != len(b):
        return False
    moved = [at for at, (x, y) in enumerate(zip(a, b, strict=True)) if x != y]
    if len(moved) != 2 or (a[moved[0]], a[moved[1]]) != (b[moved[1]], b[moved[0]]):
        return False
    return moved[1] - moved[0] > 1 or all(_is_name(a[at]) or len(a[at]) < 3 for at in moved)


def _sides_have_traded(a: Sequence[str], b: Sequence[str], word: str) -> bool:
    if a.count(word) != 1 or b.count(word) != 1:
        return False
    i, j = a.index(word), b.index(word)
    return bool(set(a[i + 1 : i + 3]) & set(b[:j]) and set(b[j + 1 : j + 3]) & set(a[:i]))


def _negates(stem: str, other: str) -> bool:
    bare = _OPPOSING_PREFIX.sub("", stem)
    return bare != stem and len(bare) > 2 and other in (bare, f"{bare}e")


def _is_name(word: str) -> bool:
    if word[0].isdigit() or word in _RELATIONS:
        return False
    return not word.isalpha() or words.is_public(word) or not words.is_ordinary(word)


@functools.lru_cache(maxsize=4096)
def _tokens(text: str) -> tuple[tuple[str, ...], ...]:
    plain = re.sub(r"n['’]t\b", " not", words.fold(text))
    found = (
        _TOKEN.findall(sentence)[:_MOST_TOKENS] for sentence in sentences(plain)[:_MOST_SENTENCES]
    )
    return tuple(tuple(filter(None, map(_form, sentence))) for sentence in found)


@functools.lru_cache(maxsize=2**14)
def _form(word: str) -> str | None:
    """Its stem, or the word itself if that is a name, or None if it carries no meaning."""
    if word in _NEGATIONS | _RELATIONS | _KEPT_SMALL or word.isdigit():
        return word
    if words.is_stop_word(word) or words.stem(word) in VERDICT_TERMS:
        return None
    is_plain = word.isalpha() and words.is_ordinary(word) and not words.is_public(word)
    return words.stem(word) if is_plain else word.replace(",", "")
