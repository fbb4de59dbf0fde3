"""Read the files of instructions that a host loads, to know which rules it has already."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from os.path import dirname, isfile, join, realpath

# No host reads this much either.
_MOST_BYTES = 2**18
_MOST_FILES = 50
_IMPORT = r"(?<![\w`])@([\w./-]+\.md)\b"
_ITEM_START = r"\n\s*(?:[-*+]|\d+[.)])\s+|\n\s*\n|\n#+ .*"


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


def with_imports(paths: Iterable[str]) -> Iterator[str]:
    """Yield the text of each file, and of each that it names as `@file.md`."""
    queue = list(map(realpath, paths))
    for path in queue:
        yield (text := text_in(path))
        imported = {realpath(join(dirname(path), name)) for name in re.findall(_IMPORT, text)}
        queue += sorted(imported - {*queue})[: max(0, _MOST_FILES - len(queue))]


def passages_in(text: str) -> set[str]:
    """Return each item and each line of a file, any of which may be a rule."""
    items = re.split(_ITEM_START, f"\n{text}")
    return {piece.strip() for item in items for piece in (item, *item.split("\n"))} - {""}


def synced_ids_in(text: str) -> list[str]:
    """Return the ids of the lessons that `hardwon lessons sync` wrote in a text."""
    return re.findall(r"<!-- lesson ([a-z0-9_-]+) -->", text)
