"""What a host puts before each message, made the same whenever it was saved."""

import re
from pathlib import Path

from hardwon.core import files
from hardwon.core.redact import redact
from hardwon.core.text.fence import CARD, without_blocks

_DATE = "2026-01-01"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_MOMENTS = (
    (r"\b\d{8}T\d{4,6}Z?\b|\b1\d{9}(?:\d{3}|\.\d+)?\b", "2026-01-01T09:00"),
    (r"(?<!\d)(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?\.\d\d?\.\d{4}|\d\d?/\d\d?/\d{2,4})(?!\d)", _DATE),
    (rf"\b(?:(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? \d{{4}})?|{_MONTH} \d{{4}})(?![\w:])", _DATE),
    (r"(?<!\d)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b|Z|[+-]\d\d:?\d\d)?", "09:00"),
    (r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b", "Thursday"),
)


def read_header(path: Path) -> str:
    """Read a host's header, without cards or secrets, and with every date and time fixed."""
    text = redact(without_blocks(files.whole(path), CARD))
    for pattern, fixed in _MOMENTS:
        text = re.sub(pattern, fixed, text)
    return text.strip()
