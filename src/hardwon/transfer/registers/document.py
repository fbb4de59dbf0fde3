"""A Markdown file as its front matter, its sections and their blocks."""

import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

import yaml
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from hardwon.core import files
from hardwon.core.errors import InputError
from hardwon.core.records import Entry
from hardwon.rules import synced
from hardwon.transfer.registers.entry import as_typed, is_out_of_force

_BLOCK = re.compile(r"\s*---[ \t]*\n((?=[\w-]+:|#).{0,20000}?\n)---[ \t]*(?:\n|\Z)", re.DOTALL)
_NOT_A_FIELD = re.compile(r"(?m)^(?![\w-]+:|[ \t#\]-]|$)")
# Editors write globs, and sentences with a colon, without the quotes that YAML needs.
_UNQUOTED = re.compile(
    r"(?m)^([ \t]*(?:(?:-[ \t]+)?(?:field|operator|pattern):|[\w-]+:|-)[ \t]+)"
    r"(?![\"'\[|>\s]|(?:field|operator|pattern): )(.*\S)"
)
_BARE_LIST = re.compile(r"(?m)^([\w-]+:[ \t]+)\[([^\"'\n]*)\][ \t]*$")
_BETWEEN_GLOBS = re.compile(r",(?![^{}]*\})")
_EVERY_FILE = {"*", "**", "**/*"}


def split_front_matter(text: str, path: Path) -> tuple[Mapping[str, object], str]:
    """Return the front matter's fields, and the text with blank lines in its place."""
    block = _BLOCK.match(text)
    if not block or _NOT_A_FIELD.search(block[1]):
        return {}, text
    quoted = _UNQUOTED.sub(_quoted, _BARE_LIST.sub(r"\1\2", block[1].expandtabs(2)))
    try:
        fields = yaml.load(quoted, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{path} line 1: the front matter is not valid YAML.") from error
    if not isinstance(fields, dict):
        return {}, text
    blanked = "\n" * block[0].count("\n") + text[block.end() :]
    return {str(name).lower(): value for name, value in fields.items()}, blanked


def with_front_matter(entry: Entry, front: Mapping[str, object]) -> Entry:
    """Apply a file's front matter to an entry: its paths, whether it is a rule, and its status.

    Cursor writes `globs` and `alwaysApply`, Claude Code `paths`, and Copilot `applyTo`.
    """
    given = (text for name in ("globs", "paths", "applyto") for text in texts_of(front.get(name)))
    globs = [glob.strip() for text in given for glob in _BETWEEN_GLOBS.split(text) if glob.strip()]
    is_always = front.get("alwaysapply") in ("true", "True") or front.get("trigger") == "always_on"
    is_always |= not _EVERY_FILE.isdisjoint(globs)
    described = "" if is_always or globs else "; ".join(texts_of(front.get("description")))
    return replace(
        entry,
        cue=entry.cue or described,
        paths=() if is_always else tuple(globs),
        is_rule=is_always or bool(globs),
        is_retired=entry.is_retired or any(map(is_out_of_force, texts_of(front.get("status")))),
    )


def texts_of(value: object) -> list[str]:
    """Return a field's text, or each text in its list."""
    items = value if isinstance(value, list) else [value]
    return [item.strip() for item in items if isinstance(item, str) and item.strip()]


def _quoted(field: re.Match[str]) -> str:
    value = re.sub(r"\s+#\s.*", "", field[2]).replace("'", "''")
    is_continued = re.match(r"\n[ \t]+(?![\s-]|[\w-]+:)", field.string[field.end() :][:200])
    return field[0] if is_continued else f"{field[1]}'{value}'"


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
