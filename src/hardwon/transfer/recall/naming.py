"""Compare the systems that a message names with those that an experience is about."""

from collections.abc import Iterator, Set
from dataclasses import dataclass
from enum import IntEnum

from hardwon.core.text import words
from hardwon.core.text.names import Form, Name, is_typo
from hardwon.core.text.reading import Reading
from hardwon.transfer.recall.query import Query


class Strength(IntEnum):
    """How far a shared name shows, by itself, that two texts are about one system."""

    WEAK = 1  # a public name, or one that only comes up along the way
    FAIR = 2  # an ordinary word that just one side uses as a name
    GOOD = 3  # an ordinary word that both use as a name
    STRONG = 4  # a word that is in no dictionary, or a name with a typo
    SURE = 5  # a coined name


@dataclass(frozen=True)
class Naming:
    shared: Name | None = None
    strength: Strength | None = None
    rival: Name | None = None
    """Another system, which the message names in place of the experience's."""
    system: Name | None = None
    """The experience's, if there is a rival."""


def compare(query: Query, reading: Reading, stored: Set[str]) -> Naming:
    """Find the strongest name that a message shares with an experience, or a rival that it names.

    `stored` holds the names that some experience has, which are therefore no typos.
    """
    links = list(_links(query, reading, stored))
    linked = {name.key for _, name in links}
    system = _unnamed_system(reading, linked)
    if system and (rival := _rival(query, reading, system, linked)):
        return Naming(rival=rival, system=system)
    strength, shared = max(links, key=lambda link: link[0], default=(None, None))
    return Naming(shared, strength)


def _unnamed_system(reading: Reading, linked: Set[str]) -> Name | None:
    """Return the system that an experience is about, if the message doesn't name it.

    A coined name may come second, after a place that the message does share.
    """
    if reading.system and reading.system.key not in linked:
        return reading.system
    if reading.system:
        is_settled = reading.system.form is not Form.PROPER or linked & reading.coined
        coined = (name for name in reading.subjects if name.form is Form.COINED)
        return None if is_settled else next(coined, None)
    # "Ferry manifest says 3" may be about Ferry, though any first word has a capital.
    opening = (
        n for n in reading.subjects if reading.topic == words.stem(n.key) and reading.is_a_task
    )
    return next(
        (
            n
            for n in opening
            if n.form is Form.OPENING and not words.is_common(n.key) and n.key not in linked
        ),
        None,
    )


def _links(query: Query, reading: Reading, stored: Set[str]) -> Iterator[tuple[Strength, Name]]:
    for name in reading.subjects:
        is_spelled = name.key in query.spellings
        strength = _exact(query, name, reading) if is_spelled else _inexact(query, name, stored)
        if strength:
            yield strength, name
    # Stored as "relay 7", asked for as "relay-7".
    for key in query.names.keys() & reading.spellings:
        if (name := query.names[key]).form is Form.COINED:
            yield Strength.STRONG if name.series else Strength.FAIR, name
    for name in reading.mentions:
        if name.form >= Form.CODE and name.key in query.spellings:
            yield Strength.GOOD if name.form is Form.COINED else Strength.WEAK, name


def _exact(query: Query, name: Name, reading: Reading) -> Strength | None:
    as_asked = query.names.get(name.key)
    forms = {name.form, as_asked.form} if as_asked else {name.form}
    parts = words.atoms(name.written)
    is_main = name is reading.subjects[0] and reading.is_focused
    if name.form is Form.PUBLIC:
        return Strength.WEAK
    if name.form is Form.CODE:
        return Strength.GOOD if as_asked else Strength.WEAK
    if len(parts) > 1 and not name.series and (is_main or name.form is Form.COINED):
        # "pay flow" may be just two words, though PayFlow is a name.
        is_telling = as_asked or not all(map(words.is_common, parts))
        if name.form is Form.PROPER and not as_asked and query.has_phrase(name.written):
            return Strength.GOOD if query.uses_as_name(name.written.lower()) else Strength.FAIR
        return Strength.SURE if is_telling else Strength.GOOD
    if Form.COINED in forms:
        return Strength.SURE
    if Form.UNKNOWN in forms:
        return Strength.SURE if is_main else Strength.GOOD
    is_unrivalled = not reading.system or reading.system.form is Form.UNKNOWN
    return _ordinary(query, name, is_main or (is_unrivalled and reading.is_focused))


def _ordinary(query: Query, name: Name, is_main: bool) -> Strength | None:
    """Rate a shared ordinary word by how many sides use it as a name. A common word counts less."""
    sides = (name.form is Form.PROPER) + query.uses_as_name(name.key)
    is_telling = is_main and not words.is_common(name.key)
    return (
        (None, Strength.WEAK, Strength.FAIR, Strength.GOOD)[sides + is_telling] if sides else None
    )


def _inexact(query: Query, name: Name, stored: Set[str]) -> Strength | None:
    """Rate a name that the message has only inexactly: with one typo, or by its first word."""
    for typed in query.unknown_words if name.is_system else ():
        if typed.key not in stored and is_typo(typed.key, name.key):
            return Strength.STRONG
    for word in name.short:
        # Red Fox is not short for Red Kite.
        if word in query.spellings and all(word not in n.short for n in query.names.values()):
            return Strength.GOOD if query.uses_as_name(word) else Strength.FAIR
    return None


def _rival(query: Query, reading: Reading, system: Name, linked: Set[str]) -> Name | None:
    """Return the message's likeliest name for a system that the experience is not about."""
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
