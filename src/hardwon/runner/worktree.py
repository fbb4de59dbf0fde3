"""A git worktree of a scratch clone, so that no attempt can touch the user's branches or stash."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from hardwon.errors import InputError
from hardwon.formats import synced

OUTER_GIT = dict.fromkeys(
    ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
)
"""Set inside a git hook, these would lead any command back to the user's tree."""

_SETTINGS = (
    *(f"core.hooksPath={os.devnull}", "core.quotePath=false", "core.fsmonitor=false"),
    *("user.name=hardwon", "user.email=hardwon@localhost", "commit.gpgSign=false", "gc.auto=0"),
    "safe.bareRepository=all",
)
# What a worker needs of the repository's own settings. Its remotes are left behind.
_CARRIED = r"^(user|filter|lfs)\.|^core\.(autocrlf|eol)$"


@dataclass(frozen=True)
class Repository:
    root: Path
    commit: str
    inner: str
    """Where in it the user stands, which is where commands run."""

    @classmethod
    def at(cls, folder: Path, revision: str) -> "Repository":
        root = Path(_git(folder, "rev-parse", "--show-toplevel"))
        try:
            commit = _git(
                folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
            )
        except InputError as error:
            raise InputError(f"{root} has no commit {revision} to start from.") from error
        return cls(root, commit, _git(folder, "rev-parse", "--show-prefix"))

    @property
    def has_changes(self) -> bool:
        return bool(_git(self.root, "--no-optional-locks", "status", "--porcelain", "-uno"))

    @property
    def synced_lessons(self) -> set[str]:
        with suppress(InputError):  # there is none
            marks = _git(self.root, "grep", "-h", "<!-- lesson ", self.commit, "--", "*.md")
            return set(synced.ids_in(marks))
        return set()


@dataclass
class Worktree:
    root: Path
    folder: Path
    scratch: Path
    """Beside it, for files that must not be in its diff."""
    records: Path
    start: str

    def settle(self) -> None:
        """Make it a first commit, so that no diff, log or checkout shows what was taken out."""
        self._git("add", "-A")
        self.start = self._git("commit-tree", "-m", "Start", self._git("write-tree"))
        self._git("reset", "-q", "--soft", self.start)

    def diff(self) -> str:
        """With new files and the worker's own commits, and through an index of its own."""
        index = self.scratch / "index"
        self._git("read-tree", self.start, index=index)
        self._git("add", "-A", "--ignore-errors", index=index)
        plain = (
            "--no-color",
            "--no-ext-diff",
            "--no-textconv",
            "--src-prefix=a/",
            "--dst-prefix=b/",
        )
        text = self._git("diff", "--cached", *plain, self.start, index=index)
        return text and f"{text}\n"

    def _git(self, *arguments: str, index: Path | None = None) -> str:
        # By name, since the worker may have removed the file that leads there.
        where = (f"--git-dir={self.records}", f"--work-tree={self.root}")
        return _git(self.root, *where, *arguments, index=index)


@contextmanager
def worktree(repository: Repository) -> Iterator[Worktree]:
    with tempfile.TemporaryDirectory(prefix="hardwon-", ignore_cleanup_errors=True) as scratch:
        clone, root = Path(scratch, "git"), Path(scratch, "tree", repository.root.name).resolve()
        _clone(repository.root, clone)
        _git(clone, "worktree", "add", "-q", "--detach", str(root), repository.commit)
        records = Path(_git(root, "rev-parse", "--absolute-git-dir"))
        (folder := root / repository.inner).mkdir(parents=True, exist_ok=True)
        yield Worktree(root, folder, Path(scratch), records, repository.commit)


def _clone(root: Path, clone: Path) -> None:
    """It borrows the objects, so it is quick whatever the history's size."""
    _git(root, "clone", "-q", "--bare", "--shared", "--origin=origin", ".", str(clone))
    _git(clone, "config", "--remove-section", "remote.origin")
    original = root / _git(root, "rev-parse", "--git-common-dir")
    settings = [f"lfs.storage\n{original / 'lfs'}"]
    with suppress(InputError):  # there is none
        settings += _git(root, "config", "--local", "-z", "--get-regexp", _CARRIED).split("\0")
    for setting in filter(None, settings):
        _git(clone, "config", "--", *setting.split("\n", 1))
    if (excluded := original / "info" / "exclude").is_file():
        (clone / "info").mkdir(exist_ok=True)
        shutil.copyfile(excluded, clone / "info" / "exclude")


def _git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    environment = {name: value for name, value in os.environ.items() if name not in OUTER_GIT}
    try:
        done = subprocess.run(
            ["git", *(part for setting in _SETTINGS for part in ("-c", setting)), *arguments],
            cwd=folder,
            env=environment | ({"GIT_INDEX_FILE": str(index)} if index else {}),
            stdin=subprocess.DEVNULL,
            capture_output=True,
            start_new_session=True,  # Ctrl-C must not leave it half done
        )
    except OSError as error:
        raise InputError(f"git can't be run in {folder}: {error.strerror}.") from error
    if done.returncode:
        raise InputError(f"In {folder}, git says: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="replace").removesuffix("\n")
