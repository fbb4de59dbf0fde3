"""Registers kept as Markdown. A section is one lesson, unless it is a list or a table of them."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, takewhile
from pathlib import Path

from markdown_it.tree import SyntaxTreeNode as Node

from hardwon.core.errors import InputError
from hardwon.core.records import Entry
from hardwon.transfer.registers import stories
from hardwon.transfer.registers.document import LISTS, Document, Section, span, with_front_matter
from hardwon.transfer.registers.entry import Items, Note, led_by, prohibits, text_field
from hardwon.transfer.registers.prose import (
    is_a_lesson,
    is_a_reason,
    is_an_instruction,
    is_generic,
    is_statement,
    split_lead_in,
)
from hardwon.transfer.registers.tables import Row, read_rows


def read_markdown(path: Path) -> Items:
    document = Document(path)
    for item in _items(document):
        yield item if isinstance(item, Note) else with_front_matter(item, document.front)


def _items(document: Document) -> Items:
    sections = document.sections
    if stories.is_one_story(document):
        yield stories.story(sections, document)
        return
    at = 0
    while at < len(sections):
        section = sections[at]
        inner = _under(sections, at) if at else []
        if stories.are_parts_of(section, inner):
            yield stories.story([section, *inner], document)
            at += len(inner)
        elif at == 0 or section is document.title:
            yield from _opening(section, document, has_more=at < len(sections) - 1)
        elif section.blocks:
            yield from _section(section, document)
        elif is_statement(section.heading) and not inner:
            yield _whole(section, [], document)
        at += 1


def _under(sections: Sequence[Section], at: int) -> list[Section]:
    later = map(sections.__getitem__, range(at + 1, len(sections)))
    return list(takewhile(lambda other: other.level > sections[at].level, later))


def _opening(section: Section, document: Document, has_more: bool) -> Items:
    """Yield the entries in the section under a document's title.

    Under the title, prose introduces the lessons, unless it gives an instruction itself.
    """
    has_lists = any(map(_is_a_list, section.blocks))
    is_told = bool(section.heading) and stories.has_parts(section.blocks, document)
    if is_told and not has_more:
        yield _whole(section, section.blocks, document)
    elif has_lists or has_more:
        yield from _collection(section, document, is_opening=True)
    elif section.level > 1 or is_statement(section.heading):
        yield _whole(section, section.blocks, document)
    else:
        yield from (
            _beneath(_headings(section, document), x) for x in _plain(section.blocks, document)
        )


def _plain(blocks: list[Node], document: Document) -> list[Entry]:
    """Split plain text into lessons: by paragraph, or by line if each starts a sentence."""
    entries: list[Entry] = []
    lead_in = ""
    for block in blocks:
        lines = document.text(block).split("\n")
        is_wrapped = block.type != "paragraph" or (
            any(line.lstrip()[:1].islower() for line in lines[1:]) and lines[0][:1].isupper()
        )
        for at, text in enumerate(["\n".join(lines)] if is_wrapped else map(str.strip, lines)):
            entry = Entry(text=text.strip(), place=document.place(block, at))
            if entries and is_a_reason(entry.text):
                last = entries.pop()
                entry = replace(last, text=f"{last.text}\n{entry.text}")
            elif entry.text.endswith(":") and not is_wrapped:
                lead_in, entry = entry.text, _no_lesson(entry)
            else:
                entry = led_by(lead_in, entry) if is_a_lesson(text) else _no_lesson(entry)
            entries.append(entry)
        lead_in = "" if entries[-1].text else lead_in
    return entries


def _section(section: Section, document: Document) -> Items:
    # A numbered list that carries on from an earlier section is more rules, wherever it stands.
    carried = [b for b in section.blocks if b.type == "ordered_list" and _carries_on(b, document)]
    blocks = [block for block in section.blocks if block not in carried]
    if blocks and not _is_collection(section.heading, blocks, document):
        yield _whole(section, blocks, document)
        yield from (entry for block in carried for entry in _listed(block, document))
        return
    yield from _collection(section, document)


def _collection(section: Section, document: Document, is_opening: bool = False) -> Items:
    """Yield a section's lessons: each list item with its lead-in, and the prose between."""
    headings = _headings(section, document)
    runs = [list(run) for _, run in groupby(section.blocks, _is_a_list)]
    lead_in = ""
    for run in runs:
        if _is_a_list(run[0]):
            for item in (item for block in run for item in _listed(block, document)):
                yield item if isinstance(item, Note) else _beneath(headings, led_by(lead_in, item))
            continue
        whole, place = document.text(*run), document.place(run[0])
        own, lead_in = split_lead_in(whole) if run is not runs[-1] else (whole, "")
        entry = Entry(text=own, place=place, within=(whole,) if own != whole else ())
        if not own or not is_a_lesson(own):
            yield _no_lesson(entry)
        elif is_opening and not is_an_instruction(own):
            yield Note(f"{place}: passed over, as an introduction.")
        else:
            yield _beneath(headings, entry)


