"""What hardwon needs to know of an agent host."""

import os
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from typing import Any, Literal, NamedTuple

from hardwon.core.errors import InputError
from hardwon.hosts.events import Event

NAMES = ("claude-code", "codex", "gemini", "pi", "copilot", "opencode")
"""Each has a module of that name beside this one, with its `HOST`."""

Record = Mapping[str, Any]
"""An event's payload, or a line of a transcript. Unknown keys are ignored."""


class Said(NamedTuple):
    """One thing in a transcript. A `step` is a tool call, and a `refusal` the words against one."""

    by: Literal["operator", "agent", "step", "result", "interruption", "refusal"]
    text: str = ""
    id: str = ""
    """What pairs a step with its result."""
    tool: str = ""
    given: Any = None
    """A step's input, or the start of a result's output."""
    ok: bool | None = None
    is_a_subagents: bool = False


Reader = Callable[[Record], Iterable[Said]]
"""Reads one line of a host's transcript."""


def permission_denied(event: str, reason: str) -> Mapping[str, object]:
    decision = {"permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": {"hookEventName": event, **decision}}


def sent_back(reason: str) -> Mapping[str, object]:
    """Return the answer to a turn's end with which every host has the agent go on."""
    return {"decision": "block", "reason": reason}


def additional_context(event: str, text: str) -> Mapping[str, object]:
    return {"hookSpecificOutput": {"hookEventName": event, "additionalContext": text}}


class Host(NamedTuple):
    """One host. The hook imports it for every event, so its paths are plain text."""

    name: str
    hooks: Mapping[str, Callable[[Record], Iterable[Event]]]
    """The function that reads each event's payload, by the host's name for the event."""
    worker: str
    """The shell command that has it work on the brief on standard input, unattended."""
    settings_file: Callable[[str | None], str]
    """Returns the settings file for a project's root, or the user's if given None."""
    instructions: Callable[[str, str], Iterable[str]]
    """The text that it surely loads from a project's files, given the root and working folder."""
    transcripts: Callable[[str], Iterable[tuple[str, str]]]
    """Returns a folder and a glob for the transcripts that may belong to the project at a root."""
    said: Reader
    model: str
    """The spec that runs its CLI as a model."""
    later_instructions: tuple[str, ...] = ()
    """Globs of the other instruction files that it loads: the user's, and those for one folder."""
    loads_in_subagent: Callable[[str], bool] = lambda _: False
    """Whether a kind of subagent surely gets those files too."""
    conversations: Callable[[str], Iterable[Iterable[Record]]] | None = None
    """Reads a file that is not one conversation's records, a line each."""
    denial: Callable[[str, str], Mapping[str, object]] = permission_denied
    """The answer that denies a call, given the event's name and the reason."""
    context: Callable[[str, str], Mapping[str, object]] = additional_context
    """The answer that gives the model a text, given the event's name and that text."""
    windows_shell: Literal["none", "powershell", "powershell key"] = "powershell"
    """What runs its hooks on Windows. With `powershell key`, the command goes under that key."""
    timeout: int = 30
    """The hook's time limit, in the host's own unit. The hook stops itself well before."""
    ending_timeout: int | None = None
    """The limit for `SessionEnd`, if the host allows that less."""
    blocks_on_fault: bool = False
    """Whether it stops its work if the hook's command fails, as when Python has gone."""
    shares_hooks: bool = False
    """Whether a worktree runs the hooks of its main checkout."""
    extension: str | None = None
    """The template of its settings file, for a host that takes code and not settings."""
    after_install: str = ""


def host_named(name: str) -> Host:
    """Import one host, and none of the others."""
    if name not in NAMES:
        raise InputError(f"There is no agent {name!r}. The agents are: {', '.join(NAMES)}.")
    host: Host = import_module(f"hardwon.hosts.{name.replace('-', '_')}").HOST
    return host


def home_folder(variable: str, default: str) -> str:
    """Return the folder that a variable names, or else this one under the user's home."""
    return os.path.expanduser(os.environ.get(variable) or os.path.join("~", default))
