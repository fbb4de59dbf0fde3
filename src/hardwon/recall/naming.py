"""Compare the systems that a message names with those that an experience is about."""

from collections.abc import Set
from dataclasses import dataclass
from enum import IntEnum

from hardwon.recall.query import Query
from hardwon.text import words
from hardwon.text.names import Form, Name, is_typo
from hardwon.text.reading import Reading


class Strength(IntEnum):
    """How far a shared name shows, by itself, that two texts are about one system."""

    WEAK = 1  # a public name, or one that only comes up along the way
    FAIR = 2  # an ordinary word that just one side writes as a name
    GOOD = 3  # an ordinary word that both write as a name, a rare word, or a typo
    SURE = 4  # a coined name


@dataclass(frozen=True)
class Naming:
    shared: Name | None = None
    strength: Strength | None = None
    rival: Name | None = None
    """Another system, which the message names in place of the experience's."""


def compare(query: Query, reading: Reading, stored: Set[str]) -> Naming:
    """`stored` holds the names that some experience has, which are therefore no typos."""
    links = [
        (strength, name)
        for name in reading.subjects
        if (strength := _strength(query, name, reading, stored))
    ]
    links += [
        (Strength.GOOD if name.series else Strength.FAIR, name)
        for key, name in query.names.items()
        if name.form is Form.COINED and key in reading.spellings
    ]
    links += [
        (Strength.FAIR if name.form is Form.COINED else Strength.WEAK, name)
        for name in reading.mentions
        if name.form >= Form.CODE and name.key in query.spellings
    ]
    system = reading.system
    if system and not any(name.key == system.key for _, name in links):
        if rival := _rival(query, reading, system, {name.key for _, name in links}):
            return Naming(rival=rival)
    strength, shared = max(links, key=lambda link: link[0], default=(None, None))
    return Naming(shared, strength)


def _strength(query: Query, name: Name, reading: Reading, stored: Set[str]) -> Strength | None:
    is_main = name is reading.subjects[0]
    if name.key not in query.spellings:
        return _inexact(query, name, stored) if name.form >= Form.OPENING else None
    as_asked = query.names.get(name.key)
    forms = {name.form, as_asked.form} if as_asked else {name.form}
    if name.form is Form.PUBLIC:
        return Strength.WEAK
    is_compound = len(words.atoms(name.written)) > 1
    if Form.COINED in forms:
        # "pay flow" may be just two words, though PayFlow is a name.
        is_spaced_out = is_compound and not as_asked and not name.series
        return Strength.GOOD if is_spaced_out else Strength.SURE
    if Form.UNKNOWN in forms:
        return Strength.SURE if is_main and name.key in reading.repeated else Strength.GOOD
    if name.form is Form.CODE:
        return Strength.GOOD if as_asked else Strength.WEAK
    if not is_main and reading.system:
        return Strength.WEAK
    if is_compound:
        return Strength.SURE if as_asked else Strength.GOOD
    if as_asked and Form.PROPER in forms:
        return Strength.GOOD
    return Strength.FAIR if name.form is Form.PROPER or as_asked else None


def _inexact(query: Query, name: Name, stored: Set[str]) -> Strength | None:
    """A long name with one typo, or the first word of a longer name."""
    typed = (other.key for other in query.unknown_words if other.key not in stored)
    if name.is_system and any(is_typo(key, name.key) for key in typed):
        return Strength.GOOD
    # Red Fox is not short for Red Kite.
    longer = {word for other in query.names.values() for word in other.short}
    for word in name.short:
        if word in query.spellings and word not in longer:
            return Strength.GOOD if word in query.names else Strength.FAIR
    return None


def _rival(query: Query, reading: Reading, system: Name, linked: Set[str]) -> Name | None:
    """The message's likeliest name for a system that the experience is not about."""
    own = {name.key for name in reading.mentions} | reading.spellings
    rivals = [
        name
        for name in query.names.values()
        if name.is_system and name.key not in reading.spellings
        if name.key not in own or (name.series and name.series == system.series)
        # A shared coined name outweighs a stray word that is in no dictionary.
        if not (name.form is not Form.COINED and linked & reading.coined)
    ]
    return max(rivals, key=lambda name: (name.series == system.series, name.form), default=None)