def _headings(section: Section, document: Document) -> list[str]:
    """List the headings that apply to a section, from the outermost.

    From the outermost. A title counts for what is right under it, or if it prohibits.
    """
    return [
        one.heading
        for one in (*section.above, section)
        if one is not document.title
        or prohibits(one.heading)
        or ((one is section or one.level > 1) and not is_generic(one.heading))
    ]


def _beneath(headings: Sequence[str], entry: Entry) -> Entry:
    """Put an entry's headings in its cue, and any that prohibits it in its text too."""
    cue = ": ".join(filter(None, (*headings, entry.cue)))
    against = [h for h in headings if prohibits(h) and not entry.text.startswith(h)]
    return led_by(": ".join(against), replace(entry, cue=cue))


def _no_lesson(entry: Entry) -> Entry:
    return replace(entry, text="", within=(entry.text, *entry.within))


def _is_a_list(block: Node) -> bool:
    return block.type in (*LISTS, "table")


def _is_collection(heading: str, blocks: list[Node], document: Document) -> bool:
    """Whether a section lists several lessons, or tells one that happens to hold a list."""
    lists = [b for b in blocks if b.type in LISTS or (b.type == "table" and _names_lessons(b))]
    if not lists or stories.has_parts(blocks, document):
        return False
    prose = [block for block in blocks if block not in lists]
    if is_statement(heading):
        return not prose
    return len(document.text(*prose)) < max(200, len(document.text(*lists)) / 2)


def _whole(section: Section, blocks: list[Node], document: Document) -> Entry:
    text = document.section_text(replace(section, blocks=blocks))
    entry = Entry(text=text, place=document.place(section))
    if blocks and not is_a_lesson(document.text(*blocks)):
        return _no_lesson(entry)
    above = [heading for heading in _headings(section, document) if heading != section.heading]
    return _beneath(above, entry) if above else replace(entry, cue=section.heading)


def _listed(block: Node, document: Document) -> Items:
    if block.type == "table":
        yield from _table(block, document)
        return
    for item in block.children:
        if text := document.item_text(item):
            is_struck_out = re.fullmatch(r"~~[^~]+~~.{0,80}", text) is not None
            entry = Entry(text=text, place=document.place(item), is_retired=is_struck_out)
            yield entry if is_a_lesson(text) else _no_lesson(entry)


def _table(table: Node, document: Document) -> Items:
    try:
        yield from list(read_rows(document.path, _rows(table), "|"))
    except InputError:
        if _names_lessons(table):
            raise
        yield Entry(text=document.text(table), place=document.place(table))


def _rows(table: Node) -> list[Row]:
    rows = (row for part in table.children for row in part.children)
    return [(span(r)[0] + 1, [cell.children[0].content for cell in r.children]) for r in rows]


def _names_lessons(table: Node) -> bool:
    names = [n for n in _rows(table)[0][1] if not re.match(r"(?i)\W*(descr|note|detail)", n)]
    return text_field(names) is not None


def _carries_on(block: Node, document: Document) -> bool:
    """Whether a numbered list continues a list of rules, and not steps after a code block."""
    items = [document.text(item) for item in block.children]
    start = int(block.attrs.get("start", 1))
    return start > 1 and (start > 9 or all(re.match(r"\s*\d+[.)]\s+\*\*", item) for item in items))
