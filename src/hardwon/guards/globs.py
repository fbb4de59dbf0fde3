"""Match a file's path against a glob, as .gitignore does, with `{a,b}` for a choice."""

import functools
import re
from fnmatch import fnmatchcase
from itertools import takewhile

_CHOICE = r"\{([^{}]*,[^{}]*)\}"
MOST_CHOICES = 100


def covers(glob: str, path: str, is_from_root: bool = True) -> bool:
    """Whether a glob has a path. With no slash it matches at any depth, and a folder has its files.

    If the path is not known from the repository's root, the glob may begin anywhere in it.
    """
    if is_from_root and path.startswith("/") and not glob.startswith("/"):
        return False
    parts = [part for part in path.split("/") if part]
    return any(_covers(one, parts, is_from_root) for one in choices(glob))


def may_cover_files_in(glob: str, folder: str) -> bool:
    """Whether a folder is on the way to a glob's files, or among them."""
    parts = [part for part in folder.split("/") if part not in ("", ".")]
    leads = (takewhile("**".__ne__, _parts(one)) for one in choices(glob) if _is_anchored(one))
    is_anywhere = not all(map(_is_anchored, choices(glob)))
    return is_anywhere or any(all(map(fits, parts, lead)) for lead in leads)


def fits(word: str, wanted: str) -> bool:
    return word == wanted or fnmatchcase(word, wanted)


@functools.cache
def choices(glob: str) -> list[str]:
    """Write out a glob's choices. It stops at one past `MOST_CHOICES`."""
    if not (found := re.search(_CHOICE, glob)):
        return [glob]
    written: list[str] = []
    for one in found[1].split(","):
        if len(written) <= MOST_CHOICES:
            written += choices(f"{glob[: found.start()]}{one}{glob[found.end() :]}")
    return written[: MOST_CHOICES + 1]


def _covers(glob: str, parts: list[str], is_from_root: bool) -> bool:
    reached = {0} if is_from_root and _is_anchored(glob) else set(range(len(parts)))
    for wanted in _parts(glob):
        if wanted == "**":
            reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and fits(parts[at], wanted)}
    return bool(reached)


def _is_anchored(glob: str) -> bool:
    return "/" in glob.rstrip("/")


def _parts(glob: str) -> list[str]:
    return [part for part in glob.split("/") if part not in ("", ".")]
