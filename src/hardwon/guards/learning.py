"""Learn a guard from a mistake that recurs, and weaken a learned one that proves wrong."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from hardwon.core import clock
from hardwon.core.records import Fix, LearnedGuard, Lesson
from hardwon.guards.backtest import History, would_stop
from hardwon.guards.call import PastCall
from hardwon.guards.firings import Firing, FiringKind
from hardwon.guards.fixes import Pair, find_pair
from hardwon.guards.matching import matches
from hardwon.guards.mistakes import Mistake
from hardwon.guards.shell import commands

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


def lowered(guard: Lesson, kind: FiringKind, firings: Iterable[Firing]) -> LearnedGuard | None:
    """Return a learned guard's weaker form, if a firing calls for one. A person's has none."""
    if not guard.is_learned_guard:
        return None
    if kind == "succeeded":
        triggers = guard.triggers if guard.action == "stop" else ()
        return LearnedGuard(triggers, "remind", "a command that it matches has worked")
    if guard.action == "stop" and is_often_overridden(guard, firings):
        return LearnedGuard(guard.triggers, "remind", "the agent kept overriding it")
    return None


def is_often_overridden(guard: Lesson, firings: Iterable[Firing], since: str = "") -> bool:
    """Whether the agent keeps overriding a guard, since a time and the guard's last change."""
    start = clock.seconds_at(max(since, guard.edited))
    own = (firing for firing in firings if firing.lesson == guard.id and firing.time > start)
    answers = [firing.kind for firing in own if firing.kind in ("heeded", "overridden")]
    return answers[-_LAST_ANSWERS:].count("overridden") >= _OVERRIDES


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
