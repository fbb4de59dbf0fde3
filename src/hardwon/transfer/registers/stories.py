"""Lessons that are told in parts, such as a problem, what was tried, and the fix."""

import re
from collections.abc import Sequence

from markdown_it.tree import SyntaxTreeNode as Node

from hardwon.core.records import Entry
from hardwon.transfer.registers.document import LISTS, MARKER, Document, Section, span, texts_of
from hardwon.transfer.registers.entry import is_out_of_force, prohibits

_CORE = r"mistake|problem|symptoms?|fix|solution|resolution|lesson|error|decision|fehler"
_PARTS = (
    rf"{_CORE}|context|(?:root )?cause|rule|why|what happened|what went wrong|correction|pattern"
    r"|impact|prevention|date|takeaway|kontext|regel|erkenntnis|ursache|korrektur"
)
_LABEL = re.compile(rf"(?i)\W{{0,4}}(?:{_PARTS})\W{{0,3}}[:.]")
_BOOKKEEPING = r"metadata|related(?: \w+)?|see also|references?|tags|environment"
_PART_HEADING = re.compile(
    rf"(?i)\W*(?:the )?(?:{_PARTS}|{_BOOKKEEPING}|summary|details|suggested \w+|consequences"
    r"|status|investigation|(?:why|what|how) .{1,30})\W*"
)
_CORE_HEADING = re.compile(rf"(?i)\W*(?:the )?(?:{_CORE})\W*")
_LOGGED_ID = re.compile(r"\[[A-Z]{2,6}-[\w-]+\]\s*")
_LOGGED_FIELD = re.compile(
    r"(?im)^\W*(?P<name>logged|priority|status|area|date|promoted)\W{0,3}:\W*(?P<value>.*)\n?"
)


def has_parts(blocks: list[Node], document: Document) -> bool:
    """Whether blocks are labelled as the parts of one lesson, such as Problem and Fix."""
    pieces = [p for block in blocks for p in (block.children if block.type in LISTS else [block])]
    starts = (MARKER.sub("", document.lines[span(piece)[0]], count=1) for piece in pieces)
    labels = [label[0].lower() for start in starts if (label := _LABEL.match(start))]
    return len(set(labels)) > 1 and len(labels) < 2 * len(set(labels))


def is_one_story(document: Document) -> bool:
    """Whether front matter marks a file as one lesson: an agent's memory, or one solved problem."""
    front = document.front
    is_a_memory = {"name", "description"} <= front.keys() and {"type", "metadata"} & front.keys()
    return bool(is_a_memory or {"symptoms", "problem_type", "root_cause"} & front.keys())


def are_parts_of(section: Section, inner: Sequence[Section]) -> bool:
    """Whether the sections under a heading are the parts of one lesson."""
    headings = [part.heading for part in inner if part.above[-1] is section]
    parts = {heading.lower() for heading in headings if _PART_HEADING.fullmatch(heading)}
    if _LOGGED_ID.match(section.heading):
        return bool(parts)
    is_told = len(parts) > 1 and any(map(_CORE_HEADING.fullmatch, parts))
    return is_told and len(parts) > len(headings) / 2


def story(sections: Sequence[Section], document: Document) -> Entry:
    """Join sections into one lesson, without the bookkeeping of the log that they are in."""
    first = next((s for s in sections if s.heading or s.blocks), sections[0])
    title = _LOGGED_ID.sub("", first.heading)
    is_logged = title != first.heading
    title = "" if is_logged and len(title.split()) < 2 else title
    opening = document.text(*first.blocks)
    statuses = [
        f["value"] for f in _LOGGED_FIELD.finditer(opening) if f["name"].lower() == "status"
    ]
    statuses += [document.text(*s.blocks) for s in sections if s.heading.lower() == "status"]
    parts = [_part(section, document) for section in sections if section is not first]
    told = [title, _LOGGED_FIELD.sub("", opening).strip(), *parts]
    is_whole_file = first is document.title or not first.heading
    names = ("title", "description", "symptoms") if is_whole_file else ()
    described = (text for name in names for text in texts_of(document.front.get(name)))
    return Entry(
        text="\n\n".join(filter(None, told)),
        cue="; ".join(text for text in described if text != title) or title,
        place=document.place(first),
        is_retired=any(map(is_out_of_force, statuses)),
        within=tuple(map(document.section_text, sections)),
    )


def _part(section: Section, document: Document) -> str:
    if not section.blocks or re.fullmatch(rf"(?i)\W*(?:{_BOOKKEEPING})\W*", section.heading):
        return ""
    told = [document.text(block) for block in section.blocks]
    if prohibits(section.heading):  # a card may quote any one line of a long lesson
        told = [
            "\n".join(f"{section.heading}: {document.item_text(item)}" for item in block.children)
            if block.type in LISTS
            else f"{section.heading}: {text}"
            for block, text in zip(section.blocks, told, strict=True)
        ]
    elif section.heading.lower() != "summary":
        gap = " " if section.blocks[0].type == "paragraph" else "\n"
        told[0] = f"{section.heading}:{gap}{told[0]}"
    return "\n\n".join(told)
