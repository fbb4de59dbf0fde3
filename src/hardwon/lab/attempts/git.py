"""Run git with none of the user's hooks, and away from any repository that called hardwon."""

import os
import subprocess
from pathlib import Path

from hardwon.core.errors import InputError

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
