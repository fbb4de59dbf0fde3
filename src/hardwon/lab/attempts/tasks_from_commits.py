"""Make tasks of the commits whose tests fail before the change and pass after it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from hardwon.core import processes
from hardwon.core.errors import BatchPendingError, InputError, ModelError
from hardwon.core.ids import content_id
from hardwon.core.records import Progress
from hardwon.core.redact import redact
from hardwon.hook.location import HOOK_SWITCH
from hardwon.lab.attempts.commits import Commit, latest_commits, plain_brief
from hardwon.lab.attempts.git import OUTER_GIT, Repository, Worktree, snapshot
from hardwon.lab.attempts.task_folder import Task, withdraw_task, write_task, written_task

_JOURNAL = "tried.jsonl"
_KEPT_CHARS = 4000

Describe = Callable[[Commit, str], str]
"""Given a commit and what its tests printed before it, says what it is for."""


@dataclass(frozen=True, kw_only=True)
class Checking:
    """How a commit is tried. With the same settings, it is tried only once."""

    verify: str
    setup: str
    timeout: float
    repeats: int


@dataclass(frozen=True, kw_only=True)
class Bounds:
    tasks: int
    commits: int
    files: int
    lines: int


@dataclass
class Found:
    tasks: list[Task] = field(default_factory=list)
    passed_over: dict[str, str] = field(default_factory=dict)
    """The reason, by each commit's hash."""
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Trial:
    reason: str | None
    """Why the commit is no task, if it is none."""
    failure: str = ""
    """What its tests printed before it."""


class _UnfitError(Exception):
    """A commit is no task, and the message says why."""


def make_tasks(
    repository: Repository,
    out: Path,
    checking: Checking,
    bounds: Bounds,
    describe: Describe | None,
    progress: Progress,
) -> Found:
    """Write a task for each suitable commit, newest first. Calling it again resumes the work."""
    found, tried, pending = Found(), _read_journal(out), None
    commits, valid = latest_commits(repository, bounds.commits), 0
    for done, commit in enumerate(commits):
        progress("Commits", done, len(commits))
        if valid == bounds.tasks:
            break
        unfit = commit.why_unfit(bounds.files, bounds.lines)
        trial = _Trial(unfit) if unfit else _try_once(commit, checking, out, tried)
        if trial.reason:
            found.passed_over[commit.hash] = trial.reason
            withdraw_task(out, commit.hash)
            continue
        valid += 1
        try:
            found.tasks.append(_write(commit, checking, trial, out, describe, found.notices))
        except BatchPendingError as error:  # go on, so that the batch gets every request
            pending = error
    if pending:
        raise pending
    return found


def _write(
    commit: Commit,
    checking: Checking,
    trial: _Trial,
    out: Path,
    describe: Describe | None,
    notices: list[str],
) -> Task:
    """Write a commit's task, unless it is there already: its brief may have been improved."""
    known = written_task(out, commit.hash)
    if known and (known.verify, known.setup) == (checking.verify, checking.setup):
        return known
    brief = plain_brief(commit, checking.verify, trial.failure)
    try:
        brief = f"{describe(commit, trial.failure)}\n\n{brief}" if describe else brief
    except ModelError as error:
        notices.append(f"{commit.hash[:12]} has the plain brief, since the model failed: {error}")
    task = Task(
        commit=commit.hash,
        start=commit.parents[0],
        brief=brief,
        verify=checking.verify,
        setup=checking.setup,
        tests=commit.tests,
    )
    write_task(out, task)
    return task


def _try_once(commit: Commit, checking: Checking, out: Path, tried: dict[str, _Trial]) -> _Trial:
    key = content_id(commit.hash, repr(checking), commit.repository.inner)
    if key in tried:
        return tried[key]
    try:
        trial = _Trial(None, _failure_that_it_mends(commit, checking))
    except _UnfitError as error:
        trial = _Trial(redact(str(error)))
    out.mkdir(parents=True, exist_ok=True)
    with (out / _JOURNAL).open("a", encoding="utf-8") as journal:
        # The newline comes first, so that it ends a line that a crash cut short.
        journal.write(f"\n{json.dumps({'key': key, 'commit': commit.hash, **vars(trial)})}")
    return trial


def _failure_that_it_mends(commit: Commit, checking: Checking) -> str:
    """Return what a commit's tests print before it.

    Raises `_UnfitError` unless the commit fixes that.
    """

    def verify(tree: Worktree) -> processes.Finished:
        return _run(tree, "verify command", checking.verify, checking)

    with _ready(commit, commit.parents[0], checking) as before:
        if not (first := verify(before)).code:
            raise _UnfitError("its tests pass before the change")
        with _ready(commit, commit.hash, checking) as after:
            mended = [verify(after) for _ in range(checking.repeats)]
        if all(run.code for run in mended):
            raise _UnfitError(f"its tests fail after the change: {_last_line(mended[0])}")
        again = (verify(before) for _ in range(checking.repeats - 1))
        if any(run.code for run in mended) or not all(run.code for run in again):
            raise _UnfitError("its tests are flaky: the same code both passed and failed")
        printed = (first.output + first.errors).replace(f"{before.root}/", "")
    return redact(printed[-_KEPT_CHARS:])


@contextmanager
def _ready(commit: Commit, at: str, checking: Checking) -> Iterator[Worktree]:
    """Yield a scratch clone at `at`, with the tests of `commit`, after the set-up command."""
    with snapshot(replace(commit.repository, commit=at)) as tree:
        try:
            tree.write(commit.tests)
        except (InputError, OSError) as error:
            raise _UnfitError(f"its tests can't be put in place: {error}") from error
        tree.settle()
        if checking.setup and (done := _run(tree, "set-up command", checking.setup, checking)).code:
            raise _UnfitError(f"the set-up command fails: {_last_line(done)}")
        yield tree


def _run(tree: Worktree, what: str, command: str, checking: Checking) -> processes.Finished:
    environment = {**OUTER_GIT, HOOK_SWITCH: "off", "PWD": str(tree.folder)}
    done = processes.run(command, "", checking.timeout, folder=tree.folder, environment=environment)
    if done.code is None:
        raise _UnfitError(f"its {what} ran past the timeout of {checking.timeout:g} s")
    return done


def _last_line(done: processes.Finished) -> str:
    printed = (done.output + done.errors).strip()
    return printed.rpartition("\n")[2][-200:] or f"exit code {done.code}"


def _read_journal(out: Path) -> dict[str, _Trial]:
    tried = {}
    for line in (out / _JOURNAL).read_bytes().split(b"\n") if (out / _JOURNAL).exists() else ():
        with suppress(ValueError, LookupError, TypeError):
            fields = json.loads(line)
            tried[fields["key"]] = _Trial(fields["reason"], fields["failure"])
    return tried
