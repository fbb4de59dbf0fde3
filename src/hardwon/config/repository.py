"""Find the git repository that a folder is in, and its namespace."""

import os
import re
from contextlib import suppress
from pathlib import Path

from hardwon.records import content_id, random_id

_MARKER = "hardwon-namespace"
_NAMESPACE = re.compile(r"repo-[0-9a-f]{16}")
_ORIGIN = re.compile(r'^\[remote "origin"\][^\[]*?^\s*url\s*=\s*(\S+)', re.MULTILINE)


def find_root(folder: Path) -> Path | None:
    return next((path for path in (folder, *folder.parents) if (path / ".git").exists()), None)


def project_root() -> Path:
    """The repository that the current folder is in, or else that folder."""
    return find_root(Path.cwd()) or Path.cwd()


def worktrees(root: Path) -> list[Path]:
    """`root`, and the other checkouts of its repository that git still knows of."""
    found = [root]
    with suppress(OSError):
        folder = _common_folder(root).resolve()
        found += [folder.parent] if folder.name == ".git" else []
        for pointer in sorted(folder.glob("worktrees/*/gitdir")):
            found.append((pointer.parent / pointer.read_text(encoding="utf-8").strip()).parent)
    return list(dict.fromkeys(path.resolve() for path in found))


def is_within(folder: str, project: str) -> bool:
    """Whether a folder is part of a project. A home folder holds projects, and is not one."""
    holds_projects = Path.home().is_relative_to(project)
    return folder == project or (Path(folder).is_relative_to(project) and not holds_projects)


def namespace(root: Path) -> str:
    """One name for all of a repository's worktrees, wherever its folder goes.

    It is kept in git's own folder, which no clone copies and no working tree shows. It starts
    from the origin's address if there is one, so that a new clone finds its experiences again.
    """
    try:
        folder = _common_folder(root)
        marker = folder / _MARKER
        if not marker.exists():
            _write_once(marker, f"repo-{_origin_id(folder) or random_id()}")
        if _NAMESPACE.fullmatch(name := marker.read_text(encoding="utf-8").strip()):
            return name
    except (OSError, ValueError):
        pass  # a checkout that can't be written to is known by its path
    return f"repo-{content_id(str(root.resolve()))}"


def _common_folder(root: Path) -> Path:
    folder = root / ".git"
    if folder.is_file():
        folder = root / folder.read_text(encoding="utf-8").removeprefix("gitdir:").strip()
    if (pointer := folder / "commondir").exists():
        folder /= pointer.read_text(encoding="utf-8").strip()
    if not (folder / "HEAD").exists():
        raise FileNotFoundError(folder)
    return folder


def _origin_id(folder: Path) -> str | None:
    origin = _ORIGIN.search((folder / "config").read_text(encoding="utf-8", errors="replace"))
    if not origin:
        return None
    address = re.sub(r"^(?:\w+://)?(?:[^@/]*@)?|(?:\.git)?/?$", "", origin[1])
    return content_id(address.replace(":", "/").lower())


def _write_once(path: Path, text: str) -> None:
    """Of several processes that try at once, the first wins and none sees half a file."""
    draft = path.with_name(f"{path.name}.{random_id()}")
    draft.write_text(f"{text}\n", encoding="utf-8")
    try:
        os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        draft.unlink()
