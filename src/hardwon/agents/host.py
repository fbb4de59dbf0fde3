"""What hardwon needs to know of an agent host."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Prompted:
    conversation: str
    text: str
    unfinished: Callable[[], str]
    """Reads what the agent had said in the last turn, if that turn was interrupted."""


@dataclass(frozen=True)
class Answered:
    conversation: str
    text: str


@dataclass(frozen=True)
class Host:
    name: str
    events: tuple[str, ...]
    """The events that the hook is installed for."""
    settings_file: Callable[[Path | None], Path]
    """For a project's root, or for the user if given None."""
    read_event: Callable[[Mapping[str, object]], Prompted | Answered | None]
    write_reply: Callable[[str | None, str | None], Mapping[str, object]]
    """From the card and a line for the user."""
