"""Do many pieces of model work at once, within a cap on what they cost."""

import queue
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

from hardwon.core import processes
from hardwon.core.errors import BatchPendingError, InputError
from hardwon.models.chain import Meter

Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_AT_ONCE = 64


@dataclass(frozen=True)
class Budget:
    concurrency: int
    max_cost: float | None
    meter: Meter = field(default_factory=Meter)

    def __post_init__(self) -> None:
        if not 1 <= self.concurrency <= _MOST_AT_ONCE:
            raise InputError(f"The concurrency is from 1 to {_MOST_AT_ONCE}.")
        if self.max_cost is not None and not self.max_cost >= 0:
            raise InputError("The cost cap is 0 or more US dollars.")

    @property
    def exhausted_reason(self) -> str | None:
        """Say why no more work may start, or return None if some may."""
        cost = self.meter.usage.cost
        if self.max_cost is None:
            return None
        if cost is None:
            return "the model's price is unknown, so the cost cap can't be kept"
        return f"the cost cap of ${self.max_cost:g} was reached" if cost >= self.max_cost else None

    def allows_another(self, running: int, finished: int) -> bool:
        """Whether another piece of work may start now.

        Under a cap, work goes one at a time until its price is known, and again near the cap.
        """
        if self.exhausted_reason or running >= self.concurrency:
            return False
        if self.max_cost is None or not running:
            return True
        cost = self.meter.usage.cost or 0.0
        return cost > 0 and finished > 0 and cost + running * cost / finished < self.max_cost


def work_through(
    items: Sequence[Item], work: Callable[[Item], Result], budget: Budget
) -> Iterator[tuple[Item, Result | None]]:
    """Do the work concurrently, and yield each item with its result, or None if it awaits a batch.

    What the cost cap stops is left out. A batch gets every request before `BatchPendingError`.
    """
    ended: queue.SimpleQueue[tuple[Item, Result | None, BaseException | None]] = queue.SimpleQueue()

    def run(item: Item) -> None:
        try:
            ended.put((item, work(item), None))
        except BaseException as error:
            ended.put((item, None, error))

    started = finished = 0
    pending = None
    try:
        while True:
            while started < len(items) and budget.allows_another(started - finished, finished):
                # A daemon, so that Ctrl-C doesn't wait for a model's answer.
                threading.Thread(target=run, args=[items[started]], daemon=True).start()
                started += 1
            if started == finished:
                break
            item, result, error = _wait_for_next(ended)
            finished += 1
            if isinstance(error, BatchPendingError):
                pending = error
            elif error:
                raise error
            yield item, result
    except KeyboardInterrupt:
        processes.end_all()
        raise
    if pending:
        raise pending


def _wait_for_next(items: queue.SimpleQueue[Item]) -> Item:
    while True:
        with suppress(queue.Empty):
            return items.get(timeout=processes.WAKE_SECONDS)
