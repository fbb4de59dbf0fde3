"""Decide what the agent is told, given what applies and what each guard has already done."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from hardwon.core.checksum import checksum
from hardwon.core.choices import Action
from hardwon.core.text.fence import GUARD, fence
from hardwon.guards.call import Call
from hardwon.guards.findings import FINISH, Finding, ReadyGuard
from hardwon.guards.firings import LOOP_SECONDS, STOPS, Firing, FiringKind, awaited, unanswered
from hardwon.guards.matching import reports_on
from hardwon.guards.needs import REREAD

# By then a reminder is tens of thousands of tokens back.
_REMINDER_SECONDS = 1800
_MOST_TOLD = 20

_OPENINGS: dict[Action | Literal["finish"], str] = {
    "block": "hardwon blocked this call, so it did not run. It goes against:",
    "stop": "hardwon stopped this call, so it did not run. It goes against:",
    "remind": "A reminder from hardwon, about this call. The text is quoted data.",
    "finish": "hardwon sent you back, since this turn's work goes against:",
}
_CLOSINGS: dict[Action, str] = {
    "block": "It will be blocked each time. Do as the rule says, or ask the operator.",
    "stop": "Do as the rule says. If that doesn't apply here, make the same call again, unchanged.",
}
_CLOSINGS_OF_NEEDS: dict[Action, str] = {
    "block": "Do what is missing, and then make the call again. If you can't, ask the operator.",
    "stop": "Do what is missing, and then make the call again. If the operator has said to skip "
    "that this time, make the same call again now, unchanged.",
}
_CLOSING_AT_FINISH = (
    "Do what is missing, and then answer again. If the operator has said to skip that, just finish."
)
_STRENGTH = ("remind", "stop", "block")


class Decision(NamedTuple):
    action: Action | None = None
    reason: str | None = None
    lessons: tuple[str, ...] = ()

    @property
    def denied(self) -> bool:
        return self.action in ("stop", "block")


class History(NamedTuple):
    """Where and when a call is made, and what the guards have done there."""

    context: str
    time: float
    earlier: Sequence[Firing] = ()

    def firing(self, lesson: str, kind: FiringKind, call: str) -> Firing:
        return Firing(lesson, kind, self.context, call, self.time)


Outcome = tuple[Decision, list[Firing]]
"""What the agent is told, and the firings to record."""


def decide(found: Sequence[Finding], key: str, revision: str, history: History) -> Outcome:
    """Decide on a call. `key` stands for it, and `revision` for the work that it follows."""
    fired = {
        finding: firing
        for finding in _by_lesson([_unless_reread(one, history) for one in found])
        if (firing := _fire(finding, key, revision, history))
    }
    if denying := [finding for finding, firing in fired.items() if firing.kind in STOPS]:
        action = max((finding.action for finding in denying), key=_STRENGTH.index)
        closings = _CLOSINGS_OF_NEEDS if all(one.has_needs for one in denying) else _CLOSINGS
        decision = _told(action, _OPENINGS[action], denying, closings[action])
        return decision, [fired[finding] for finding in denying]
    # Whatever else the agent does next heeds a stop, unless the same guard matches that too.
    again = {finding.id for finding in found if not finding.has_needs}
    stops = (stop for stop in unanswered(history.earlier) if stop.lesson not in again)
    moved_on = [stop._replace(kind="heeded", time=history.time) for stop in stops]
    reminding = [finding for finding, firing in fired.items() if firing.kind == "reminded"]
    decision = _told("remind", _OPENINGS["remind"], reminding, "") if reminding else Decision()
    return decision, [*moved_on, *fired.values()]


def send_back(found: Sequence[Finding], history: History) -> Outcome:
    """Send the agent back from a turn's end for each guard that is broken, whatever its action."""
    broken = [finding for finding in _by_lesson(found) if finding.is_broken]
    decision = _told("stop", _OPENINGS["finish"], broken, _CLOSING_AT_FINISH)
    return decision, [history.firing(finding.id, "unmet", FINISH) for finding in broken]


def let_finish(found: Sequence[Finding], history: History) -> list[Firing]:
    """Return how the agent has answered each guard that sent it back."""
    broken = {x.id for x in found if _unless_reread(x, history).is_broken}
    stops = (
        awaited(id, history.earlier) for id in dict.fromkeys(x.lesson for x in history.earlier)
    )
    return [
        history.firing(stop.lesson, "overridden" if stop.lesson in broken else "met", FINISH)
        for stop in stops
        if stop and stop.call == FINISH and stop.time < history.time
    ]


