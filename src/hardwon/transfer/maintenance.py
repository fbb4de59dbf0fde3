"""The slow work that no one waits for: abstractions, consolidation, aging and vectors."""

import time
from datetime import timedelta

from hardwon.core.clock import ago
from hardwon.store.events import EVENTS, Maintained
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace
from hardwon.transfer import aging, consolidation
from hardwon.transfer.capture.enrichment import enrich

# After a run that could not do its work, no other starts for this long.
_REST = timedelta(minutes=10)
# A lookup embeds this many itself in less time than it takes to start a process.
_FEW = 16


def are_due(space: Workspace) -> bool:
    return _has_work(space) and not _is_resting(space)


def do(space: Workspace, deadline: float) -> None:
    # It counts as failed until it says otherwise, so that a run which is killed rests too.
    space.log(Maintained(failed=True))
    failed, enriched = _enrich_queued(space, deadline)
    consolidation.consolidate_if_due(space)
    if aging.is_due(space):
        aging.age(space)
    if not space.embedder.is_off:
        left = catch_up(space, seconds=deadline - time.monotonic())
        failed |= bool(left) and time.monotonic() < deadline
    space.log(Maintained(failed), enriched=enriched)


def _enrich_queued(space: Workspace, deadline: float) -> tuple[bool, int]:
    """Enrich queued experiences until the deadline.

    Whether one failed, and how many were done. Other machines take from the same queue.
    """

    store, enriched = space.store, 0
    while _may_enrich(space) and time.monotonic() < deadline:
        id = store.jobs.claim(space.namespace)
        if not id or not (experience := store.experiences.get(space.namespace, id)):
            break
        if enrich(space, [experience], deadline=deadline).failed:
            return True, enriched
        enriched += 1
    return False, enriched


def _may_enrich(space: Workspace) -> bool:
    return space.models.has("capture") and space.store.switches.get().capture == "on"


def _has_work(space: Workspace) -> bool:
    modes = space.store.switches.get()
    if _may_enrich(space) and space.store.jobs.any_waiting(space.namespace):
        return True
    if modes.capture == "on" and consolidation.is_due(space):
        return True
    if modes.recall == "off":
        return False
    if aging.is_due(space):
        return True
    if space.embedder.is_off:
        return False
    unembedded = space.store.index.count_unembedded(space.embedder.name, space.scope)
    return unembedded > _FEW or bool(unembedded and not space.embedder.folder)


def _is_resting(space: Workspace) -> bool:
    since = ago(_REST)
    last = space.store.ledger.latest(space.namespace, 1, EVENTS[Maintained])
    return any(row.entry == Maintained(failed=True) and row.time > since for row in last)
