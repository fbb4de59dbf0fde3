"""Show how far long work has got, on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, TaskID
from rich.progress import Progress as Bar

from hardwon.records import Progress

_SECONDS_BETWEEN_LINES = 3.0


@contextmanager
def bar() -> Iterator[Progress]:
    columns = (*Bar.get_default_columns(), MofNCompleteColumn())
    shown = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}

    def progress(doing: str, done: int, total: int | None) -> None:
        if doing not in tasks:
            tasks[doing] = shown.add_task(doing)
            shown.start()
        shown.update(tasks[doing], completed=done, total=total)

    try:
        yield progress
    finally:
        shown.stop()


@contextmanager
def lines() -> Iterator[Progress]:
    last = time.monotonic()

    def progress(doing: str, done: int, total: int | None) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"{doing}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)

    yield progress
