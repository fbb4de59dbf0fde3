"""Read a register: a list of lessons that someone already keeps."""

from collections.abc import Callable, Iterator
from pathlib import Path

from hardwon.errors import InputError
from hardwon.formats import files
from hardwon.formats.registers.entry import Entry, Note, as_typed
from hardwon.formats.registers.markdown import read_markdown
from hardwon.formats.registers.objects import read_json
from hardwon.formats.registers.tables import read_delimited

Reader = Callable[[Path], Iterator[Entry | Note]]

_READERS: dict[str, Reader] = {
    **dict.fromkeys((".md", ".markdown", ".mdc", ".mdx"), read_markdown),
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_delimited),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
}


def read_register(path: Path) -> Iterator[Entry | Note]:
    reader = _READERS.get(path.suffix.lower()) or _by_content(path)
    is_empty = True
    for item in reader(path):
        is_empty &= isinstance(item, Note)
        if isinstance(item, Entry):
            item = Entry(as_typed(item.text), as_typed(item.cue), item.place)
        yield item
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
