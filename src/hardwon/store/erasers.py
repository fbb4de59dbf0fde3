"""Functions that take something out of a text, and how one is applied to a record."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any

from hardwon.core.errors import InputError
from hardwon.core.limits import LOGGED_CHARS, checked_text
from hardwon.core.redact import REDACTED, redact
from hardwon.core.redact.values import looks_like_a_password

Eraser = Callable[[str], str]

_SHORTEST = 3
# A shorter text counts only as a whole word: "port" is in "report" by chance.
_TELLING_CHARS = 8
# These fields hold ids and fixed words, which the store needs as they are.
_STRUCTURAL = frozenset(
    {
        *("id", "namespace", "created", "time", "edited", "author", "conversation", "replaces"),
        *("episode", "episodes", "echoes", "lesson", "run", "step", "worker", "workers", "event"),
        *("outcome", "status", "target", "verdict", "assessment", "was", "state", "decided_by"),
        *("material", "digest", "hash", "harness", "injected", "repair_of"),
        *("action", "kind", "learned_from", "conversations", "until", "undoes", "writer", "merged"),
        *("would_replace", "would_merge", "proposes", "mode", "judge", "doing"),
    }
)


def text_eraser(text: str) -> Eraser:
    if len(text := checked_text(text, "text").strip()) < _SHORTEST:
        raise InputError(f"Give at least {_SHORTEST} characters to forget.")
    return _eraser_of([text])


def secrets_eraser(found: Iterable[str]) -> Eraser:
    """Make an eraser for all secrets, and for known ones that stand bare, without their setting."""
    bare = _eraser_of(sorted(filter(looks_like_a_password, found), key=len, reverse=True))
    return lambda text: redact(bare(text))


def erased(value: Any, eraser: Eraser) -> Any:
    """Return a record, with the eraser applied to each text that a person or a program wrote."""
    if isinstance(value, str):
        return eraser(value)
    if isinstance(value, tuple | list):
        return type(value)(erased(item, eraser) for item in value)
    if isinstance(value, dict):
        return {k: item if k in _STRUCTURAL else erased(item, eraser) for k, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        free = (field.name for field in fields(value) if field.name not in _STRUCTURAL)
        return replace(value, **{name: erased(getattr(value, name), eraser) for name in free})
    return value


def _eraser_of(texts: list[str]) -> Eraser:
    """Make an eraser for texts in any case and spacing, JSON-escaped or cut short."""
    spellings = dict.fromkeys(spelling for text in texts for spelling in _spellings(text))
    patterns = "|".join([re.escape(REDACTED), *map(_pattern, spellings)])
    pattern = re.compile(patterns, re.IGNORECASE)

    def erase(text: str) -> str:
        starts = (_start_at_the_end(text, whole) for whole in texts)
        cut = max(starts, default=0) if len(text) == LOGGED_CHARS else 0
        return pattern.sub(REDACTED, text[:-cut] + REDACTED if cut else text)

    return erase


def _spellings(text: str) -> list[str]:
    once = [json.dumps(text, ensure_ascii=only_ascii)[1:-1] for only_ascii in (False, True)]
    return [*(json.dumps(escaped)[1:-1] for escaped in once), *once, text]


def _pattern(text: str) -> str:
    literal = r"\s+".join(map(re.escape, text.split()))
    is_word = len(text) < _TELLING_CHARS and text.isascii() and text.isalnum()
    return rf"(?:(?<=\\[nrt])|(?<![^\W_])){literal}(?![^\W_])" if is_word else literal


def _start_at_the_end(text: str, whole: str) -> int:
    """Count how much of the start of `whole` ends a text, if that is more than chance."""
    sizes = range(min(len(whole) - 1, len(text)), _TELLING_CHARS - 1, -1)
    return next((size for size in sizes if text.endswith(whole[:size])), 0)
