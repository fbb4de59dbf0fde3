"""What the hook answers to an event. A briefing or a notice counts only once it is printed."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from hardwon.core import clock
from hardwon.guards.checking import Decision
from hardwon.hook.context import Briefed, Context
from hardwon.hook.local import LocalState
from hardwon.hook.queue import Job, Notice

FailingOpen = Callable[[str], AbstractContextManager[None]]
"""Guards one part of the work, so that a fault in it doesn't cost the others."""


class Found(NamedTuple):
    """What a full lookup put on the card."""

    card: str | None = None
    shown: tuple[str, ...] = ()
    near_miss: str | None = None


class Reply:
    def __init__(self, context: str = "") -> None:
        self.context = context
        self.briefing: str | None = None
        self.briefed: Briefed | None = None
        """The record of the briefing, even of one that had nothing to say."""
        self.found = Found()
        self.decision = Decision()
        self.takes_notices = False
        self.notices: list[Notice] = []
        self.needs_worker = False

    @property
    def rules(self) -> tuple[str, ...]:
        """Return the rules that the conversation has from this reply on."""
        return (*self.briefed.shown, *self.briefed.said_here) if self.briefed else ()


def deliver(
    local: LocalState,
    origin: str,
    replies: Sequence[Reply],
    send: Callable[[], None],
    failing_open: FailingOpen,
) -> None:
    """Send some replies inside the transaction that records them.

    If the process is killed first, the next prompt brings the same. A second copy of the hook waits
    for the lock, and then finds that it has nothing to say.
    """
    is_sent = False
    with failing_open("briefing"):
        has_notices = any(reply.takes_notices for reply in replies) and local.notices.any()
        if has_notices or any(reply.briefed for reply in replies):
            with local.database.transaction():
                for reply in replies:
                    reply.notices = local.notices.take() if reply.takes_notices else []
                    _record_briefing(local, origin, reply)
                send()
                is_sent = True
    if not is_sent:
        send()


def _record_briefing(local: LocalState, origin: str, reply: Reply) -> None:
    if not (briefed := reply.briefed):
        return
    context = local.contexts.get(reply.context) or Context(reply.context)
    if context.digest == briefed.digest:
        reply.briefing = reply.briefed = None
        return
    context.add_briefing(briefed)
    local.contexts.put(context)
    if briefed.card_tokens or briefed.said_here or briefed.withdrawn:
        job = Job("briefing", reply.context, clock.seconds(), details=briefed._asdict())
        local.queue.add(origin, job)
