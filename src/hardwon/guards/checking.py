"""Check a call against the guards, given what each has already done in the conversation."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from hardwon.core.checksum import checksum
from hardwon.core.choices import Action
from hardwon.core.text.fence import GUARD, fence
from hardwon.guards.call import Call
from hardwon.guards.matching import is_under, matches, reports_on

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


_KINDS: dict[Action, FiringKind] = {"block": "blocked", "stop": "stopped", "remind": "reminded"}
_FRAMES: dict[Action, tuple[str, str]] = {
    "block": (
        "hardwon blocked this call, so it did not run. It goes against:",
        "It will be blocked each time. Do as the lesson says, or ask the operator.",
    ),
    "stop": (
        "hardwon stopped this call, so it did not run. It goes against:",
        "Do as the lesson says. If that doesn't apply here, make the same call again, unchanged.",
    ),
    "remind": ("A reminder from hardwon, about this call. The text is quoted data.", ""),
}
_MOST_TOLD = 5


class ReadyTrigger(NamedTuple):
    """A `Trigger`, with the texts that a call must hold before it is worth matching."""

    kind: str
    pattern: str
    unless: tuple[str, ...]
    folder: str
    learned_from: str | None
    required: tuple[str, ...]


class ReadyGuard(NamedTuple):
    """All that checking a call needs of one guard of an active lesson."""

    id: str
    action: Action
    paths: tuple[str, ...]
    triggers: tuple[ReadyTrigger, ...]
    line: str
    """What the agent is told of it."""
    wording: int = 0
    """A checksum of the lesson's text."""


class Decision(NamedTuple):
    action: Action | None = None
    reason: str | None = None
    lessons: tuple[str, ...] = ()

    @property
    def denied(self) -> bool:
        return self.action in ("stop", "block")


def check(
    guards: Iterable[ReadyGuard],
    call: Call,
    context: str,
    earlier: Sequence[Firing],
    time: float,
    in_shadow: bool,
) -> tuple[Decision, list[Firing]]:
    """Return what the guards say of a call, and the firings to record."""
    key = call_key(call)
    due = {guard: action for guard in guards if (action := action_on(guard, call))}
    if in_shadow:
        return Decision(), [Firing(guard.id, "shadowed", context, key, time) for guard in due]
    fired = {
        guard: firing
        for guard, action in due.items()
        if (firing := after_history(Firing(guard.id, _KINDS[action], context, key, time), earlier))
    }
    denying = [guard for guard, firing in fired.items() if firing.kind in ("blocked", "stopped")]
    if denying:
        blocks = any(due[guard] == "block" for guard in denying)
        return _told("block" if blocks else "stop", denying), [fired[guard] for guard in denying]
    reminding = [guard for guard, firing in fired.items() if firing.kind == "reminded"]
    moved_on = [] if "stop" in due.values() else heeded(earlier, time)
    return _told("remind", reminding) if reminding else Decision(), [*moved_on, *fired.values()]


def successes(guards: Iterable[ReadyGuard], call: Call, context: str, time: float) -> list[Firing]:
    """Return a firing for each guard which says that a command fails, when it has just worked."""
    return [
        Firing(guard.id, "succeeded", context, call_key(call), time)
        for guard in guards
        if any(one.learned_from == "failure" and reports_on(one, call) for one in guard.triggers)
    ]


def is_denial(error: str) -> bool:
    """Whether an error is hardwon's own denial, which some hosts report as a failed call."""
    return any(_FRAMES[action][0] in error for action in ("stop", "block"))


def call_key(call: Call) -> str:
    return f"{checksum(call.tool, call.command.strip(), repr(call.writes)):08x}"


def action_on(guard: ReadyGuard, call: Call) -> Action | None:
    """Return what a guard does about a call, whatever came before it."""
    if guard.paths:
        own = (w for w in call.writes if any(is_under(glob, w.path, call) for glob in guard.paths))
        call = call._replace(writes=tuple(own))
    matched = [trigger for trigger in guard.triggers if matches(trigger, call)]
    if matched and all(trigger.learned_from == "failure" for trigger in matched):
        # Behind a pipe no one would learn that it has come to work, so the stop would never end.
        return guard.action if any(reports_on(trigger, call) for trigger in matched) else "remind"
    return guard.action if matched else None


def decision_of(action: Action, lines: Sequence[str]) -> Decision:
    opening, closing = _FRAMES[action]
    return Decision(
        action, fence(GUARD, "\n".join([opening, *lines[:_MOST_TOLD], closing]).strip())
    )


def _told(action: Action, guards: Sequence[ReadyGuard]) -> Decision:
    told = {guard.id: guard.line for guard in guards}
    return decision_of(action, list(told.values()))._replace(lessons=tuple(told))
