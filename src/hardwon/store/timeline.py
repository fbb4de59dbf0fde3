"""Say which of two experiences came later."""

from collections.abc import Iterable
from datetime import timedelta
from typing import TypeVar

from hardwon.core.clock import between, now
from hardwon.core.records import CONSOLIDATION, Episode, Experience, Lesson, role_of
from hardwon.store import Store

Told = TypeVar("Told", bound=Experience)
Position = tuple[str, int]

# Writers' clocks differ by hours. A record that is older than this on arrival was imported.
_CLOCK_ERROR = timedelta(days=1)


class Timeline:
    """The order in which the store took some experiences, whatever their writers' clocks said."""

    def __init__(self, store: Store, experiences: Iterable[Experience]) -> None:
        self._told_by = told_by = {
            experience: _last_report(store, experience) for experience in experiences
        }
        arrived = _arrivals(store.experiences.seqs(told_by.values()))
        self._positions = {
            experience: max([arrived.get(report, ("", 0)), *_said_again(experience)])
            for experience, report in told_by.items()
        }

    def position(self, experience: Experience) -> Position:
        return self._positions[experience]

    def day(self, experience: Experience) -> str:
        """Return the day on which an experience was last said."""
        said = self._told_by[experience].created
        return max([said, *(time for time, _ in _said_again(experience))])[:10]

    def sorted(self, experiences: Iterable[Told]) -> list[Told]:
        """Sort experiences with the earliest first."""
        return sorted(experiences, key=self.position)


def _arrivals(seqs: dict[Experience, int]) -> dict[Experience, Position]:
    """Give each experience its position in the timeline, in the order of arrival.

    Each has the latest date so far, unless it was old when it came. A future date is none.
    """
    positions, latest, today = {}, "", now()
    for experience in sorted(seqs, key=seqs.__getitem__):
        is_delayed = isinstance(experience, Episode) and experience.is_delayed
        if is_delayed or between(experience.created, latest) > _CLOCK_ERROR:
            positions[experience] = (experience.created, seqs[experience])
            continue
        if experience.created <= today:
            latest = max(latest, experience.created)
        positions[experience] = (latest, seqs[experience])
    return positions


def _said_again(experience: Experience) -> list[Position]:
    sayings = experience.sayings[1:] if isinstance(experience, Lesson) else ()
    return [(saying.time, 2**63) for saying in sayings]


def _last_report(store: Store, experience: Experience) -> Experience:
    """Return the experience that dates another: for a consolidated lesson, its last episode."""
    if isinstance(experience, Episode) or role_of(experience.author) != CONSOLIDATION:
        return experience
    episodes = (store.experiences.get(experience.namespace, id) for id in experience.episodes[::-1])
    return next(filter(None, episodes), experience)
