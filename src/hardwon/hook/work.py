"""What the agent has changed and run, kept from one event to the next for the guards."""

import json
import os
import re
import shlex
from collections.abc import Callable, Sequence

from hardwon.core import clock
from hardwon.core.sqlite import Row
from hardwon.core.worktrees import MARKER, checkout_of, common_folder, worktrees_of
from hardwon.guards.call import Call, CallOutcome
from hardwon.guards.programs import may_change_files, parse, writes_of, written_by
from hardwon.guards.shell import Command, commands
from hardwon.guards.state import Checkout, Files, LastRun, Status, Work
from hardwon.hook.calls import kept
from hardwon.hook.faults import append_fault
from hardwon.hook.git import Git, GitCheckout, Snapshot
from hardwon.hook.local import LocalState

_MOST_RUNS = 200
_IN_CONVERSATION = "project = ? AND conversation = ?"


class LiveWork(Work):
    """One conversation's work. With no conversation, all that is uncommitted is this turn's."""

    def __init__(self, local: LocalState, root: str, conversation: str) -> None:
        self._database = database = local.database
        self._project = local.project
        self._root = root
        self._conversation = conversation
        self._git = Git(lambda error: append_fault([database.folder], "guards", error))
        self._checkouts: dict[str, _LiveCheckout] = {}

    def placed(self, call: Call) -> Call:
        roots = worktrees_of(self._root)[1:] if call.writes or call.command else ()
        return call._replace(root=self._root, worktrees=tuple(roots))

    def checkout(self, call: Call, path: str) -> "_LiveCheckout | None":
        is_worked_out = "$" in path and "--show-toplevel" not in path
        if is_worked_out or not (found := call.locate(path)):
            return None
        # A repository inside this one is another project.
        nearest = checkout_of(os.path.join(found[0], found[1])) or found[0]
        return self._at(found[0]) if len(nearest.rstrip(os.sep)) <= len(found[0]) else None

    def checkouts(self) -> Sequence[Checkout]:
        sql = f"SELECT root FROM turns WHERE {_IN_CONVERSATION} UNION SELECT root FROM edits"
        rows = self._rows(f"{sql} WHERE project = ?1 AND conversation = ?2 AND is_in_turn")
        roots = [root for (root,) in rows if root] if self._conversation else [self._root]
        return [self._at(root) for root in roots if os.path.isdir(root)]

    def revision(self) -> str:
        edits = f"SELECT max(time) FROM edits WHERE {_IN_CONVERSATION}"
        return repr(self._rows(f"SELECT ({edits}), max(time) FROM runs WHERE project = ?1"))

    def begin_turn(self) -> None:
        if self._rows(f"SELECT 1 FROM turns WHERE {_IN_CONVERSATION} LIMIT 1"):
            self._write(f"DELETE FROM turns WHERE {_IN_CONVERSATION}")
        if self._rows(f"SELECT 1 FROM edits WHERE {_IN_CONVERSATION} AND is_in_turn LIMIT 1"):
            self._write(f"UPDATE edits SET is_in_turn = 0 WHERE {_IN_CONVERSATION}")

    def prepare(self, call: Call) -> None:
        known = {root for (root,) in self._rows(f"SELECT root FROM turns WHERE {_IN_CONVERSATION}")}
        if known >= {call.root, *call.worktrees} or not may_change_files(call):
            return
        paths = [write.path for write in writes_of(call)]
        paths += (parse(command).folder for command in commands(call.command))
        for checkout in {self.checkout(call, path) for path in paths or [""]}:
            if checkout and checkout.root not in known:
                self._add_turn(checkout.root, json.dumps(checkout.snapshot()))

    def note(self, call: Call, outcome: CallOutcome, needed: Sequence[Command]) -> None:
        if outcome == "refused" or (outcome == "failed" and not call.command):
            return
        for write in writes_of(call):
            if checkout := self.checkout(call, write.path):
                sql = "INSERT OR REPLACE INTO edits VALUES (?, ?, ?, ?, ?, 1)"
                self._write(sql, checkout.root, call.relative(write.path), clock.seconds())
        for command in needed:
            if checkout := self.checkout(call, command.folder):
                # Of a line that failed, no one knows how far it got.
                has_failed = outcome == "failed" and command.is_checked
                self._add_run(checkout, call, command, has_failed)

    def claim_sending_back(self) -> bool:
        return self._add_turn("", "")

    def edited(self, root: str, in_turn: bool) -> set[str]:
        sql = f"SELECT path FROM edits WHERE {_IN_CONVERSATION} AND root = ? AND is_in_turn >= ?"
        return {path for (path,) in self._rows(sql, root, in_turn)}

    def turn_start(self, root: str) -> Snapshot | None:
        if not self._conversation:
            return self._at(root).snapshot()._replace(marks={})
        rows = self._rows(f"SELECT snapshot FROM turns WHERE {_IN_CONVERSATION} AND root = ?", root)
        return next((Snapshot(*self._database.parsed(body)) for (body,) in rows), None)

    def last_run(
        self, root: str, is_wanted: Callable[[Command], bool]
    ) -> tuple[bool, Snapshot] | None:
        """Return whether a wanted command failed when it last ran, and the content that it left."""
        sql = "SELECT command, has_failed, snapshot FROM runs WHERE project = ? AND root = ?"
        latest = f"{sql} ORDER BY rowid DESC LIMIT {_MOST_RUNS}"
        for line, has_failed, body in self._database.rows(latest, self._project, root):
            if any(map(is_wanted, commands(line))):
                return bool(has_failed), Snapshot(*self._database.parsed(body))
        return None

    def _add_run(
        self, checkout: "_LiveCheckout", call: Call, command: Command, has_failed: bool
    ) -> None:
        line, snapshot = commands(call.command), checkout.snapshot()
        later = (write for one in line[line.index(command) + 1 :] for write in written_by(one))
        marks = {**snapshot.marks, **{call.relative(write.path): "" for write in later}}
        self._database.write(
            "INSERT OR REPLACE INTO runs VALUES (?, ?, ?, ?, ?, ?)",
            *(self._project, checkout.root, kept(Call(command=shlex.join(command.words))).command),
            *(has_failed, clock.seconds(), json.dumps(snapshot._replace(marks=marks))),
        )

    def _add_turn(self, root: str, snapshot: str) -> bool:
        sql = "INSERT OR IGNORE INTO turns VALUES (?, ?, ?, ?, ?) RETURNING 1"
        return bool(self._write(sql, root, clock.seconds(), snapshot))

    def _at(self, root: str) -> "_LiveCheckout":
        return self._checkouts.setdefault(root, _LiveCheckout(root, self._git, self))

    def _rows(self, sql: str, *values: object) -> Sequence[Row]:
        return self._database.rows(sql, self._project, self._conversation, *values)

    def _write(self, sql: str, *values: object) -> Sequence[Row]:
        return self._database.write(sql, self._project, self._conversation, *values)


