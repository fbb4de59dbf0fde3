"""What this machine remembers of a repository's shared folder, in all its clones and worktrees."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from filelock import FileLock

from hardwon.core.config.repository import namespace_of
from hardwon.core.config.settings import Settings
from hardwon.core.files import write_whole
from hardwon.core.ids import content_id

_LOCK_SECONDS = 5


@dataclass
class State:
    is_announced: bool = False
    """The user has been told that the folder is there."""
    written: list[str] = field(default_factory=list)
    """The files that the user has shared from here, which need no trust."""
    fingerprint: list[str] = field(default_factory=list)
    merged: dict[str, Any] = field(default_factory=dict)
    """The lessons of the default branch that the store has been given, by their files' names."""
    commit: str = ""
    commit_time: int = 0
    clone: str = ""
    """Where those were read."""
    seen: list[str] = field(default_factory=list)
    """The digest of each version that it has been given, from any branch."""
    problems: list[str] = field(default_factory=list)
    """Why each file that could not be read could not."""
    notices: list[str] = field(default_factory=list)
    """What the user has not been told yet."""


def load(settings: Settings, root: Path) -> State:
    with suppress(OSError, ValueError, TypeError):
        return State(**json.loads(_file(settings, root).read_bytes()))
    return State()


@contextmanager
def editing(settings: Settings, root: Path) -> Iterator[State]:
    """Load the state and save it afterwards, one process at a time."""

    file = _file(settings, root)
    settings.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with FileLock(file.with_suffix(".lock"), timeout=_LOCK_SECONDS):
        state = load(settings, root)
        yield state
        write_whole(file, [json.dumps(state, default=vars)])


def _file(settings: Settings, root: Path) -> Path:
    names = (content_id(settings.namespace, key) for key in (namespace_of(root), str(root)))
    file, of_one_checkout = (settings.folder / "shared" / f"{name}.json" for name in names)
    if of_one_checkout.exists() and not file.exists():  # as version 0.1 named it
        of_one_checkout.replace(file)
    return file
