"""Find a folder's git repository, and the one namespace of all its worktrees and clones."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import platformdirs

from hardwon.core.ids import content_id, random_id
from hardwon.core.worktrees import MARKER, checkout_of, common_folder


def find_root(folder: Path) -> Path | None:
    return Path(root) if (root := checkout_of(str(folder))) else None


def project_root() -> Path:
    """Return the repository that the current folder is in, or else that folder."""
    return find_root(Path.cwd()) or Path.cwd()


def is_within(folder: str, project: str) -> bool:
    """Whether a folder is part of a project. A home folder holds projects, and is not one."""
    holds_projects = Path.home().is_relative_to(project)
    return folder == project or (Path(folder).is_relative_to(project) and not holds_projects)


def git_folder(root: Path) -> Path:
    return Path(common_folder(str(root)))


_NAMESPACE = re.compile(r"repo-[0-9a-f]{16}")
_REMOTE = re.compile(
    r'^\[remote "([^"\n]+)"\][^\[]*?^\s*url\s*=\s*(?:"([^"\n]+)"|([^#;\n]+))', re.MULTILINE
)
_PORT = re.compile(r"^(\w+://[^/]+):\d+(?=/)")


def namespace_of(root: Path) -> str:
    """Return a repository's namespace, creating it if need be.

    It is kept in git's own folder, which no clone copies and no working tree shows.
    """
    try:
        folder = git_folder(root).resolve()
        marker, origin = folder / MARKER, main_remote(folder)[1]
        if not marker.exists():
            _write_once(marker, _first_name(origin))
        if _NAMESPACE.fullmatch(name := marker.read_text(encoding="utf-8").strip()):
            _register(folder, name, origin)
            return name
    except (OSError, ValueError):
        pass  # a checkout that can't be written to is known by its path
    return f"repo-{content_id(str(root.resolve()))}"


def repository_names() -> dict[str, str]:
    """Map the namespace of each repository used on this machine to the repository's name."""
    names = {}
    for entry in sorted(_registry().glob("*")):
        with suppress(OSError, ValueError):
            namespace, origin, folder = os.fsdecode(entry.read_bytes()).split("\n", 2)
            address = origin.rstrip("/").removesuffix(".git") or str(Path(folder).parent)
            names[namespace] = re.split(r"[/:\\]", address)[-1]
    return names


def _first_name(origin: str) -> str:
    """Choose a new checkout's namespace: that of another with this origin, if there is one."""
    if not origin:
        return f"repo-{random_id()}"
    derived = f"repo-{_id_of(origin)}"
    known = [name for name, other in _checkouts() if _is_same_remote(origin, other)]
    return known[0] if known and derived not in known else derived


def main_remote(folder: Path) -> tuple[str, str]:
    """Return the name and the address of `origin` in git's folder, or else of its first remote."""
    config = (folder / "config").read_text(encoding="utf-8", errors="replace")
    remotes = [(name, quoted or bare.strip()) for name, quoted, bare in _REMOTE.findall(config)]
    return min(remotes, key=lambda remote: remote[0] != "origin", default=("origin", ""))


def _id_of(origin: str) -> str:
    address = re.sub(r"^(?:\w+://)?(?:[^@/]*@)?|(?:\.git)?/?$", "", origin)
    return content_id(address.replace(":", "/").lower())


def _is_same_remote(one: str, other: str) -> bool:
    return _id_of(_PORT.sub(r"\1", one)) == _id_of(_PORT.sub(r"\1", other))


def _registry() -> Path:
    return platformdirs.user_state_path("hardwon", appauthor=False) / "checkouts"


def _register(folder: Path, name: str, origin: str) -> None:
    """Keep the origin, without its credentials, for a clone that is made when this one is gone."""
    entry = _registry() / content_id(str(folder), name)
    lines = b"\n".join(map(os.fsencode, [name, re.sub(r"(?<=://)[^/]*@", "", origin), str(folder)]))
    with suppress(OSError):
        if not entry.exists() or entry.read_bytes() != lines:
            entry.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            entry.write_bytes(lines)


def _checkouts() -> Iterator[tuple[str, str]]:
    """Yield the namespace and current origin of each checkout that hardwon has run in."""
    for entry in sorted(_registry().glob("*")):
        with suppress(OSError, ValueError):
            name, origin, folder = os.fsdecode(entry.read_bytes()).split("\n", 2)
            with suppress(OSError):
                if Path(folder, MARKER).read_text(encoding="utf-8").strip() == name:
                    origin = main_remote(Path(folder))[1]
            yield name, origin


def _write_once(path: Path, text: str) -> None:
    """Create a file atomically. Of several processes that try at once, the first wins."""
    draft = path.with_name(f"{path.name}.{random_id()}")
    draft.write_text(f"{text}\n", encoding="utf-8")
    try:
        os.link(draft, path)
    except FileExistsError:
        pass
    finally:
        draft.unlink()
