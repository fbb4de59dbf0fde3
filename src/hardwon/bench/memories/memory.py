"""The two methods that a memory under test has."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from hardwon.bench.suite import Exchange
from hardwon.records import Usage, Verdict


@dataclass(frozen=True)
class Found:
    card: str | None
    matches: Mapping[str, Verdict] = field(default_factory=dict)
    """By the ids that `learn` gave, the best first. A memory with no judge applies all it shows."""
    degraded: str | None = None
    usage: Usage = field(default=Usage())


class Memory(Protocol):
    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        """Its id, or None if it was lost or misread. `is_sure` tells the memory that it worked."""
        ...

    def recall(self, message: str) -> Found: ...
