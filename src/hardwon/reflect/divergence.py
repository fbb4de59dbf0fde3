"""Find where attempts part, and keep what surrounds that point when there is no room for all."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from hardwon.reflect.transcripts import Event

# A long event is cut so that at least this many fit.
_FEWEST_EVENTS = 8
_SHORTEST_EVENT = 160
# What a worker did after the parting tells more than what it did before.
_EARLIER_DISTANCE_WEIGHT = 2
_GAP_CHARS = 40


@dataclass(frozen=True)
class Shown:
    text: str
    left_out: str | None = None


def shared_length(trajectories: Sequence[Sequence[Event]]) -> int:
    columns = zip(*trajectories, strict=False)
    return sum(1 for _ in takewhile(lambda events: len(set(events)) == 1, columns))


def divergence_point(events: Sequence[Event], opposed: Sequence[Sequence[Event]]) -> int:
    """Return the first call that no attempt with the other verdict makes there.

    Calls come first because two attempts word their messages differently from the start.
    """
    calls = [at for at, event in enumerate(events) if event.is_call]
    if not calls:
        return max(shared_length([events, other]) for other in opposed)
    own = [events[at] for at in calls]
    same = max(shared_length([own, [e for e in other if e.is_call]]) for other in opposed)
    return calls[same] if same < len(calls) else calls[-1] + 1


def around(events: Sequence[Event], point: int, room: int) -> Shown:
    """Return the events nearest `point` that fit in `room` characters, and the first and last."""
    lines = [str(event) for event in events]
    if size(events) <= room:
        return Shown("\n".join(lines))
    longest = max(room // min(len(lines), _FEWEST_EVENTS) - _GAP_CHARS, _SHORTEST_EVENT)

    def distance(at: int) -> float:
        if at in (0, len(lines) - 1):
            return 1.5
        return at - point if at >= point else (point - at) * _EARLIER_DISTANCE_WEIGHT

    kept: dict[int, str] = {}
    room -= 2 * _GAP_CHARS
    for at in sorted(range(len(lines)), key=distance):
        line = clipped(lines[at], longest)
        if (room := room - len(line) - 1) < 0 and kept:
            break
        kept[at] = line
    cut = sum(line != lines[at] for at, line in kept.items())
    left_out = f"{len(lines) - len(kept)} of {len(lines)} events, and the middle of {cut} more"
    return Shown(_with_gaps(kept, len(lines)), left_out)


def size(events: Sequence[Event]) -> int:
    return sum(len(str(event)) + 1 for event in events)


def clipped(text: str, room: int) -> str:
    if len(text) <= room:
        return text
    end = max(room - _GAP_CHARS, 2) // 2
    return f"{text[:end]} [… {len(text) - 2 * end} characters left out …] {text[-end:]}"


def _with_gaps(kept: dict[int, str], count: int) -> str:
    lines, last = [], -1
    for at in (*sorted(kept), count):
        if at > last + 1:
            lines.append(f"[… {at - last - 1} events left out …]")
        lines.append(kept.get(at, ""))
        last = at
    return "\n".join(lines).rstrip("\n")
