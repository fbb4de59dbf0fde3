"""What the hook needs of the settings, kept from one run to the next.

Working them out takes longer than a whole hook may. So the answer is kept in the user's cache, and
holds until one of the files that it came from has changed.
"""

import json
import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.util import source_hash
from typing import NamedTuple

HOOK_SWITCH = "HARDWON_HOOK"
"""Set to `off` in any agent that hardwon itself starts, so that its hook stays out of it."""
GUARD_STORE = "HARDWON_GUARD_STORE"
"""The variable that names a scratch store whose guards are checked even with the hook off."""


class Location(NamedTuple):
    folder: str
    project: str
    """The key of this project in the local database."""
    root: str
    """Empty in a replay, which has no files."""
    namespaces: Sequence[str]
    is_local_store: bool
    """Whether the store is in `folder`, and not on the network."""
    sender: str
    """A hash of the server's token, so that nothing is sent or shown in another's name."""
    origin: str
    """The settings under which the worker handles this hook's events, as JSON."""
    header_patterns: Sequence[str]
    has_judge: bool | None
    briefing_chars: int | None
    """These two are None with a server, whose own settings count."""
    embedder: tuple[str, str] | None = None
    """The name and the folder of the embedder that a full lookup would load."""


def cache_file(arguments: Sequence[str]) -> str:
    """Return the path of the cached location for a hook with these arguments and variables."""
    variables = sorted(item for item in os.environ.items() if item[0].startswith(("HARDW", "XDG_")))
    given = [arguments, os.getcwd(), variables, Location._fields]
    name = source_hash(json.dumps(given).encode()).hex()
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.path.join(cache, "hardwon", "hooks", f"{name}.json")


def load(file: str) -> Location | None:
    with suppress(OSError, ValueError, TypeError), open(file, "rb") as opened:
        location, then = json.load(opened)
        if then == stamps(then):
            return Location(*location)
    return None


def save(file: str, location: Location, sources: Iterable[str]) -> None:
    """Cache a hook's location. It is written in place, since a torn file reads as no file."""
    with suppress(OSError):
        os.makedirs(os.path.dirname(file), mode=0o700, exist_ok=True)
        with open(file, "w", encoding="ascii") as opened:
            json.dump([location, stamps(sources)], opened)


def stamps(paths: Iterable[str]) -> dict[str, int]:
    """Return when each path last changed. For `.git`, which always does, only that it exists."""
    found = dict.fromkeys(paths, 0)
    for path in found:
        with suppress(OSError):
            stat = os.stat(path)
            found[path] = 1 if os.path.basename(path) == ".git" else stat.st_mtime_ns + stat.st_size
    return found
