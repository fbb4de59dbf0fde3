"""Refuse a regular expression that is wrong, or that could take very long."""

import re
from collections.abc import Iterator
from re import _parser  # type: ignore[attr-defined]
from typing import Any

# Each further repeat that can take the same characters multiplies the time by a line's length.
_MOST_OVERLAPPING = 2
# A repeat of up to this many is as good as written out.
_FEW = 4
_REPEATS = (_parser.MAX_REPEAT, _parser.MIN_REPEAT)
_SAMPLE = [*map(chr, range(9, 127)), "é"]
_CLASSES = {
    value[1][0][1]: escape for escape, value in _parser.CATEGORIES.items() if value[0] is _parser.IN
}


def fault_in_regex(pattern: str) -> str | None:
    try:
        if re.search(pattern, ""):
            return "it matches every text"
    except (re.error, OverflowError) as error:
        return f"it is no regular expression ({error}). Put a \\ before each of ( [ . * + ? in it"
    if _could_be_slow(_parser.parse(pattern)):
        return "it could take very long, since its repeats can match one text in many ways"
    return None


def longest_literal(pattern: str) -> str:
    """Return a text that every match of a pattern holds. It may be empty."""
    parsed = _parser.parse(pattern)
    runs = "".join(chr(value) if op is _parser.LITERAL else "\n" for op, value in parsed)
    return "" if parsed.state.flags & re.IGNORECASE else max(runs.split("\n"), key=len)


def _could_be_slow(items: Any) -> bool:
    """Whether a pattern nests repeats that match the same characters, or has many in a row."""
    every = list(_flattened(items))
    if any(op in (_parser.GROUPREF, _parser.GROUPREF_EXISTS) for op, _ in every):
        return True
    if any(op in _REPEATS and value[1] > 1 and _is_ambiguous(value[2]) for op, value in every):
        return True
    optional = sum(op in _REPEATS and value[0] != value[1] for op, value in every)
    has_many = optional + sum(op is _parser.BRANCH for op, _ in every) > _FEW**2
    return has_many or _overlap(items, [])[0] > _MOST_OVERLAPPING


def _overlap(items: Any, repeats: list[set[str]]) -> tuple[int, list[set[str]]]:
    """Return the most repeats that can vie for one character, and those still open at the end.

    Only one branch is taken at a time, and nothing is retried within a lookahead that has ended.
    """
    most = 0
    for op, value in items:
        ways = [_overlap(way, repeats) for way in _nested(op, value)]
        if ways and op not in (_parser.ASSERT, _parser.ASSERT_NOT):
            repeats = max((left for _, left in ways), key=len)
        if op in _REPEATS and value[1] > _FEW:
            repeats = [*repeats, _characters(value[2])]
        elif op in (_parser.LITERAL, _parser.IN):
            # A repeat has one place to end, if it can't take the character after it.
            repeats = [taken for taken in repeats if taken & _characters([(op, value)])]
        here = (sum(one in taken for taken in repeats) for one in _SAMPLE)
        most = max(most, *here, *(inner for inner, _ in ways))
    return most, repeats


def _nested(op: Any, value: Any) -> list[Any]:
    if op in (*_REPEATS, _parser.POSSESSIVE_REPEAT):
        return [[item for item in _flattened(value[2]) if item[0] in _REPEATS]]
    if op in (_parser.SUBPATTERN, _parser.ASSERT, _parser.ASSERT_NOT):
        return [value[-1]]
    return value[1] if op is _parser.BRANCH else [value] if op is _parser.ATOMIC_GROUP else []


def _is_ambiguous(repeated: Any) -> bool:
    """Whether a repeated group has a choice, and no character that sets its repetitions apart."""
    choices = [item for item in _flattened(repeated) if item[0] in (*_REPEATS, _parser.BRANCH)]
    branches = (value[1] for op, value in choices if op is _parser.BRANCH)
    for starts in ([_characters(way[:1]) for way in ways] for ways in branches):
        if not all(starts) or sum(map(len, starts)) > len(set().union(*starts)):
            return True
    inner = [_characters(value[2]) for op, value in choices if op in _REPEATS]
    while len(repeated) == 1 and repeated[0][0] is _parser.SUBPATTERN:
        repeated = repeated[0][1][3]
    separators = {chr(value) for op, value in repeated if op is _parser.LITERAL}
    return len(inner) > 1 or any(not separators - taken for taken in inner)


def _flattened(items: Any) -> Iterator[tuple[Any, Any]]:
    """Yield each item of a parsed pattern and those nested in it, except within a simple repeat."""
    for op, value in items:
        yield op, value
        for way in _nested(op, value):
            yield from way if op in (*_REPEATS, _parser.POSSESSIVE_REPEAT) else _flattened(way)


def _characters(items: Any) -> set[str]:
    """Return the sample characters that some item can match."""
    taken: set[str] = set()
    for op, value in items:
        if op is _parser.LITERAL:
            taken.add(chr(value))
        elif op is _parser.RANGE:
            taken |= {one for one in _SAMPLE if value[0] <= ord(one) <= value[1]}
        elif op is _parser.CATEGORY:
            taken |= set(filter(re.compile(_CLASSES[value]).match, _SAMPLE))
        elif op is _parser.IN and value[0][0] is _parser.NEGATE:
            taken |= set(_SAMPLE) - _characters(value[1:])
        elif op is _parser.IN:
            taken |= _characters(value)
        elif op in (_parser.SUBPATTERN, *_REPEATS):
            taken |= _characters(value[-1])
        else:
            taken |= set(_SAMPLE) - ({chr(value)} if op is _parser.NOT_LITERAL else set())
    return taken
