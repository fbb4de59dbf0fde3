"""Ask git about a checkout, within a deadline and without taking its locks."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from os.path import isfile, join
from typing import NamedTuple

from hardwon.guards.state import TRUNKS, Checkout, Files, Status
from hardwon.hosts.instructions import text_in

# For all that one event asks. The hook gives up on the whole event soon after.
_SECONDS = 3.0
_EMPTY_TREE, _NO_FILE = "4b825dc642cb6eb9a060e54bf8d69288fbee4904", "0" * 40
# Past these, a file's size and time stand for its content.
_MOST_HASHED, _HASHED_BYTES = 2000, 2**23
_TEXT_BYTES = 2**20
_TRUNK_REFS = (
    *(f"refs/remotes/{remote}/{name}" for remote in ("origin", "*") for name in ("HEAD", *TRUNKS)),
    *(f"refs/heads/{name}" for name in TRUNKS),
)


class Snapshot(NamedTuple):
    """A working tree's content at one time. It holds no file's text."""

    head: str = ""
    marks: Mapping[str, str] = {}
    """A hash of each file that differed from that commit."""
    time: float = 0.0


class Git:
    """Runs git until a deadline. After that, or if git can't be run, no answer is known."""

    def __init__(
        self, on_fault: Callable[[Exception], object] = lambda _: None, seconds: float = _SECONDS
    ) -> None:
        self._on_fault = on_fault
        self._seconds_left = seconds

    def ask(self, root: str, *arguments: str) -> str | None:
        import subprocess  # most events ask git nothing, and this takes a fifth of their time

        began = time.monotonic()
        if self._seconds_left <= 0 or not os.path.exists(join(root, ".git")):
            return None
        try:
            done = subprocess.run(
                ["git", "--no-optional-locks", *arguments],
                cwd=root,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                timeout=self._seconds_left,
            )
        except (OSError, ValueError, subprocess.TimeoutExpired) as error:
            self._seconds_left = 0
            self._on_fault(error)
            return None
        self._seconds_left -= time.monotonic() - began
        return None if done.returncode else done.stdout.decode(errors="replace")


