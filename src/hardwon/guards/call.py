"""A tool call, in one form for every host."""

import os
import re
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

_SHELLS = frozenset({"bash", "run_shell_command", "shell", "exec_command", "powershell"})
_EDITORS = frozenset(
    {"Edit", "MultiEdit", "Write", "NotebookEdit", "replace", "write_file", "edit", "write"}
)
_PATH_KEYS = ("file_path", "filePath", "path", "notebook_path")
_NEW_KEYS = ("content", "new_string", "newText", "new_source", "new_str", "newString", "file_text")
_OLD_KEYS = ("old_string", "oldText", "old_str", "oldString")
_PATCHED_FILE = r"\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)"


class Write(NamedTuple):
    path: str
    text: str = ""
    """The lines that are new."""


class Call(NamedTuple):
    tool: str = ""
    command: str = ""
    writes: tuple[Write, ...] = ()
    cwd: str = ""
    root: str = ""
    """The folder that globs are relative to. Empty if it is not known, as in a replay."""

    def relative(self, path: str) -> str:
        """Return a path as seen from the root, with forward slashes.

        One outside it stays absolute.
        """
        whole = os.path.normpath(os.path.join(self.cwd, path))
        for spelling in (os.path.normpath, os.path.realpath) if self.root else ():
            root = spelling(self.root).rstrip(os.sep) + os.sep
            if (inside := spelling(whole) + os.sep).startswith(root):
                return inside[len(root) : -1].replace(os.sep, "/")
        return whole.replace(os.sep, "/")


def read_call(tool: object, given: object, cwd: str, root: str) -> Call:
    """Return the call that a host gives as a tool's name and its input."""
    name, fields = str(tool or ""), given if isinstance(given, dict) else {"input": given}
    patch = _first(fields, ("input", "patchText"))
    command = _first(fields, ("command", "cmd"))
    if folder := _first(fields, ("dir_path", "workdir")):
        cwd = os.path.join(cwd, folder)
    if name == "apply_patch" or (name in _EDITORS and patch):
        return Call(name, "", tuple(_patched(command or patch)), cwd, root)
    if name.lower() in _SHELLS:
        is_patch = "apply_patch" in command.partition("\n")[0]
        return Call(name, command, tuple(_patched(command)) if is_patch else (), cwd, root)
    path = _first(fields, _PATH_KEYS)
    writes = (Write(path, _new_text(fields)),) if name in _EDITORS and path else ()
    return Call(name, "", writes, cwd, root)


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
