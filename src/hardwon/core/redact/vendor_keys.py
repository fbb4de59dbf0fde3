"""Find secrets in a vendor's key format. `training/build_secret_formats.py` lists those."""

import functools
import json
import os
import re
from collections.abc import Iterator

from hardwon.core.redact.values import Span, is_placeholder, looks_generated

FORMATS = os.path.join(os.path.dirname(__file__), "formats.jsonl")

_TOKEN = r"(?a)(?:(?<=\\[nrt])|(?<![\w+.~$-])(?<!\\))[\w+.~$:/%=-]{16,}+"
_STARTS_A_PART = r"(?<![\w+~-])[\w]|(?<=\dm)\w"
# A format is tried at each start of a part, and a long token has many.
_MOST_PARTS = 40
_TAIL = r"[\w-]{16,}+"
_MAY_BE_ISSUED = r"\d|[A-Z]{3}"
_OWN_PREFIX = "hardwon_"
_PUBLISHABLE = "pk_"


def find(text: str) -> Iterator[Span]:
    for token in re.finditer(_TOKEN, text):
        if re.search(_MAY_BE_ISSUED, token[0]):
            yield from ((token.start() + a, token.start() + b) for a, b in _in_token(token[0]))


def _in_token(token: str) -> Iterator[Span]:
    formats = [(pieces, p) for pieces, p in _formats() if any(piece in token for piece in pieces)]
    prefixes = [piece for pieces, _ in formats for piece in pieces if _is_a_prefix(piece)]
    for part, _ in zip(re.finditer(_STARTS_A_PART, token), range(_MOST_PARTS), strict=False):
        start = part.start()
        exact = (re.compile(pattern).match(token, start) for _, pattern in formats)
        ends = [found.end() for found in exact if found]
        # Issuers lengthen and shorten their tokens, and keep the prefix.
        for prefix in (p for p in (*prefixes, _OWN_PREFIX) if token.startswith(p, start)):
            if (tail := re.compile(_TAIL).match(token, start + len(prefix))) and looks_generated(
                tail[0]
            ):
                ends.append(tail.end())
        value = token[start : max(ends, default=start)]
        if not is_placeholder(value) and not value.startswith(_PUBLISHABLE):
            yield start, start + len(value)


def _is_a_prefix(piece: str) -> bool:
    return piece[0].isalpha() and piece[-1] in "_-."


@functools.cache
def _formats() -> list[tuple[list[str], str]]:
    with open(FORMATS, encoding="ascii") as lines:
        return [(pieces, pattern) for _, pieces, pattern in map(json.loads, lines)]
