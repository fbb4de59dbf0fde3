"""A Markdown file as its front matter, its sections and their blocks, with the text of each."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from hardwon.core import files
from hardwon.rules import synced
from hardwon.transfer.registers.entry import as_typed
from hardwon.transfer.registers.front_matter import split_front_matter

LISTS = ("bullet_list", "ordered_list")
MARKER = re.compile(r"\s*(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")
_TYPED_BULLET = re.compile(r"^([ \t]*)[•●▪◦‣–][ \t]+", re.MULTILINE)
_COMMENT = re.compile(r"(?s)\s*<!--.*-->\s*")


@dataclass
class Section:
    heading: str = ""
    level: int = 0
    line: int = 1
    blocks: list[Node] = field(default_factory=list)
    above: tuple["Section", ...] = ()
    """The sections that it is part of, the outermost first."""


class Document:
    def __init__(self, path: Path) -> None:
        text = _TYPED_BULLET.sub(r"\1- ", as_typed(synced.blanked(files.whole(path))))
        self.path = path
        self.front: Mapping[str, object]
        self.front, text = split_front_matter(text, path)
        self.lines = text.split("\n")
        parser = MarkdownIt("commonmark").enable("table").disable("inline")
        self.sections = self._sections(Node(parser.parse(text)))
        """The first has no heading, and holds whatever comes before one."""
        headed = self.sections[1:]
        has_title = bool(headed) and all(s.level > headed[0].level for s in headed[1:])
        self.title = headed[0] if has_title else None

    def text(self, *nodes: Node) -> str:
        return "\n\n".join("\n".join(self.lines[slice(*span(n))]).strip("\n") for n in nodes)

    def item_text(self, item: Node) -> str:
        """Return an item of a list, without its marker and its indent."""
        text = self.text(item)
        marker = MARKER.match(text)
        first, _, rest = text[marker.end() if marker else len(text) :].partition("\n")
        return f"{first}\n{textwrap.dedent(rest)}".strip()

    def section_text(self, section: Section) -> str:
        return f"{section.heading}\n\n{self.text(*section.blocks)}".strip()

    def place(self, node: Node | Section, lines_down: int = 0) -> str:
        line = node.line if isinstance(node, Section) else span(node)[0] + 1
        return f"{self.path} line {line + lines_down}"

    def _sections(self, root: Node) -> list[Section]:
        sections = [Section()]
        for node in root.children:
            if node.type == "heading":
                heading, level = node.children[0].content.strip(), int(node.tag[1])
                above = (s for s in (*sections[-1].above, sections[-1]) if 0 < s.level < level)
                sections.append(Section(heading, level, span(node)[0] + 1, above=tuple(above)))
            elif node.type != "hr" and not _COMMENT.fullmatch(self.text(node)):
                sections[-1].blocks.append(node)
        return sections


def span(node: Node) -> tuple[int, int]:
    return node.map or (0, 0)
