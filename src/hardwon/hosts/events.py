"""What can happen in a conversation, in one form for every host."""

from typing import NamedTuple

from hardwon.guards.call import Call, CallOutcome
from hardwon.guards.firings import context_id


class Place(NamedTuple):
    conversation: str
    subagent: str = ""
    kind: str = ""
    """The host's name for that kind of subagent, if it gives one."""

    @property
    def context(self) -> str:
        return context_id(self.conversation, self.subagent)


class Started(NamedTuple):
    """A conversation or a subagent has begun, or has been resumed."""

    place: Place
    is_emptied: bool = False
    """Whether the conversation goes on with a context that was cleared or compacted."""


class Prompted(NamedTuple):
    place: Place
    text: str
    is_typed: bool = True
    """False if the host says that no person wrote it."""
    is_provisional: bool = False
    """The host may yet say so, when it has been answered."""
    unfinished: str = ""
    """What the agent had said and done, in case its turn was interrupted."""


class CallStarting(NamedTuple):
    place: Place
    call: Call
    takes_context: bool = True
    """Whether the host accepts context before a call. If not, a reminder waits for the result."""


class CallEnded(NamedTuple):
    place: Place
    call: Call
    outcome: CallOutcome
    error: str = ""
    reminds: bool = False
    """The host took no context before the call."""
    refusal: str = ""
    """What the operator typed, if they turned the call down."""
    step: str = ""
    """The refused call, described in words."""


class Answered(NamedTuple):
    place: Place
    text: str
    resumed_task: str | None = None
    """Set if the last prompt proves to be another hook's, which sent the agent back to this."""
    may_go_on: bool = True
    """False if the user has interrupted, or a hook has sent the agent back already."""


class Compacted(NamedTuple):
    place: Place
    mark: str = ""
    """A value that changes with each compaction, for a host that has no event for one."""


class Ended(NamedTuple):
    place: Place


Event = Started | Prompted | CallStarting | CallEnded | Answered | Compacted | Ended
