"""What is asked of a model, what comes back, and what every transport and quota has."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from hardwon.core.errors import ModelError
from hardwon.core.records import Usage


@dataclass(frozen=True, kw_only=True)
class Request:
    instructions: str = ""
    history: tuple[tuple[str, str], ...] = ()
    """Earlier turns, each what the user said and what the assistant answered."""
    prefix: tuple[str, ...] = ()
    """Blocks that many requests start with. A provider's cache keeps each that has not changed."""
    prompt: str
    schema: Mapping[str, object] | None = None
    output_tokens: int = 0
    """The longest answer, which the chain sets. A small model that loops is stopped there."""
    repeat: int = 0
    """Tells apart requests that are the same on purpose."""

    @property
    def system(self) -> str:
        if self.schema is None:
            return self.instructions
        shape = json.dumps(self.schema, separators=(",", ":"))
        return f"{self.instructions}\n\nAnswer with one JSON object that fits this schema:\n{shape}"

    @property
    def user(self) -> str:
        return "\n\n".join(part for part in (*self.prefix, self.prompt) if part)

    @property
    def whole(self) -> str:
        """Return the whole request as one text, for a transport that takes no separate messages."""
        turns = [f"User: {said}\n\nAssistant: {answered}" for said, answered in self.history]
        last = f"User: {self.user}" if turns else self.user
        return "\n\n".join(part for part in (self.system, *turns, last) if part)


@dataclass(frozen=True)
class Reply:
    text: str
    usage: Usage = field(default=Usage(calls=1, cost=None))


class Transport(Protocol):
    def send(self, request: Request, timeout: float) -> Reply:
        """Raise `ModelError` on any fault, and `BusyError` if trying again may help."""
        ...


class BusyError(ModelError):
    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def instructions(beside: str, name: str) -> str:
    """Return the prompt file that stands beside a module."""
    return Path(beside).with_name(name).read_text(encoding="utf-8").strip()


class Quota(Protocol):
    @property
    def exhausted_reason(self) -> str | None: ...

    def take(self) -> None:
        """Count one call, or raise `ModelError`."""
        ...
