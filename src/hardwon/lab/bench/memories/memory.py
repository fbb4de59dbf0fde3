"""The two methods that a memory under test has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, runtime_checkable

from hardwon.core.records import Usage, Verdict
from hardwon.hosts.recordings import RecordedTurn
from hardwon.lab.bench.suite import Exchange


@dataclass(frozen=True)
class Found:
    card: str | None
    matches: Mapping[str, Verdict] = field(default_factory=dict)
    """The verdict on each id that `learn` gave, the best first. With no judge, all are `apply`."""
    degraded: str | None = None
    usage: Usage = field(default=Usage())


class Memory(Protocol):
    def learn(self, episode: Exchange, is_sure: bool) -> str | None:
        """Store an episode, and return its id, or None if it was lost.

        `is_sure` says that it worked.
        """
        ...

    def recall(self, message: str) -> Found: ...


@runtime_checkable
class Listener(Protocol):
    """A memory that follows whole conversations. Any other is given them as exchanges."""

    def listen(self, turns: Sequence[RecordedTurn]) -> str | None:
        """Follow some turns, and return the id that they are shown under, or None if lost."""
        ...
