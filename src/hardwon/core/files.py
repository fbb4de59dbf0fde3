"""Read a text file however it was saved, and write one all at once."""

import codecs
import os
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import charset_normalizer

from hardwon.core import limits
from hardwon.core.errors import InputError
from hardwon.core.processes import both_ends

DRAFT = ".hardwon-draft-"
"""How the name of a file begins until all of it is written."""

# A line may hold a few texts, and JSON may write one character as six.
_LINE_CHARS = 20 * limits.TEXT_BYTES
_TOP_CHARS = 2**16
_SNIFFED_BYTES = 2**22
_UNDECODED = re.compile("[\udc80-\udcff]")
_FENCE = re.compile(r"```\w*\s*")
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
_BINARY = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"\x89PNG", b"SQLite format")


def lines(path: Path, longest: int = _LINE_CHARS) -> Iterator[str]:
    """Stream the lines of a file, each ending in a plain newline if it ended in any."""
    for number, line in enumerate(_pieces(path, longest + 1), 1):
        if len(line) > longest:
            raise InputError(f"{path} line {number} is too long. A text's limit is 1 MB.")
        # Files that were joined have a mark in the middle, and DOS ends one with Ctrl-Z.
        yield line.lstrip("\ufeff").rstrip("\x1a")


def top(path: Path) -> tuple[str, str]:
    """Return the start of a file's first two non-blank lines, which shows its format."""
    pieces = (piece.lstrip("\ufeff").strip() for piece in _pieces(path, _TOP_CHARS))
    first, second, *_ = (*islice(filter(None, pieces), 2), "", "")
    return first, second


def _pieces(path: Path, size: int) -> Iterator[str]:
    """Yield a file's lines, splitting any that is longer than `size`."""
    number = 0
    try:
        encoding = _encoding(path)
        with path.open(encoding=encoding, errors="surrogateescape") as file:
            for number, piece in enumerate(iter(lambda: file.readline(size), ""), 1):
                if not piece.isascii() and _UNDECODED.search(piece):
                    raise InputError(
                        f"{path} line {number}: not valid {encoding}. Save the file as UTF-8."
                    )
                yield piece
    except UnicodeError as error:
        raise InputError(f"{path} after line {number}: {error}. Save it as UTF-8.") from error
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error


def data_lines(path: Path, longest: int = _LINE_CHARS) -> Iterator[str]:
    """Yield the lines of CSV or JSON, with the code fence blanked if it was pasted with one."""
    is_fenced = None
    for line in lines(path, longest):
        is_fence = _FENCE.fullmatch(line) is not None
        if is_fenced is None and line.strip():
            is_fenced = is_fence
        yield "\n" if is_fenced and is_fence else line


def whole(path: Path) -> str:
    return "".join(lines(path))


def exactly(path: Path) -> tuple[str, str]:
    """Return a file's text, empty if it is missing, and an encoding that restores its bytes."""
    data = path.read_bytes() if path.exists() else b""
    marks = {
        codecs.BOM_UTF8: "utf-8",
        codecs.BOM_UTF16_LE: "utf-16-le",
        codecs.BOM_UTF16_BE: "utf-16-be",
    }
    encoding = next(
        (name for mark, name in marks.items() if data.startswith(mark)), encoding_of(data)
    )
    with suppress(UnicodeError):
        if (text := data.decode(encoding)).encode(encoding) == data:
            return text, encoding
    raise InputError(f"{path} is not valid {encoding}. Save it as UTF-8.")


def inside(folder: Path, path: Path) -> Path:
    """Return `path`, or raise if it is a link out of the folder, perhaps to private files."""
    if not path.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{path} is a link that leads out of {folder}. Put the file itself there.")
    return path


def captured(path: Path, *, may_cut: bool = False) -> str:
    """Read a program's saved output, which may hold any bytes.

    With `may_cut`, a huge one is shortened.
    """
    try:
        (_check_is_plain if may_cut else check_size)(path)
        with path.open("rb") as file:
            data = both_ends(file) if may_cut else file.read()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from error
    text = data.decode(encoding_of(data[:_SNIFFED_BYTES]), errors="replace")
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


def _check_is_plain(path: Path) -> None:
    if path.exists() and not path.is_file() and not path.is_dir():
        raise InputError(f"{path} is a pipe or a device. Save the text to a file first.")


def check_size(path: Path) -> None:
    _check_is_plain(path)
    if (size := path.stat().st_size) > limits.FILE_BYTES:
        raise InputError(f"{path} is {size:,} bytes. The limit is 1 GB.")


def _encoding(path: Path) -> str:
    check_size(path)
    with path.open("rb") as file:
        start = file.read(_SNIFFED_BYTES)
        # Not in the middle of a character.
        start += file.readline(_SNIFFED_BYTES)
        start += file.read(-len(start) % 4 if 0 in start else 0)
    encoding = encoding_of(start)
    is_wide = encoding.startswith(("utf-16", "utf-32"))
    if start.startswith(_BINARY) or (not is_wide and start.count(0) > 1 + len(start) / 500):
        raise InputError(f"{path} is not a text file. Save it as Markdown, CSV or JSON first.")
    return encoding


def write_whole(
    path: Path, pieces: Iterable[str], encoding: str = "utf-8", *, is_durable: bool = False
) -> None:
    """Write all of a file or leave it as it was. A new one is private to its owner.

    A durable one is on the disk before this returns.
    """
    target = path.resolve()
    draft = target.with_name(f"{DRAFT}{secrets.token_hex(4)}")
    try:
        if target.exists() and not target.is_file():
            raise InputError(f"{path} is a folder or a device. Name a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch(mode=0o600)
        if target.exists():
            draft.chmod(target.stat().st_mode)
        with draft.open("w", encoding=encoding, newline="\n") as file:
            file.writelines(pieces)
            if is_durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path} can't be written: {error.strerror}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


def encoding_of(data: bytes) -> str:
    """Return the encoding of some bytes. If none fits, reading as UTF-8 says where."""
    found = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0).best()
    return codecs.lookup(found.encoding if found else "utf_8").name


def decode(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", data.decode(encoding_of(data)).removeprefix("\ufeff"))
