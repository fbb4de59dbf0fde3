"""A whole agent as the subject: each item runs in a fresh copy of its folder."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from hardwon.errors import InputError
from hardwon.formats import lesson_folder, synced
from hardwon.models.programs import Command
from hardwon.models.request import Reply, Request


class Agent:
    def __init__(self, command: str, folder: Path, template: Path, hidden: list[Path]) -> None:
        """`hidden` holds what would give the answers away, such as the suite."""
        if not folder.is_dir():
            raise InputError(f"{folder} is not a folder.")
        self._command = command
        self._template = template
        self._hidden = {path.resolve() for path in (*hidden, template)}
        shutil.copytree(folder, template, symlinks=True, ignore=self._left_out)
        for path in _files(template):
            if path.suffix.lower() in (".md", ".mdc"):
                _strip_lessons(path, folder / path.relative_to(template))

    @property
    def digest(self) -> str:
        """Of all that the agent can see but git's own files, which change as they are used."""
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
        ours = _hardwon_files(here)
        return [
            name
            for name in names
            if name in ours
            or here / name in self._hidden
            or synced.is_synced_skill(here / name)
            # A worktree's `.git` is a file that leads to the real repository.
            or (name == ".git" and (here / name).is_file())
        ]


def _hardwon_files(folder: Path) -> tuple[str, ...]:
    """What belongs to a store or a lesson folder, if this is one."""
    index = folder / lesson_folder.INDEX
    has_index = (
        index.is_file() and lesson_folder.INDEX_HEADING.strip().encode() in index.read_bytes()
    )
    library = ("lessons", lesson_folder.JOURNAL, lesson_folder.INDEX) if has_index else ()
    store = ("hardwon.db", "hardwon.db-wal", "hardwon.db-shm", "reflections", "namespaces", "runs")
    return (*library, *store) if (folder / store[0]).exists() else library


def _files(root: Path) -> Iterator[Path]:
    return (p for p in sorted(root.rglob("*")) if p.is_file() or p.is_symlink())


def _strip_lessons(copy: Path, original: Path) -> None:
    data = original.read_bytes() if original.is_file() else b""
    if (stripped := synced.without_block(data)) != data:
        copy.unlink()  # it may be a link to a real file
        copy.write_bytes(stripped)
