"""Read commits and their changes from git. Only its plumbing is used, which runs no filter."""

import codecs
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from hardwon.core.errors import InputError
from hardwon.guards.changes import Added

_HUNK = re.compile(r"@@ -\S+ \+(\d+)")
_PATCH = ("-p", "-U0", "-M", "--text", "--no-ext-diff", "--no-textconv", "--no-color")


class Commit(NamedTuple):
    id: str | None
    message: str | None
    """These two are None for a commit that is yet to be made."""
    compared: tuple[str, ...]
    """The command and arguments with which git gives its changes."""


def ask(root: Path, *arguments: str, given: bytes = b"", seconds: float | None = None) -> bytes:
    try:
        done = subprocess.run(
            ["git", *arguments], cwd=root, input=given, capture_output=True, timeout=seconds
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise InputError(f"git could not be run: {error}") from error
    if done.returncode:
        raise InputError(
            f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}"
        )
    return done.stdout


def answer(root: Path, *arguments: str) -> str:
    """Return git's answer, or nothing if it has none."""
    try:
        return ask(root, *arguments).decode(errors="replace").strip()
    except InputError:
        return ""


def commit_id(root: Path, name: str) -> str:
    return answer(root, "rev-parse", "-q", "--verify", "--end-of-options", f"{name}^{{commit}}")


def commits(root: Path, start: str, end: str) -> Iterator[Commit]:
    """Yield the commits of a range, oldest first. A merge makes no change of its own."""
    listed = ask(root, "rev-list", "--reverse", "--no-merges", "--format=%B%x00", f"{start}..{end}")
    for entry in listed.decode(errors="replace").split("\0")[:-1]:
        head, _, message = entry.lstrip().partition("\n")
        id = head.removeprefix("commit ")
        yield Commit(id, message, ("diff-tree", "-r", "--root", "--no-commit-id", id))


def changes(root: Path, compared: tuple[str, ...], with_lines: bool) -> Added:
    """Return the changed files. A line that only moved within its file is not gained."""
    names = ask(root, *compared, "--name-only", "-z", "--no-renames").decode(errors="replace")
    added: dict[str, list[tuple[int, str]]] = {name: [] for name in names.split("\0") if name}
    patch = ask(root, *compared, *_PATCH).decode(errors="replace") if with_lines else ""
    for part in re.split(r"(?m)^diff --git ", patch):
        if name := re.search(r'(?m)^\+\+\+ "?b/(.*?)"?\t?$', part.partition("\n@@")[0]):
            path = codecs.escape_decode(name[1].encode())[0].decode(errors="replace")
            added[path] = [] if "\0" in part else _gained(part[name.end() :].split("\n"))
    return added


def _gained(hunks: list[str]) -> list[tuple[int, str]]:
    lost = {line[1:].rstrip("\r") for line in hunks if line.startswith("-")}
    gained, number = [], 0
    for line in hunks:
        if hunk := _HUNK.match(line):
            number = int(hunk[1])
        elif line.startswith("+"):
            gained.append((number, line[1:].rstrip("\r")))
            number += 1
    return [(number, text) for number, text in gained if text not in lost]
