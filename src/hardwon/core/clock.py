"""The time that records are stamped with. A replay sets it to when each thing was said."""

import itertools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta

_clock: ContextVar[Callable[[], datetime]] = ContextVar("clock", default=lambda: datetime.now(UTC))


def stamp(time: datetime) -> str:
    """Return a time as it is stored. Two stamps compare as their times do."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def is_stamp(text: str) -> bool:
    try:
        return datetime.fromisoformat(text).utcoffset() == timedelta()
    except ValueError:
        return False


def now() -> str:
    return ago(timedelta())


def seconds() -> float:
    """Return the current time, as seconds since 1970."""
    return _clock.get()().timestamp()


def seconds_at(time: str) -> float:
    return between(stamp_at(0), time).total_seconds()


def stamp_at(seconds: float) -> str:
    return stamp(datetime.fromtimestamp(seconds, UTC))


def ago(period: timedelta) -> str:
    return stamp(_clock.get()() - period)


def between(earlier: str, later: str) -> timedelta:
    """Return the time from one stamp to another, or zero if either is not a valid stamp."""
    if not (is_stamp(earlier) and is_stamp(later)):
        return timedelta()
    return datetime.fromisoformat(later) - datetime.fromisoformat(earlier)


@contextmanager
def set_to(time: str, later: timedelta = timedelta()) -> Iterator[None]:
    """Stop the clock at `time`. Each reading adds a microsecond, so records keep their order."""
    start, ticks = datetime.fromisoformat(time) + later, itertools.count()
    token = _clock.set(lambda: start + timedelta(microseconds=next(ticks)))
    try:
        yield
    finally:
        _clock.reset(token)
