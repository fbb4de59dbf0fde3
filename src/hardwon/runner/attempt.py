"""Run one worker on one brief, and verify what it did."""

import json
import threading
import time
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor, as_completed, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TypeVar

from hardwon import processes
from hardwon.attempts import Attempt, Grade
from hardwon.config.settings import HOOK_SWITCH
from hardwon.errors import InputError
from hardwon.formats import files
from hardwon.formats.runs.folder import COULD_NOT_RUN
from hardwon.formats.runs.gathering import fingerprint
from hardwon.formats.stripping import strip_lessons
from hardwon.reflect.parting import clipped
from hardwon.reflect.runs import cleaned_attempt
from hardwon.runner import faults, harness
from hardwon.runner.worktree import OUTER_GIT, Repository, Worktree, worktree

Job = TypeVar("Job")

_BASIS_CHARS = 20_000
_TEXT_CHARS = 2**23


class StoppedError(Exception):
    """The run was interrupted before this attempt had finished."""


@dataclass(frozen=True, kw_only=True)
class Workshop:
    """All that the attempts of one run have in common."""

    repository: Repository
    workers: Mapping[str, str]
    """Each one's command, by its name."""
    verify: str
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

    @property
    def text(self) -> str:
        note = self.note and f"A note from an earlier try: {self.note}\n"
        return "\n\n".join(part for part in (self.card, self.brief, note) if part)


def make_attempt(shop: Workshop, given: Assignment) -> Attempt:
    with worktree(shop.repository) as tree:
        if given.withheld is not None:
            strip_lessons(tree.root, given.withheld)
            tree.settle()
        told = {"command": given.command, "card": given.card, "note": given.note}
        attempt = Attempt(
            worker=given.worker,
            harness={
                **harness.file_fingerprints(tree.root, tree.folder),
                **{name: fingerprint(text) for name, text in told.items()},
                "commit": shop.repository.commit,
            },
            injected=tuple(
                dict.fromkeys([*given.injected, *harness.synced_lessons(tree.root, tree.folder)])
            ),
        )
        started = time.monotonic()
        worked = _run(shop, tree, given, given.command, given.text)
        attempt = replace(
            _with_its_work(attempt, tree, worked), seconds=round(time.monotonic() - started, 2)
        )
        basis = [f"It was given the note: {given.note}"] if given.note else []
        if fault := faults.stopped(worked, "worker", shop.timeout):
            attempt = replace(attempt, timed_out=worked.code is None)
            basis.append(fault)
        else:
            verified = _run(shop, tree, given, shop.verify, "")
            fault = faults.stopped(verified, "verify command", shop.timeout)
            fault = fault or faults.never_began(verified, f"{given.brief}\n{attempt.diff}")
            verdict: Grade = "unknown" if fault else "failed" if verified.code else "passed"
            attempt = replace(attempt, verdict=verdict, exit_code=verified.code)
            basis += [f"The worker exited with {worked.code}."] if worked.code else []
            basis.append(fault or clipped(verified.output + verified.errors, _BASIS_CHARS))
    return cleaned_attempt(replace(attempt, basis="\n".join(basis)), shop.verify)


def work_on_each(shop: Workshop, jobs: Iterable[Job], work: Callable[[Job], None]) -> None:
    """Whatever stops it, no process and no worktree is left."""
    with ThreadPoolExecutor(shop.concurrency) as pool:
        futures: list[Future[None]] = []
        try:
            futures += (pool.submit(work, job) for job in jobs)
            for future in as_completed(futures):
                future.result()
        except BaseException:
            shop.stopping.set()
            running = [future for future in futures if not future.cancel()]
            while not all(future.done() for future in running):
                with suppress(KeyboardInterrupt):
                    processes.end_all()
                    wait(running, timeout=0.1)
            raise


def _run(
    shop: Workshop, tree: Worktree, given: Assignment, command: str, text: str
) -> processes.Finished:
    (brief := tree.scratch / "brief.md").write_text(given.text, encoding="utf-8")
    # The card is already in the brief. A hook would add another, and take the brief for a report.
    environment = {
        **OUTER_GIT,
        HOOK_SWITCH: "off",
        "HARDWON_BRIEF": str(brief),
        "HARDWON_TRANSCRIPT": str(tree.scratch / "transcript.jsonl"),
        "PWD": str(tree.folder),
    }
    if given.withheld is not None:
        environment["HARDWON_STORE"] = str(tree.scratch / "store")
    try:
        if not shop.stopping.is_set():
            done = processes.run(
                command, text, shop.timeout, folder=tree.folder, environment=environment
            )
    except OSError as error:
        done = processes.Finished(COULD_NOT_RUN[0], "", str(error))
    if shop.stopping.is_set():
        raise StoppedError
    return done


def _with_its_work(attempt: Attempt, tree: Worktree, worked: processes.Finished) -> Attempt:
    """The transcript is the file that the worker wrote, or its output if that is JSON lines."""
    file = tree.scratch / "transcript.jsonl"
    transcript, output = files.captured(file) if file.is_file() else "", worked.output
    records = _json_lines(output)
    if not transcript and records:
        transcript, output = output, str(records[-1].get("result") or "")
    try:
        diff = tree.diff()
    except InputError as error:
        diff = f"No diff could be taken. {error}"
    cost = records[-1].get("total_cost_usd") if records else None
    return replace(
        attempt,
        transcript=clipped(transcript, _TEXT_CHARS),
        output=clipped(output + worked.errors, _TEXT_CHARS)
        or ("" if transcript else "(It printed nothing.)"),
        diff=clipped(diff, _TEXT_CHARS),
        cost=cost if isinstance(cost, int | float) else None,
    )


def _json_lines(text: str) -> list[dict[str, object]]:
    try:
        records = [json.loads(line) for line in text.split("\n") if line.strip()]
    except (ValueError, RecursionError):
        return []
    return records if all(isinstance(record, dict) for record in records) else []
