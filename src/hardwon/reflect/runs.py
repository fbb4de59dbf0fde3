"""Take runs into the store, and find one by its full id."""

import json
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from hardwon.core.clock import now
from hardwon.core.errors import InputError, NotFoundError
from hardwon.core.json_files import redact_record
from hardwon.core.records import Progress, no_progress
from hardwon.core.runs import Attempt, Run, Step, attempted
from hardwon.reflect.diffs import changed_tests
from hardwon.reflect.formats.folder import RUN_FILE, read_folder
from hardwon.store.workspace import Workspace


def add_runs(space: Workspace, given: Iterable[Run], progress: Progress) -> list[Run]:
    """Add every run, or none. Gives their outlines."""
    runs = [cleaned(space, run, progress) for run in given]
    with space.transaction():
        # A converted run's id ends in a hash of its attempts, whatever its file was called.
        known = {(r.source, r.id[-8:]): r.id for r in space.store.runs.outlines(space.namespace)}
        runs = [
            r if r.source == "folder" else replace(r, id=known.get((r.source, r.id[-8:]), r.id))
            for r in runs
        ]
        for run in runs:
            _check_is_same_run(run, space.store.runs.get(space.namespace, run.id))
        return [keep(space, run).outline for run in runs]


def find_run(space: Workspace, id: str) -> Run:
    """Find a run by its id. A run folder may still be growing, so it is read again each time."""
    folders = run_folders(space)
    if id in folders:
        return keep(space, cleaned(space, replace(read_folder(folders[id]), id=id)))
    if run := space.store.runs.get(space.namespace, id):
        return run
    known = {*folders, *(run.id for run in space.store.runs.outlines(space.namespace))}
    if longer := sorted(full for full in known if full.startswith(id)):
        raise InputError(
            f"{id!r} is only the start of an id. Give it in full: {', '.join(longer)}."
        )
    raise NotFoundError(
        f"There is no run {id!r} in {space.namespace}. `hardwon runs list` has them."
    )


def list_runs(space: Workspace) -> list[Run]:
    runs = {run.id: run for run in space.store.runs.outlines(space.namespace)}
    for id, folder in run_folders(space).items():
        try:
            outline = replace(redact_record(read_folder(folder).outline), id=id)
        except InputError:  # it may be half written. Using it by its id says what is wrong
            outline = Run(id=id, source="unreadable", steps=())
        created = runs[id].created if id in runs else ""
        runs[id] = replace(outline, namespace=space.namespace, created=created)
    return list(runs.values())


def cleaned(space: Workspace, run: Run, progress: Progress = no_progress) -> Run:
    """Return the run as it may be stored."""
    steps: list[Step] = []
    for step in run.steps:
        attempts = tuple(cleaned_attempt(attempt, step.verify) for attempt in step.attempts)
        steps.append(replace(redact_record(replace(step, attempts=())), attempts=attempts))
        progress("Reading", len(steps), len(run.steps))
    return replace(run, namespace=space.namespace, created=now(), steps=tuple(steps))


def cleaned_attempt(attempt: Attempt, verify: str | None) -> Attempt:
    safe: Attempt = redact_record(_without_nested_secrets(attempt))
    return replace(safe, changed_tests=changed_tests(safe.diff, verify))


def keep(space: Workspace, run: Run) -> Run:
    with space.transaction():
        stored = space.store.runs.get(run.namespace, run.id)
        run = replace(run, created=stored.created) if stored else run
        if run != stored:
            space.store.runs.put(run)
        if not stored:
            space.log("run", run=run.id)
    return run


def run_folders(space: Workspace) -> dict[str, Path]:
    if space.is_served:
        return {}  # the server's own files are in no namespace
    root = Path(os.environ.get("HARDWON_RUNS_DIR") or space.settings.folder / "runs").expanduser()
    return {file.parent.name: file.parent for file in sorted(root.glob(f"*/{RUN_FILE}"))}


def _check_is_same_run(run: Run, stored: Run | None) -> None:
    """Raise unless a run has all the attempts of the one that is stored under its id."""
    if stored and not attempted(stored) <= attempted(run):
        raise InputError(f"Another run is stored as {run.id}. Give this one an id in {RUN_FILE}.")


def _without_nested_secrets(attempt: Attempt) -> Attempt:
    """Redact the secrets in a transcript that show only once a line's JSON escapes are parsed."""

    def cleaned_line(line: str) -> str:
        try:
            record = json.loads(line) if "\\" in line else None
            safe = redact_record(record)
        except (ValueError, RecursionError):
            return line
        again = json.dumps(safe, ensure_ascii=False).encode(errors="replace").decode()
        return line if safe == record else again

    lines = attempt.transcript.split("\n")
    return replace(attempt, transcript="\n".join(map(cleaned_line, lines)))
