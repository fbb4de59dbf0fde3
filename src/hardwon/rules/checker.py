"""Check a program's tool calls in the current folder, as the hook checks a host's."""

from contextlib import suppress
from pathlib import Path

from hardwon.core.config.repository import project_root
from hardwon.core.errors import StoreError
from hardwon.core.results import Checked
from hardwon.guards.call import Call, CallOutcome
from hardwon.guards.checking import blocked_for, call_key
from hardwon.guards.findings import FINISH, ReadyGuard, at_call, at_finish, needed_in
from hardwon.hook.calls import kept
from hardwon.hook.own_commands import ONLY_THE_USER, lifts_a_guard
from hardwon.hook.stops import END_OF_A_TURN, one_line
from hardwon.hook.work import LiveWork
from hardwon.rules.guards import in_force
from hardwon.rules.operations import guards
from hardwon.store import modes
from hardwon.store.backend import Backend
from hardwon.store.inbox import local_state


class Checker:
    """Keeps each namespace's guards for as long as the store has not changed."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[str, list[ReadyGuard]]] = {}

    def check(
        self, backend: Backend, call: Call | None, conversation: str | None, dry_run: bool = False
    ) -> Checked:
        """Check a call, or with None the end of a turn. A dry run is in no conversation."""
        ready = self._guards(backend)
        within = "" if dry_run else conversation or guards.NO_CONVERSATION
        if dry_run and call and lifts_a_guard(call, lambda: {guard.wording for guard in ready}):
            return Checked(*blocked_for(ONLY_THE_USER))
        with local_state(backend.settings) as local:
            work = LiveWork(local, str(project_root()), within)
            with suppress(StoreError):
                suspended = local.quotes(str(project_root())).look().suspended
                ready = [guard for guard in ready if guard.id not in suspended]
            if call is None:
                found, key = at_finish(ready, work), FINISH
            else:
                call = _placed(call, work)
                if within and any(guard.is_at_finish for guard in ready):
                    work.prepare(call)
                found, key = at_call(ready, call, work), call_key(call)
            revision = work.revision() if any(one.has_needs for one in found) else ""
            checked = backend.call(guards.decide, found, key, revision, conversation, dry_run)
            if within and checked.action and backend.call(modes.mode).capture == "on":
                shown = one_line(kept(call)) if call else END_OF_A_TURN
                with suppress(StoreError):
                    local.stops.add(within, shown, found, checked.lessons)
            if call is None and not checked.denied:
                work.begin_turn()
        return checked

    def report(
        self, backend: Backend, call: Call, outcome: CallOutcome, conversation: str | None
    ) -> None:
        """Note what a call that has ended changed, and whether it met a guard's need."""
        within = conversation or guards.NO_CONVERSATION
        ready, captures = self._known.get(backend.settings.namespace, ("", []))[1], False
        with suppress(StoreError):  # while a server is down, the last guards will do
            ready, captures = self._guards(backend), backend.call(modes.mode).capture == "on"
        with local_state(backend.settings) as local:
            work = LiveWork(local, str(project_root()), within)
            call = _placed(call, work)
            local.quotes(str(project_root())).look(by_agent=True)
            if captures:
                local.calls.add(within, call, outcome)
            if ready:
                work.note(call, outcome, needed_in(call, ready))

    def _guards(self, backend: Backend) -> list[ReadyGuard]:
        revision, ready = self._known.get(backend.settings.namespace, (None, []))
        found = backend.call(guards.guards, revision)
        if found.lessons is not None:
            ready = in_force(found.lessons)
            self._known[backend.settings.namespace] = found.revision, ready
        return ready


def _placed(call: Call, work: LiveWork) -> Call:
    return work.placed(call._replace(cwd=str(Path.cwd() / call.cwd)))
