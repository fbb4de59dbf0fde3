"""What each guard has done in a conversation, and so what it does about the next call."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

FiringKind = Literal[
    "stopped", "blocked", "reminded", "shadowed", "heeded", "overridden", "succeeded"
]

# A call that was stopped twice within this time, or was let through, is not stopped again.
_LOOP_SECONDS = 600
# By then a reminder is tens of thousands of tokens back.
_REMINDER_SECONDS = 1800


class Firing(NamedTuple):
    lesson: str
    kind: FiringKind
    context: str
    """The conversation, or the subagent in it."""
    call: str
    """A hash of the call."""
    time: float


def context_id(conversation: str, subagent: str) -> str:
    """Return the id of a context: a conversation's own, or that of a subagent within it."""
    return "/".join(filter(None, (conversation, subagent)))


def unanswered(earlier: Sequence[Firing]) -> list[Firing]:
    """Return the stops that the agent has neither heeded nor overridden."""
    last = {(firing.lesson, firing.call): firing for firing in earlier}
    return [firing for firing in last.values() if firing.kind in ("stopped", "blocked")]


def heeded(earlier: Sequence[Firing], time: float) -> list[Firing]:
    """Mark each unanswered stop as heeded, since the agent has moved on to another call."""
    return [stop._replace(kind="heeded", time=time) for stop in unanswered(earlier)]


def after_history(due: Firing, earlier: Sequence[Firing]) -> Firing | None:
    """Decide whether a guard that is due really fires, given its earlier firings here."""
    own = [firing for firing in earlier if firing.lesson == due.lesson]
    if due.kind == "reminded":
        reminded = (firing.time for firing in own if firing.kind == "reminded")
        return None if any(due.time - time < _REMINDER_SECONDS for time in reminded) else due
    if due.kind != "stopped":
        return due
    for stop in unanswered(own):
        if stop.call == due.call:
            # A second copy of the hook began before the first had answered, and no retry did.
            return due if due.time < stop.time else due._replace(kind="overridden")
    lately = [f.kind for f in own if f.call == due.call and due.time - f.time < _LOOP_SECONDS]
    return None if "overridden" in lately or lately.count("stopped") > 1 else due
