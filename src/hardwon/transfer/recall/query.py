"""A message, read once for everything that a lookup compares."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from hardwon.core.text import words
from hardwon.core.text.names import Form, Name, find_names
from hardwon.core.text.words import spellings, typo_keys

# The word index is asked for at most this many terms.
_MOST_KEYS = 64
_SEARCHED_CHARS = 500
# What stands around a word, which is the NUL here, when it is in code or has no article.
_NAME_SETTING = re.compile(
    r"(?<![a-z])\0(?:_|::|[./]\w|[A-Z][a-z])|[_/]\0(?![A-Za-z])"
    r"|-\0-|\0['’]s |(?:\b(?:in|at|on|from|via|into|through|by|according to) |^|[.?!] )\0(?!\w)"
)
# The same, where it is a whole name, and no part of an identifier or of a longer one.
_ALONE = re.compile(
    r"\0['’]s |\b(?:in|at|on|from|via|into|through|by|according to) \0(?![\w-]| [A-Z\d])"
)


@dataclass(frozen=True)
class Query:
    text: str
    everyday: frozenset[str] = frozenset()
    """The keys of words that this project uses too often for them to name anything."""

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self._term_counts)

    @cached_property
    def names(self) -> dict[str, Name]:
        """Return the message's names by key, each in its most telling form."""
        found = (name for name in find_names(self.text) if name.key not in self.everyday)
        return {name.key: name for name in sorted(found, key=lambda name: name.form)}

    @cached_property
    def spellings(self) -> set[str]:
        """Return the keys that the message spells, but not by accident: "how do I" is no DOI."""
        small = groupby(words.atoms(self.text), lambda a: words.is_stop_word(a) or a in ("a", "i"))
        rows = (list(atoms) for is_small, atoms in small if is_small)
        accidents = {key for row in rows if row[1:] for key in spellings(" ".join(row))}
        return spellings(self.text) - (accidents - {*words.atoms(self.text), *self.names})

    @cached_property
    def english(self) -> bool:
        return words.is_english(self.text)

    @cached_property
    def unknown_words(self) -> list[Name]:
        """Return the names that could be a typo of another."""
        unknown = (n for n in self.names.values() if n.form in (Form.COINED, Form.UNKNOWN))
        return self._rarest_first([name for name in unknown if name.key.isalpha()])[:_MOST_KEYS]

    def uses_as_name(self, key: str) -> bool:
        """Whether an ordinary word stands as a name does: capital, in code or with no article."""
        if (name := self.names.get(key)) and name.form >= Form.PROPER:
            return True
        if name and name.written.isupper():
            return True
        return self._stands_in(_NAME_SETTING, key)

    def names_outright(self, key: str) -> bool:
        """Whether an ordinary word is an owner or a place, as in "Maple's" and "on maple"."""
        return self._stands_in(_ALONE, key)

    def has_phrase(self, phrase: str) -> bool:
        """Whether the message has a phrase as prose would, in lower case and with spaces."""
        return phrase.lower() in self.text

    @cached_property
    def possible_names(self) -> set[str]:
        """Return the uncommon words that stand as a name does, in any case."""
        atoms = dict.fromkeys(words.atoms(self.text[:_SEARCHED_CHARS]))
        uncommon = (a for a in atoms if a.isalpha() and len(a) > 3 and not words.is_common(a))
        return {atom for atom in uncommon if self.uses_as_name(atom)} - self.everyday

    def _stands_in(self, setting: re.Pattern[str], key: str) -> bool:
        # Not a pattern made for each word: that takes longer than all the rest of a lookup.
        text, lowered = self.text, self._lowered
        at = lowered.find(key)
        while at >= 0:
            before, after = lowered[max(0, at - 14) : at], text[at + len(key) : at + len(key) + 3]
            if setting.search(f"{before}\0{after}"):
                return True
            at = lowered.find(key, at + 1)
        return False

    def term_keys(self) -> list[str]:
        """Return the terms to search the word index for, the rarest and least repeated first."""
        ranked = sorted(self.terms, key=lambda t: (-words.rarity(t), self._term_counts[t], t))
        coded = [name.key for name in self.names.values() if name.form >= Form.CODE]
        return [*ranked[:_MOST_KEYS], *coded[:_MOST_KEYS]]

    def name_keys(self) -> set[str]:
        return self.spellings.union(*(typo_keys(name.key) for name in self.unknown_words))

    @cached_property
    def _lowered(self) -> str:
        """Return the text in lower case and at the same length, which İ would change."""
        return self.text.replace("İ", "I").replace("\0", " ").lower()

    @cached_property
    def _term_counts(self) -> Counter[str]:
        return Counter(words.terms(self.text))

    def _rarest_first(self, names: list[Name]) -> list[Name]:
        return sorted(names, key=lambda name: self._term_counts[words.stem(name.key)])
