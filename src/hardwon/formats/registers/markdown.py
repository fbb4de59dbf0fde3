"""Registers kept as Markdown. A section is one lesson, unless it is a list or a table of them."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from hardwon.errors import InputError
from hardwon.formats import files, synced
from hardwon.formats.registers.entry import Entry, Note, as_typed, text_field
from hardwon.formats.registers.tables import Row, read_rows

_LISTS = ("bullet_list", "ordered_list")
_FRONT_MATTER = re.compile(r"---\n(?:[\w-]+:.*\n|[ \t]+\S.*\n|- .*\n)+---\n")
_MARKER = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_TYPED_BULLET = re.compile(r"^([ \t]*)[•●▪◦‣–][ \t]+", re.MULTILINE)
# Bullets or paragraphs with these labels are the parts of one lesson.
_PART = re.compile(
    r"\W{0,4}(?:context|mistake|problem|symptom|(?:root )?cause|fix|solution|rule|lesson|why"
    r"|what happened|what went wrong|correction|pattern|impact|prevention|date|takeaway"
    r"|kontext|fehler|regel|erkenntnis|ursache|korrektur)\W{0,3}[:.]",
    re.IGNORECASE,
)
# A longer heading states a lesson, and a shorter one names a topic.
_TOPIC_WORDS = 4


@dataclass
class _Section:
    heading: str = ""
    level: int = 0
    line: int = 1
    blocks: list[Node] = field(default_factory=list)


@dataclass(frozen=True)
class _Source:
    path: Path
    lines: list[str]

    def text(self, *nodes: Node) -> str:
        return "\n\n".join("\n".join(self.lines[slice(*_span(n))]).strip("\n") for n in nodes)

    def place(self, node: Node) -> str:
        return f"{self.path} line {_span(node)[0] + 1}"


def read_markdown(path: Path) -> Iterator[Entry | Note]:
    text = _TYPED_BULLET.sub(r"\1- ", as_typed(synced.blanked(files.whole(path))))
    if front := _FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    source = _Source(path, text.split("\n"))
    parser = MarkdownIt("commonmark").enable("table").disable("inline")
    sections = _sections(Node(parser.parse(text)), source)
    headed = sections[1:]
    has_title = bool(headed) and all(s.level > headed[0].level for s in headed[1:])
    for at, section in enumerate(sections):
        if at == 0 or (at == 1 and has_title):
            yield from _opening(section, source, has_more=at < len(sections) - 1)
        elif section.blocks:
            yield from _section(section, source)
        elif _is_statement(section.heading) and _is_leaf(sections, at):
            yield Entry(section.heading, "", f"{path} line {section.line}")


def _sections(root: Node, source: _Source) -> list[_Section]:
    sections = [_Section()]
    for node in root.children:
        if node.type == "heading":
            heading = node.children[0].content.strip()
            sections.append(_Section(heading, int(node.tag[1]), _span(node)[0] + 1))
        elif node.type != "hr" and not re.fullmatch(r"(?s)\s*<!--.*-->\s*", source.text(node)):
            sections[-1].blocks.append(node)
    return sections


def _opening(section: _Section, source: _Source, has_more: bool) -> Iterator[Entry | Note]:
    """Under the title, prose introduces the lessons, unless the file holds nothing else."""
    lists = [block for block in section.blocks if block.type in (*_LISTS, "table")]
    if section.heading and _has_parts(section.blocks, source) and not has_more:
        yield _whole(section, section.blocks, source)
    elif lists or has_more:
        for block in section.blocks:
            if block in lists:
                yield from _listed(block, "", source)
            else:
                yield Note(f"{source.place(block)}: passed over, as an introduction.")
    elif section.level > 1 or _is_statement(section.heading):
        yield _whole(section, section.blocks, source)
    else:
        yield from _plain(section.blocks, source)


def _plain(blocks: list[Node], source: _Source) -> Iterator[Entry]:
    """With no markup, a paragraph is a lesson, or a line is if each starts a sentence."""
    for block in blocks:
        lines = source.text(block).split("\n")
        is_wrapped = block.type != "paragraph" or (
            any(line.lstrip()[:1].islower() for line in lines[1:]) and lines[0][:1].isupper()
        )
        for at, text in enumerate(["\n".join(lines)] if is_wrapped else lines):
            yield Entry(text.strip(), "", f"{source.path} line {_span(block)[0] + at + 1}")


def _section(section: _Section, source: _Source) -> Iterator[Entry | Note]:
    # A numbered list that carries on from an earlier section is more rules, wherever it stands.
    carried = [b for b in section.blocks if b.type == "ordered_list" and _carries_on(b, source)]
    blocks = [block for block in section.blocks if block not in carried]
    if blocks and not _is_collection(section.heading, blocks, source):
        yield _whole(section, blocks, source)
        yield from (entry for block in carried for entry in _listed(block, "", source))
        return
    prose: list[Node] = []
    for block in section.blocks:
        if block.type not in (*_LISTS, "table"):
            prose.append(block)
            continue
        cue = section.heading
        if prose and source.text(prose[-1]).rstrip("*_ ").endswith(":"):
            cue += f": {source.text(prose.pop()).strip('*_: ')}"
        if prose:
            yield Entry(source.text(*prose), section.heading, source.place(prose[0]))
            prose = []
        yield from _listed(block, cue, source)
    if prose:
        yield Entry(source.text(*prose), section.heading, source.place(prose[0]))


def _is_collection(heading: str, blocks: list[Node], source: _Source) -> bool:
    """Whether a section lists several lessons, or tells one that happens to hold a list."""
    lists = [b for b in blocks if b.type in _LISTS or (b.type == "table" and _names_lessons(b))]
    if not lists or _has_parts(blocks, source):
        return False
    prose = [block for block in blocks if block not in lists]
    if _is_statement(heading):
        return not prose
    return len(source.text(*prose)) < max(200, len(source.text(*lists)) / 2)


def _has_parts(blocks: list[Node], source: _Source) -> bool:
    pieces = [p for block in blocks for p in (block.children if block.type in _LISTS else [block])]
    starts = (_MARKER.sub("", source.lines[_span(piece)[0]], count=1) for piece in pieces)
    labels = [label[0].lower() for start in starts if (label := _PART.match(start))]
    return len(set(labels)) > 1 and len(labels) < 2 * len(set(labels))


def _whole(section: _Section, blocks: list[Node], source: _Source) -> Entry:
    text = f"{section.heading}\n\n{source.text(*blocks)}".strip()
    return Entry(text, section.heading, f"{source.path} line {section.line}")


def _listed(block: Node, cue: str, source: _Source) -> Iterator[Entry | Note]:
    if block.type == "table":
        yield from _table(block, cue, source)
        return
    for item in block.children:
        text = source.text(item)
        marker = _MARKER.match(text)
        first, _, rest = text[marker.end() if marker else len(text) :].partition("\n")
        if lesson := f"{first}\n{textwrap.dedent(rest)}".strip():
            yield Entry(lesson, cue, source.place(item))


def _table(table: Node, cue: str, source: _Source) -> Iterator[Entry | Note]:
    try:
        entries = list(read_rows(source.path, _rows(table), "|"))
    except InputError:
        if _names_lessons(table):
            raise
        entries = [Entry(source.text(table), "", source.place(table))]
    for entry in entries:
        yield replace(entry, cue=entry.cue or cue) if isinstance(entry, Entry) else entry


def _rows(table: Node) -> list[Row]:
    rows = (row for part in table.children for row in part.children)
    return [(_span(r)[0] + 1, [cell.children[0].content for cell in r.children]) for r in rows]


def _names_lessons(table: Node) -> bool:
    names = [n for n in _rows(table)[0][1] if not re.match(r"(?i)\W*(descr|note|detail)", n)]
    return text_field(names) is not None


def _carries_on(block: Node, source: _Source) -> bool:
    """Whether each item is a rule of its own, and not a step resumed after a code block."""
    items = [source.text(item) for item in block.children]
    start = int(block.attrs.get("start", 1))
    return start > 1 and (start > 9 or all(re.match(r"\s*\d+[.)]\s+\*\*", item) for item in items))


def _is_statement(heading: str) -> bool:
    return sum(any(map(str.isalpha, word)) for word in heading.split()) > _TOPIC_WORDS


def _is_leaf(sections: list[_Section], at: int) -> bool:
    return at == len(sections) - 1 or sections[at + 1].level <= sections[at].level


def _span(node: Node) -> tuple[int, int]:
    return node.map or (0, 0)
