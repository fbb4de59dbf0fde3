"""A model that is a program: any command, and what the agents' own CLIs have in common."""

import json
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from hardwon.core import processes
from hardwon.core.errors import ModelError
from hardwon.hook.location import HOOK_SWITCH
from hardwon.models.request import Reply, Request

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
        return Reply(_run(self._command, request.whole, timeout, self._folder, self._environment))


@contextmanager
def empty_folder() -> Iterator[Path]:
    """Yield an empty folder for a CLI to run in, so that it reads no project's files."""
    with tempfile.TemporaryDirectory(prefix="hardwon-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def link_files(home: Path, stand_in: Path, names: Sequence[str]) -> None:
    """Make a home with only these files of the user's. A token that is renewed there stays so."""
    stand_in.mkdir()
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
) -> list[dict[str, Any]]:
    """Run an agent's CLI, and return the JSON events that it prints."""
    name, *arguments = command
    if not (program := shutil.which(name)):
        raise ModelError(f"{name} is not on PATH")
    output = _run([program, *arguments], given, timeout, folder, environment)
    try:
        parsed = [json.loads(line) for line in output.split("\n") if line.startswith(("{", "["))]
    except ValueError as error:
        raise ModelError(f"{name} printed broken JSON: {error}") from error
    return [event for item in parsed for event in (item if isinstance(item, list) else [item])]


def _run(
    command: str | Sequence[str],
    given: str,
    timeout: float,
    folder: Path | None,
    environment: Mapping[str, str] | None = None,
) -> str:
    environment = {**(environment or {}), HOOK_SWITCH: "off"}
    try:
        done = processes.run(command, given, timeout, folder=folder, environment=environment)
    except OSError as error:
        raise ModelError(f"could not start: {error}") from error
    if done.code is None:
        raise ModelError(f"timed out after {timeout:.1f} s")
    if done.code:
        raise ModelError(f"exit code {done.code}: {(done.errors or done.output).strip()[-300:]}")
    return done.output
