"""Read the shared folder: as it is checked out, and as it is on the remote's default branch."""

import os
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from hardwon.core.config.repository import git_folder
from hardwon.core.errors import InputError

Item = TypeVar("Item")

FOLDER = ".hardwon/lessons"
FILE_BYTES, MOST_FILES = 2**16, 1000
Files = dict[str, bytes | None]
"""Each file's bytes by its name. None for one that is a link, or is over the limit."""

# The second and third are for a clone that was made while its remote was empty.
_DEFAULT_BRANCHES = [f"refs/remotes/origin/{name}" for name in ("HEAD", "main", "master")]
_GIT_SECONDS = 3


def paths(root: Path) -> list[Path]:
    """Return the lessons' files in the working tree."""
    return sorted(path for path in (root / FOLDER).glob("*") if _is_lesson(path.name))


def checked_out(root: Path) -> Files:
    def content(path: Path) -> bytes | None:
        is_plain = path.is_file() and path.resolve().parent == root.resolve() / FOLDER
        return path.read_bytes() if is_plain and path.stat().st_size <= FILE_BYTES else None

    return {path.name: content(path) for path in _within_limit(paths(root))}


def on_default_branch(root: Path) -> Files | None:
    """Read the shared files on the remote's default branch, or return None if git knows of none."""
    refs = _git(root, "for-each-ref", "--format=%(refname)", *_DEFAULT_BRANCHES).decode().split()
    if not (ref := next((ref for ref in _DEFAULT_BRANCHES if ref in refs), None)):
        return None
    blobs: dict[str, bytes | None] = {}
    for entry in _git(root, "ls-tree", "-lz", ref, f"{FOLDER}/").split(b"\0")[:-1]:
        head, path = entry.split(b"\t", 1)
        mode, _, blob, size = head.split()
        if _is_lesson(name := os.fsdecode(path).rpartition("/")[2]):
            blobs[name] = blob if mode.startswith(b"100") and int(size) <= FILE_BYTES else None
    wanted = _within_limit([blob for blob in blobs.values() if blob])
    contents = dict(zip(wanted, _contents(root, wanted), strict=True))
    return {name: contents[blob] if blob else None for name, blob in blobs.items()}


def default_branch_files(root: Path) -> list[Path]:
    """Return git's files that change when the default branch does."""
    git = git_folder(root)
    refs = [git / ref for ref in _DEFAULT_BRANCHES]
    with suppress(OSError):
        refs.append(git / refs[0].read_text(encoding="utf-8").removeprefix("ref:").strip())
    return [*refs, git / "packed-refs", git / "reftable/tables.list"]


def fingerprint(root: Path) -> list[str]:
    """Return marks that change whenever the folder or the default branch may have."""
    marks = []
    for path in (*default_branch_files(root), *paths(root)):
        with suppress(OSError):
            stat = path.stat()
            marks.append(f"{path.name} {stat.st_mtime_ns} {stat.st_size} {stat.st_ino}")
    return marks


def _is_lesson(name: str) -> bool:
    return name.endswith(".md") and not name.startswith(".") and name.lower() != "readme.md"


def _within_limit(files: list[Item]) -> list[Item]:
    if len(files) > MOST_FILES:
        raise InputError(f"{FOLDER} has {len(files):,} lessons. The limit is {MOST_FILES:,}.")
    return files


def _contents(root: Path, blobs: list[bytes]) -> Iterator[bytes]:
    output, at = _git(root, "cat-file", "--batch", given=b"".join(b + b"\n" for b in blobs)), 0
    for _ in blobs:
        start = output.index(b"\n", at) + 1
        end = start + int(output[at:start].split()[2])
        yield output[start:end]
        at = end + 1


def _git(root: Path, *arguments: str, given: bytes = b"") -> bytes:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, input=given, capture_output=True, timeout=_GIT_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"git could not be run to read {FOLDER}: {error}") from error
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip()
        raise InputError(f"git could not read {FOLDER}: {cause}")
    return done.stdout