class GitCheckout(Checkout):
    """What git and the files say of a checkout. An answer holds for one event."""

    def __init__(self, root: str, git: Git) -> None:
        self.root = root
        self._git = git
        self._answers: dict[tuple[str, ...], str | None] = {}

    def branch(self) -> str | None:
        return self._line("symbolic-ref", "-q", "--short", "HEAD") or None

    def is_trunk(self, ref: str) -> bool:
        return super().is_trunk(ref) or f"/{self._trunk}".endswith(f"/{ref.rpartition('/')[2]}")

    def is_tag(self, name: str) -> bool:
        return self._ask("show-ref", "--verify", "--quiet", f"refs/tags/{name}") is not None

    def push_target(self) -> tuple[str, str] | None:
        shape = "--format=%(push:remotename) %(push)"
        found = self._line("for-each-ref", shape, f"refs/heads/{self.branch()}").split()
        if len(found) != 2:
            return super().push_target()
        return found[0], found[1].removeprefix(f"refs/remotes/{found[0]}/")

    def status(self) -> Status | None:
        return self._state[1]

    def last_commit(self) -> Files:
        return self._names("diff-tree", "--root", "--no-commit-id", "-r", "HEAD") or set()

    def branch_changes(self, ref: str) -> Files | None:
        is_alone = self._trunk in ("", f"refs/heads/{self.branch() if ref == 'HEAD' else ref}")
        if ref.startswith("-"):
            return None
        base = _EMPTY_TREE if is_alone else self._line("merge-base", self._trunk, ref)
        return self._names("diff-tree", "-r", base, ref) if base else None

    def text_of(self, path: str) -> str | None:
        return text_in(path, _TEXT_BYTES) if isfile(path) else None

    def git_hook(self, name: str) -> str:
        path = join(self.root, self._line("rev-parse", "--git-path", f"hooks/{name}"))
        # husky's own script only runs the one in the folder above it.
        return text_in(path.replace("/.husky/_/", "/.husky/")) if os.access(path, os.X_OK) else ""

    def snapshot(self) -> Snapshot:
        head, status = self._state[0], self.status()
        files = enumerate(sorted(status.dirty if status else ()))
        marks = {file: self._mark(file, at < _MOST_HASHED) for at, file in files}
        return Snapshot(head, marks, time.time())

    def changed_since(self, then: Snapshot, files: Iterable[str]) -> set[str]:
        """Return those of some files whose content differs from a snapshot's."""
        head, status = self._state[0], self.status()
        marks = {**(self._replaced(then.head, head) if then.head != head else {}), **then.marks}
        dirty = status.dirty if status else set()

        def has_changed(file: str) -> bool:
            if (mark := marks.get(file)) is None:
                return file in dirty
            return self._mark(file, by_content=":" not in mark) != mark

        return set(filter(has_changed, files))

    def committed_since(self, then: Snapshot) -> Files:
        """Return the files of the commits that were made since a snapshot, and not only fetched."""
        if then.head == self._state[0]:
            return set()
        new = "HEAD" if then.head == _EMPTY_TREE else f"{then.head}..HEAD"
        since = f"--since=@{int(then.time)}"
        return self._names("log", "--no-merges", "--format=", since, new) or set()

    @cached_property
    def _state(self) -> tuple[str, Status | None]:
        """Return the commit that is checked out, and how the files differ from it."""
        flags = ("--porcelain=v2", "-z", "-uall", "--no-renames", "--branch", "--no-ahead-behind")
        if (listed := self._ask("status", *flags)) is None:
            return "", None
        head, staged, modified, untracked = _EMPTY_TREE, set(), set(), set()
        for entry in listed.split("\0"):
            if entry.startswith("# branch.oid") and not entry.endswith("(initial)"):
                head = entry.split()[-1]
            elif entry.startswith("?"):
                untracked.add(entry[2:])
            elif entry.startswith(("1", "u")):
                path = entry.split(" ", 8 if entry[0] == "1" else 10)[-1]
                staged.update([path] * (entry[2] != "."))
                modified.update([path] * (entry[3] != "."))
        return head, Status(staged, modified, untracked)

    @cached_property
    def _trunk(self) -> str:
        """Return the default branch's ref, on a remote if there is one."""
        shape = "--format=%(if)%(symref)%(then)%(symref)%(else)%(refname)%(end)"
        found = (self._line("for-each-ref", "--count=1", shape, ref) for ref in _TRUNK_REFS)
        upstream = ("rev-parse", "--symbolic-full-name", "@{upstream}")
        return next(filter(None, found), "") or self._line(*upstream)

    def _replaced(self, old: str, new: str) -> dict[str, str]:
        """Return the hash that each file had in one commit, if it differs in another."""
        parts = (self._ask("diff-tree", "-r", "-z", "--no-renames", old, new) or "").split("\0")
        return {
            path: modes.split()[2] for modes, path in zip(parts[::2], parts[1::2], strict=False)
        }

    def _mark(self, file: str, by_content: bool) -> str:
        """Return git's own hash of a file's content, or else its size and time."""
        from hashlib import sha1  # as above

        with suppress(OSError):
            stat = os.lstat(path := join(self.root, file))
            if not (by_content and isfile(path) and stat.st_size <= _HASHED_BYTES):
                return f"{stat.st_size}:{stat.st_mtime_ns}"
            with open(path, "rb") as opened:
                return sha1(b"blob %d\0%b" % (len(data := opened.read()), data)).hexdigest()
        return _NO_FILE

    def _names(self, command: str, *arguments: str) -> Files | None:
        listed = self._ask(command, "--name-only", "-z", "--no-renames", *arguments, "--")
        return None if listed is None else {name for name in listed.split("\0") if name}

    def _line(self, *arguments: str) -> str:
        return (self._ask(*arguments) or "").strip()

    def _ask(self, *arguments: str) -> str | None:
        if arguments not in self._answers:
            self._answers[arguments] = self._git.ask(self.root, *arguments)
        return self._answers[arguments]
