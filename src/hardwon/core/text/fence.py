"""Mark stored text as data, in a way that the text itself can't undo."""

import re

CARD = "hardwon-card"
BRIEFING = "hardwon-briefing"
GUARD = "hardwon-guard"
UNTRUSTED = "hardwon-untrusted"
DELIVERED = f"{CARD}|{BRIEFING}|{GUARD}"
"""The tags of all that hardwon gives an agent, none of which is learned again."""

_INVISIBLE = "\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff"
# Claude Code puts a card inside <system-reminder>, so that tag must not be closed either.
_TAG = rf"(?i)[<＜](?=[\s/{_INVISIBLE}]{{0,16}}(?:hardwon|system-reminder))"
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]"


def fence(tag: str, text: str) -> str:
    """Put `text` between tags. Every tag starts with `hardwon`."""
    return f"<{tag}>\n{escaped(text)}\n</{tag}>"


def escaped(text: str) -> str:
    """Return `text`, unable to open or close a fence."""
    return re.sub(_TAG, "‹", printable(text))


def unfenced(fenced: str) -> str:
    return fenced.partition("\n")[2].rpartition("\n</")[0]


def printable(text: str) -> str:
    """Return `text` without the characters that steer a terminal or reverse what it shows."""
    return re.sub(_CONTROL, "", text)


def without_blocks(text: str, tags: str) -> str:
    """Remove each closed `<tag>…</tag>` block whose tag matches the pattern."""
    if "</" not in text:
        return text
    kept: list[str] = []
    start = 0
    opened: dict[str, int] = {}
    for found in re.finditer(rf"<(/?)({tags})(?: [^<>\n]{{0,200}})?>", text):
        if not found[1]:
            opened.setdefault(found[2], found.start())
        elif found[2] in opened:
            kept.append(text[start : opened.pop(found[2])])
            start = found.end()
    return "".join([*kept, text[start:]])
