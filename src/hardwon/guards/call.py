"""A tool call, in one form for every host."""

import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

_SHELLS = frozenset({"bash", "run_shell_command", "shell", "exec_command", "powershell"})
_EDITORS = frozenset(
    {
        "Edit",
        "MultiEdit",
        "Write",
        "NotebookEdit",
        "replace",
        "write_file",
        "edit",
        "write",
        "create",
    }
)
_PATH_KEYS = ("file_path", "filePath", "path", "notebook_path")
_NEW_KEYS = ("content", "new_string", "newText", "new_source", "new_str", "newString", "file_text")
_OLD_KEYS = ("old_string", "oldText", "old_str", "oldString")
_PATCHED_FILE = r"\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)"


class Write(NamedTuple):
    path: str
    text: str = ""
    """The lines that are new."""
    is_whole: bool = False
    """Whether the text is all of the file, and so may have lines that are there already."""


class Call(NamedTuple):
    tool: str = ""
    command: str = ""
    writes: tuple[Write, ...] = ()
    cwd: str = ""
    root: str = ""
    """The folder that globs are relative to. Empty if it is not known, as in a replay."""
    worktrees: tuple[str, ...] = ()
    """The repository's other checkouts, in which the same globs hold."""
    arguments: str = ""
    """As JSON, for a tool that is no shell."""

    def absolute(self, path: str) -> str:
        return os.path.normpath(os.path.join(self.cwd, path))

    def locate(self, path: str) -> tuple[str, str] | None:
        """Return the checkout that a path is in, and the path from there, with forward slashes."""
        roots = sorted(filter(None, (self.root, *self.worktrees)), key=len, reverse=True)
        for spelling in (os.path.normpath, os.path.realpath) if roots else ():
            whole = spelling(self.absolute(path)) + os.sep
            for root in roots:
                if whole.startswith(start := spelling(root).rstrip(os.sep) + os.sep):
                    return root, whole[len(start) : -1].replace(os.sep, "/")
        return None

    def relative(self, path: str) -> str:
        """Return a path as seen from its checkout's root. One outside them all stays absolute."""
        found = self.locate(path)
        return found[1] if found else self.absolute(path).replace(os.sep, "/")


def read_call(tool: object, given: object, cwd: str, root: str) -> Call:
    """Return the call that a host gives as a tool's name and its input."""
    name, fields = str(tool or ""), given if isinstance(given, dict) else {"input": given}
    patch = _first(fields, ("input", "patchText"))
    command = _first(fields, ("command", "cmd"))
    if isinstance(words := fields.get("command"), list):
        command = shlex.join(map(str, words))
    if folder := _first(fields, ("dir_path", "workdir")):
        cwd = os.path.join(cwd, folder)
    if name.lower() in _SHELLS:
        is_patch = "apply_patch" in command.partition("\n")[0]
        line = _as_posix(command) if name.lower() == "powershell" else command
        return Call(name, line, tuple(_patched(command)) if is_patch else (), cwd, root)
    call = Call(name, cwd=cwd, root=root, arguments=json.dumps(given, ensure_ascii=False))
    if name == "apply_patch" or (name in _EDITORS and patch):
        return call._replace(writes=tuple(_patched(command or patch)))
    if name in _EDITORS and (path := _first(fields, _PATH_KEYS)):
        is_whole = "content" in fields or "file_text" in fields
        return call._replace(writes=(Write(path, _new_text(fields), is_whole),))
    return call


def _as_posix(line: str) -> str:
    """Rewrite what a POSIX shell would misread in PowerShell: its slashes, and its call sign."""
    slashed = line.replace("\\", "/").replace("`\n", "\\\n")
    return re.sub(r"(?m)(^|[;|({]|&&)[ \t]*& ", r"\1 ", slashed)


def _first(fields: Mapping[str, object], keys: tuple[str, ...]) -> str:
    return next((value for key in keys if isinstance(value := fields.get(key), str)), "")


def _new_text(fields: Mapping[str, object]) -> str:
    """Return the lines that an edit adds, without the surrounding lines that it only repeats."""
    listed = fields.get("edits")
    edits = [e for e in listed if isinstance(e, dict)] if isinstance(listed, list) else [fields]
    lines = []
    for edit in edits:
        old = set(_first(edit, _OLD_KEYS).split("\n"))
        lines += [line for line in _first(edit, _NEW_KEYS).split("\n") if line not in old]
    return "\n".join(lines)


def _patched(patch: str) -> Iterator[Write]:
    _, *parts = re.split(rf"(?m)^[ \t]*{_PATCHED_FILE}", patch)
    for path, hunks in zip(parts[::2], parts[1::2], strict=True):
        added = (line[1:] for line in hunks.split("\n") if line.startswith("+"))
        yield Write(path.strip(), "\n".join(added))


CallOutcome = Literal["worked", "failed", "refused", "unknown"]


class PastCall(NamedTuple):
    """A call that has ended, as it is kept: redacted, and with no file's contents."""

    seq: int
    context: str
    call: Call
    outcome: CallOutcome
    mistake: str
    """Its diagnosis as JSON, if it failed for how it was written or where it was run."""

    @property
    def conversation(self) -> str:
        return self.context.partition("/")[0]


OUTCOMES: dict[bool | None, CallOutcome] = {True: "worked", False: "failed", None: "unknown"}
"""A call's outcome, by whether it is said to have been ok."""
