"""Give each brief to each worker, with its card, and record the attempts as a run."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from hardwon.core.errors import BatchPendingError, ModelError, StoreError
from hardwon.core.ids import random_id
from hardwon.core.records import Outcome, Progress
from hardwon.core.runs import Attempt, Run
from hardwon.lab.attempts.attempt import Assignment, AttemptSetup, make_attempt, work_on_each
from hardwon.lab.attempts.recording import Recording, new_run
from hardwon.reflect import operations
from hardwon.reflect.diffs import may_weaken_tests
from hardwon.store.backend import Backend, Local
from hardwon.transfer.operations import memory, store
from hardwon.transfer.recall.operations import recall


def run_briefs(
    backend: Backend,
    setup: AttemptSetup,
    briefs: Mapping[str, str],
    attempts: int,
    repair: bool,
    progress: Progress,
) -> Run:
    """Have each worker attempt each brief, and return the recorded run.

    If it is interrupted, `setup.stopping` is set, and the run has what had finished.
    """
    if repair and isinstance(backend, Local):
        backend.space.models.chain("reflect")
    id = f"run-{datetime.now(UTC):%Y%m%d-%H%M%S}-{random_id()[:4]}"
    jobs = [
        (
            step,
            Assignment(
                worker=f"{name}-{n}" if attempts > 1 else name, command=command, brief=brief
            ),
        )
        for n in range(1, attempts + 1)
        for step, brief in briefs.items()
        for name, command in setup.workers.items()
    ]
    recording = Recording(
        backend, new_run(backend, id, "run", briefs, setup.verify), len(jobs), progress
    )

    in_files = tuple(setup.repository.synced_lessons)

    def work(job: tuple[str, Assignment]) -> None:
        step, given = job
        conversation = f"{id}/{step}/{given.worker}"
        found = backend.call(recall, given.brief, conversation, in_files=in_files)
        logged = backend.call(store.ledger_row, found.lookup_id) if found.lookup_id else {}
        given = replace(
            given, card=found.card or "", injected=(*found.briefed, *logged.get("shown", ()))
        )
        recording.add(step, first := make_attempt(setup, given))
        is_doubtful = first.verdict == "passed" and may_weaken_tests(first.diff, setup.verify)
        if logged and first.verdict != "unknown" and not is_doubtful:
            outcome: Outcome = "worked" if first.verdict == "passed" else "failed"
            backend.call(memory.report, found.lookup_id, outcome)
        if (
            repair
            and first.verdict == "failed"
            and (second := _repaired(backend, setup, given, first))
        ):
            recording.add(step, second)

    try:
        with suppress(KeyboardInterrupt):
            work_on_each(setup, jobs, work)
    except StoreError:
        recording.finish()
        raise
    return recording.finish()


def _repaired(
    backend: Backend, setup: AttemptSetup, given: Assignment, failed: Attempt
) -> Attempt | None:
    try:
        note = backend.call(operations.repair, given.brief, failed)
    except (ModelError, BatchPendingError) as error:
        setup.notices.append(f"{failed.worker} was not repaired: {error}")
        return None
    again = replace(given, worker=f"{given.worker}+repair", note=note)
    return replace(make_attempt(setup, again), repair_of=failed.worker)
