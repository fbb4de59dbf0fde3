"""Fail open, never silently: each fault in the hook or the worker is a line in a log file."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from hardwon.core.clock import now
from hardwon.core.errors import DeniedError, StoreError
from hardwon.core.redact import redact

LOG_NAME = "faults.log"

_LOG_BYTES = 2**20
_CAUSE_CHARS = 500


def log_fault(folders: Iterable[str], doing: str, error: BaseException) -> None:
    """Log a fault in a file and on standard error."""
    line = append_fault(folders, doing, error)
    with suppress(OSError, ValueError):
        print(f"hardwon: {ascii(line)[1:-1]}", file=sys.stderr, flush=True)


@contextmanager
def dropping_if_refused(folder: str, doing: str) -> Iterator[None]:
    """Log a fault that would come again, and go on. If the store is at fault, the job stays."""
    try:
        yield
    except Exception as error:
        if isinstance(error, StoreError) and not isinstance(error, DeniedError):
            raise
        log_fault([folder], doing, error)


def append_fault(folders: Iterable[str], doing: str, error: BaseException) -> str:
    """Add a line to the log in the first of these folders that can be written to, and return it."""
    cause = redact(" ".join(f"{type(error).__name__}: {error}".split()))[:_CAUSE_CHARS]
    line = f"{now()} {doing}: {cause}"
    for folder in folders:
        with suppress(OSError):
            _append(folder, line)
            break
    return line


def _append(folder: str, line: str) -> None:
    os.makedirs(folder, mode=0o700, exist_ok=True)
    log = os.path.join(folder, LOG_NAME)
    if os.path.exists(log) and os.path.getsize(log) > _LOG_BYTES:
        os.replace(log, os.path.join(folder, "faults.old"))
    descriptor = os.open(log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
    with open(descriptor, "w", encoding="utf-8", errors="replace") as file:
        file.write(f"{line}\n")
