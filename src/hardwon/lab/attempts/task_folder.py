"""A folder of tasks. Each has a folder with `task.json`, `brief.md` and its tests in `tests/`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from hardwon.core import files
from hardwon.core.errors import InputError
from hardwon.core.json_files import json_document, validated
from hardwon.core.limits import checked_text

_FILE, _BRIEF, _TESTS = "task.json", "brief.md", "tests"
_NAME_DIGITS = 12


@dataclass(frozen=True, kw_only=True)
class Task:
    commit: str
    """The one whose change is to be made again."""
    start: str
    brief: str
    verify: str
    setup: str = ""
    tests: Mapping[str, bytes | None]
    """Each test file that the commit wrote, or None if it deleted it, by its path from the root."""

    @property
    def name(self) -> str:
        return self.commit[:_NAME_DIGITS]


@dataclass(frozen=True, kw_only=True)
class _Fields:
    format: Literal[1] = 1
    commit: str
    start: str
    verify: str
    setup: str = ""
    tests: tuple[str, ...] = ()
    deleted_tests: tuple[str, ...] = ()


def write_task(folder: Path, task: Task) -> None:
    """Write a task's folder. `task.json` comes last, so a task that has one is whole."""
    own = folder / task.name
    for name, content in task.tests.items():
        if content is not None:
            (own / _TESTS / name).parent.mkdir(parents=True, exist_ok=True)
            (own / _TESTS / name).write_bytes(content)
    files.write_whole(own / _BRIEF, [task.brief])
    fields = _Fields(
        commit=task.commit,
        start=task.start,
        verify=task.verify,
        setup=task.setup,
        tests=tuple(name for name, content in task.tests.items() if content is not None),
        deleted_tests=tuple(name for name, content in task.tests.items() if content is None),
    )
    files.write_whole(own / _FILE, [json.dumps(vars(fields), indent=2), "\n"])


def written_task(folder: Path, commit: str) -> Task | None:
    own = folder / commit[:_NAME_DIGITS]
    return _read_task(own) if (own / _FILE).is_file() else None


def withdraw_task(folder: Path, commit: str) -> None:
    """Make it no task any more. Its brief stays, since someone may have improved it."""
    (folder / commit[:_NAME_DIGITS] / _FILE).unlink(missing_ok=True)


def read_tasks(folder: Path) -> list[Task]:
    """Return the tasks in a folder, or the one task that it is."""
    found = sorted([*folder.glob(_FILE), *folder.glob(f"*/{_FILE}")])
    if not found:
        raise InputError(f"{folder} has no tasks. `hardwon tasks --out {folder}` makes some.")
    return [_read_task(file.parent) for file in found]


def _read_task(own: Path) -> Task:
    fields = validated(own / _FILE, _Fields, json_document(own / _FILE))
    if not (brief := checked_text(files.whole(own / _BRIEF), f"brief {own / _BRIEF}")).strip():
        raise InputError(f"The brief {own / _BRIEF} is empty.")
    if not fields.verify.strip():
        raise InputError(f"{own / _FILE}: verify is empty. Give the command that runs the tests.")
    for name in (*fields.tests, *fields.deleted_tests):
        if Path(name).is_absolute() or {"..", ".git"} & {*Path(name).parts}:
            raise InputError(f"{own / _FILE}: {name!r} is not a path inside the repository.")
    tests = {name: files.inside(own, own / _TESTS / name).read_bytes() for name in fields.tests}
    return Task(
        commit=fields.commit,
        start=fields.start,
        brief=brief,
        verify=fields.verify,
        setup=fields.setup,
        tests={**dict.fromkeys(fields.deleted_tests), **tests},
    )
