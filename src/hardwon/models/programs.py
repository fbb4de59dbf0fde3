"""A model that is a program: any command, and what the agents' own CLIs have in common."""

import json
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hardwon.core import processes
from hardwon.core.errors import ModelError
from hardwon.hook.location import HOOK_SWITCH
from hardwon.models.request import Reply, Request

Event = dict[str, Any]
SYSTEM_PROMPT = "Do as the message says."
"""The system prompt that replaces an agent's own, which is long and about coding."""


class Command:
    """The prompt on standard input, and the answer on standard output."""

    def __init__(
        self, command: str, folder: Path | None = None, environment: Mapping[str, str] | None = None
    ) -> None:
        self._command = command
        self._folder = folder
        self._environment = environment

    def send(self, request: Request, timeout: float) -> Reply:
        done = _run(self._command, request.whole, timeout, self._folder, self._environment)
        _check(done)
        return Reply(done.output)


@contextmanager
def empty_folder() -> Iterator[Path]:
    """Yield an empty folder for a CLI to run in, so that it reads no project's files."""
    with tempfile.TemporaryDirectory(prefix="hardwon-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def link_files(home: Path, stand_in: Path, names: Sequence[str]) -> None:
    """Make a home with only these files of the user's. A token that is renewed there stays so."""
    stand_in.mkdir(exist_ok=True)
    try:
        for name in names:
            if (home / name).exists():
                (stand_in / name).symlink_to((home / name).absolute())
    except OSError as error:
        raise ModelError(f"the sign-in in {home} could not be linked to: {error}") from error


def run_cli(
    command: Sequence[str],
    given: str,
    timeout: float,
    folder: Path,
    environment: Mapping[str, str] | None = None,
    cause_in: Callable[[Event], object] = lambda _: None,
) -> list[Event]:
    """Run an agent's CLI, and return the JSON events that it prints.

    If it fails, `cause_in` finds the cause in one of those. Its last words seldom have that.
    """
    name, *arguments = command
    if not (program := shutil.which(name)):
        raise ModelError(f"{name} is not on PATH")
    done = _run([program, *arguments], given, timeout, folder, environment)
    try:
        lines = (line for line in done.output.split("\n") if line.startswith(("{", "[")))
        parsed = list(map(json.loads, lines))
    except ValueError as error:
        _check(done)
        raise ModelError(f"{name} printed broken JSON: {error}") from error
    events = [event for item in parsed for event in (item if isinstance(item, list) else [item])]
    if cause := next(filter(None, map(cause_in, reversed(events))), None):
        raise ModelError(f"{name} failed: {cause}")
    _check(done)
    return events


def _run(
    command: str | Sequence[str],
    given: str,
    timeout: float,
    folder: Path | None,
    environment: Mapping[str, str] | None = None,
) -> processes.Finished:
    environment = {**(environment or {}), HOOK_SWITCH: "off"}
    try:
        done = processes.run(command, given, timeout, folder=folder, environment=environment)
    except OSError as error:
        raise ModelError(f"could not start: {error}") from error
    if done.code is None:
        raise ModelError(f"timed out after {timeout:.1f} s")
    return done


def _check(done: processes.Finished) -> None:
    if done.code:
        raise ModelError(f"exit code {done.code}: {(done.errors or done.output).strip()[-300:]}")
