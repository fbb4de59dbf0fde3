"""Reports that wait on this machine for their server: one small file each, in order."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from hardwon.core.config.settings import Settings
from hardwon.core.errors import DeniedError, HardwonError, StoreError, UnreachableError
from hardwon.core.files import write_whole

REFUSED = ".refused"

_MOST = 10_000


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    fields: dict[str, Any]
    key: str
    """Lets the server know a request that it has had before."""
    namespace: str | None
    author: str
    made: float = field(default_factory=time.time)
    is_queued: bool = False
    """Whether it comes from the outbox, and so may be older than what the server has since had."""


class Outbox:
    def __init__(self, settings: Settings) -> None:
        """Open the outbox for this token, so that no report is delivered in another's name."""
        self._home = settings.folder
        self.folder = settings.folder / "outbox" / settings.sender

    def waiting(self) -> list[Path]:
        return sorted(self.folder.glob("*.json"))

    def keep(self, request: Request) -> None:
        if len(self.waiting()) >= _MOST:
            raise StoreError(f"{_MOST:,} reports wait in {self.folder}, and no more are kept.")
        self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = self.folder / f"{time.time_ns():020}-{request.key}.json"
        write_whole(file, [json.dumps(vars(request))], is_durable=True)

    def deliver(self, send: Callable[[Request], object], seconds: float) -> bool:
        """Send what waits, and say whether all was tried. `send` raises if it can't."""
        if not self.waiting():
            return True

        deadline = time.monotonic() + seconds
        with suppress(Timeout), FileLock(self.folder / "lock", timeout=seconds):
            denied: set[str | None] = set()
            for file in self.waiting():
                if time.monotonic() > deadline:
                    return False
                _send(file, send, denied)
            return True
        return False


def _send(file: Path, send: Callable[[Request], object], denied: set[str | None]) -> None:
    """Send one queued report and delete its file, or set the file aside if the server refuses it.

    If this is stopped before the file is gone, the server knows the request by its key.
    """
    try:
        request = Request(**json.loads(file.read_bytes()))
        if request.namespace not in denied:
            send(replace(request, is_queued=True))
            file.unlink()
    except UnreachableError:
        raise
    except DeniedError:
        denied.add(request.namespace)
    except (HardwonError, ValueError, TypeError):
        file.replace(file.with_suffix(REFUSED))  # it would hold up all the others for good
