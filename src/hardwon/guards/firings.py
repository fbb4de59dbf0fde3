"""What guards have done in a conversation, and how the agent answered."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

FiringKind = Literal[
    "stopped",
    "blocked",
    "unmet",
    "reminded",
    "shadowed",
    "heeded",
    "met",
    "overridden",
    "succeeded",
]
"""A guard that forbids has `stopped` or `blocked` a call, which is then `heeded` or `overridden`.

One with needs has found them `unmet`, and they are then `met`, or it is `overridden`.
"""
STOPS = ("stopped", "blocked", "unmet")
TRIED = (*STOPS, "reminded", "shadowed")
GOT_THROUGH = ("overridden", "reminded", "shadowed")

LOOP_SECONDS = 600
"""Within this time, another call that a guard matches is another try at the same thing."""


class Firing(NamedTuple):
    lesson: str
    kind: FiringKind
    context: str
    """The conversation, or the subagent in it."""
    call: str
    """A hash of the call, or `finish`."""
    time: float


def context_id(conversation: str, subagent: str) -> str:
    """Return the id of a context: a conversation's own, or that of a subagent within it."""
    return "/".join(filter(None, (conversation, subagent)))


def unanswered(earlier: Sequence[Firing]) -> list[Firing]:
    """Return the stops of forbidden calls that the agent has neither heeded nor overridden."""
    last = {(firing.lesson, firing.call): firing for firing in earlier}
    return [firing for firing in last.values() if firing.kind in ("stopped", "blocked")]


def awaited(lesson: str, earlier: Sequence[Firing]) -> Firing | None:
    """Return a lesson's last stop for a need, unless that has been answered."""
    own = [x for x in earlier if x.lesson == lesson and x.kind in ("unmet", "met", "overridden")]
    return own[-1] if own and own[-1].kind == "unmet" else None


def answers(firings: Iterable[Firing]) -> Counter[tuple[str, str]]:
    """Count each lesson's stops that were `heeded`, and those that were `overridden`.

    An agent that turns to something else, and then makes the call in another way, has not heeded.
    """
    counts: Counter[tuple[str, str]] = Counter()
    heeded: dict[tuple[str, str], list[float]] = {}
    for lesson, kind, context, _, time in firings:
        if kind == "overridden":
            undone = sum(time - then < LOOP_SECONDS for then in heeded.pop((lesson, context), ()))
            counts.update({(lesson, "overridden"): 1, (lesson, "heeded"): -undone})
        elif kind in ("heeded", "met"):
            counts[lesson, "heeded"] += 1
            heeded.setdefault((lesson, context), []).extend([time] * (kind == "heeded"))
    return counts
