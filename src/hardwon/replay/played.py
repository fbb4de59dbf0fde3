"""What a replay tells of each turn."""

from dataclasses import dataclass, field

from hardwon.records import Kind, Outcome, Status, Target, Usage


@dataclass(frozen=True, kw_only=True)
class Stored:
    id: str
    kind: Kind
    outcome: Outcome | None = None
    target: Target | None = None
    status: Status | None = None
    quotes: tuple[str, ...]
    """The operator's words that it rests on."""
    text: str | None = None
    """A lesson's."""


@dataclass(frozen=True)
class FailureCard:
    """What the error of a failed call brought."""

    card: str
    shown: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Played:
    conversation: str
    turn: int
    briefing: str | None = None
    briefed: tuple[str, ...] = ()
    card: str | None = None
    shown: tuple[str, ...] = ()
    after_failures: tuple[FailureCard, ...] = ()
    stopped: tuple[object, ...] = ()
    """The calls that were stopped. hardwon stops none."""
    stored: tuple[Stored, ...] = ()
    """What is new or has changed, by this turn or by the background work after it."""
    usage: Usage = field(default=Usage())
    """Of distilling."""
