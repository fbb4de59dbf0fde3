"""What a host puts before each message, made the same whenever it was saved."""

import re
from pathlib import Path

from hardwon.formats import files
from hardwon.redact import redact
from hardwon.text.fence import CARD, without_blocks

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_MOMENTS = (
    (r"(?<!\d)(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[/.]\d\d?[/.]\d{4})(?!\d)", "2026-01-01"),
    (rf"\b(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? \d{{4}})?(?![\w:])", "2026-01-01"),
    (r"(?<!\d)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b)?", "09:00"),
    (r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b", "Thursday"),
)


def read_header(path: Path) -> str:
    """With no card, since that would be experience, and with every date and time fixed."""
    text = redact(without_blocks(files.whole(path), CARD))
    for pattern, fixed in _MOMENTS:
        text = re.sub(pattern, fixed, text)
    return text.strip()
