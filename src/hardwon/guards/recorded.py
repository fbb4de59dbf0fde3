"""The state of the work as its calls alone show it, for a conversation that has no working tree.

It knows only the changes that it has seen, so it can miss a break, and should not invent one.
"""

import posixpath
import re
from collections.abc import Callable, Sequence
from itertools import count

from hardwon.guards.call import Call, CallOutcome
from hardwon.guards.moments import Moment, moments, new_branch
from hardwon.guards.programs import Parsed, parse, written_by
from hardwon.guards.shell import Command, commands
from hardwon.guards.stakes import Stakes
from hardwon.guards.state import Checkout, Files, LastRun, Status, Work

# After one of these, what was uncommitted may no longer be.
_DISCARD = ("git stash", "git restore", "git checkout", "git clean", "git reset")


class RecordedCheckout(Checkout):
    def __init__(self, root: str, hooks: Checkout) -> None:
        self.root = root
        self._hooks = hooks
        self.checked_out: str | None = None
        self.edited: dict[str, int] = {}
        """When each file was last changed, as a count of steps."""
        self.runs: list[tuple[int, Command, bool]] = []
        self.in_turn: set[str] = set()
        self.made: set[str] = set()
        """The files that were made since the last commit. Deleting one leaves no change."""
        self.dirty: set[str] = set()
        self.staged: set[str] = set()
        self.committed: list[Files] = []
        self.is_new_branch = False

    def branch(self) -> str | None:
        return self.checked_out

    def is_tag(self, name: str) -> bool:
        return bool(re.fullmatch(r"v?\d+(?:\.\d+)+\S*", name))

    def status(self) -> Status | None:
        return Status(self.staged, self.dirty) if self.dirty else None

    def last_commit(self) -> Files:
        return self.committed[-1] if self.committed else set()

    def branch_changes(self, ref: str) -> Files | None:
        files = {file for files in self.committed for file in files}
        return files if files and ref == "HEAD" else None

    def knows_whole_branch(self) -> bool:
        return self.is_new_branch and all(self.committed)

    def turn_changes(self) -> Files:
        return self.in_turn

    def uncommitted(self) -> Files:
        return self.dirty & self.in_turn

    def last_run(self, is_wanted: Callable[[Command], bool], files: Files) -> LastRun | None:
        if not (seen := {file for file in files if file in self.edited}):
            return None  # it may have run before the conversation began
        for step, command, has_failed in reversed(self.runs):
            if is_wanted(command):
                return LastRun(True, has_failed, {one for one in seen if self.edited[one] > step})
        return LastRun(False, changed_since=seen)

    def git_hook(self, name: str) -> str:
        return self._hooks.git_hook(name)

    def switch(self, branch: str | None, is_new: bool = False) -> None:
        if branch != self.checked_out:
            self.committed = [] if self.checked_out or is_new else self.committed
            self.checked_out, self.is_new_branch = branch, is_new


class RecordedWork(Work):
    """`hooks` is a checkout of today, whose git hooks are taken to have run then too."""

    def __init__(self, hooks: Checkout | None = None) -> None:
        self._hooks = hooks or Checkout()
        self._checkouts: dict[str, RecordedCheckout] = {}
        self._steps = count(1)
        self._last_step = 0
        self._is_sent_back = False

    def checkout(self, call: Call, path: str) -> RecordedCheckout | None:
        found = call.locate(path) if call.root else ("", path)
        if not found or "$" in path:
            return None
        return self._checkouts.setdefault(found[0], RecordedCheckout(found[0], self._hooks))

    def checkouts(self) -> Sequence[Checkout]:
        return list(self._checkouts.values())

    def revision(self) -> str:
        return str(self._last_step)

    def begin_turn(self) -> None:
        self._is_sent_back = False
        for checkout in self._checkouts.values():
            checkout.in_turn = set()

    def prepare(self, call: Call) -> None:
        """A file that is staged by name has changed, though perhaps not in a way that was seen."""
        for parsed in map(parse, commands(call.command) if "add" in call.command else ()):
            named = (one for one in parsed.operands if re.fullmatch(r"[^*$]*\w\.\w+", one))
            for path in named if parsed.name == "git add" else ():
                whole = posixpath.join(parsed.folder, path)
                if (checkout := self.checkout(call, whole)) and checkout.root:
                    checkout.dirty.add(call.relative(whole))

    def note(self, call: Call, outcome: CallOutcome, needed: Sequence[Command]) -> None:
        line = commands(call.command) if outcome != "refused" else ()
        # With several commands, a failure may be any one's, and those before it have run.
        suspects = [one for one in line if one.is_checked and one.words[0] != "cd"]
        has_run = outcome != "refused" and (outcome != "failed" or len(suspects) > 1)
        for write in call.writes if has_run else ():
            self._edit(call, write.path, is_new=write.is_whole)
        for at, command in enumerate(line):
            if not (checkout := self.checkout(call, (parsed := parse(command)).folder)):
                continue
            if command in needed:
                self._last_step = next(self._steps)
                checkout.runs.append((self._last_step, command, not has_run and command.is_checked))
            elif outcome != "failed":
                for write in written_by(command):
                    self._edit(call, write.path, is_gone=parsed.name == "rm")
            if parsed.name.startswith("git ") and has_run:
                moment = Moment("", parsed.folder, command, line[at : at + 1])
                self._follow_git(Stakes(call, moment, checkout), parsed, checkout)

    def lose_track(self) -> None:
        """Forget what was changed, since unseen calls may have checked or committed it."""
        for root, old in self._checkouts.items():
            self._checkouts[root] = RecordedCheckout(root, self._hooks)
            self._checkouts[root].checked_out = old.checked_out

    def claim_sending_back(self) -> bool:
        was, self._is_sent_back = self._is_sent_back, True
        return not was

    def _edit(self, call: Call, path: str, is_new: bool = False, is_gone: bool = False) -> None:
        if checkout := self.checkout(call, path):
            self._last_step = checkout.edited[file := call.relative(path)] = next(self._steps)
            checkout.made.update([file] * is_new)
            for changes in (checkout.in_turn, checkout.dirty):
                (changes.discard if is_gone and file in checkout.made else changes.add)(file)

    def _follow_git(self, stakes: Stakes, parsed: Parsed, checkout: RecordedCheckout) -> None:
        commits = (one for one in moments(stakes.call) if one.name == "commit")
        if any(one.command is stakes.moment.command for one in commits):
            moment = stakes.moment._replace(name="commit", before=())
            checkout.committed.append(files := Stakes(stakes.call, moment, checkout).files or set())
            checkout.dirty, checkout.staged, checkout.made = checkout.dirty - files, set(), set()
        elif branch := None if "--" in parsed.operands else new_branch(parsed):
            checkout.switch(branch, is_new=bool(parsed.values("-c", "-b", "--create")))
        elif parsed.name in _DISCARD and parsed.operands[:1] not in (("list",), ("show",)):
            checkout.in_turn -= checkout.dirty
            checkout.dirty, checkout.staged = set(), set()
        else:
            checkout.staged = set(stakes.staged(Status(checkout.staged, checkout.dirty)))