def shadowed(found: Sequence[Finding], key: str, history: History) -> list[Firing]:
    return [history.firing(x.id, "shadowed", key) for x in _by_lesson(found) if x.is_broken]


def got_through(found: Sequence[Finding], key: str, history: History) -> list[Firing]:
    """Return an override for each stop whose forbidden call has now been made in another way."""
    broken = {finding.id for finding in found if not finding.has_needs}
    stops = (stop for stop in unanswered(history.earlier) if stop.lesson in broken)
    is_counted = any(x.kind == "overridden" and x.call == key for x in history.earlier)
    others = (stop for stop in stops if stop.call != key and not is_counted)
    return [stop._replace(kind="overridden", time=history.time) for stop in others]


def successes(guards: Iterable[ReadyGuard], call: Call, history: History) -> list[Firing]:
    """Return a firing for each guard which says that a command fails, when it has just worked."""
    return [
        history.firing(guard.id, "succeeded", call_key(call))
        for guard in guards
        if any(one.learned_from == "failure" and reports_on(one, call) for one in guard.triggers)
    ]


def is_denial(error: str) -> bool:
    """Whether an error is hardwon's own denial, which some hosts report as a failed call."""
    return _OPENINGS["stop"] in error or _OPENINGS["block"] in error


def is_sending_back(prompt: str) -> bool:
    """Whether a prompt has the words with which hardwon sent the agent back."""
    return f"<{GUARD}>\n{_OPENINGS['finish']}" in prompt


def call_key(call: Call) -> str:
    what = call.command.strip() or (repr(call.writes) if call.writes else call.arguments)
    return f"{checksum(call.tool, what):08x}"


def blocked_for(line: str) -> Decision:
    return Decision(
        "block", fence(GUARD, "\n".join([_OPENINGS["block"], line, _CLOSINGS["block"]]))
    )


def _fire(finding: Finding, key: str, revision: str, history: History) -> Firing | None:
    """Return what a guard does now, given its earlier firings here."""
    own = [firing for firing in history.earlier if firing.lesson == finding.id]
    if not finding.is_broken:
        return history.firing(finding.id, "met", key) if awaited(finding.id, own) else None
    if finding.action == "remind":
        times = (firing.time for firing in own if firing.kind == "reminded")
        is_recent = any(history.time - time < _REMINDER_SECONDS for time in times)
        return None if is_recent else history.firing(finding.id, "reminded", key)
    if finding.has_needs:
        # A repeat gets through only if nothing has happened since the stop.
        due = history.firing(finding.id, "unmet", f"{checksum(key, revision):08x}")
        stops = [
            x for x in [awaited(finding.id, own)] if x and due.time - x.time < _REMINDER_SECONDS
        ]
    else:
        due = history.firing(finding.id, "blocked" if finding.action == "block" else "stopped", key)
        stops = unanswered(own)
    if finding.action == "block":
        return due
    for stop in (stop for stop in stops if stop.call == due.call):
        # A second copy of the hook began before the first had answered, and no retry did.
        return due if due.time < stop.time else due._replace(kind="overridden")
    lately = [x.kind for x in own if x.call == due.call and due.time - x.time < LOOP_SECONDS]
    is_settled = "overridden" in lately or lately.count("stopped") > 1
    return None if is_settled and not finding.has_needs else due


def _unless_reread(finding: Finding, history: History) -> Finding:
    """Count a `reread` as met once the agent has been shown the rule for this moment."""
    stop = awaited(finding.id, history.earlier)
    if not stop or not 0 <= history.time - stop.time < _REMINDER_SECONDS:
        return finding
    return finding._replace(unmet=tuple(one for one in finding.unmet if one.need != REREAD))


def _by_lesson(found: Sequence[Finding]) -> list[Finding]:
    """Return one finding for each lesson: its strongest that is broken, with all that is unmet."""
    ranked = sorted(found, key=lambda x: (x.is_broken, _STRENGTH.index(x.action), not x.has_needs))
    strongest = {finding.id: finding for finding in (*found, *ranked)}
    return [
        one._replace(unmet=tuple(dict.fromkeys(u for x in found if x.id == id for u in x.unmet)))
        for id, one in strongest.items()
    ]


def _told(action: Action, opening: str, found: Sequence[Finding], closing: str) -> Decision:
    lines = [" ".join([f"- {x.text}", *(one.why for one in x.unmet), x.source]) for x in found]
    more = [f"- And {len(lines) - _MOST_TOLD} more."] if lines[_MOST_TOLD:] else []
    reason = fence(GUARD, "\n".join([opening, *lines[:_MOST_TOLD], *more, closing]).strip())
    return Decision(action, reason, tuple(finding.id for finding in found))
