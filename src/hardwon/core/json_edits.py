"""Add to and take from a JSON file that may have comments, keeping every other character."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from hardwon.core.json_files import parse_json

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = r"//[^\r\n]*+|/\*(?:[^*]++|\*(?!/))*+\*/|\ufeff"
# A string or a comment that is never closed is one token, or each of its starts would be tried.
_TOKEN = re.compile(
    rf"(?P<skipped>{_COMMENT})|/\*.*|{_STRING}|[\[\]{{}},:]|[^\s\[\]{{}},:/\"]++", re.DOTALL
)

Path = Sequence[str | int]


@dataclass
class _Node:
    start: int
    """Where the value starts, or its key if it has one."""
    end: int = 0
    key: str | int = 0
    comma: int | None = None
    """The one that follows it."""
    children: list["_Node"] = field(default_factory=list)


def parse_commented(text: str, name: object) -> Any:
    def blank(token: re.Match[str]) -> str:
        return re.sub(r"[^\n]", " ", token[0]) if token["skipped"] else token[0]

    return parse_json(_TOKEN.sub(blank, text), name)


def added(text: str, path: Path, key: str | None, value: object) -> str:
    """Return a JSON text with `value` added at the end of the object or array at `path`."""
    container = _find(text, path)
    newline = "\r\n" if "\r\n" in text else "\n"
    unit = next(iter(re.findall(r'^([ \t]+)"', text, re.MULTILINE)), "  ")
    dumped = json.dumps(value, indent=unit)
    entry = f"\n{f'{json.dumps(key)}: ' if key else ''}{dumped}"
    entry = entry.replace("\n", newline + unit * (len(path) + 1))
    at = len(text[: container.end - 1].rstrip())
    if not container.children:
        return text[:at] + entry + text[at:]
    last = container.children[-1].end
    return f"{text[:last]},{text[last:at]}{entry}{text[at:]}"


def removed(text: str, path: Path) -> str:
    """Return a JSON text without the value at `path`. This undoes `added`, to the character."""
    siblings, node = _find(text, path[:-1]).children, _find(text, path)
    start = len(text[: node.start].rstrip())
    # The line break that ends a comment must stay, unless another takes its place.
    follows = text[node.end if node.comma is None else node.comma + 1 :].lstrip(" \t")
    if "//" in text[:start].rpartition("\n")[2] and not follows.startswith(("\r", "\n")):
        start = node.start
    if node.comma is not None:
        return text[:start] + text[node.end : node.comma] + text[node.comma + 1 :]
    comma = siblings[-2].comma if len(siblings) > 1 else None
    before = text[:start] if comma is None else text[:comma] + text[comma + 1 : start]
    return before + text[node.end :]


def is_hollow(text: str, path: Path) -> bool:
    """Whether the container at `path` holds only a line break, as after `removed` empties it."""
    node = _find(text, path)
    return bool(re.fullmatch(r'(?:"\w+": )?[\[{]\r?\n\s*[\]}]', text[node.start : node.end]))


def _find(text: str, path: Path) -> _Node:
    tokens = (token for token in _TOKEN.finditer(text) if not token["skipped"])
    node = _value(next(tokens), tokens)
    for key in path:
        node = next(child for child in reversed(node.children) if child.key == key)
    return node


def _value(first: re.Match[str], tokens: Iterator[re.Match[str]]) -> _Node:
    node = _Node(first.start(), first.end())
    if first[0] not in ("{", "["):
        return node
    while (token := next(tokens))[0] not in ("}", "]"):
        if token[0] == ",":
            node.children[-1].comma = token.start()
        elif first[0] == "[":
            node.children.append(child := _value(token, tokens))
            child.key = len(node.children) - 1
        else:
            next(tokens)  # the colon
            node.children.append(child := _value(next(tokens), tokens))
            child.start, child.key = token.start(), json.loads(token[0], strict=False)
    node.end = token.end()
    return node
