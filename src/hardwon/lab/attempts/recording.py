"""A run that grows in the store as each attempt ends, so that what has finished is never lost."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from hardwon.core.clock import now
from hardwon.core.config.settings import data_folder
from hardwon.core.errors import HardwonError, StoreError
from hardwon.core.files import write_whole
from hardwon.core.records import Progress
from hardwon.core.redact import redact
from hardwon.core.runs import Attempt, Run, Step
from hardwon.reflect.operations import add_attempt, save_run
from hardwon.store.backend import Backend
from hardwon.store.export import export_lines


class Recording:
    def __init__(self, backend: Backend, run: Run, expected: int, progress: Progress) -> None:
        self.run = run
        self._backend = backend
        self._expected = expected
        self._progress = progress
        self._unsaved: list[tuple[str, Attempt]] = []
        self._lock = threading.Lock()
        backend.call(save_run, run)  # a store that won't take it stops it before any attempt

    def add(self, step: str, attempt: Attempt) -> None:
        with self._lock:
            steps = (s.with_attempts([attempt]) if s.id == step else s for s in self.run.steps)
            self.run = replace(self.run, steps=tuple(steps))
            self._unsaved.append((step, attempt))
            with suppress(HardwonError):  # what is left is tried again with the next attempt
                while self._unsaved:
                    self._backend.call(add_attempt, self.run.id, *self._unsaved[0])
                    del self._unsaved[0]
            done = sum(not a.repair_of for s in self.run.steps for a in s.attempts)
            self._progress("Attempts", done, self._expected)

    def finish(self) -> Run:
        with self._lock:
            try:
                steps = tuple(replace(step, status="finished") for step in self.run.steps)
                self.run = replace(self.run, steps=steps)
                self._backend.call(save_run, self.run)
            except HardwonError as error:
                file = data_folder() / f"{self.run.id}.jsonl"
                write_whole(file, (f"{line}\n" for line in export_lines([self.run])))
                raise StoreError(f"{error} The run is in {file}, to import later.") from error
        return self.run


def new_run(backend: Backend, id: str, source: str, briefs: Mapping[str, str], verify: str) -> Run:
    steps = (
        Step(id=name, brief=redact(brief), attempts=(), status="running", verify=redact(verify))
        for name, brief in briefs.items()
    )
    namespace = backend.settings.namespace
    return Run(id=id, namespace=namespace, created=now(), source=source, steps=tuple(steps))
