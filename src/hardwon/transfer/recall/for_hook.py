"""The hook's full lookup. A person is waiting, so this imports nothing of capture or the worker."""

from collections.abc import Mapping
from contextlib import closing, suppress
from itertools import groupby

from hardwon.core.clock import stamp_at
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import load_settings
from hardwon.core.errors import StoreError
from hardwon.core.processes import run_within
from hardwon.hook.faults import dropping_if_refused, log_fault
from hardwon.hook.handler import FullLookup
from hardwon.hook.local import LocalState
from hardwon.hook.queue import LOGGED, Queue
from hardwon.hook.reply import Found
from hardwon.store.backend import Backend
from hardwon.store.inbox import Inbox
from hardwon.store.opening import open_backend, settings_from
from hardwon.transfer.recall import operations

LOCK_SECONDS = 1.5
"""How long a hook waits for another writer of the local database."""

# Beside a model's own deadline: for the network, and for all the rest.
_NETWORK_SECONDS, _OWN_SECONDS = 1.0, 4.0


def look_up_live(options: Mapping[str, str], asked: FullLookup) -> Found:
    settings = load_settings(**options).unattended()
    seconds = settings.recall_deadline + _NETWORK_SECONDS

    def work() -> Found:
        with (
            closing(open_backend(settings, awaited_for=seconds)) as backend,
            closing(Inbox(settings, LOCK_SECONDS)) as inbox,
        ):
            return look_up(backend, inbox.local, str(project_root()), asked)

    return run_within(seconds + _OWN_SECONDS, work)


def look_up(backend: Backend, local: LocalState, root: str, asked: FullLookup) -> Found:
    stale = {}
    with suppress(StoreError):  # a store that can only be read still gives its card
        stale = local.index.files.stale(root)
        send_logs(backend, local.queue)
    found = backend.call(
        operations.recall,
        asked.text,
        asked.context or None,
        once=True,
        in_files=tuple(asked.in_files),
        after_failure=asked.after_failure,
        project=backend.settings.project_name,
        stale=tuple(stale),
        briefs=asked.briefs,
        briefed=asked.briefed,
    )
    if not found.lookup_id:
        log_fault([local.database.folder], "recall", StoreError(found.degraded))
    shown = tuple(match.id for match in found.matches)
    return Found(found.card, shown, found.near_miss.id if found.near_miss else None)


def send_logs(backend: Backend, queue: Queue) -> None:
    """Give the ledger the rows for what the hook has answered by itself, in any project."""
    while jobs := queue.waiting(LOGGED):
        for origin, same in groupby(jobs, lambda job: job.origin):
            rows = [
                operations.Logged(job.kind, job.context, stamp_at(job.time), job.text, job.details)
                for job in same
            ]
            with dropping_if_refused(str(backend.settings.folder), "log"):
                backend.under(settings_from(origin, backend.settings)).call(operations.log, rows)
        queue.remove(jobs)
