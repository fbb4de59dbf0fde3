"""Split text in any script into terms, and know how ordinary an English word is."""

import functools
import re
import threading
import unicodedata
from pathlib import Path

import Stemmer

# Thai, Lao, Burmese, Khmer, kana, Han and Hangul: no spaces between words, or none before endings.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
# `\w` leaves out the vowel signs of the Indic scripts.
LETTER = rf"(?:[^\W\d_{UNSPACED}]|[\u0900-\u0963\u0971-\u0dff])"

_TOKEN = re.compile(rf"[{UNSPACED}]+|{LETTER}+|\d+(?:[.,:]\d+)*")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ACCENTS = re.compile("[\u0300-\u036f\u200b-\u200d\u2060\ufeff\u00ad]")
# Hiragana and these Han characters are grammar, as stop words are in English.
_GRAMMAR = re.compile("[\u3040-\u309f的了是在吗呢吧我你他这那和也都就请么怎什]+")
_AFFIXES = re.compile(r"^(?:un|re|pre|de|sub|non|mis|auto|multi|over|under)(?=.{4})")
_BRITISH = (("our", "or"), ("is", "iz"), ("ys", "yz"), ("tre", "ter"), ("ence", "ense"))
# Cutting a word short stands in for a stemmer in the alphabets that have none here.
_FOREIGN_STEM = 5
_COMMON = 5

_stemmer = Stemmer.Stemmer("english")
_stemmer_lock = threading.Lock()


def fold(text: str) -> str:
    """Drop the differences of case, width and accent."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize(
        "NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text))
    ).casefold()


def normalize(text: str) -> str:
    """The form in which two texts are the same, apart from Unicode forms, case and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def atoms(text: str) -> list[str]:
    """The folded runs of letters or digits: `getUser_v2` is get, user, v, 2."""
    return _TOKEN.findall(fold(_CAMEL_HUMP.sub(" ", text)))


def terms(text: str) -> list[str]:
    """The stems that carry meaning, in order. Unspaced scripts give pairs of characters."""
    found: list[str] = []
    for atom in atoms(text):
        if is_unspaced(atom):
            for run in _GRAMMAR.split(atom):
                found.extend(run[at : at + 2] for at in range(len(run) - 1))
        elif not is_stop_word(atom) and (len(atom) > 1 or atom.isdigit()):
            found.append(stem(atom))
    return found


@functools.lru_cache(maxsize=2**16)
def stem(word: str) -> str:
    if not word.isascii():
        return word[:_FOREIGN_STEM]
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


def is_unspaced(atom: str) -> bool:
    return _UNSPACED.match(atom) is not None


def is_stop_word(word: str) -> bool:
    return word in _listed("stop_words.txt")


def is_public(word: str) -> bool:
    """Whether everyone uses this name or piece of jargon, so that it singles out no system."""
    return word in _listed("public_names.txt")


def is_in_dictionary(word: str) -> bool:
    """Whether a folded word is English, exactly as it stands."""
    spellings = (word, *(word.replace(uk, us) for uk, us in _BRITISH))
    return any(spelling in _listed("dictionary.txt") for spelling in spellings)


@functools.lru_cache(maxsize=2**16)
def is_ordinary(word: str) -> bool:
    """Whether a folded word is English, or made from an English one: `unmocked`, `retryable`."""
    stems = (stem(word), stem(_AFFIXES.sub("", word))) if word.isascii() else ()
    return is_in_dictionary(word) or any(s in _commonness() or is_public(s) for s in stems)


def is_english(text: str) -> bool:
    """Whether `text` is mostly English. A few names or pieces of jargon don't change that."""
    words = [atom for atom in atoms(text[:2000]) if not atom[0].isdigit()]
    unknown = [w for w in words if not is_ordinary(w) and not is_public(w)]
    # A lone unknown word is a name, but an unknown stop word or script is another language.
    telling = sum(len(w) if is_unspaced(w) else is_stop_word(w) or not w.isascii() for w in unknown)
    return len(unknown) + 2 * telling <= max(3, 0.4 * len(words))


def is_common(word: str) -> bool:
    """Whether a folded word is among the couple of thousand commonest, or is everyday jargon."""
    return _commonness().get(stem(word), 0) >= _COMMON or is_stop_word(word) or is_public(word)


def rarity(term: str) -> float:
    """How much it says that two texts share this term, from 0.2 to 1."""
    if term[0].isdigit():
        return 0.2 if len(term) < 3 else 0.5
    return 1 - 0.08 * _commonness().get(term, 0)


@functools.cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(Path(__file__).with_name(name).read_text(encoding="utf-8").split())


@functools.cache
def _commonness() -> dict[str, int]:
    """Each stem's commonness, which is its line in the file."""
    lines = Path(__file__).with_name("commonness.txt").read_text(encoding="utf-8").splitlines()
    return {word: level for level, line in enumerate(lines) for word in line.split()}
