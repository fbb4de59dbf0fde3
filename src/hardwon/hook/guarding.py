"""What the hook does for the guards: before a call, after it, and at a turn's end."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from hardwon.core import clock
from hardwon.guards import checking
from hardwon.guards.call import Call, CallOutcome
from hardwon.guards.checking import Decision, History, call_key
from hardwon.guards.findings import FINISH, ReadyGuard, at_call, at_finish, needed_in
from hardwon.guards.firings import Firing, unanswered
from hardwon.guards.state import Work
from hardwon.hook.calls import kept
from hardwon.hook.local import LocalState
from hardwon.hook.reply import FailingOpen
from hardwon.hook.stops import END_OF_A_TURN, one_line


class Guarding(NamedTuple):
    """The guards' part in one event. `began` is when the hook started on it."""

    local: LocalState
    work: Work
    context: str
    began: float
    in_shadow: bool
    keeps_calls: bool
    failing_open: FailingOpen

    def check(self, call: Call, guards: Sequence[ReadyGuard], actions: Sequence[str]) -> Decision:
        """Check a call against those of some guards that would take one of these actions."""
        found = [x for x in at_call(guards, call, self.work) if x.action in actions]
        if not found and "stop" not in actions:
            return Decision()
        key = call_key(call)
        with self.failing_open("guards"):
            if self.in_shadow:
                self._record(checking.shadowed(found, key, self._history()))
                return Decision()
            revision = self.work.revision() if any(x.has_needs for x in found) else ""
            decision, firings = checking.decide(found, key, revision, self._history())
            self._record(firings)
            if decision.action and self.keeps_calls:
                self.local.stops.add(self.context, one_line(kept(call)), found, decision.lessons)
            return decision
        # With no record of a stop, its retry would be stopped for ever. A block needs none.
        found = [x._replace(action="remind") if x.action == "stop" else x for x in found]
        unrecorded = checking.decide(found, key, "", History(self.context, self.began))
        return Decision() if self.in_shadow else unrecorded[0]

    def prepare(self, call: Call) -> None:
        with self.failing_open("guards"):
            if self.local.index.has_guards(FINISH):
                self.work.prepare(call)

    def note(self, call: Call, outcome: CallOutcome) -> None:
        """Keep what a call that has ended means for the guards."""
        if self.local.index.has_guards("terms"):
            self.work.note(call, outcome, needed_in(call, self.local.index.guards(call, ["ran"])))
        if outcome in ("worked", "unknown") and (guards := self.local.index.guards(call)):
            history = self._history()
            stopped = {stop.lesson for stop in unanswered(history.earlier)}
            found = at_call((one for one in guards if one.id in stopped), call, self.work)
            self._record(checking.got_through(found, call_key(call), history))
            self._record(checking.successes(guards, call, history) if outcome == "worked" else ())

    def finish(self, may_go_on: bool, suspended: Container[str]) -> Decision:
        """Send the agent back if this turn breaks a guard, unless that has been done already."""
        if not self.local.index.has_guards(FINISH):
            return Decision()
        guards = (x for x in self.local.index.guards(Call(), [FINISH]) if x.id not in suspended)
        found, history = at_finish(guards, self.work), self._history()
        is_due = may_go_on and any(one.is_broken for one in found)
        if not (is_due and self.work.claim_sending_back()):
            self._record(checking.let_finish(found, history))
        elif self.in_shadow:
            self._record(checking.shadowed(found, FINISH, history))
        else:
            decision, firings = checking.send_back(found, history)
            self._record(firings)
            if self.keeps_calls:
                self.local.stops.add(self.context, END_OF_A_TURN, found, decision.lessons)
            return decision
        return Decision()

    def _history(self) -> History:
        return History(self.context, self.began, self.local.calls.firings(self.context))

    def _record(self, firings: Sequence[Firing]) -> None:
        """A stop is dated when it is given. Whatever began before that is no answer to it."""
        self.local.calls.add_firings(firing._replace(time=clock.seconds()) for firing in firings)
