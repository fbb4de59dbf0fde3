"""What hardwon needs to know of an agent host."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

Record = Mapping[str, Any]
"""An event's payload, or a line of a transcript. Unknown keys are ignored."""


@dataclass(frozen=True)
class Said:
    """One thing in a transcript. A `step` is a tool call, in a few words."""

    by: Literal["operator", "agent", "step", "interruption"]
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Host:
    name: str
    prompt_event: str
    answer_event: str
    tool_event: str
    compact_event: str | None
    answer_key: str = "last_assistant_message"
    tool_matcher: str | None = None
    timeout: int = 30
    """In the host's own unit. The hook stops itself well before this."""
    settings_file: Callable[[Path | None], Path]
    """For a project's root, or for the user if given None."""
    extension: str | None = None
    """The template of that file, for a host that takes code and not settings."""
    after_install: str = ""
    failure: Callable[[Record], str | None]
    """The error in a tool event, if the call failed."""
    summary_mark: Callable[[Record], str | None] = lambda _: None
    """For a host with no event for compaction: changes whenever the context is compacted."""
    transcripts: Callable[[Path], Iterable[Path]]
    """Those that may be of the project at this root."""
    said: Callable[[Record], Iterable[Said]]

    @property
    def events(self) -> tuple[str, ...]:
        named = (self.prompt_event, self.answer_event, self.tool_event, self.compact_event)
        return tuple(filter(None, named))
