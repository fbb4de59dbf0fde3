"""A run that grows in the store as each attempt ends, so that what has finished is never lost."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from hardwon.attempts import Attempt, Run, Step
from hardwon.backends.backend import Backend
from hardwon.clock import now
from hardwon.config.settings import data_folder
from hardwon.errors import HardwonError, StoreError
from hardwon.formats.export import export_lines
from hardwon.formats.files import write_whole
from hardwon.operations.runs import save_run
from hardwon.records import Progress
from hardwon.redact import redact


class Recording:
    def __init__(self, backend: Backend, run: Run, expected: int, progress: Progress) -> None:
        self.run = run
        self._backend = backend
        self._expected = expected
        self._progress = progress
        self._lock = threading.Lock()
        backend.call(save_run, run)  # a store that won't take it stops it before any attempt

    def add(self, step: str, attempt: Attempt) -> None:
        with self._lock:
            steps = (_with(s, attempt) if s.id == step else s for s in self.run.steps)
            with suppress(HardwonError):  # the next save has this attempt too
                self._save(tuple(steps))
            done = sum(not a.repair_of for s in self.run.steps for a in s.attempts)
            self._progress("Attempts", done, self._expected)

    def finish(self) -> Run:
        with self._lock:
            try:
                self._save(tuple(replace(step, status="finished") for step in self.run.steps))
            except HardwonError as error:
                file = data_folder() / f"{self.run.id}.jsonl"
                write_whole(file, (f"{line}\n" for line in export_lines([self.run])))
                raise StoreError(f"{error} The run is in {file}, to import later.") from error
        return self.run

    def _save(self, steps: tuple[Step, ...]) -> None:
        self.run = replace(self.run, steps=steps)
        self._backend.call(save_run, self.run)


def new_run(backend: Backend, id: str, source: str, briefs: Mapping[str, str], verify: str) -> Run:
    steps = (
        Step(id=name, brief=redact(brief), attempts=(), status="running", verify=redact(verify))
        for name, brief in briefs.items()
    )
    namespace = backend.settings.namespace
    return Run(id=id, namespace=namespace, created=now(), source=source, steps=tuple(steps))


def _with(step: Step, attempt: Attempt) -> Step:
    return replace(step, attempts=tuple(sorted((*step.attempts, attempt), key=lambda a: a.worker)))
