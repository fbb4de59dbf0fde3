"""One lesson of a register, and how to find it among named fields."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.errors import InputError
from hardwon.text import words

# In order of preference, and as `_simple` leaves them.
_TEXT_NAMES = (
    *("lesson", "lesson learned", "lesson learnt", "rule", "text", "learning", "takeaway"),
    *("insight", "guideline", "guidance", "advice", "recommendation", "instruction", "convention"),
    *("tip", "memory", "content", "body", "what we learned", "regel", "lektion", "erkenntni"),
    *("leccion", "regla", "lecon", "regle", "fix", "solution", "resolution", "description"),
    *("note", "detail", "summary"),
)
_CUE_NAMES = (
    *("cue", "when", "trigger", "situation", "applie when", "applie to", "context", "symptom"),
    *("problem", "title", "topic", "system", "subject", "area", "category", "kontext", "thema"),
)
_BOOKKEEPING = re.compile(
    r"|id|no|nr|number|index|.*\b(?:date|time|at|by|id)|created|updated|added|timestamp|datum"
    r"|author|owner|who|statu|source|tag|priority|severity|score|count"
)
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|\x00")
_SENTENCE_WORDS = 4
EXPECTED = "Expected a column or key named lesson, rule or text."


@dataclass(frozen=True)
class Entry:
    text: str
    cue: str
    place: str
    """The file and line, for errors."""


@dataclass(frozen=True)
class Note:
    """Something that was passed over, for the user to know."""

    text: str


def as_typed(text: str) -> str:
    """`text` without what a word processor, a terminal or a fixed-width export slips into it."""
    return _UNSEEN.sub("", text.replace("\xa0", " "))


def text_field(names: Sequence[str], *, exactly: bool = False) -> int | None:
    """Which of these names holds the lesson: `Lesson`, or failing that `Lesson text (EN)`."""
    simple = [_simple(name) for name in names]
    if (exact := _first_of(_TEXT_NAMES, simple)) is not None or exactly:
        return exact
    loose = [set(name.split()) if not _BOOKKEEPING.fullmatch(name) else set() for name in simple]
    short = [(at, parts) for at, parts in enumerate(loose) if len(parts) < _SENTENCE_WORDS]
    return next((at for wanted in _TEXT_NAMES for at, parts in short if wanted in parts), None)


def prose_field(rows: Sequence[Sequence[str]]) -> int | None:
    """The one field that holds sentences, for when no name tells."""
    width = max(map(len, rows), default=0)
    lengths = [sum(len(row[at].split()) for row in rows if at < len(row)) for at in range(width)]
    prose = [at for at in range(width) if lengths[at] >= _SENTENCE_WORDS * len(rows)]
    return prose[0] if len(prose) == 1 else None


def entry_of(place: str, names: Sequence[str], cells: Sequence[str], text_at: int | None) -> Entry:
    """The lesson in a row. Other fields that hold sentences stay with it, under their names."""
    cells = [cell.strip() for cell in cells] + [""] * (len(names) - len(cells))
    if text_at is None or not cells[text_at]:
        raise InputError(f"{place}: no text. {EXPECTED}")
    simple = [_simple(name) if at != text_at else "" for at, name in enumerate(names)]
    cue_at = _first_of(_CUE_NAMES, simple)
    more = [
        f"{name.strip()}: {cell}"
        for at, (name, cell) in enumerate(zip(names, cells, strict=False))
        if at != cue_at
        and not _BOOKKEEPING.fullmatch(simple[at])
        and len(cell.split()) >= _SENTENCE_WORDS
    ]
    return Entry("\n".join([cells[text_at], *more]), "" if cue_at is None else cells[cue_at], place)


def _first_of(wanted: Sequence[str], names: list[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _simple(name: str) -> str:
    return " ".join(atom.removesuffix("s") for atom in words.atoms(name))
