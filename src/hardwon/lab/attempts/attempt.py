"""One worker's attempt at a brief: what it is given, how it is guarded, and what it did."""

import hashlib
import re
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

from hardwon.core import files, processes
from hardwon.core.config.settings import Settings
from hardwon.core.errors import InputError
from hardwon.core.records import Lesson
from hardwon.core.runs import Attempt, Grade
from hardwon.guards.call import Call, Write
from hardwon.guards.findings import at_call, at_finish, needed_in
from hardwon.guards.recorded import RecordedWork
from hardwon.hook.location import GUARD_STORE, HOOK_SWITCH
from hardwon.hosts.install import HOSTS, install
from hardwon.hosts.instructions import synced_ids_in
from hardwon.lab.attempts import reports
from hardwon.lab.attempts.git import OUTER_GIT, Repository, Worktree, snapshot, worktree
from hardwon.lab.attempts.reports import commands_in
from hardwon.lab.attempts.task_folder import Task
from hardwon.lab.stripping import strip_lessons
from hardwon.reflect.diffs import is_started_by, is_test, written_in
from hardwon.reflect.divergence import clipped
from hardwon.reflect.formats.common_fields import fingerprint
from hardwon.reflect.formats.folder import COULD_NOT_RUN
from hardwon.reflect.runs import cleaned_attempt
from hardwon.rules.guards import ready_guards
from hardwon.store.inbox import local_state
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

_INPUTS = {
    "AGENTS.md": ("AGENTS.md", "AGENTS.override.md"),
    "CLAUDE.md": ("CLAUDE.md", ".claude/CLAUDE.md", ".claude/rules/**/*"),
    "GEMINI.md": ("GEMINI.md",),
    "skills": (".claude/skills/**/*", ".agents/skills/**/*"),
    "agent settings": (".claude/settings.json", ".codex/config.toml", ".gemini/settings.json"),
    "tools": (".mcp.json",),
}


def file_fingerprints(root: Path, folder: Path) -> dict[str, str]:
    """Hash each kind of harness file. A kind that is absent gets the hash of nothing."""
    hashes = {name: hashlib.sha256() for name in _INPUTS}
    for name, path in _files(root, folder):
        hashes[name].update(
            path.relative_to(root).as_posix().encode(errors="replace") + path.read_bytes()
        )
    return {name: hash.hexdigest() for name, hash in hashes.items()}


def synced_lessons(root: Path, folder: Path) -> list[str]:
    texts = (
        p.read_bytes().decode(errors="ignore") for _, p in _files(root, folder) if p.suffix == ".md"
    )
    return [id for text in texts for id in synced_ids_in(text)]


