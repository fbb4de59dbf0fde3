"""Copy a real store, to start each scratch store from, without ever writing to it."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path

from hardwon.api import Hardwon
from hardwon.core.clock import stamp
from hardwon.core.errors import InputError, StoreError
from hardwon.core.ids import content_id
from hardwon.core.records import Episode, Experience
from hardwon.hook.database import STORE_FILE
from hardwon.hosts.recordings import RecordedTurn
from hardwon.lab.bench.suite import Exchange, Turn

_TRIES = 5
# The date on a card, so that no prompt depends on the day of the run.
_EPOCH = datetime(2026, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Seed:
    database: Path | None = None
    namespace: str = "default"
    experiences: tuple[Experience, ...] = ()
    history: tuple[RecordedTurn, ...] = ()
    """Past conversations that each memory is given first."""

    @cached_property
    def digest(self) -> str:
        return content_id(*map(repr, (*self.experiences, *self.history)))

    @property
    def latest(self) -> datetime:
        stamps = (*(e.created for e in self.experiences), *(turn.time for turn in self.history))
        times = (datetime.fromisoformat(time).astimezone(UTC) for time in stamps)
        return max([_EPOCH, *times])

    @property
    def exchanges(self) -> list[Exchange]:
        """Return the seed's content as exchanges, for a memory that can't open the store itself."""
        return exchanges_in(self.history) + [
            Exchange(task=e.task, answer=e.answer, feedback=e.feedback)
            if isinstance(e, Episode)
            else Exchange(task="", answer="", feedback="\n".join(e.parts))
            for e in self.experiences
        ]

    def dated(self, turns: Sequence[Turn]) -> list[RecordedTurn]:
        """Date a family's turns after the seed's, one conversation a day."""
        conversations = list(dict.fromkeys(turn.conversation for turn in turns))
        recorded = []
        for at, turn in enumerate(turns):
            day = conversations.index(turn.conversation) + 1
            recorded.append(
                RecordedTurn(
                    conversation=f"bench-{day}",
                    number=at,
                    time=stamp(self.latest + timedelta(days=day, minutes=at)),
                    prompt=turn.prompt,
                    answer=turn.answer,
                )
            )
        return recorded


def exchanges_in(turns: Sequence[RecordedTurn]) -> list[Exchange]:
    """Turn each turn into an exchange, with its conversation's next prompt as the feedback."""
    following: dict[str, str] = {}
    exchanges = []
    for turn in reversed(turns):
        feedback, following[turn.conversation] = following.get(turn.conversation, ""), turn.prompt
        exchanges.append(Exchange(task=turn.prompt, answer=turn.answer or "", feedback=feedback))
    return exchanges[::-1]


def copy_seed(store: Path, namespace: str, into: Path) -> Seed:
    if not (store / STORE_FILE).is_file():
        raise InputError(f"{store} is not a store: it has no {STORE_FILE}.")
    _copy_at_rest(store, into)
    with Hardwon(into, "none", namespace) as hardwon:
        hardwon.mode(capture="on", recall="on")
        hardwon.recall("This lookup makes any vectors that are missing.")
        active = (lesson for lesson in hardwon.lessons() if lesson.status == "active")
        experiences: tuple[Experience, ...] = (*hardwon.episodes(), *active)
    if not experiences:
        raise InputError(f"{store} has nothing in the namespace {namespace}. Give --namespace.")
    return Seed(into / STORE_FILE, namespace, experiences)


def _copy_at_rest(store: Path, into: Path) -> None:
    """Copy a store's files while nothing writes to them.

    SQLite writes beside a database even to read.
    """

    def state() -> dict[Path, tuple[int, int]]:
        paths = (store / STORE_FILE, store / f"{STORE_FILE}-wal")
        return {p: (p.stat().st_mtime_ns, p.stat().st_size) for p in paths if p.exists()}

    for _ in range(_TRIES):
        shutil.rmtree(into, ignore_errors=True)
        into.mkdir(mode=0o700, parents=True)
        try:
            before = state()
            for path in before:
                shutil.copyfile(path, into / path.name)
            if state() == before:
                return
        except FileNotFoundError:
            continue  # the last process closed it, which removes the log
    raise StoreError(f"{store} kept changing while it was copied. Try again when it is quiet.")
