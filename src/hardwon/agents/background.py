"""The slow work that a hook leaves to one detached process, which has a lock and a deadline."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping

from hardwon import chores, processes
from hardwon.agents.trace import leave_trace
from hardwon.config.settings import load_settings
from hardwon.workspace import Workspace

DEADLINE_SECONDS = 60.0


def start_if_needed(space: Workspace, options: Mapping[str, str]) -> None:
    if not chores.are_due(space):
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
        space.settings.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(space.settings.folder / "background.lock", timeout=0):
            chores.do(space, time.monotonic() + DEADLINE_SECONDS - 5)
        space.store.close()
    except Timeout:
        pass  # another process is doing the work
    except Exception as error:
        leave_trace(space, options.get("store"), "background", f"{type(error).__name__}: {error}")
    stop()


if __name__ == "__main__":
    _main(json.loads(sys.argv[1]))
