"""Find a project's instruction files, and what they import. Each is named from the root, or `~`."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from hardwon.core import files
from hardwon.core.config.repository import git_folder, project_root
from hardwon.core.config.settings import Settings
from hardwon.core.config.trust import config_folder
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.guards.globs import covers
from hardwon.hook.git import Git
from hardwon.hosts.instructions import imports_in

HOOKIFY = ".claude/hookify.*.local.md"
_WHOLE_FOLDER = ("CLAUDE.md", "AGENTS.md", "GEMINI.md", "CLAUDE.local.md", "AGENTS.override.md")
_OF_THE_ROOT = (".claude/CLAUDE.md", ".github/copilot-instructions.md")
_RULE_FOLDERS = (".claude/rules/**/*.md", ".github/instructions/**/*.instructions.md")
_IN_HOME = (
    *(".claude/CLAUDE.md", ".claude/rules/**/*.md", ".codex/AGENTS.md", ".gemini/GEMINI.md"),
    *(".pi/agent/AGENTS.md", ".config/opencode/AGENTS.md", ".copilot/copilot-instructions.md"),
    ".copilot/instructions/**/*.instructions.md",
)
_IN_PROJECT = (*_WHOLE_FOLDER, *_OF_THE_ROOT, *_RULE_FOLDERS, HOOKIFY)
FILE_BYTES, _MOST_FILES, _IMPORT_DEPTH = 2**20, 200, 5


@dataclass(frozen=True)
class InstructionFile:
    name: str
    path: Path
    folder: str
    """The folder that its rules keep to. Empty for the whole project."""
    is_personal: bool


def discover(root: Path) -> list[str]:
    """Return the project's instruction files, the root's first, and then the user's own."""
    listed = Git().ask(str(root), "ls-files", "-zco", "--exclude-standard", "*.md")
    nested = {PurePosixPath(x).parent for x in (listed or "").split("\0") if _is_in_project(x)}
    globs = (*_IN_PROJECT, *(f"{folder}/{x}" for folder in sorted(nested) for x in _WHOLE_FOLDER))
    paths = [path for glob in globs for path in sorted(root.glob(glob))]
    paths += (path for glob in _IN_HOME for path in sorted(Path.home().glob(glob)))
    names = (name_of(path, root) for path in paths if path.is_file())
    return [name for name in dict.fromkeys(names) if name]


def instruction_files_at(path: Path, root: Path) -> list[str]:
    """Return the instruction file that a path is, or those that a folder of rules has."""
    paths = (
        sorted(path.rglob("*.md"))
        if path.is_dir() and path.name in ("rules", "instructions")
        else [path]
    )
    names = [name_of(one, root) for one in paths if one.is_file()]
    is_all = all(name and (_is_in_project(name) or _is_in_home(name)) for name in names)
    return list(filter(None, names)) if is_all else []


def name_of(path: Path, root: Path) -> str | None:
    whole = path.parent.resolve() / path.name
    for start, prefix in ((root.resolve(), ""), (Path.home().resolve(), "~/")):
        if whole.is_relative_to(start):
            return prefix + whole.relative_to(start).as_posix()
    return None


def is_own(name: str) -> bool:
    """Whether a file's name marks it as one person's."""
    return name.startswith("~") or ".local." in name or ".override." in name


def takes_new_rules(name: str) -> bool:
    return PurePosixPath(name).name in (*_WHOLE_FOLDER, "copilot-instructions.md")


def with_imports(names: Iterable[str], root: Path, notes: list[str]) -> Iterator[InstructionFile]:
    """Yield each of these files that is there, and all that they import. The rest get a note."""
    queue = [(_opened(name, root), 0) for name in names]
    done: set[Path] = set()
    for file, depth in queue:
        if not file.path.is_file() or (real := file.path.resolve()) in done:
            continue
        if not file.is_personal and not real.is_relative_to(root.resolve()):
            notes.append(f"{file.name} is a link that leads out of the project, and was not read.")
            continue
        if len(done) == _MOST_FILES:
            notes.append(f"Only the first {_MOST_FILES} instruction files were read.")
            return
        done.add(real)
        yield replace(file, name=name_of(real, root) or file.name)
        with suppress(InputError):  # whoever reads the file says what is wrong with it
            named = imports_in(text_of(file)) if depth < _IMPORT_DEPTH else []
            queue += ((x, depth + 1) for one in named if (x := _imported(file, one, root, notes)))


def text_of(file: InstructionFile) -> str:
    if (size := file.path.stat().st_size) > FILE_BYTES:
        raise InputError(f"{file.name} is {size:,} bytes. An instruction file's limit is 1 MB.")
    return files.whole(file.path)


def followed(settings: Settings) -> list[str]:
    """Return the files that the user has asked hardwon to follow in this project."""
    with suppress(OSError, ValueError):
        return _list_of(settings).read_text(encoding="utf-8").splitlines()
    return []


def follow(settings: Settings, names: Iterable[str]) -> None:
    lines = [f"{name}\n" for name in dict.fromkeys([*followed(settings), *names])]
    files.write_whole(_list_of(settings), lines)


def _list_of(settings: Settings) -> Path:
    """The list is among the user's own settings, so that no repository can write it."""
    project = root = project_root()
    with suppress(OSError):
        project = git_folder(root)
    place = "" if settings.also_recall and not settings.project_folder else str(project.resolve())
    return config_folder() / "followed" / content_id(settings.destination, place)


def _opened(name: str, root: Path) -> InstructionFile:
    path = Path(name).expanduser() if name.startswith("~") else root / name
    is_nested = not name.startswith(("~", ".claude/", ".github/"))
    folder = name.rpartition("/")[0] if is_nested else ""
    return InstructionFile(name, path, folder, is_own(name) or is_ignored(name, root))


def _imported(
    by: InstructionFile, named: str, root: Path, notes: list[str]
) -> InstructionFile | None:
    path = Path(os.path.normpath(by.path.parent / Path(named).expanduser()))
    name = name_of(path.resolve(), root) if path.is_file() else None
    if name and (by.is_personal or not (name.startswith("~") or is_ignored(name, root))):
        return replace(by, name=name, path=path, is_personal=by.is_personal or is_own(name))
    why = "is outside the project, or git ignores it" if path.is_file() else "is not there"
    notes.append(f"{by.name}: @{named} {why}, so it was not followed.")
    return None


def is_ignored(name: str, root: Path) -> bool:
    is_gits_own = name.startswith(".git/")
    return is_gits_own or Git().ask(str(root), "check-ignore", "--", name) is not None


def _is_in_project(name: str) -> bool:
    return not name.startswith("~") and any(covers(glob, name) for glob in _IN_PROJECT)


def _is_in_home(name: str) -> bool:
    return any(covers(f"~/{glob}", name) for glob in _IN_HOME)
