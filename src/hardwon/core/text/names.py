"""Find the names and the exact values in a text, and say how surely a name singles out a system."""

import functools
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import accumulate, compress

from hardwon.core.text import words
from hardwon.core.text.words import LETTER, LONGEST_NAME, LONGEST_PHRASE, TYPO_LENGTH

_WORD = r"((?:{0}|\d)++(?:[-_](?:{0}|\d)++)*+)"
_ASCII_WORD = r"([A-Za-z0-9]++(?:[-_][A-Za-z0-9]++)*+)"
_NUMBERED = r"(?:{0}++[-_]?){{1,4}}\d++(?:[A-Za-z](?![A-Za-z]))?"
_OTHER_SCRIPT = r"[\u0370-\u1dff\u3040-\ud7af]{2}"
_GERMAN = re.compile(
    r"(?i)\b(?:der|die|das|den|dem|und|ist|nicht|eine?[nmr]?|mit|für|wenn|bei|im|zu)\b"
)
_OPENS_SENTENCE = re.compile(r"[.!?:。…]\S*\s|[\n\"“(|—–>#*]|\s-\s")
_ACTS = re.compile(
    r"['’]s |, (?:our|my|the) [\w -]{3,40},| \((?:our|my|the) "
    r"| (?:is|was|has|had|does|did|sent|gave|said|told|put|took|[a-z]{3,12}ed"
    r"|(?:say|show|list|report|give|read|return|send|keep|tell|count|charge|bill|mark)s)\b"
)
# Noises, chat's abbreviations, a word that is drawn out, and the mark where a secret stood.
_NO_NAME = re.compile(
    r"h+m+|m+h*m+|[ue]+[hr]*m+|a+h+a*|o+h+|u+h+|u+g+h+|a+r+g+h+|(?:ha|he){2,}h?|wh?o+p+s|oo+[fp]s?"
    r"|wtf|wth|omg|ffs|smh|lmao|rofl|jfc|nvm|meh|huh|duh|doh|yay|yikes|eww?|nah|naw|okk?|ty|np|imho"
    r"|afaik|iirc|lgtm|gonna|wanna|gotta|dunno|kinda|[a-z]{0,12}([a-z])\1\1[a-z]{0,12}|redacted"
)
# People give these a capital as they would in a heading. No one calls a system by one alone.
_GENERIC = frozenset(
    map(
        words.stem,
        re.findall(
            r"\w+",
            "project repository app application service system server client user admin team test "
            "task step phase option plan issue feature note rule file page section error warning "
            "commit branch session agent model tool setting example summary overview guide release",
        ),
    )
)
_STANDARD = re.compile(r"(?:utf|sha|iso|rfc|http|tls|ipv|wpa|python|int|uint|float|aes|win)\d")
# bf16 and arm64 count bits. With a hyphen, db-16 counts machines.
_BITS = re.compile(r"[A-Za-z]{2,5}(?:8|16|32|64|128|256|512)")
# A line of its own that is marked as one, or whose every word but the small ones has a capital.
_HEADING = re.compile(
    r"^(#{1,6} .{1,100}"
    r"|[A-Z][\w'-]*+(?:[ :>/&,-]++(?:[A-Z][\w'-]*+|and|or|of|the|to|for|in)){1,9}:?)$",
    re.MULTILINE,
)


class Form(IntEnum):
    """What makes a word a name, from the least telling to the most."""

    PUBLIC = 1  # Python, Friday
    OPENING = 2  # an ordinary word with a capital that may be only the sentence's or for emphasis
    CODE = 3  # fetch_user, fetchUser
    UNKNOWN = 4  # in no dictionary and in lower case: a name, jargon or a typo
    PROPER = 5  # an ordinary word with a capital in the middle of a sentence
    COINED = 6  # Zephra, db-01, PayFlow


@dataclass(frozen=True)
class Name:
    key: str
    """The same for every way to write it: `db01` for DB-01, db_01 and db 01."""
    form: Form
    written: str
    short: tuple[str, ...] = field(default=())
    """The words that may stand for a longer name: `blue` for Blue Heron."""

    @property
    def is_system(self) -> bool:
        return self.form >= Form.UNKNOWN

    @property
    def series(self) -> str | None:
        """Return what db-01 and db-02 have in common."""
        numbered = re.match(r"(\D+)\d", self.key)
        return numbered[1] if numbered else None


