"""Read a register: a list of lessons that someone already keeps, or a folder of such lists."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

from hardwon.core import files
from hardwon.core.config.repository import find_root
from hardwon.core.errors import InputError
from hardwon.core.records import Entry
from hardwon.transfer.registers.entry import Items, Note, as_typed, led_by, prohibits
from hardwon.transfer.registers.markdown import read_markdown
from hardwon.transfer.registers.objects import read_json
from hardwon.transfer.registers.playbook import is_playbook, read_playbook
from hardwon.transfer.registers.tables import read_delimited

Reader = Callable[[Path], Items]

_READERS: dict[str, Reader] = {
    **dict.fromkeys((".md", ".markdown", ".mdc", ".mdx"), read_markdown),
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_delimited),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
}
_MOST_FILES = 1000
_IMPORT = re.compile(r"@([\w./~-]+\.\w+)")


def read_register(path: Path) -> Items:
    """Yield the entries of a register, which is a file or a folder.

    In a folder, a file that can't be read is named and passed over, and the rest are read.
    """
    done: set[Path] = set()
    if not path.is_dir():
        yield from _with_imports(path, find_root(path.resolve().parent) or path.parent, done)
        return
    root = find_root(path.resolve()) or path
    for file in _files_in(path):
        try:
            yield from list(_with_imports(files.inside(root, file), root, done))
        except InputError as error:
            yield Note(f"Passed over {error}")


def _files_in(folder: Path) -> list[Path]:
    def walk() -> Iterator[Path]:
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(f for f in folders if f[0] != "." and f != "node_modules")
            paths = (Path(parent, name) for name in sorted(names) if name[0] != ".")
            yield from (path for path in paths if path.suffix.lower() in (*_READERS, ".txt"))

    found = list(islice(walk(), _MOST_FILES + 1))
    if not found:
        raise InputError(f"{folder} is not a lesson folder, and has no Markdown, CSV or JSON file.")
    if len(found) > _MOST_FILES:
        raise InputError(f"{folder} has over {_MOST_FILES} files. Name a smaller folder.")
    return found


def _with_imports(path: Path, root: Path, done: set[Path]) -> Items:
    """Yield a file's entries, following each `@file` line unless it leads out of the project."""
    if path.resolve() in done:
        return
    done.add(path.resolve())
    for item in _read(path):
        yield from [item] if isinstance(item, Note) or item.text else ()
        passed_over = (
            "\n".join(item.within[:1]) if isinstance(item, Entry) and not item.text else ""
        )
        for name in _IMPORT.findall(passed_over):
            named = path.parent / name
            if named.is_file() and named.resolve().is_relative_to(root.resolve()):
                yield from _with_imports(named, root, done)
            else:
                yield Note(f"{path}: @{name} is no file in this project, and was not followed.")


def _read(path: Path) -> Items:
    reader = _READERS.get(path.suffix.lower()) or _by_content(path)
    reader = read_playbook if reader is read_markdown and is_playbook(path) else reader
    is_empty, source = True, path.name.encode(errors="replace").decode()
    for item in reader(path):
        if isinstance(item, Note):
            yield item
        elif item.text or any(item.within):
            is_empty = False
            entry = replace(item, text=as_typed(item.text), cue=as_typed(item.cue), source=source)
            is_against = reader is not read_markdown and len(entry.cue.split()) < 4
            yield led_by(entry.cue, entry) if is_against and prohibits(entry.cue) else entry
    if is_empty:
        raise InputError(f"{path}: no lessons. Expected bullets, sections, rows or JSON objects.")


def _by_content(path: Path) -> Reader:
    first, _ = files.top(path)
    if first.startswith(("{", "[{", '["')) or first == "[":
        return read_json
    if path.suffix.lower() not in ("", ".txt", ".text", ".rst"):
        raise InputError(
            f"{path}: not a kind that import reads: Markdown, CSV, TSV, JSON or JSONL."
        )
    # A spreadsheet saves "Unicode text" as .txt, with tabs.
    return read_delimited if "\t" in first else read_markdown
