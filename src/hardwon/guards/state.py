"""What a guard may ask about the work so far.

These classes know nothing, and a guard that gets no answer stops nothing. The hook's subclasses ask
git, a replay's go by the calls alone, and a server's by what it is told.
"""

from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from hardwon.guards.call import Call, CallOutcome
from hardwon.guards.shell import Command

Files = Set[str]
"""Paths from a checkout's root."""
TRUNKS = ("main", "master")


class Status(NamedTuple):
    staged: Files = frozenset()
    modified: Files = frozenset()
    untracked: Files = frozenset()

    @property
    def dirty(self) -> Files:
        return self.staged | self.modified | self.untracked


class LastRun(NamedTuple):
    has_run: bool
    has_failed: bool = False
    changed_since: Files = frozenset()


class Checkout:
    """One working tree of the project. None means that the answer is not known."""

    root = ""
    """Empty if it is not known, as in a replay."""

    def branch(self) -> str | None:
        return None

    def is_trunk(self, ref: str) -> bool:
        """Whether a ref is the default branch, here or on a remote."""
        return ref.rpartition("/")[2] in TRUNKS

    def is_tag(self, name: str) -> bool:
        return False

    def push_target(self) -> tuple[str, str] | None:
        """Return the remote and the branch that a bare `git push` goes to."""
        return ("origin", branch) if (branch := self.branch()) else None

    def status(self) -> Status | None:
        return None

    def last_commit(self) -> Files:
        return frozenset()

    def branch_changes(self, ref: str) -> Files | None:
        """Return the files that a branch has changed since it left the default one."""
        return None

    def knows_whole_branch(self) -> bool:
        """Whether those are all of them."""
        return True

    def turn_changes(self) -> Files | None:
        return None

    def uncommitted(self) -> Files:
        """Return the files that the agent has changed, and not committed."""
        return frozenset()

    def last_run(self, is_wanted: Callable[[Command], bool], files: Files) -> LastRun | None:
        """Return how a wanted command last ran, and which of these files have changed since."""
        return None

    def text_of(self, path: str) -> str | None:
        return None

    def git_hook(self, name: str) -> str:
        """Return the script that git itself runs, such as `pre-commit`."""
        return ""


class Work:
    """What one conversation, with its subagents, has done in a project."""

    def placed(self, call: Call) -> Call:
        """Return a call with the checkouts in which this project's guards hold."""
        return call

    def checkout(self, call: Call, path: str) -> Checkout | None:
        """Return the checkout that one of a call's paths is in, or None if it is not ours."""
        return Checkout()

    def checkouts(self) -> Sequence[Checkout]:
        """Return the checkouts in which this turn may have changed something."""
        return ()

    def revision(self) -> str:
        """Return a mark that changes with each edit, and each run of a command that is needed."""
        return ""

    def begin_turn(self) -> None:
        """Forget what the last turn changed."""

    def prepare(self, call: Call) -> None:
        """Note how things stand before a call, so that `finish` can tell what the turn changed."""

    def note(self, call: Call, outcome: CallOutcome, needed: Sequence[Command]) -> None:
        """Note what a call has changed, and those of its commands that some guard needs."""

    def claim_sending_back(self) -> bool:
        """Whether the agent may be sent back. That is so once in a turn."""
        return True