class _LiveCheckout(GitCheckout):
    def __init__(self, root: str, git: Git, work: LiveWork) -> None:
        super().__init__(root, git)
        self._work = work

    def status(self) -> Status | None:
        if os.path.exists(os.path.join(self.root, ".git")):
            return super().status()
        return Status(modified=self._work.edited(self.root, in_turn=False))

    def turn_changes(self) -> Files | None:
        """What the user had changed before the turn is none of its changes."""
        edited = self._work.edited(self.root, in_turn=True)
        if not (start := self._work.turn_start(self.root)):
            return edited
        if not (status := self.status()):
            return None
        touched = {*status.dirty, *edited, *self.committed_since(start)}
        return self.changed_since(start, touched) | (edited & status.dirty)

    def uncommitted(self) -> Files:
        own = self._work.edited(self.root, in_turn=False) | (self.turn_changes() or set())
        status = super().status() if own else None
        return own & status.dirty if status else set()

    def last_run(self, is_wanted: Callable[[Command], bool], files: Files) -> LastRun | None:
        if not (run := self._work.last_run(self.root, is_wanted)):
            return LastRun(False, changed_since=files)
        return LastRun(True, run[0], self.changed_since(run[1], files) if files else set())


def other_projects(call: Call, root: str) -> set[str]:
    """Return the other repositories in which a call's commands run, if hardwon is used there."""
    line = commands(call.command) if re.search(r"\b(?:cd|pushd) | -C", call.command) else ()
    roots = {checkout_of(call.absolute(folder)) for one in line if (folder := parse(one).folder)}
    own = worktrees_of(root) if roots else ()
    others = (one for one in roots if one and os.path.realpath(one) not in own)
    return {one for one in others if os.path.exists(os.path.join(common_folder(one), MARKER))}
