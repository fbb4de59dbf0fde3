"""Read the shared folder: as it is checked out, and as it is on the remote's default branch."""

import os
import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from hardwon.core.config.repository import git_folder, main_remote
from hardwon.core.errors import InputError
from hardwon.guards.state import TRUNKS
from hardwon.rules.team import git

Item = TypeVar("Item")

FOLDER = ".hardwon/lessons"
FILE_BYTES, MOST_FILES = 2**16, 1000
Files = dict[str, bytes | None]
"""Each file's bytes by its name. None for one that is a link, or is over the limit."""

_GIT_SECONDS = 3


def paths(root: Path) -> list[Path]:
    """Return the lessons' files in the working tree."""
    return sorted(path for path in (root / FOLDER).glob("*") if _is_lesson(path.name))


def checked_out(root: Path) -> Files:
    def content(path: Path) -> bytes | None:
        is_plain = path.is_file() and path.resolve().parent == root.resolve() / FOLDER
        return path.read_bytes() if is_plain and path.stat().st_size <= FILE_BYTES else None

    return {path.name: content(path) for path in _within_limit(paths(root))}


def default_branch(root: Path) -> tuple[str, int] | None:
    """Return the commit of the remote's default branch and its time, if git knows of one."""
    wanted, shape = _default_refs(root), "--format=%(refname) %(objectname) %(committerdate:unix)"
    listed = (
        line.split() for line in _git(root, "for-each-ref", shape, *wanted).decode().splitlines()
    )
    found = {ref: (commit, int(time)) for ref, commit, time in listed}
    return next((found[ref] for ref in wanted if ref in found), None)


def why_no_default_branch(root: Path) -> str:
    remote = shlex.quote(main_remote(git_folder(root))[0])
    find = f"git remote set-head {remote} --auto"
    fetched = git.answer(root, "config", "--get-all", f"remote.{remote}.fetch")
    if fetched and "*" not in fetched:
        return (
            f"The default branch of {remote} was never fetched, so each shared rule waits for "
            f"review. This fetches it: `git remote set-branches {remote} '*' && git fetch {remote} "
            f"&& {find}`"
        )
    return (
        f"git knows no default branch of {remote}, so each shared rule waits for review. "
        f"After the first push, `{find}` finds it."
    )


def at(root: Path, ref: str) -> Files:
    """Read the shared files as a commit has them."""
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
    own = git_folder(root)
    refs = [own / ref for ref in _default_refs(root)]
    with suppress(OSError):
        refs.append(own / _target_of(refs[0]))
    return [*refs, own / "packed-refs", own / "reftable/tables.list"]


def fingerprint(root: Path) -> list[str]:
    """Return marks that change whenever the folder or the default branch may have."""
    marks = [str(root)]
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


def _default_refs(root: Path) -> list[str]:
    """The second and third are for a clone that was made while its remote was empty."""
    own = git_folder(root)
    refs = [f"refs/remotes/{main_remote(own)[0]}/{name}" for name in ("HEAD", *TRUNKS)]
    # A bare clone keeps the remote's branches as its own.
    is_bare = re.search(rb"(?m)^\s*bare\s*=\s*true", (own / "config").read_bytes())
    return [*refs, _target_of(own / "HEAD")] if is_bare else refs


def _target_of(ref: Path) -> str:
    return ref.read_text(encoding="utf-8").removeprefix("ref:").strip()


def _git(root: Path, *arguments: str, given: bytes = b"") -> bytes:
    return git.ask(root, *arguments, given=given, seconds=_GIT_SECONDS)
