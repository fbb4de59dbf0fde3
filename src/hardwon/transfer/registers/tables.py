"""Registers kept as rows: CSV, TSV, and the tables in Markdown."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from hardwon.core import files, limits
from hardwon.core.errors import InputError
from hardwon.transfer.registers.entry import (
    EXPECTED,
    Items,
    Note,
    entry_of,
    prose_field,
    text_field,
)

Row = tuple[int, list[str]]
"""The line on which a row starts, and its cells."""

_DELIMITERS = ",;\t|"
# The header is looked for this far down, past titles and empty rows.
_TOP_ROWS = 30
_LONGEST_HEADING = 4


def read_delimited(path: Path) -> Items:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.TEXT_BYTES))
    delimiter = _delimiter(path)
    return read_rows(path, _rows(path, files.data_lines(path), delimiter), delimiter)


def read_rows(path: Path, rows: Iterable[Row], delimiter: str) -> Items:
    filled = (row for row in rows if any(cell.strip() for cell in row[1]))
    top = list(itertools.islice(filled, _TOP_ROWS))
    if not top:
        return
    start, names, text_at = _header(path, top)
    for line, cells in itertools.chain(top[start:], filled):
        place = f"{path} line {line}"
        if len(names) == 1:  # with one column, a delimiter is only punctuation
            cells = [delimiter.join(cells).rstrip(delimiter)]
        if [cell.strip() for cell in cells] == [name.strip() for name in names]:
            continue
        if _width(cells) > len(names):
            raise InputError(
                f"{place}: {_width(cells)} cells under {len(names)} headings. "
                f"Put quotes around a cell that holds {delimiter!r}."
            )
        if _is_remark(cells, text_at):
            yield Note(f"{place}: passed over, as a comment or a total.")
        else:
            yield entry_of(place, names, cells, text_at)


def _header(path: Path, top: list[Row]) -> tuple[int, list[str], int]:
    """Return where the lessons start, the columns' names, and which column holds the lesson."""
    rows = [cells for _, cells in top]
    headings = [
        (_width(cells), text_field(cells, exactly=True) is not None, -at, column)
        for at, cells in enumerate(rows)
        if _is_heading(cells) and (column := text_field(cells)) is not None
        if all(_width(above) <= 2 or _is_heading(above) for above in rows[:at])
        if at == 0 or text_field(cells, exactly=True) is not None or at < 6
    ]
    # "Lessons learned" above the real header is a title: the widest candidate wins.
    if headings:
        width, _, above, column = max(headings)
        if width > 1 or not _is_grid(rows[1 - above :]):
            same = [-at for w, exact, at, _ in headings if w == width == 1 and exact]
            at = max(same, default=-above)
            return at + 1, rows[at][:1] if width == 1 else rows[at], column
    if not _is_grid(rows):
        return int(len(rows) > 1 and len(" ".join(rows[0]).split()) == 1), [""], 0
    at = next(at for at, cells in enumerate(rows) if _width(cells) > 1)
    start = at + _is_heading(rows[at])
    if (column := prose_field(rows[start:])) is None:
        found = ", ".join(cell.strip()[:30] for cell in rows[at])
        raise InputError(f"{path} line {top[at][0]}: no lesson among {found}. {EXPECTED}")
    return start, rows[at] if start > at else [""] * len(rows[at]), column


def _width(cells: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(cells) if cell.strip()), default=0)


def _is_grid(rows: list[list[str]]) -> bool:
    """Whether rows are real columns, and not sentences that happen to hold commas."""
    wide = [cells for cells in rows if _width(cells) > 1]
    return len(wide) > len(rows) / 2 and (
        _is_heading(wide[0]) or not all(cells[1].startswith(" ") for cells in wide)
    )


def _is_heading(cells: list[str]) -> bool:
    return all(
        len(cell.split()) <= _LONGEST_HEADING and not re.match(r"\s*\d", cell) for cell in cells
    )


def _is_remark(cells: list[str], text_at: int) -> bool:
    has_text = text_at < len(cells) and cells[text_at].strip()
    is_total = re.fullmatch(r"(?i)\s*(?:grand )?totals?:?\s*", cells[0])
    return bool(is_total or (not has_text and _width(cells) == 1 and cells[0].startswith("# ")))


def _rows(path: Path, lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    hint_dropped = ("\n" if re.fullmatch(r'"?sep=."?\s*', line) else line for line in lines)
    reader = csv.reader(hint_dropped, delimiter=delimiter, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path} line {line}: {error}. Check this row's quotes.") from error


def _delimiter(path: Path) -> str:
    """Return the delimiter that gives a header, or else the most rows of one width."""
    top = list(itertools.islice(files.data_lines(path), 4 * _TOP_ROWS))

    def fit(delimiter: str) -> tuple[int, int]:
        rows = [cells for cells in csv.reader(top, delimiter=delimiter) if len(cells) > 1]
        named = (c for c in rows[:_TOP_ROWS] if _is_heading(c) and text_field(c) is not None)
        widths = [len(cells) for cells in rows]
        even = max(map(widths.count, widths), default=0)
        return max(map(len, named), default=0), even if even > len(top) / 2 else 0

    usual = "\t" if path.suffix.lower() != ".csv" else ","
    try:
        return max(usual + _DELIMITERS, key=fit)
    except csv.Error:
        return usual
