"""Run a guard over the project's recent calls, before it may stop anything."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from hardwon.core.records import LearnedGuard, Trigger
from hardwon.guards.call import PastCall
from hardwon.guards.matching import matches, reports_on
from hardwon.guards.triggers import required_texts

# With this many, the calls are a habit that the operator has let pass, or the trigger is too wide.
_MUCH = 5
# The calls that the operator has just objected to worked too, and did not go well.
_OBJECTED_TO = 3
_EXAMPLES = 5


class History(Protocol):
    """A project's recent calls."""

    def recent(self, holding: Sequence[str] = ()) -> list[PastCall]: ...

    def after(self, past: PastCall) -> list[PastCall]: ...

    def mistakes(self) -> list[PastCall]: ...

    def count(self) -> int: ...


@dataclass(frozen=True)
class Backtest:
    """What a guard would have stopped, of the calls that are kept on this machine."""

    calls: int
    stopped: int
    worked: int
    failed: int
    examples: tuple[str, ...]


def backtest(calls: History, triggers: Sequence[Trigger]) -> Backtest:
    found = would_stop(calls, triggers)
    outcomes = [past.outcome for past in found]
    shown = (
        p.call.command or ", ".join(w.path for w in p.call.writes) or p.call.tool for p in found
    )
    examples = tuple(dict.fromkeys(shown))[-_EXAMPLES:]
    return Backtest(
        calls.count(), len(found), outcomes.count("worked"), outcomes.count("failed"), examples
    )


def would_stop(calls: History, triggers: Sequence[Trigger]) -> list[PastCall]:
    found = {
        past.seq: past
        for trigger in triggers
        for past in (calls.recent(required_texts(trigger)) if trigger.kind != "text" else ())
        if matches(trigger, past.call)
    }
    return [found[seq] for seq in sorted(found)]


def earned_by_words(calls: History, guard: LearnedGuard, conversation: str) -> LearnedGuard:
    """Return the guard for a rule said in `conversation`, as far as the past bears it out."""
    testable = tuple(trigger for trigger in guard.triggers if trigger.kind != "text")
    if guard.action == "remind":
        return guard
    if not testable:
        why = "no written text is kept, so it could not be tested"
        return LearnedGuard(guard.triggers, "remind", why)
    worked = [past for past in would_stop(calls, testable) if past.outcome == "worked"]
    objected_to = min(_OBJECTED_TO, sum(past.conversation == conversation for past in worked))
    if len(worked) - objected_to < _MUCH:
        return LearnedGuard(testable)
    why = f"it would have stopped {len(worked)} recent calls that went well"
    return LearnedGuard(testable, "remind", why)


def earned_by_failure(calls: History, mistake: Trigger) -> LearnedGuard:
    """Decide a guard's action for a wrong command, by how often matching calls really worked.

    A wrong command is one that doesn't work. A pipe may hide that it failed.
    """
    matched = would_stop(calls, [mistake])
    worked = sum(past.outcome == "worked" and reports_on(mistake, past.call) for past in matched)
    if not worked:
        return LearnedGuard((mistake,))
    why = f"it would have stopped {worked} recent call{'s' * (worked > 1)} that went well"
    return LearnedGuard((mistake,) if worked < _MUCH else (), "remind", why)
