"""A judge's verdict on an experience, with what the card needs to write its entry."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from hardwon.records import Experience, Verdict
from hardwon.results import Match


@dataclass(frozen=True)
class Judged:
    experience: Experience
    verdict: Verdict
    why: str
    score: float = 0.0
    """Orders the verdicts of one lookup, and means nothing outside it."""
    is_near: bool = False
    """Rejected, but so like the message that the agent might carry it over."""
    is_by_name: bool = False
    """A name made it a match, or kept it from being one."""
    mapping: Mapping[str, str] = field(default_factory=dict)
    is_checked: bool = False
    """A model has checked its conditions, so its verdict is worth a line on the card."""
    repeats: int = 0
    """How many other experiences say the same."""
    overturns: tuple[str, ...] = ()
    overturned_by: str | None = None
    disputed_by: str | None = None
    """Another person's experience, which says otherwise."""

    @property
    def match(self) -> Match:
        return Match(self.experience.id, self.experience.kind, self.verdict, self.why, self.mapping)
