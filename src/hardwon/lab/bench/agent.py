"""A whole agent as the subject: each item runs in a fresh copy of its folder."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hardwon.core.errors import InputError
from hardwon.lab.bench import run_folder
from hardwon.lab.stripping import strip_lessons
from hardwon.models.programs import Command
from hardwon.models.request import Reply, Request


class Agent:
    def __init__(self, command: str, folder: Path, template: Path, hidden: list[Path]) -> None:
        """Prepare a template of the agent's folder, with no lessons and no `hidden` paths.

        `hidden` holds what would give the answers away, such as the suite.
        """
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        self._command = command
        self._template = template
        self._hidden = {path.resolve() for path in (*hidden, template)}
        shutil.copytree(folder, template, symlinks=True, ignore=self._left_out)
        for link in filter(Path.is_symlink, _files(template)):
            _keep_inside(link, folder.resolve(), template)
        strip_lessons(template)

    @property
    def digest(self) -> str:
        """Hash all that the agent can see, except git's own files, which change with use."""
        content = hashlib.sha256()
        for path in _files(self._template):
            if ".git" not in (name := path.relative_to(self._template)).parts:
                content.update(
                    os.fsencode(name) + (b"" if path.is_symlink() else path.read_bytes())
                )
        return content.hexdigest()

    def send(self, request: Request, timeout: float) -> Reply:
        with tempfile.TemporaryDirectory(prefix="agent-", ignore_cleanup_errors=True) as scratch:
            folder = shutil.copytree(self._template, Path(scratch, "project"), symlinks=True)
            # If the agent calls hardwon itself, it finds an empty store.
            empty = {"HARDWON_STORE": str(Path(scratch, "store"))}
            return Command(self._command, folder, empty).send(request, timeout)

    def _left_out(self, folder: str, names: list[str]) -> list[str]:
        here = Path(folder).resolve()
        earlier_run = run_folder.FILES if run_folder.MARK in names else ()
        return [
            n
            for n in names
            if n in earlier_run
            or here / n in self._hidden
            # A worktree's `.git` is a file that leads to the real repository.
            or (n == ".git" and (here / n).is_file())
        ]


def _keep_inside(link: Path, folder: Path, copy: Path) -> None:
    """Point a link that leads into the real folder at the same place in the copy."""
    target = (folder / link.relative_to(copy)).resolve()
    if target.is_relative_to(folder):
        link.unlink()
        link.symlink_to(os.path.relpath(copy / target.relative_to(folder), link.parent))


def _files(root: Path) -> Iterator[Path]:
    return (p for p in sorted(root.rglob("*")) if p.is_file() or p.is_symlink())