def find_names(text: str) -> list[Name]:
    """Return every mention of a name, in order."""
    names_in = _names_in_english if words.is_english(text) else _reader_of(text)
    return [
        name
        for passage, is_heading in _by_headings(text)
        for run, opens in _runs(passage)
        for name in names_in(run, opens)
        if not (is_heading and name.form is Form.PROPER)
    ]


def is_typo(typed: str, name: str) -> bool:
    """Whether one added, dropped, changed or swapped letter turns a long `name` into `typed`."""
    if len(name) < TYPO_LENGTH or abs(len(typed) - len(name)) > 1:
        return False
    if typed == name or not (typed + name).isalpha():
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, name, strict=False)) if a != b), None)
    if at is None:
        return abs(len(typed) - len(name)) == 1
    a, b = typed[at:], name[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a[1::-1] + a[2:] == b


def _by_headings(text: str) -> Iterator[tuple[str, bool]]:
    """Split a text into passages, marking the headings, in which any word may have a capital."""
    parts = _HEADING.split(text) if "\n" in text else [text]
    return ((part, bool(at % 2)) for at, part in enumerate(parts))


def _runs(text: str) -> Iterator[tuple[list[str], bool]]:
    """Yield each word or capitalised run that may be a name, and if it opens a sentence."""
    parts = re.split(_ASCII_WORD if words.is_plain(text) else _WORD.format(LETTER), text)
    ends = list(accumulate(map(len, parts)))
    run: list[str] = []
    opens, last = True, 0
    for at in compress(range(1, len(parts), 2), map(_may_be_name, parts[1::2])):
        gap, word = parts[at - 1], parts[at]
        if run and not (at == last + 2 and gap == " " and _is_title(word) and _is_title(run[-1])):
            yield run, opens
            run = []
        if not run:
            opens = at == 1 or _OPENS_SENTENCE.search(gap[-8:]) is not None
            opens = opens and not _acts_as_name(word, text, ends[at])
        run.append(word)
        last = at
    if run:
        yield run, opens


@functools.lru_cache(maxsize=2**16)
def _may_be_name(word: str) -> bool:
    return len(word) <= 2 * LONGEST_NAME and (_is_title(word) or bool(_names_in_word(word, False)))


def _acts_as_name(word: str, text: str, end: int) -> bool:
    """Whether a sentence's first word acts with no article, as in "Harbor charged us"."""
    is_plural = word.endswith("s") and not word.endswith(("ss", "us", "is", "as"))
    return bool(_ACTS.match(text, end)) and not is_plural and not words.is_common(word.lower())


def _is_title(word: str) -> bool:
    return word.istitle() and word.isalpha() and not words.is_stop_word(word.lower())


def _names_in_english(run: list[str], opens: bool) -> list[Name]:
    found = _names_in_each(run, opens)
    if len(run) == 1:
        return found
    if len(run) > LONGEST_PHRASE or any(n.form in (Form.COINED, Form.PUBLIC) for n in found):
        return [name for name in found if name.form in (Form.COINED, Form.PUBLIC)]
    keys = tuple(map(words.fold, run))
    return [Name("".join(keys), Form.PROPER, " ".join(run), keys[: 2 if opens else 1])]


def _reader_of(text: str) -> Callable[[list[str], bool], list[Name]]:
    """Return a name finder for other languages, in which an unknown word must stand out."""
    in_other_script, in_german = re.search(_OTHER_SCRIPT, text), _GERMAN.search(text)

    def names_in(run: list[str], opens: bool) -> list[Name]:
        if in_other_script and run[0].isascii():
            return _names_in_english(run, opens)
        # German gives every noun a capital, so there a name is the noun after one: Zähler Zephra.
        standing_out = run[(1 if in_german or opens else 0) :]
        names = _names_in_each(run, opens)
        kept = (
            n if n.written in standing_out and n.written.istitle() else _doubted(n) for n in names
        )
        return list(filter(None, kept))

    return names_in


def _doubted(name: Name) -> Name | None:
    has_inner_capital = any(map(str.isupper, name.written[1:]))
    if name.form in (Form.PUBLIC, Form.CODE) or name.series or has_inner_capital:
        return name
    return Name(name.key, Form.OPENING, name.written) if name.written[0].isupper() else None


def _names_in_each(run: list[str], opens: bool) -> list[Name]:
    return [name for at, word in enumerate(run) for name in _names_in_word(word, opens and not at)]


@functools.lru_cache(maxsize=2**16)
def _names_in_word(word: str, opens: bool) -> list[Name]:
    parts = words.atoms(word)
    key = "".join(parts)
    if not parts or (parts[0][0].isdigit() and len(parts) < 3):
        return []
    if _NO_NAME.fullmatch(key):
        return []
    if words.is_public(key):
        return [Name(key, Form.PUBLIC, word)]
    if len(parts) == 1:
        form = _form_of_plain(word, key, opens)
        return [Name(key, form, word)] if form else []
    letter = "[A-Za-z]" if word.isascii() else LETTER
    if (numbered := re.match(_NUMBERED.format(letter), word)) and (name := _numbered(numbered[0])):
        return [name]
    if "-" in word or "_" in word:
        inner = [
            n
            for at, piece in enumerate(re.split("[-_]", word))
            for n in _names_in_word(piece, opens and not at)
        ]
        is_code = "_" in word or word.count("-") > 1 or _is_service(parts)
        return [*inner, Name(key, Form.CODE, word)] if is_code else inner
    if not word.isalpha():
        return []
    inner = [Name(p, Form.UNKNOWN, p) for p in parts if _form_of_plain(p, p, opens) is Form.UNKNOWN]
    is_code = word[0].islower() or parts[-1] in ("error", "exception", "warning")
    return [Name(key, Form.CODE if is_code else Form.COINED, word), *inner]


def _is_service(parts: Sequence[str]) -> bool:
    """Tell `billing-db` from `well-known`."""
    return words.is_public(parts[-1]) or words.is_public(parts[0])


def _numbered(word: str) -> Name | None:
    """Classify a word that has digits. db-01 and kiln3 are names, and v2, P1 and utf-8 are not."""
    parts = words.atoms(word)
    letters = "".join(part for part in parts if part.isalpha())
    if len(letters) < 2 or any(len(part) == 1 and part.isalpha() for part in parts[:-1]):
        return None
    key = "".join(parts)
    is_public = _STANDARD.match(key) or _BITS.fullmatch(word)
    return Name(key, Form.PUBLIC if is_public else Form.COINED, word)


def _form_of_plain(word: str, key: str, opens: bool) -> Form | None:
    if len(key) < 3 or words.is_stop_word(key) or words.is_public(key):
        return None
    capital = word[0].isupper()
    if not capital:
        return None if words.is_ordinary(key) else Form.UNKNOWN
    # "Refactored" may open a sentence, though no dictionary has it.
    is_inflected = opens and key.endswith(("ed", "ing")) and words.is_ordinary(key)
    if (
        not words.is_in_dictionary(key)
        and not is_inflected
        and not words.is_public(key.removesuffix("s"))
    ):
        return Form.COINED
    is_generic = words.stem(key) in _GENERIC
    return Form.OPENING if opens or word.isupper() or is_generic else Form.PROPER


_NUMBER = re.compile(r"\d(?<![A-Za-z\d_.].)(?<![A-Za-z]-.)\d*+(?:[.,:/-]\d++)*+")
_UNIT = r"%|°[CF]?|\s?(?:[kmcµ]?[gmsl]|[KMGT]i?B|min|h|px|(?:second|minute|hour|day|week)s?)\b"
_VALUE = re.compile(rf"[$€£¥]?{_NUMBER.pattern}(?:{_UNIT})?|`[^`\n]{{1,80}}`|(?<!\S)~?/[\w./-]*\w")
_MOST_SPECIFICS = 40


def numbers(text: str) -> frozenset[str]:
    """Return the numbers that are values. The 01 of db-01 is not one."""
    return frozenset(_NUMBER.findall(text))


def specifics(text: str) -> tuple[str, ...]:
    """Return the names and values in `text`, exactly as given."""
    names = [name.written for name in find_names(text) if name.form >= Form.CODE]
    values = [value.strip("`") for value in _VALUE.findall(text)]
    given = (item for item in dict.fromkeys([*names, *values]) if item in text)
    return tuple(given)[:_MOST_SPECIFICS]
