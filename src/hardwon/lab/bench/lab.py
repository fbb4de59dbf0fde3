"""What every part of one bench run shares, and the cache that keeps it from paying twice."""

import json
import os
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hardwon.core.config.settings import Role, Settings
from hardwon.core.ids import content_id
from hardwon.core.records import Progress, Usage
from hardwon.lab.bench.seed import Seed
from hardwon.models.budget import Budget
from hardwon.models.chain import Meter
from hardwon.store.workspace import Workspace


@dataclass(frozen=True)
class CachedResponse:
    value: Any
    usage: Usage


class ResponseCache:
    def __init__(self, path: Path, spending: Meter) -> None:
        self.usage: dict[str, Usage] = defaultdict(Usage)
        """What each kind of work took, whenever it was paid for."""
        self.reused = 0
        self._path = path
        self._spending = spending
        self._earlier = _read(path)
        self._asked: dict[str, Future[CachedResponse]] = {}
        self._lock = threading.Lock()

    def once(self, kind: str, about: Sequence[str], work: Callable[[Meter], Any]) -> CachedResponse:
        """Do `work` unless it is done or under way. The next run tries again after a fault."""
        key = content_id(kind, *about)
        mine: Future[CachedResponse] = Future()
        with self._lock:
            future = self._asked.setdefault(key, mine)
        if future is mine:
            try:
                mine.set_result(self._obtain(kind, key, work))
            except BaseException as error:
                mine.set_exception(error)
        return future.result()

    def _obtain(self, kind: str, key: str, work: Callable[[Meter], Any]) -> CachedResponse:
        if receipt := self._earlier.get(key):
            with self._lock:
                self.reused += 1
                self.usage[kind] += receipt.usage
            return receipt
        meter = Meter()
        try:
            receipt = CachedResponse(work(meter), meter.usage)
        finally:
            self._spending.add(meter.usage)
            with self._lock:
                self.usage[kind] += meter.usage
        is_degraded = isinstance(receipt.value, dict) and receipt.value.get("degraded")
        if meter.usage.calls and not is_degraded:
            line = json.dumps({"key": key, "kind": kind, **asdict(receipt)})
            # The newline comes first, so that it ends a line that a crash cut short.
            with self._lock, self._path.open("a", encoding="utf-8") as file:
                file.write(f"\n{line}")
        return receipt


def _read(path: Path) -> dict[str, CachedResponse]:
    responses = {}
    for line in path.read_bytes().split(b"\n") if path.exists() else ():
        with suppress(ValueError, LookupError, TypeError):
            fields = json.loads(line)
            responses[fields["key"]] = CachedResponse(fields["value"], Usage(**fields["usage"]))
    return responses


@dataclass(frozen=True, kw_only=True)
class Lab:
    space: Workspace
    """The run's settings, models and embedder. Its store is a scratch one."""
    model: str | None
    """What a scratch store is opened with."""
    scratch: Path
    replays: Path
    """The folder for stores that a model helped to fill, kept until the run starts afresh."""
    seed: Seed
    responses: ResponseCache
    budget: Budget
    progress: Progress


def identity(settings: Settings, *roles: Role) -> str:
    """Return a hash that changes with any setting that would change what these roles answer."""
    chains = [repr(settings.chains[role]) for role in roles]
    return content_id(*chains, os.environ.get("HARDWON_BASE_URL", ""), str(settings.output_tokens))
