"""Find a folder's git checkout, and the others of its repository. Paths are text, for the hook."""

import os
from contextlib import suppress
from os.path import basename, dirname, exists, isfile, join, realpath

MARKER = "hardwon-namespace"
"""The file in git's own folder that names a repository's namespace."""


def checkout_of(path: str) -> str | None:
    """Return the root of the checkout that a path is in, whether or not the path is there."""
    while not exists(join(path, ".git")):
        if path == (path := dirname(path)):
            return None
    return path


def common_folder(root: str) -> str:
    """Return the git folder that all of a repository's worktrees share."""
    folder = join(root, ".git")
    if isfile(folder):
        folder = join(root, _line_in(folder).removeprefix("gitdir:").strip())
    if exists(pointer := join(folder, "commondir")):
        folder = join(folder, _line_in(pointer))
    if not exists(join(folder, "HEAD")):
        raise FileNotFoundError(folder)
    return folder


def worktrees_of(root: str) -> list[str]:
    """Return `root`, and the other checkouts of its repository that git still knows of."""
    found = [root]
    with suppress(OSError, ValueError):
        folder = realpath(common_folder(root))
        found += [dirname(folder)] if basename(folder) == ".git" else []
        for name in sorted(os.listdir(listed := join(folder, "worktrees"))):
            with suppress(OSError):
                found.append(dirname(join(listed, name, _line_in(join(listed, name, "gitdir")))))
    return list(dict.fromkeys(map(realpath, found)))


def _line_in(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read().strip()
