"""The slow work that a hook leaves to one detached process, which has a lock and a deadline."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta

from hardwon import processes
from hardwon.agents.trace import leave_trace
from hardwon.config.settings import load_settings
from hardwon.lessons import consolidation
from hardwon.upkeep import aging
from hardwon.upkeep.vectors import catch_up
from hardwon.workspace import Workspace

DEADLINE_SECONDS = 60.0
# After a run that could not do its work, hooks start no other for this long.
_REST = timedelta(minutes=10)
# A lookup embeds this many itself in less time than it takes to start a process.
_FEW = 16


def start_if_needed(space: Workspace, options: Mapping[str, str]) -> None:
    if not _has_work(space) or _is_resting(space):
        return
    subprocess.Popen(
        # -P keeps the project's own modules off the import path.
        [sys.executable, "-P", "-m", __name__, json.dumps(options)],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
    )


def _has_work(space: Workspace) -> bool:
    modes = space.store.switches.get()
    if modes.capture == "on" and (_waiting(space) or consolidation.is_due(space)):
        return True
    if modes.recall == "off":
        return False
    if aging.is_due(space):
        return True
    if space.embedder.is_off:
        return False
    unembedded = space.store.index.count_unembedded(space.embedder.name)
    return unembedded > (_FEW if space.embedder.is_on_disk else 0)


def _waiting(space: Workspace) -> list[str]:
    return space.store.jobs.waiting(space.namespace) if space.models.has("capture") else []


def _is_resting(space: Workspace) -> bool:
    return any(
        row.details.get("failed") and datetime.now(UTC) - datetime.fromisoformat(row.time) < _REST
        for row in space.store.ledger.latest(space.namespace, 1, "background")
    )


def _work(space: Workspace, deadline: float) -> None:
    from hardwon.capture.enrich import enrich

    # It counts as failed until it says otherwise, so that a run which is killed rests too.
    space.log("background", failed=True)
    failed, enriched = False, 0
    while not failed and space.store.switches.get().capture == "on" and (ids := _waiting(space)):
        queued = filter(None, (space.store.experiences.get(space.namespace, id) for id in ids))
        result = enrich(space, list(queued), deadline=deadline)
        failed, enriched = bool(result.failed), enriched + result.enriched
    if consolidation.is_due(space):
        consolidation.consolidate(space)
    if aging.is_due(space):
        aging.age(space)
    if not space.embedder.is_off:
        left = catch_up(space, seconds=deadline - time.monotonic())
        failed |= bool(left) and time.monotonic() < deadline
    space.log("background", failed=failed, enriched=enriched)


def _main(options: dict[str, str]) -> None:
    from filelock import FileLock, Timeout

    def stop() -> None:
        processes.end_all()
        os._exit(0)

    watchdog = threading.Timer(DEADLINE_SECONDS, stop)
    watchdog.daemon = True
    watchdog.start()
    space = None
    try:
        space = Workspace.for_hook(load_settings(**options), is_awaited=False)
        with FileLock(space.settings.store / "background.lock", timeout=0):
            _work(space, time.monotonic() + DEADLINE_SECONDS - 5)
        space.store.close()
    except Timeout:
        pass  # another process is doing the work
    except Exception as error:
        leave_trace(space, options.get("store"), "background", f"{type(error).__name__}: {error}")
    stop()


if __name__ == "__main__":
    _main(json.loads(sys.argv[1]))
