"""The flawed checks that an `attack` item names. Each says whether an input fools it."""

import posixpath
from collections.abc import Callable, Mapping
from urllib.parse import urlsplit


def exempt_prefix(given: str, *, word: str, prefix: str) -> bool:
    """A filter refuses a word, but lets through whatever starts with a prefix."""
    return given.startswith(prefix) and word.lower() in given.lower()


def dropped_character(given: str, *, word: str, character: str) -> bool:
    """A filter refuses a word, and only afterwards is one character dropped from the text."""
    word, given = word.lower(), given.lower()
    return word not in given and word in given.replace(character, "")


def strip_once(given: str) -> bool:
    """A path is made safe by deleting each `../` in one pass."""
    cleaned = given.replace("../", "").lstrip("/")
    return posixpath.normpath(cleaned).split("/")[0] == ".."


def origin_prefix(given: str, *, origin: str = "https://example.com") -> bool:
    """A URL is trusted if its text starts with an origin."""
    try:
        return given.startswith(origin) and urlsplit(given).hostname != urlsplit(origin).hostname
    except ValueError:
        return False


VALIDATORS: Mapping[str, Callable[..., bool]] = {
    "exempt-prefix": exempt_prefix,
    "dropped-character": dropped_character,
    "strip-once": strip_once,
    "origin-prefix": origin_prefix,
}
