"""Take secrets out of text, and leave hashes, ids and numbers alone.

A secret is known by its name, its place or its issuer's format. Looking random is not enough, since
a commit hash does too, unless it has a form that no hash or id has. The work is linear in the text.
"""

import re
from collections.abc import Iterator

from hardwon.core.redact import named, nearby, placed, vendor_keys
from hardwon.core.redact.values import REDACTED, Span

__all__ = ["REDACTED", "redact", "secrets_in", "without_password"]


def redact(text: str) -> str:
    pieces, done = [], 0
    for start, end in _spans(text):
        pieces += [text[done:start], REDACTED]
        done = end
    return "".join([*pieces, text[done:]])


def secrets_in(text: str) -> list[str]:
    return [text[start:end] for start, end in _spans(text)]


def _spans(text: str) -> Iterator[Span]:
    """Yield the start and end of each secret in a text, in order, joining those that overlap."""
    found = sorted(
        span for finder in (named, placed, vendor_keys, nearby) for span in finder.find(text)
    )
    start, end = found[0] if found else (0, 0)
    for later_start, later_end in found:
        if later_start > end:
            yield start, end
            start = later_start
        end = max(end, later_end)
    if found:
        yield start, end


def without_password(url: str) -> str:
    """Return a store's address without its password."""
    plain = re.sub(r"(?<=[?&])(?:ssl)?password=[^&]*&?", "", url).rstrip("?&")
    return re.sub(r"(?s)\A(\w+://[^:/]*):.*@", r"\1@", plain)
