"""Test a learned guard on the project's recent calls, and weaken one that proves wrong."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from itertools import islice
from typing import Protocol

from hardwon.core import clock
from hardwon.core.records import Fix, LearnedGuard, Lesson, Trigger
from hardwon.guards.call import PastCall
from hardwon.guards.findings import FINISH, ReadyGuard, ReadyTrigger, at_call
from hardwon.guards.firings import Firing, FiringKind
from hardwon.guards.fixes import Pair, find_pair
from hardwon.guards.matching import matches, reports_on
from hardwon.guards.mistakes import Mistake
from hardwon.guards.shell import commands
from hardwon.guards.state import Work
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


def would_stop(
    calls: History, triggers: Sequence[Trigger], conditions: tuple[str, ...] = ()
) -> list[PastCall]:
    """Return the past calls that these triggers match, where the calls alone can show that."""
    found: dict[int, PastCall] = {}
    for trigger in (trigger for trigger in triggers if trigger.kind != "text"):
        guard = ReadyGuard("", "stop", (ReadyTrigger(*astuple(trigger)),), conditions)
        texts = required_texts(trigger.kind, trigger.pattern) * (trigger.kind != "moment")
        found |= {x.seq: x for x in calls.recent(texts) if at_call([guard], x.call, Work())}
    return [found[seq] for seq in sorted(found)]


def earned_by_words(calls: History, guard: LearnedGuard, conversation: str) -> LearnedGuard:
    """Return the guard for a rule said in `conversation`, as far as the past bears it out.

    One with needs is not held back for the calls that broke it, since they are the reason for it.
    """
    testable = tuple(trigger for trigger in guard.triggers if trigger.kind != "text")
    if guard.action == "remind" or guard.needs:
        return guard
    if not testable:
        why = "no written text is kept, so it could not be tested"
        return replace(guard, action="remind", stepped_down=why)
    worked = [x for x in would_stop(calls, testable, guard.conditions) if x.outcome == "worked"]
    objected_to = min(_OBJECTED_TO, sum(past.conversation == conversation for past in worked))
    if len(worked) - objected_to < _MUCH:
        return replace(guard, triggers=testable)
    why = f"it would have stopped {len(worked)} recent calls that went well"
    return replace(guard, triggers=testable, action="remind", stepped_down=why)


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


COMMANDS_TO_FIX = 6
"""An agent looks around before it tries again. After this many commands, it has moved on."""

_CALLS_BEFORE, _MISTAKES_BEFORE = 200, 50
# Of the last so many stops that were answered, this many overrides are a habit.
_LAST_ANSWERS, _OVERRIDES = 5, 3


def recurring_fix(calls: History, failed: PastCall) -> Pair | None:
    """Return the fix for a failed call, if another conversation has made the same mistake."""
    cause, seen = Mistake.from_json(failed.mistake).cause, set()
    for pair in _fixes(calls, failed):
        if pair.fix not in seen and pair.fix.cause == cause:
            seen.add(pair.fix)
            conversations = _conversations(calls, pair.fix)
            if len(conversations) > 1 and matches(pair.fix.mistake, failed.call):
                return Pair(replace(pair.fix, conversations=conversations), pair.text)
    return None


def commands_after(calls: History, failed: PastCall) -> list[PastCall]:
    return [past for past in calls.after(failed) if past.call.command][:COMMANDS_TO_FIX]


def lowered(guard: Lesson, kind: FiringKind, firings: Sequence[Firing]) -> LearnedGuard | None:
    """Return a learned guard's weaker form, if a firing calls for one. A person's has none."""
    if not guard.is_learned_guard:
        return None
    if kind == "succeeded":
        triggers = guard.triggers if guard.action == "stop" else ()
        return LearnedGuard(triggers, "remind", "a command that it matches has worked")
    if guard.stepped_down or not (why := why_it_fails(guard, firings)):
        return None
    # At a turn's end, even a reminder would send the agent back.
    triggers = tuple(trigger for trigger in guard.triggers if str(trigger) != FINISH)
    return LearnedGuard(triggers, "remind", why, guard.conditions, guard.needs, guard.agents_only)


def why_it_fails(guard: Lesson, firings: Iterable[Firing], since: str = "") -> str | None:
    """Say if a guard keeps being overridden or is never met, since a time and its last change."""
    start = clock.seconds_at(max(since, guard.edited))
    own = [firing for firing in firings if firing.lesson == guard.id and firing.time > start]
    answers = [firing.kind for firing in own if firing.kind in ("heeded", "met", "overridden")]
    if answers[-_LAST_ANSWERS:].count("overridden") >= _OVERRIDES:
        return "the agent keeps overriding it"
    # The last stop may be about to be answered.
    stopped_in = {firing.context for firing in own[:-1] if firing.kind == "unmet"}
    is_never_met = len(stopped_in) >= _OVERRIDES and "met" not in answers
    return "its need is never met" if is_never_met else None


def _fixes(calls: History, failed: PastCall) -> Iterator[Pair]:
    """Yield what put right an earlier mistake or this one, or else what has worked before."""
    for mistaken in calls.mistakes()[-_MISTAKES_BEFORE:]:
        if mistaken.seq <= failed.seq:
            yield from islice(_pairs(mistaken, commands_after(calls, mistaken)), 1)
    if not commands_after(calls, failed):
        programs = [one.words[0] for one in commands(failed.call.command) if one.words[0] != "cd"]
        yield from _pairs(failed, calls.recent(programs[:1])[::-1][:_CALLS_BEFORE])


def _pairs(failed: PastCall, others: Sequence[PastCall]) -> Iterator[Pair]:
    mistake = Mistake.from_json(failed.mistake)
    worked = (past.call for past in others if past.outcome == "worked")
    return filter(None, (find_pair(failed.call, mistake, call) for call in worked))


def _conversations(calls: History, fix: Fix) -> tuple[str, ...]:
    """Return the conversations in which a fix's mistake was made."""
    failures = (past for past in would_stop(calls, [fix.mistake]) if past.mistake)
    same = (past for past in failures if Mistake.from_json(past.mistake).cause == fix.cause)
    return tuple(dict.fromkeys(past.conversation for past in same))
