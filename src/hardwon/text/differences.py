"""Tell when two claims that sound alike can't both be so."""

import re
from collections.abc import Iterator, Set
from contextlib import suppress

from hardwon.records import Episode, Experience
from hardwon.text import slots, words
from hardwon.text.claims import Claim, claim_of, claimed

_MORE = "heavy high higher over above more fast ahead early plus long large overstates overcounts"
_LESS = (
    "light low lower under below less slow behind late minus short small understates undercounts"
)
_OPPOSITES = (
    (_MORE, _LESS),
    ("add", "subtract deduct"),
    ("multiply", "divide"),
    ("before", "after"),
    ("first", "last"),
    ("up", "down"),
    ("enable", "disable"),
    ("include inclusive", "exclude exclusive"),
    ("ascending", "descending"),
    ("true", "false"),
    ("least minimum", "most maximum"),
)
_OPPOSED_STEMS = [[set(map(words.stem, side.split())) for side in pair] for pair in _OPPOSITES]
_UNITS = (
    *("ms millisecond", "s sec second", "min minute", "h hr hour", "day", "week", "month", "year"),
    *("g gram", "kg kilo kilogram", "lb lbs pound", "oz ounce", "tonne ton", "l litre liter", "ml"),
    *("mm", "cm", "m metre meter", "km", "mile", "ft feet", "inch", "% percent", "px", "cent"),
    *("kb", "mb", "gb", "tb", "byte", "wh", "kwh", "mwh", "°c", "°f", "eur euro", "usd dollar"),
)
_UNIT_OF = {name: names for names in _UNITS for name in names.split()}
# One of these for another changes nothing that the checks on directions and units don't see.
_LIGHT = (
    "read show say report give list use run listen set need take want expect count measure come "
    "go get put keep make always too about to"
)
_SAME_SENSE = set(map(words.stem, " ".join([_MORE, _LESS, *_UNITS, _LIGHT]).split()))
_MEASURE = re.compile(r"(\d++(?:[.,]\d++)*+) ?(%|°?[a-z]+)?")
_DENIED = re.compile(r"\b(?:not|never|no longer|don['’]?t|instead of|rather than) (?:\w+ )?\w+")
_MOST_VALUES = 30


def at_odds(one: Experience, other: Experience) -> bool:
    """They give different values, names, units, directions or orders."""
    a, b = telling_values(one, other), telling_values(other, one)
    texts = claimed(one).lower(), claimed(other).lower()
    if (a - b and b - a) or _units_differ(*texts) or _are_opposed(*texts):
        return True
    return slots.is_reordered(*texts) or swaps_a_name(one, other)


def telling_values(one: Experience, other: Experience) -> frozenset[str]:
    """The values of `one`, less those that only work a shared value through its own task."""
    values, shared = claim_of(one).values, claim_of(one).values & claim_of(other).values
    if not isinstance(one, Episode) or not shared or len(values) > _MOST_VALUES:
        return values
    given = Claim.of_text(one.task).values
    if one.outcome == "corrected":
        given |= Claim.of_text(one.answer).values
    inputs = _amounts((given | values) - shared)
    worked = {round(x, 2) for n in inputs for by in _amounts(shared) for x in _worked(n, by)}
    # A value of the task that both repeat, such as the wrong port, is not what they agree on.
    if not shared - given:
        return values
    own = (v for v in values - given if not {round(x, 2) for x in _amounts({v})} & worked)
    return shared | frozenset(own)


def swaps_a_name(one: Experience, other: Experience) -> bool:
    """They say the same sentence, but for a name, a sign or a negation."""
    return any(swap.is_opposed for swap in _swaps(one, other))


def may_differ(one: Experience, other: Experience) -> bool:
    """Each has another word in the same place. It may be a synonym, or another value."""
    if not words.is_english(claimed(one)):
        return claim_of(one).terms != claim_of(other).terms
    return any(_tells(swap.one) and _tells(swap.other) for swap in _swaps(one, other))


def _swaps(one: Experience, other: Experience) -> Iterator[slots.Swap]:
    a, b = claim_of(one), claim_of(other)
    about = (a.values & b.values) and (a.values & b.values) | (a.systems & b.systems)
    return slots.swaps(claimed(one), claimed(other), about)


def _tells(side: Set[str]) -> bool:
    return any(not word[0].isdigit() and word not in _SAME_SENSE for word in side)


def denied(experience: Experience) -> set[str]:
    """The terms that follow a "not"."""
    said = experience.feedback if isinstance(experience, Episode) else experience.text
    found = (words.terms(phrase) for phrase in _DENIED.findall(said.lower()))
    return {term for terms in found for term in [t for t in terms if t not in ("don", "use")][:1]}


def _amounts(values: Set[str]) -> list[float]:
    amounts = []
    for value in sorted(values)[: 2 * _MOST_VALUES]:
        with suppress(ValueError):
            amounts.append(float(value.replace(",", "")))
    return amounts


def _worked(given: float, by: float) -> tuple[float, ...]:
    if by in (0, 1, 100):
        return (given + by, given - by) if by else ()
    return (
        given + by,
        given - by,
        given * by,
        given / by,
        given * (1 + by / 100),
        given * (1 - by / 100),
    )


def _units_differ(one: str, other: str) -> bool:
    def units(text: str) -> dict[str, str]:
        found = _MEASURE.findall(text)
        named = (
            (n, _UNIT_OF.get(unit) or _UNIT_OF.get(unit.removesuffix("s"))) for n, unit in found
        )
        return {number: unit for number, unit in named if unit}

    a, b = units(one), units(other)
    return any(a[number] != b[number] for number in a.keys() & b.keys())


def _are_opposed(one: str, other: str) -> bool:
    a, b = ({words.stem(atom) for atom in words.atoms(text)} for text in (one, other))
    for sides in _OPPOSED_STEMS:
        takes = {tuple(bool(side & said) for side in sides) for said in (a, b)}
        if takes == {(True, False), (False, True)}:
            return True
    return False
