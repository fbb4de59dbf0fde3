"""What a register's reader gives, and the words that change what an entry means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from hardwon.core.records import Entry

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
