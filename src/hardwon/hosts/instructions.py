"""Read the files of instructions that a host loads, to know which rules it has already."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from os.path import dirname, isfile, join, realpath
from typing import NamedTuple

from hardwon.guards.globs import covers

# No host reads this much either.
_MOST_BYTES = 2**18
_MOST_FILES = 50
_IMPORT = r"(?<![\w`])@((?:~/)?[\w./-]+\.(?:mdc?|txt))\b"
_CODE = r"(?ms)^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|`[^`\n]*`|^(?: {4}|\t)[^\n]*"
_ITEM_START = r"\n\s*(?:[-*+]|\d+[.)])\s+|\n\s*\n|\n#+ .*"


class Loaded(NamedTuple):
    """The instruction files that a context gets from its host."""

    texts: Iterable[str] = ()
    later: Sequence[str] = ()
    """Globs of the files that the host loads as well, when they apply."""

    def has_later(self, file: str) -> bool:
        is_own = file.startswith("~")
        return any(covers(glob, file) for glob in self.later if glob.startswith("~") == is_own)


def text_in(path: str, most_bytes: int = _MOST_BYTES) -> str:
    """Return a file's whole lines up to a size, read as UTF-8 since that is how a host reads it."""
    with suppress(OSError):
        if isfile(path):
            with open(path, "rb") as file:
                data = file.read(most_bytes)
            whole = data if len(data) < most_bytes else data.rpartition(b"\n")[0]
            return whole.decode("utf-8-sig", "replace")
    return ""


def existing(root: str, *names: str) -> list[str]:
    """Return the paths of those of these files that the project has."""
    return [path for name in names if isfile(path := join(root, name))]


def down_to(here: str, top: str = "") -> list[str]:
    """Return each folder from `top`, or from the file system's root, down to this one."""
    folders = [realpath(here)]
    while folders[-1] != (realpath(top) if top else None) and dirname(folders[-1]) != folders[-1]:
        folders.append(dirname(folders[-1]))
    return folders[::-1]


def with_imports(paths: Iterable[str], depth: int, within: str = "") -> Iterator[str]:
    """Yield the text of each file, and of each that it names as `@file.md` outside code.

    With `within`, only an import from that folder is followed.
    """
    depths = dict.fromkeys(map(realpath, paths), 0)
    for path in (queue := list(depths)):
        yield (text := text_in(path))
        names = imports_in(text) if depths[path] < depth else ()
        imported = {realpath(join(dirname(path), name)) for name in names}
        inside = (one for one in imported - {*depths} if one.startswith(join(within, "")))
        for one in sorted(inside)[: max(0, _MOST_FILES - len(queue))]:
            depths[one] = depths[path] + 1
            queue.append(one)


def imports_in(text: str) -> list[str]:
    """Return each file that a text names as `@file.md`, outside code and comments."""
    return re.findall(_IMPORT, re.sub(_CODE, "", without_comments(text)))


def without_comments(text: str) -> str:
    """Remove HTML comments, but for the markers of synced lessons."""
    return re.sub(r"(?s)<!--(?! lesson \S+ -->)(?:.*?-->|.*)", "", text)


def passages_in(text: str) -> set[str]:
    """Return each item and each line of a file, any of which may be a rule."""
    items = re.split(_ITEM_START, f"\n{text}")
    return {piece.strip() for item in items for piece in (item, *item.split("\n"))} - {""}


def markers_in(text: str) -> list[str]:
    """Return the marker of each lesson that `hardwon lessons sync` wrote in a text."""
    return re.findall(r"<!-- lesson ([a-z0-9_.-]+) -->", text)


def synced_ids_in(text: str) -> list[str]:
    return [marker.partition(".")[0] for marker in markers_in(text)]
