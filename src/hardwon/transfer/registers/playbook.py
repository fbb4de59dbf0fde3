"""Registers kept as an ACE playbook: `[id] helpful=4 harmful=0 :: text`, under headings."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hardwon.core import files
from hardwon.transfer.registers.document import Document
from hardwon.transfer.registers.entry import Items, entry_of

_BULLET = re.compile(
    r"\s*(?:[-*] )?\[[\w-]+\]\s+helpful=(?P<helpful>\d+)\s+harmful=(?P<harmful>\d+)"
    r"\s*::(?P<text>.*)"
)
_TOP_LINES = 50


def is_playbook(path: Path) -> bool:
    return any(map(_BULLET.match, islice(files.lines(path), _TOP_LINES)))


def read_playbook(path: Path) -> Items:
    """Yield the entries of an ACE playbook.

    A line that is no bullet and no heading carries on from the bullet above it.
    """
    document = Document(path)
    sections = {section.heading: document.section_text(section) for section in document.sections}
    section = ""
    for number, lines in _runs(path):
        if lines[0].startswith("#"):
            section = lines[0].strip("# \n")
        elif (bullet := _BULLET.match(lines[0])) and bullet["text"].strip():
            text = "".join([bullet["text"], "\n", *lines[1:]])
            cells = (text, section, bullet["helpful"], bullet["harmful"])
            names = ("text", "section", "helpful", "harmful")
            entry = entry_of(f"{path} line {number}", names, cells, 0)
            yield replace(entry, within=("".join(lines).lstrip("-* "), sections.get(section, "")))


def _runs(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield each heading or bullet with the lines under it, and its line's number."""
    start = 1
    run: list[str] = []
    for number, line in enumerate(files.lines(path), 1):
        if run and (line.startswith("#") or _BULLET.match(line)):
            yield start, run
            start, run = number, []
        run.append(line)
    yield start, run
