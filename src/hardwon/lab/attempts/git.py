"""Run git with none of the user's hooks, and give each attempt a worktree of its own."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from hardwon.core.errors import InputError
from hardwon.core.files import inside
from hardwon.core.ids import random_id
from hardwon.hosts.instructions import synced_ids_in

OUTER_GIT = dict.fromkeys(
    ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
)
"""Set inside a git hook, these would lead any command back to the user's tree."""

_SETTINGS = (
    *(f"core.hooksPath={os.devnull}", "core.quotePath=false", "core.fsmonitor=false"),
    *("user.name=hardwon", "user.email=hardwon@localhost", "commit.gpgSign=false", "gc.auto=0"),
    *("safe.bareRepository=all", "core.splitIndex=false", "core.sparseCheckout=false"),
    "core.bigFileThreshold=8m",  # a diff doesn't spell a larger file out
)


def git(folder: Path, *arguments: str, index: Path | None = None) -> str:
    return os.fsdecode(git_bytes(folder, *arguments, index=index)).removesuffix("\n")


def git_paths(folder: Path, command: str, *arguments: str, index: Path | None = None) -> list[str]:
    """Return the paths that a command lists."""
    return git(folder, command, "-z", *arguments, index=index).split("\0")[:-1]


def git_bytes(folder: Path, *arguments: str, index: Path | None = None) -> bytes:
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
    return done.stdout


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
        root = Path(git(folder, "rev-parse", "--show-toplevel"))
        try:
            commit = git(
                folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
            )
        except InputError as error:
            raise InputError(f"{root} has no commit {revision} to start from.") from error
        return cls(root, commit, git(folder, "rev-parse", "--show-prefix"))

    @property
    def has_changes(self) -> bool:
        return bool(git(self.root, "--no-optional-locks", "status", "--porcelain", "-uno"))

    @property
    def synced_lessons(self) -> set[str]:
        with suppress(InputError):  # there is none
            marks = git(self.root, "grep", "-h", "<!-- lesson ", self.commit, "--", "*.md")
            return set(synced_ids_in(marks))
        return set()


@dataclass
class Worktree:
    root: Path
    folder: Path
    scratch: Path
    """Beside it, for files that must not be in its diff."""
    records: Path
    start: str

    def settle(self, *, ignored_too: bool = True) -> None:
        """Make it a first commit, so that no diff, log or checkout shows what was taken out."""
        self._git("add", "-A", *(["--force"] if ignored_too else []))
        self.start = self._git("commit-tree", "-m", "Start", self._git("write-tree"))
        self._git("update-ref", "HEAD", self.start)

    def write(self, files: Mapping[str, bytes | None]) -> None:
        """Put files in it, by their paths from its root. None deletes one."""
        for name, content in files.items():
            path = self.root / name
            inside(self.root, path.parent)
            if content is None or path.is_symlink():
                path.unlink(missing_ok=True)
            if content is not None:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)

    def restore(self, is_protected: Callable[[str], bool]) -> None:
        """Undo every change to the protected files, and delete any that are new."""
        # Ignore files come first, since a new one could hide a protected file.
        for wanted in (lambda name: Path(name).name == ".gitignore", is_protected):
            index = self._staged()
            listed = self._git(
                "diff", "--cached", "--name-status", "--no-renames", "-z", self.start, index=index
            )
            fields = listed.split("\0")[:-1]
            for change, name in zip(fields[::2], fields[1::2], strict=True):
                if wanted(name) and change == "A":
                    self.write({name: None})
                elif wanted(name):
                    self._git(
                        "--literal-pathspecs", "checkout", "-f", self.start, "--", name, index=index
                    )

    def diff(self) -> str:
        """Return the worktree's changes, with new files and the worker's own commits."""
        index = self._staged()
        plain = (
            "--no-color",
            "--no-ext-diff",
            "--no-textconv",
            "--src-prefix=a/",
            "--dst-prefix=b/",
        )
        text = self._git("diff", "--cached", *plain, self.start, index=index)
        return text and f"{text}\n".encode(errors="replace").decode()

    def _staged(self) -> Path:
        """Stage all that is there now in a separate index, and return its path.

        Nested repositories count.
        """
        index = self.scratch / "index"
        self._git("read-tree", self.start, index=index)
        with ExitStack() as putting_back:
            while nested := self._nested_repositories(index):
                for records in nested:
                    aside = records.rename(self.scratch / random_id())
                    putting_back.callback(aside.rename, records)
            with suppress(InputError):  # a file that can't be read is left out
                self._git("add", "-A", "--ignore-errors", index=index)
        return index

    def _nested_repositories(self, index: Path) -> list[Path]:
        new = self._git("ls-files", "-z", "--others", "--exclude-standard", index=index).split("\0")
        return [self.root / name / ".git" for name in new if name.endswith("/")]

    def _git(self, *arguments: str, index: Path | None = None) -> str:
        # By name, since the worker may have removed the file that leads there.
        where = (f"--git-dir={self.records}", f"--work-tree={self.root}")
        return git(self.root, *where, *arguments, index=index)


@contextmanager
def worktree(repository: Repository) -> Iterator[Worktree]:
    with tempfile.TemporaryDirectory(prefix="hardwon-", ignore_cleanup_errors=True) as scratch:
        clone, root = Path(scratch, "git"), Path(scratch, "tree", repository.root.name).resolve()
        _clone(repository.root, clone)
        git(clone, "worktree", "add", "-q", "--detach", str(root), repository.commit)
        records = Path(git(root, "rev-parse", "--absolute-git-dir"))
        (folder := root / repository.inner).mkdir(parents=True, exist_ok=True)
        yield Worktree(root, folder, Path(scratch), records, repository.commit)


@contextmanager
def snapshot(repository: Repository) -> Iterator[Worktree]:
    """Yield a commit's files in a new repository, which has no other object and no way to any."""
    with tempfile.TemporaryDirectory(prefix="hardwon-", ignore_cleanup_errors=True) as name:
        scratch = Path(name).resolve()
        records, root, index = (
            scratch / "git",
            scratch / "tree" / repository.root.name,
            scratch / "in",
        )
        git(repository.root, "read-tree", repository.commit, index=index)
        git(repository.root, "checkout-index", "-a", f"--prefix={root}/", index=index)
        (folder := root / repository.inner).mkdir(parents=True, exist_ok=True)
        git(root, "init", "-q", f"--separate-git-dir={records}")
        yield Worktree(root, folder, scratch, records, "")


def _clone(root: Path, clone: Path) -> None:
    """Make a bare clone that borrows the objects, so that it is quick at any size."""
    git(root, "clone", "-q", "--bare", "--shared", "--origin=origin", ".", str(clone))
    git(clone, "config", "--remove-section", "remote.origin")
    original = root / git(root, "rev-parse", "--git-common-dir")
    settings = [f"lfs.storage\n{original / 'lfs'}"]
    with suppress(InputError):  # there is none
        settings += git(root, "config", "--local", "-z", "--get-regexp", _CARRIED).split("\0")
    for setting in filter(None, settings):
        git(clone, "config", "--", *setting.split("\n", 1))
    if (excluded := original / "info" / "exclude").is_file():
        (clone / "info").mkdir(exist_ok=True)
        shutil.copyfile(excluded, clone / "info" / "exclude")
