"""Give each brief to each worker, with its card, and record the attempts as a run."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from hardwon.attempts import Attempt, Run
from hardwon.errors import BatchPendingError, ModelError
from hardwon.formats.diffs import may_weaken_tests
from hardwon.lessons import trials
from hardwon.recall.lookup import recall
from hardwon.records import Progress, random_id
from hardwon.reflect.repair import propose_note
from hardwon.runner.attempt import Assignment, Workshop, make_attempt, work_on_each
from hardwon.runner.recording import Recording, new_run
from hardwon.workspace import Workspace


def run_briefs(
    space: Workspace,
    shop: Workshop,
    briefs: Mapping[str, str],
    attempts: int,
    repair: bool,
    progress: Progress,
) -> Run:
    """If it is interrupted, `shop.stopping` is set, and the run has what had finished."""
    if repair:
        space.models.chain("reflect")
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
        for name, command in shop.workers.items()
    ]
    recording = Recording(
        space, new_run(space, id, "run", briefs, shop.verify), len(jobs), progress
    )

    in_files = shop.repository.synced_lessons

    def work(job: tuple[str, Assignment]) -> None:
        step, given = job
        found = recall(space, given.brief, f"{id}/{step}/{given.worker}", in_files=in_files)
        lookup = space.store.ledger.get(space.namespace, found.lookup_id)
        given = replace(
            given, card=found.card or "", injected=tuple(lookup.shown) if lookup else ()
        )
        recording.add(step, first := make_attempt(shop, given))
        is_doubtful = first.verdict == "passed" and may_weaken_tests(first.diff, shop.verify)
        if lookup and first.verdict != "unknown" and not is_doubtful:
            trials.report(space, lookup, "worked" if first.verdict == "passed" else "failed")
        if (
            repair
            and first.verdict == "failed"
            and (second := _repaired(space, shop, given, first))
        ):
            recording.add(step, second)

    with suppress(KeyboardInterrupt):
        work_on_each(shop, jobs, work)
    return recording.finish()


def _repaired(
    space: Workspace, shop: Workshop, given: Assignment, failed: Attempt
) -> Attempt | None:
    try:
        note = propose_note(space, given.brief, failed)
    except (ModelError, BatchPendingError) as error:
        space.log_fault("repair", str(error))
        shop.notices.append(f"{failed.worker} was not repaired: {error}")
        return None
    again = replace(given, worker=f"{given.worker}+repair", note=note)
    return replace(make_attempt(shop, again), repair_of=failed.worker)
