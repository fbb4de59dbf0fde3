"""The state of the work as a caller gives it, for a server that has no checkout to look at."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hardwon.guards.call import Call
from hardwon.guards.shell import Command, commands
from hardwon.guards.state import Checkout, Files, LastRun, Status, Work


@dataclass(frozen=True)
class Given:
    """What a caller knows of its checkout. A guard that asks for what is left out stops nothing."""

    branch: str | None = None
    changed: tuple[str, ...] | None = None
    """The files at stake."""
    ran: tuple[str, ...] | None = None
    """The command lines that have run, and not failed, since those files last changed."""
    uncommitted: tuple[str, ...] = ()


class GivenCheckout(Checkout):
    def __init__(self, root: str, given: Given) -> None:
        self.root = root
        self.given = given
        self._changed = frozenset(given.changed or ())
        self._is_known = given.changed is not None or given.ran is not None

    def branch(self) -> str | None:
        return self.given.branch

    def status(self) -> Status | None:
        return Status(staged=self._changed) if self._is_known else None

    def branch_changes(self, ref: str) -> Files | None:
        return self.turn_changes()

    def turn_changes(self) -> Files | None:
        return self._changed if self._is_known else None

    def uncommitted(self) -> Files:
        return frozenset(self.given.uncommitted)

    def last_run(self, is_wanted: Callable[[Command], bool], files: Files) -> LastRun | None:
        if self.given.ran is None:
            return None
        has_run = any(is_wanted(one) for line in self.given.ran for one in commands(line))
        return LastRun(has_run, changed_since=frozenset() if has_run else files)


class GivenWork(Work):
    def __init__(self, checkout: GivenCheckout) -> None:
        self._checkout = checkout

    def checkout(self, call: Call, path: str) -> Checkout | None:
        return self._checkout if call.locate(path) else None

    def checkouts(self) -> Sequence[Checkout]:
        return [self._checkout]

    def revision(self) -> str:
        return repr(self._checkout.given)
