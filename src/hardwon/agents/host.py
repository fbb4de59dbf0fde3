"""What hardwon needs to know of an agent host."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from hardwon.agents.events import Event

Record = Mapping[str, Any]
"""An event's payload, or a line of a transcript. Unknown keys are ignored."""


@dataclass(frozen=True)
class Said:
    """One thing in a transcript. A `step` is a tool call, and a `refusal` the words against one."""

    by: Literal["operator", "agent", "step", "interruption", "refusal"]
    text: str = ""


Reader = Callable[[Record], Iterable[Said]]
"""Reads one line of a host's transcript."""


@dataclass(frozen=True)
class Hook:
    """One of the host's own events."""

    read: Callable[[Record], Iterable[Event]]
    """What its payload tells of. Most payloads of a tool's event tell of nothing."""
    matcher: str | None = None


@dataclass(frozen=True, kw_only=True)
class Host:
    name: str
    hooks: Mapping[str, Hook]
    """By the host's name for each event."""
    model: str
    """The spec that runs its CLI as a model."""
    timeout: int = 30
    """In the host's own unit. The hook stops itself well before this."""
    settings_file: Callable[[Path | None], Path]
    """For a project's root, or for the user if given None."""
    extension: str | None = None
    """The template of that file, for a host that takes code and not settings."""
    after_install: str = ""
    instructions: Callable[[Path], Iterable[str]]
    """The text of each file that it loads into every conversation, from a project's root."""
    transcripts: Callable[[Path], Iterable[Path]]
    """Those that may be of the project at this root."""
    said: Reader
