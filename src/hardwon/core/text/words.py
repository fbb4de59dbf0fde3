"""Split text in any script into terms, and know how ordinary an English word is."""

import functools
import math
import operator
import os
import re
import threading
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence, Set
from itertools import chain

import Stemmer

# Thai, Lao, Burmese, Khmer, kana, Han and Hangul: no spaces between words, or none before endings.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# `\w` leaves out the vowel signs of the Indic scripts.
LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0900-\u0963\u0971-\u0dff])"

# Shorter names are too often one letter away from another real name.
TYPO_LENGTH = 6
LONGEST_NAME = 40
LONGEST_PHRASE = 3

_ASCII_TOKEN = r"[A-Za-z]+|\d+(?:[.,:]\d+)*"
_TOKEN = rf"[{UNSPACED}]+|{LETTER}+|\d+(?:[.,:]\d+)*"
_PUNCTUATION = "[‘’“”–—…•→€£°§]"
_CAMEL_HUMP = r"[A-Z](?:(?<=[a-z].)|(?<=[A-Z].)(?=[a-z]{2}))"
_ACCENTS = "[\u0300-\u036f\u200b-\u200d\u2060\ufeff\u00ad]"
# Hiragana and these Han characters are grammar, as stop words are in English.
_GRAMMAR = "[\u3040-\u309f的了是在吗呢吧我你他这那和也都就请么怎什]+"
_AFFIXES = r"^(?:un|re|pre|de|sub|non|mis|auto|multi|over|under)(?=.{4})"
_BRITISH = (("our", "or"), ("is", "iz"), ("ys", "yz"), ("tre", "ter"), ("ence", "ense"))
# Cutting a word short stands in for a stemmer in the alphabets that have none here.
_FOREIGN_STEM = 5
_COMMON = 5
_KEPT_CHARS = 2000

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()


def fold(text: str) -> str:
    """Drop the differences of case, width and accent."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize(
        "NFC", re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text))
    ).casefold()


def normalize(text: str) -> str:
    """Normalise a text's Unicode forms, case and spacing, for comparison."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def atoms(text: str) -> Sequence[str]:
    """Return the folded runs of letters or digits: `getUser_v2` is get, user, v, 2."""
    return _kept_atoms(text) if len(text) <= _KEPT_CHARS else _atoms(text)


def _atoms(text: str) -> Sequence[str]:
    folded = fold(re.sub(_CAMEL_HUMP, lambda hump: f" {hump[0]}", text))
    return re.findall(_ASCII_TOKEN if is_plain(folded) else _TOKEN, folded)


# One text is split for its terms, its names and its language in turn.
_kept_atoms = functools.lru_cache(maxsize=1024)(_atoms)


def is_plain(text: str) -> bool:
    """Whether a text's letters and digits are all ASCII.

    A pattern for every script is slow to make.
    """
    return text.isascii() or re.sub(_PUNCTUATION, "", text).isascii()


def terms(text: str) -> list[str]:
    """Return the stems that carry meaning, in order. Unspaced scripts give pairs of characters."""
    return list(chain.from_iterable(map(_terms_in, atoms(text))))


@functools.lru_cache(maxsize=2**16)
def _terms_in(atom: str) -> tuple[str, ...]:
    if is_unspaced(atom):
        runs = re.split(_GRAMMAR, atom)
        return tuple(run[at : at + 2] for run in runs for at in range(len(run) - 1))
    return (stem(atom),) if not is_stop_word(atom) and (len(atom) > 1 or atom.isdigit()) else ()


@functools.lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    if not word.isascii():
        return word[:_FOREIGN_STEM]
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def is_unspaced(atom: str) -> bool:
    return not atom.isascii() and re.match(f"[{UNSPACED}]", atom) is not None


def is_stop_word(word: str) -> bool:
    return word in _listed("stop_words.txt")


def is_public(word: str) -> bool:
    """Whether everyone uses a name or piece of jargon, so that it singles out no system."""
    return word in _listed("public_names.txt") or is_jargon(word)


