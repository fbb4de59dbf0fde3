"""Ids: of a text, and of an event."""

import hashlib
import json
import os

ID_DIGITS = 16


def content_id(*parts: str) -> str:
    """Return an id that depends on `parts` alone, so that the same thing is never stored twice."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:ID_DIGITS]


def random_id() -> str:
    return os.urandom(ID_DIGITS // 2).hex()