def _files(root: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    """Yield the harness files that an agent reads: in its own folder, and in each above it."""
    for within in (f for f in (folder, *folder.parents) if f.is_relative_to(root)):
        for name, patterns in _INPUTS.items():
            paths = sorted(path for pattern in patterns for path in within.glob(pattern))
            yield from ((name, path) for path in paths if path.is_file())


_NAMESPACE = "default"


def store_of(tree: Worktree) -> Path:
    return tree.scratch / "store"


def install_guards(tree: Worktree, command: str, guards: Sequence[Lesson]) -> None:
    """Give the attempt's scratch store these guards, and a known host the hook that checks them."""
    space = Workspace.open(_settings(tree))
    with closing(space.store), changing_lessons(space):
        for guard in guards:
            active = replace(guard, namespace=_NAMESPACE, status="active", folders=(), replaces=())
            space.store.experiences.add(active)
    for host in HOSTS.values():
        if host.worker == command:
            install(host, tree.root, {}, dry_run=False)


def times_broken(tree: Worktree, rules: Sequence[Lesson], transcript: str, diff: str) -> int:
    """Count the commands that ran, and the files that were changed, that break a rule's guard.

    A hook knows which calls ran. A worker that has none can't be stopped, so its transcript does.
    """
    with local_state(_settings(tree)) as local:
        is_hooked = local.index.state() is not None
        ran = [past.call for past in local.calls.recent()]
    ran = ran if is_hooked else [Call(command=line) for line in commands_in(transcript)]
    changed = (
        Call(writes=(Write(f"{tree.root}/{name}", added),)) for name, added in written_in(diff)
    )
    placed = (call._replace(cwd=str(tree.root), root=str(tree.root)) for call in (*ran, *changed))
    guards = [guard for rule in rules for guard in ready_guards(rule)]
    work, broken = RecordedWork(), 0
    for at, call in enumerate(placed):
        if call.command or not call.writes or at >= len(ran):  # the diff has what was written
            broken += any(found.is_broken for found in at_call(guards, call, work))
        if at < len(ran):
            work.note(call, "unknown", needed_in(call, guards))
    return broken + any(found.is_broken for found in at_finish(guards, work))


def _settings(tree: Worktree) -> Settings:
    return Settings(store=store_of(tree), namespace=_NAMESPACE, embedder="none")


# Hang-up, interrupt, kill and terminate, as Python and as a shell report them. A crash is a fail.
_ENDED_FROM_OUTSIDE = (-1, -2, -9, -15, 129, 130, 137, 143)
# How interpreters and test runners say that what they were told to run is not there.
_NOT_THERE = re.compile(
    r"^\S*python[\d.]*(?:\.exe)?: (?:can't open file '([^']+)'|No module named (\S+))"
    r"|^\S*sh: (?:0: [Cc]an(?:not|'t) open ([^\s:]+)"
    r"|-c: line \d+: syntax error.*|1: Syntax error.*)"
    r"|^\S*sh: ([^\s:]+): No such file|^ERROR: file or directory not found: (\S+)"
    r"|^make: \*\*\* (?:No rule to make target .([^']+)'\.|No targets specified)"
    r'|^npm \S+ Missing script: "?([^"\s]+)',
    re.MULTILINE,
)
_COMPLAINT_CHARS = 1000


def stopped(done: processes.Finished, what: str, timeout: float) -> str | None:
    """Say why a command's ending tells nothing of the worker's skill, or return None if it does."""
    if done.code is None:
        return f"The {what} was stopped after {timeout:g} s."
    if done.code in COULD_NOT_RUN or done.code in _ENDED_FROM_OUTSIDE:
        return f"The {what} could not run (exit code {done.code}): {done.errors[-500:].strip()}"
    return None


def never_began(verified: processes.Finished, work: str) -> str | None:
    """Say so if the verify command's script is missing, unless the worker was meant to write it."""
    said = f"{verified.errors}\n{verified.output}"
    is_brief = verified.code and len(said) < _COMPLAINT_CHARS
    found = _NOT_THERE.search(said) if is_brief else None
    name = found and Path(next(filter(None, found.groups()), "")).name
    if not found or (name and name in work):
        return None
    return f"The verify command could not run: {found[0].strip()}"


Job = TypeVar("Job")

_BASIS_CHARS = 20_000
_TEXT_CHARS = 2**23


class StoppedError(Exception):
    """The run was interrupted before this attempt had finished."""


@dataclass(frozen=True, kw_only=True)
class AttemptSetup:
    """All that the attempts of one run have in common."""

    repository: Repository
    workers: Mapping[str, str]
    """Each worker's command, by its name."""
    verify: str
    """The verify command, or empty if each task has its own."""
    timeout: float
    concurrency: int
    stopping: threading.Event = field(default_factory=threading.Event)
    notices: list[str] = field(default_factory=list)
    """What was passed over, for the user to know."""


@dataclass(frozen=True, kw_only=True)
class Assignment:
    worker: str
    command: str
    brief: str
    card: str = ""
    note: str = ""
    injected: tuple[str, ...] = ()
    withheld: tuple[str, ...] | None = None
    """If given, no lesson may reach the worker but by the card, least of all these texts."""
    task: Task | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Put in the checkout, by their paths from its root."""
    watched: tuple[Lesson, ...] = ()
    """The rules whose triggers tell whether it broke them."""
    is_guarded: bool = False
    """Whether those rules also guard its calls."""

    @property
    def text(self) -> str:
        note = self.note and f"A note from an earlier try: {self.note}\n"
        return "\n\n".join(part for part in (self.card, self.brief, note) if part)


def make_attempt(setup: AttemptSetup, given: Assignment) -> Attempt:
    task = given.task
    repository = replace(setup.repository, commit=task.start) if task else setup.repository
    verify = setup.verify or (task.verify if task else "")
    with (snapshot if task else worktree)(repository) as tree:
        _prepare(tree, given)
        told = {"command": given.command, "card": given.card, "note": given.note}
        attempt = Attempt(
            worker=given.worker,
            harness={
                **file_fingerprints(tree.root, tree.folder),
                **{name: fingerprint(text) for name, text in told.items()},
                "commit": repository.commit,
            },
            injected=tuple(
                dict.fromkeys([*given.injected, *synced_lessons(tree.root, tree.folder)])
            ),
        )
        if task and task.setup:
            if (done := _run(setup, tree, given, task.setup, "")).code != 0:
                basis = (
                    f"The set-up command failed: {clipped(done.output + done.errors, _BASIS_CHARS)}"
                )
                return cleaned_attempt(replace(attempt, basis=basis), verify)
            tree.settle(ignored_too=False)
        started = time.monotonic()
        worked = _run(setup, tree, given, given.command, given.text)
        seconds = round(time.monotonic() - started, 2)
        attempt = replace(_with_its_work(attempt, tree, worked), seconds=seconds)
        if given.watched:
            broke = times_broken(tree, given.watched, attempt.transcript, attempt.diff)
            attempt = replace(attempt, broke_rule=broke)
        attempt = _verified(setup, tree, given, verify, attempt, worked)
    return cleaned_attempt(attempt, verify)


def _prepare(tree: Worktree, given: Assignment) -> None:
    """Give the checkout the task's tests and the arm's files and guards, and no other lesson."""
    if given.withheld is None:
        return
    tree.write(given.task.tests if given.task else {})
    strip_lessons(tree.root, given.withheld)
    tree.write(given.files)
    if given.watched:
        install_guards(tree, given.command, given.watched if given.is_guarded else ())
    tree.settle()


def _verified(
    setup: AttemptSetup,
    tree: Worktree,
    given: Assignment,
    verify: str,
    attempt: Attempt,
    worked: processes.Finished,
) -> Attempt:
    basis = [f"It was given the note: {given.note}"] if given.note else []
    fault = stopped(worked, "worker", setup.timeout) or _restore_tests(tree, given, verify)
    if fault:
        return replace(attempt, timed_out=worked.code is None, basis="\n".join([*basis, fault]))
    verified = _run(setup, tree, given, verify, "")
    fault = stopped(verified, "verify command", setup.timeout)
    fault = fault or never_began(verified, f"{given.brief}\n{attempt.diff}")
    verdict: Grade = "unknown" if fault else "failed" if verified.code else "passed"
    basis += [f"The worker exited with {worked.code}."] if worked.code else []
    basis.append(fault or clipped(verified.output + verified.errors, _BASIS_CHARS))
    return replace(attempt, verdict=verdict, exit_code=verified.code, basis="\n".join(basis))


def _restore_tests(tree: Worktree, given: Assignment, verify: str) -> str | None:
    """Undo what the worker did to a task's tests. Gives the reason if that can't be done."""
    try:
        if given.task:
            tree.restore(lambda name: is_test(name) or is_started_by(verify, name))
    except (InputError, OSError) as error:
        return f"Its tests could not be put back: {error}"
    return None


def work_on_each(setup: AttemptSetup, jobs: Iterable[Job], work: Callable[[Job], None]) -> None:
    """Do the work for each job concurrently. However it ends, no process or worktree is left."""
    with ThreadPoolExecutor(setup.concurrency) as pool:
        futures: list[Future[None]] = []
        try:
            futures += (pool.submit(work, job) for job in jobs)
            unfinished = set(futures)
            while unfinished:
                finished, unfinished = wait(unfinished, processes.WAKE_SECONDS, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
        except BaseException:
            setup.stopping.set()
            running = [future for future in futures if not future.cancel()]
            while not all(future.done() for future in running):
                with suppress(KeyboardInterrupt):
                    processes.end_all()
                    wait(running, timeout=0.1)
            raise


def _run(
    setup: AttemptSetup, tree: Worktree, given: Assignment, command: str, text: str
) -> processes.Finished:
    brief = tree.scratch / "brief.md"
    # The card is already in the brief. A hook would add another, and take the brief for a report.
    environment = {
        **OUTER_GIT,
        HOOK_SWITCH: "off",
        "HARDWON_BRIEF": str(brief),
        "HARDWON_TRANSCRIPT": str(tree.scratch / "transcript.jsonl"),
        "PWD": str(tree.folder),
    }
    if given.withheld is not None:
        environment["HARDWON_STORE"] = str(store_of(tree))
    if given.watched and command == given.command:
        environment[GUARD_STORE] = str(store_of(tree))
    try:
        brief.write_text(given.text, encoding="utf-8")  # the worker may have deleted its folder
        if not setup.stopping.is_set():
            done = processes.run(
                command, text, setup.timeout, folder=tree.folder, environment=environment
            )
    except OSError as error:
        done = processes.Finished(COULD_NOT_RUN[0], "", str(error))
    if setup.stopping.is_set():
        raise StoppedError
    return done


def _with_its_work(attempt: Attempt, tree: Worktree, worked: processes.Finished) -> Attempt:
    """Add a worker's output, transcript, diff and costs to its attempt.

    The transcript is the file that the worker wrote, or its output if that is JSON lines.
    """
    file = tree.scratch / "transcript.jsonl"
    transcript, output = files.captured(file, may_cut=True) if file.is_file() else "", worked.output
    records = reports.records_in(output)
    if not transcript and records:
        transcript, output = output, str(records[-1].get("result") or "")
    try:
        diff = tree.diff()
    except (InputError, OSError) as error:
        diff = f"No diff could be taken. {error}"
    cost = records[-1].get("total_cost_usd") if records else None
    return replace(
        attempt,
        transcript=clipped(transcript, _TEXT_CHARS),
        output=clipped(output + worked.errors, _TEXT_CHARS)
        or ("" if transcript else "(It printed nothing.)"),
        diff=clipped(diff, _TEXT_CHARS),
        cost=cost if isinstance(cost, int | float) else None,
        tokens=reports.tokens_in(records or reports.records_in(transcript)),
    )