def is_jargon(word: str) -> bool:
    """Whether a word is a programmer's, such as `backend`, and no product's name."""
    return word in _listed("jargon.txt")


def is_in_dictionary(word: str) -> bool:
    """Whether a folded word is in the English dictionary, in American or British spelling."""
    spellings = (word, *(word.replace(uk, us) for uk, us in _BRITISH if uk in word))
    return any(_is_in(_dictionary(), spelling) for spelling in spellings)


@functools.lru_cache(maxsize=2**16)
def is_ordinary(word: str) -> bool:
    """Whether a folded word is English, or is made from English: `unmocked`, `retryable`."""
    stems = (stem(word), stem(re.sub(_AFFIXES, "", word))) if word.isascii() else ()
    return is_in_dictionary(word) or any(_commonness(s) is not None or is_public(s) for s in stems)


def is_english(text: str) -> bool:
    """Whether `text` is mostly English. A few names or pieces of jargon don't change that."""
    weights = list(map(_foreignness, atoms(text[:2000])))
    return sum(filter(None, weights)) <= max(3, 0.4 * (len(weights) - weights.count(None)))


@functools.lru_cache(maxsize=2**16)
def _foreignness(word: str) -> int | None:
    """Score how strongly a word suggests another language.

    A lone unknown word may be just a name.
    """
    if word[0].isdigit():
        return None
    if is_ordinary(word) or is_public(word):
        return 0
    return 1 + 2 * (len(word) if is_unspaced(word) else is_stop_word(word) or not word.isascii())


def is_common(word: str) -> bool:
    """Whether a folded word is among the couple of thousand commonest, or is everyday jargon."""
    return (_commonness(stem(word)) or 0) >= _COMMON or is_stop_word(word) or is_public(word)


@functools.lru_cache(maxsize=2**16)
def rarity(term: str) -> float:
    """Rate how much it says that two texts share a term, from 0.2 to 1."""
    if term[0].isdigit():
        return 0.2 if len(term) < 3 else 0.5
    return 1 - 0.08 * (_commonness(term) or 0)


def mass(terms: Iterable[str]) -> float:
    """Add up some terms' rarities, to exactly the same sum in any order."""
    return math.fsum(map(rarity, terms))


def share(terms: Set[str], within: Set[str]) -> float:
    """Return how much of `terms` is in `within`, with rare terms counting for more."""
    total = mass(terms)
    return mass(terms & within) / total if total else 0.0


@functools.cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(_text_of(name).split())


@functools.lru_cache(maxsize=2**16)
def _commonness(stem: str) -> int | None:
    """Return how common a stem is, by its line in the word list, or None if it is unlisted."""
    return next((level for level, stems in enumerate(_stems()) if _is_in(stems, stem)), None)


def _is_in(ordered: Sequence[str], word: str) -> bool:
    """Find a word in a sorted list. A short process would spend longer building a set."""
    at = bisect_left(ordered, word)
    return at < len(ordered) and ordered[at] == word


@functools.cache
def _dictionary() -> list[str]:
    return _text_of("dictionary.txt").split()


@functools.cache
def _stems() -> list[list[str]]:
    return [line.split() for line in _text_of("commonness.txt").splitlines()]


def _text_of(name: str) -> str:
    with open(os.path.join(os.path.dirname(__file__), name), encoding="utf-8") as file:
        return file.read()


def spellings(text: str) -> set[str]:
    """Return the key of anything in `text` that could be a name, however it is cased or spaced."""
    phrases = parts = atoms(text)
    found = set(parts)
    for length in range(1, LONGEST_PHRASE + 1):
        found.update(phrases := list(map(operator.add, phrases, parts[length:])))
    return found


def typo_keys(key: str) -> set[str]:
    """Return keys of which two names that are one typo apart always share at least one."""
    if not TYPO_LENGTH - 1 <= len(key) <= LONGEST_NAME or not key.isalpha():
        return set()
    return {key, *(key[:at] + key[at + 1 :] for at in range(len(key)))}


def estimate_tokens(text: str) -> int:
    return len(text.encode()) // 4 + 1
