"""An entry of a register: its lesson, cue and status, and the words that change what it means."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from hardwon.core.errors import InputError
from hardwon.core.records import Entry
from hardwon.core.text import words

_UNSEEN = re.compile(r"\x1b\[[\d;]*m|\x00")
_PROHIBITS = re.compile(
    r"(?i)\b(?:never|(?:do|did|does|must|should)(?:n['’]?ts?|[ _]not)|not[ _](?:to|allowed)|avoid"
    r"|forbidden|prohibited|banned|disallowed|anti[-_ ]?patterns?|no-gos?|bad|wrong|mistakes"
    r"|pitfalls|deprecated|obsolete|failed|rejected|verboten|niemals|vermeiden|nunca|jamais)\b"
    r"|[❌🚫⛔]"
)
_NOT_IN_FORCE = re.compile(
    r"(?i)\W*(?:deprecated|obsolete|retired|superseded|replaced|invalid|inactive|disabled|archived"
    r"|rejected|withdrawn|removed|deleted|outdated|expired|cancell?ed|won['’]?t[ _-]?fix)\b.*"
)


@dataclass(frozen=True)
class Note:
    """Something that was passed over, for the user to know."""

    text: str


Items = Iterator[Entry | Note]


def as_typed(text: str) -> str:
    """Remove the unseen characters that a word processor or a terminal slips into a text."""
    return _UNSEEN.sub("", text.replace("\xa0", " "))


def prohibits(heading: str) -> bool:
    """Whether a heading introduces things not to do."""
    return _PROHIBITS.search(heading) is not None


def is_out_of_force(status: object) -> bool:
    return _NOT_IN_FORCE.fullmatch(str(status)) is not None


def led_by(lead_in: str, entry: Entry) -> Entry:
    """Return the entry with these words before it, so that it is never shown without them."""
    if not lead_in or not entry.text:
        return entry
    text = f"{lead_in.rstrip(':. ')}: {entry.text}"
    return replace(entry, text=text)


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
    "section",
)
_BOOKKEEPING = re.compile(
    r"|id|no|nr|number|index|.*\b(?:date|time|at|by|id)|created|updated|added|timestamp|datum"
    r"|author|owner|who|statu|source|tag|priority|severity|score|count"
)
# These say nothing of the lesson unless they hold a sentence.
_MINOR = re.compile(
    r"key|ref|hash|uuid|type|kind|state|role|confidence|helpful|harmful|neutral|active|enabled"
    r"|deprecated|archived|logged|reporter|modified|label"
)
_DATE = re.compile(r"[\d./-]{8,10}(?:[T ].*)?")
_YES, _NO = ("true", "yes", "y", "1", "x"), ("false", "no", "n", "0")
_SENTENCE_WORDS = 4
EXPECTED = "Expected a column or key named lesson, rule or text."


def text_field(names: Sequence[str], *, exactly: bool = False) -> int | None:
    """Return the index of the field that holds the lesson: `Lesson`, or else `Lesson text`."""
    simple = [_simple(name) for name in names]
    if (exact := _first_of(_TEXT_NAMES, simple)) is not None or exactly:
        return exact
    loose = [set(name.split()) if not _BOOKKEEPING.fullmatch(name) else set() for name in simple]
    short = [(at, parts) for at, parts in enumerate(loose) if len(parts) < _SENTENCE_WORDS]
    return next((at for wanted in _TEXT_NAMES for at, parts in short if wanted in parts), None)


def prose_field(rows: Sequence[Sequence[str]]) -> int | None:
    """Return the one field that holds sentences, for when no name tells."""
    width = max(map(len, rows), default=0)
    lengths = [sum(len(row[at].split()) for row in rows if at < len(row)) for at in range(width)]
    prose = [at for at in range(width) if lengths[at] >= _SENTENCE_WORDS * len(rows)]
    return prose[0] if len(prose) == 1 else None


def entry_of(place: str, names: Sequence[str], cells: Sequence[str], text_at: int | None) -> Entry:
    """Return the lesson in a row. Its subject and its values stay with it, under their names."""
    cells = [cell.strip() for cell in cells] + [""] * (len(names) - len(cells))
    if text_at is None or not cells[text_at]:
        raise InputError(f"{place}: no text. {EXPECTED}")
    simple = [_simple(name) if at != text_at else "" for at, name in enumerate(names)]
    cue_at = _first_of(_CUE_NAMES, simple)
    others = [at for at, name in enumerate(simple) if at != cue_at and _tells(name, cells[at])]
    labelled = {at: f"{names[at].strip()}: {cells[at]}" for at in others}
    subject = [at for at in others[:1] if at < text_at and not _is_a_sentence(cells[at])]
    rest = [labelled[at] for at in others if at not in subject]
    entry = Entry(
        text="\n".join([*map(labelled.__getitem__, subject), cells[text_at], *rest]),
        cue=_unnamed_subject(names, cells, text_at) if cue_at is None else cells[cue_at],
        place=place,
        is_retired=_is_retired(dict(zip(simple, cells, strict=False))),
    )
    return led_by(names[text_at].strip(), entry) if prohibits(names[text_at]) else entry


def _tells(name: str, cell: str) -> bool:
    if _is_a_sentence(cell):
        return not _BOOKKEEPING.fullmatch(name)
    is_minor = _MINOR.fullmatch(name) or (name.endswith(" on") and _DATE.fullmatch(cell))
    is_a_duration = name.endswith(" time") and not _DATE.fullmatch(cell)
    return (
        bool(cell.strip("-–— "))
        and not is_minor
        and (is_a_duration or not _BOOKKEEPING.fullmatch(name))
    )


def _unnamed_subject(names: Sequence[str], cells: Sequence[str], text_at: int) -> str:
    is_a_name = text_at > 0 and not any(names) and re.search(r"[^\W\d]{2}", cells[0])
    return cells[0] if is_a_name else ""


def _is_retired(fields: dict[str, str]) -> bool:
    """Whether a row is retired by its status, or is counted more harmful than helpful."""
    helpful, harmful = (fields.get(name, "") for name in ("helpful", "harmful"))
    return (
        any(is_out_of_force(fields.get(name)) for name in ("statu", "state"))
        or any(fields.get(name, "").lower() in _NO for name in ("active", "enabled"))
        or any(fields.get(name, "").lower() in _YES for name in ("deprecated", "archived"))
        or (helpful.isdecimal() and harmful.isdecimal() and float(harmful) > float(helpful))
    )


def _is_a_sentence(cell: str) -> bool:
    return len(cell.split()) >= _SENTENCE_WORDS


def _first_of(wanted: Sequence[str], names: list[str]) -> int | None:
    return next((names.index(name) for name in wanted if name in names), None)


def _simple(name: str) -> str:
    return " ".join(atom.removesuffix("s") for atom in words.atoms(name))
