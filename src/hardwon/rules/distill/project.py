"""What a project runs and edits, so that the distiller can name its own commands and files."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import Path, PurePosixPath

from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import Settings
from hardwon.core.redact import redact
from hardwon.core.text.fence import fence
from hardwon.guards.call import Call
from hardwon.guards.globs import covers
from hardwon.guards.matching import is_command
from hardwon.guards.programs import only_reads
from hardwon.guards.shell import Command, commands
from hardwon.hook.calls import Calls
from hardwon.hook.git import Git, GitCheckout
from hardwon.hosts.instructions import text_in

_RECENT_CALLS = 2000
_MOST_TASKS, _MOST_COMMANDS, _MOST_FILES, _SCRIPT_CHARS = 30, 25, 12, 80
_NAME = re.compile(r"[a-z][\w:-]*|\./\.\.\.")
_LOCK_FILES = {"pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun"}
_RECIPE = r"(?m)^@?([A-Za-z][\w-]*)[^:=\n]*:(?!=)(.*(?:\n[ \t]+.+)*)"
_RECIPE_FILES = {"Makefile": "make", "GNUmakefile": "make", "justfile": "just", "Justfile": "just"}


@dataclass(frozen=True)
class Project:
    root: Path | None
    """None in a replay, which has no files."""
    calls: list[Call]

    def summary(self) -> str:
        """List the project's tasks, the commands that are often run, and what is often edited."""
        heads = Counter(map(_head, (one for one in self._commands if not only_reads(one))))
        edited = [PurePosixPath(path) for path in self._edited]
        kinds = Counter(f"*{path.suffix}" for path in edited if path.suffix)
        files = Counter(str(path) if self.root else "/".join(path.parts[-3:]) for path in edited)
        tasks = list(self._tasks.items())[:_MOST_TASKS]
        sections = {
            "tasks": [f"{name} ({_short(script)})" if script else name for name, script in tasks],
            "git runs before each commit": [_short(self._pre_commit, 4 * _SCRIPT_CHARS)],
            "often run": _commonest(heads, _MOST_COMMANDS),
            "often edited": [*_commonest(kinds, _MOST_FILES // 2), *_commonest(files, _MOST_FILES)],
        }
        lines = (f"{name}: {'; '.join(each)}" for name, each in sections.items() if any(each))
        return redact("\n".join(lines))

    def for_a_prompt(self) -> str:
        return fence("hardwon-project", self.summary() or "Nothing is known yet.")

    def has_command(self, pattern: str) -> bool:
        """Whether such a command has been run here, or is one of the project's tasks."""
        scripts = (*self._tasks, *self._tasks.values(), self._pre_commit)
        known = (*self._commands, *(one for script in scripts for one in commands(script)))
        return any(is_command(pattern, command) for command in known)

    def has_file(self, glob: str) -> bool:
        return any(covers(glob, path, bool(self.root)) for path in (*self._edited, *self._tracked))

    @cached_property
    def _commands(self) -> list[Command]:
        return [command for call in self.calls for command in commands(call.command)]

    @cached_property
    def _edited(self) -> list[str]:
        paths = (call.relative(write.path) for call in self.calls for write in call.writes)
        return [path for path in paths if not (self.root and path.startswith("/"))]

    @cached_property
    def _tracked(self) -> list[str]:
        listed = self.root and Git().ask(str(self.root), "ls-files", "-z")
        return listed.split("\0") if listed else []

    @cached_property
    def _pre_commit(self) -> str:
        checkout = self.root and GitCheckout(str(self.root), Git())
        return re.sub(r"(?m)^#.*", "", checkout.git_hook("pre-commit")) if checkout else ""

    @cached_property
    def _tasks(self) -> dict[str, str]:
        """Map the command that runs each task to what that task runs."""
        tasks: dict[str, str] = {}
        for read in (_package_scripts, _recipes, _mise_tasks) if self.root else ():
            with suppress(ValueError, AttributeError):  # a file that its own tool would refuse
                tasks.update(read(Path(str(self.root))))
        return tasks


def project_of(settings: Settings, calls: Calls) -> Project:
    recent = [past.call for past in calls.recent(most=_RECENT_CALLS)]
    return Project(project_root() if settings.project_name else None, recent)


def _package_scripts(root: Path) -> Iterator[tuple[str, str]]:
    manager = next((name for file, name in _LOCK_FILES.items() if (root / file).exists()), "npm")
    scripts = json.loads(text_in(str(root / "package.json"))).get("scripts", {})
    return ((f"{manager} run {name}", str(script)) for name, script in scripts.items())


def _recipes(root: Path) -> Iterator[tuple[str, str]]:
    for file, program in _RECIPE_FILES.items():
        for name, body in re.findall(_RECIPE, text_in(str(root / file))):
            yield f"{program} {name}", re.sub(r"(?m)^\s*@", "", body)


def _mise_tasks(root: Path) -> Iterator[tuple[str, str]]:
    for file in ("mise.toml", ".mise.toml"):
        for name, task in tomllib.loads(text_in(str(root / file))).get("tasks", {}).items():
            parts = (task.get("depends"), task.get("run")) if isinstance(task, dict) else (task,)
            lines = (x for part in parts if part for x in (part if type(part) is list else [part]))
            yield f"mise run {name}", "\n".join(map(str, lines))
    for folder in (root / "mise-tasks", root / ".mise/tasks"):
        names = (":".join(x.relative_to(folder).parts) for x in folder.rglob("*") if x.is_file())
        yield from ((f"mise run {name.removesuffix(':_default')}", "") for name in sorted(names))


def _head(command: Command) -> str:
    """Return a command's program, and the names that follow it."""
    names = list(takewhile(_NAME.fullmatch, command.words[1:]))
    return " ".join([command.words[0], *names[:2]])


def _short(script: str, size: int = _SCRIPT_CHARS) -> str:
    return " ".join(script.split())[:size]


def _commonest(counts: Counter[str], most: int) -> list[str]:
    return [name for name, _ in counts.most_common(most)]
