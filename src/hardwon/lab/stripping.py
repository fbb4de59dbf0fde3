"""Take every lesson out of a scratch copy of a project, so that none reaches an experiment."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from hardwon.core.files import encoding_of
from hardwon.rules import synced
from hardwon.store import lesson_folder

_DATABASES = tuple(
    f"{name}.db{end}" for name in ("hardwon", "inbox", "calls") for end in ("", "-wal", "-shm")
)
_STORE = (*_DATABASES, "reflections", "namespaces", "runs")


def strip_lessons(copy: Path, texts: Sequence[str] = ()) -> None:
    """Remove blocks, skills, stores and lesson folders from a copy, and `texts` from Markdown."""
    spaced = (r"[\s>*_]+".join(map(re.escape, text.split())) for text in texts if text.strip())
    quoted = [re.compile(pattern) for pattern in spaced]
    if not (copy / ".hardwon").is_symlink():
        _remove(copy / ".hardwon" / "lessons")
    for parent, folders, names in os.walk(copy):
        here = Path(parent)
        skills = (
            n
            for n in folders
            if n.startswith(synced.SKILL_PREFIX) and (here / n / synced.SKILL_FILE).exists()
        )
        for name in (*skills, *_hardwon_files(here)):
            _remove(here / name)
        folders[:] = [name for name in folders if name != ".git" and (here / name).exists()]
        for path in (here / name for name in names):
            if path.suffix.lower() in (".md", ".mdc") and path.is_file():
                _strip_file(path, quoted)


def _hardwon_files(folder: Path) -> tuple[str, ...]:
    """Return what belongs to a store or a lesson folder, if this is one."""
    index = folder / lesson_folder.INDEX
    is_ours = index.is_file() and lesson_folder.is_our_index(index.read_bytes())
    library = (
        ("lessons", "observations", lesson_folder.JOURNAL, lesson_folder.INDEX) if is_ours else ()
    )
    return (*library, *_STORE) if (folder / _STORE[0]).exists() else library


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _strip_file(path: Path, quoted: Sequence[re.Pattern[str]]) -> None:
    data = path.read_bytes()
    encoding = encoding_of(data)
    text = data.decode(encoding, errors="replace")
    stripped = synced.blanked(text)
    for pattern in quoted:
        stripped = pattern.sub("", stripped)
    if stripped != text:
        path.unlink()  # it may be a link to a real file
        path.write_bytes(stripped.encode(encoding, errors="replace"))
