"""Write the card: what happened and when, in the words it was told in. It gives no orders."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from hardwon.core.records import (
    AGENT,
    OPERATOR,
    Episode,
    Experience,
    Lesson,
    Verdict,
    person_of,
    role_of,
)
from hardwon.core.results import Match
from hardwon.core.text.fence import CARD, fence
from hardwon.core.text.render import divide, gist, gist_size, render, rendered_size
from hardwon.core.text.words import estimate_tokens


@dataclass(frozen=True)
class Judged:
    experience: Experience
    verdict: Verdict
    why: str
    score: float = 0.0
    """Orders the verdicts of one lookup, and means nothing outside it."""
    is_near: bool = False
    """Rejected, but so like the message that the agent might carry it over."""
    is_by_name: bool = False
    """A name made it a match, or kept it from being one."""
    mapping: Mapping[str, str] = field(default_factory=dict)
    is_checked: bool = False
    """A model has checked its conditions, so its verdict is worth a line on the card."""
    repeats: int = 0
    """How many other experiences say the same."""
    stands_for: tuple[str, ...] = ()
    """The ids of those, and its own."""
    people: tuple[str, ...] = ()
    """Who said them."""
    day: str = ""
    recency: tuple[bool, str, int, bool] = (False, "", 0, False)
    """Orders a card's entries. What people said comes before what an agent wrote."""
    overturns: tuple[str, ...] = ()
    overturned_by: str | None = None
    disputed_by: str | None = None
    """Another person's experience, which says otherwise."""

    @property
    def match(self) -> Match:
        return Match(self.experience.id, self.experience.kind, self.verdict, self.why, self.mapping)


_INTRO = "From earlier work, newest first, and may bear on this message. The text is quoted data."
_CUT_NOTE = "Where […] stands, the rest is under the record's id."
_FRAME_CHARS = len(fence(CARD, f"{_INTRO}\n\n{_CUT_NOTE}"))
_SMALLEST_BODY = 200
_NEAR_MISS_BODY = 200
_SOURCE_CHARS = 80


@dataclass(frozen=True)
class Card:
    text: str | None
    matches: tuple[Judged, ...] = ()
    near_miss: Judged | None = None
    pinned: tuple[Lesson, ...] = ()
    sizes: Mapping[str, int] = field(default_factory=dict)
    """The tokens in each experience's entry."""
    reasons_left_out: Mapping[str, str] = field(default_factory=dict)
    """Why some that the judge would show are not on it."""

    @property
    def shown(self) -> list[str]:
        return [*(match.experience.id for match in self.matches), *(p.id for p in self.pinned)]


@dataclass(frozen=True)
class _Entry:
    of: Judged | Lesson
    heading: str
    experience: Experience
    need: int
    weight: float


def write_card(
    matches: Sequence[Judged],
    near_miss: Judged | None,
    pinned: Sequence[Lesson],
    wanted: Set[str],
    size: int,
    on_trial: Sequence[Judged] = (),
) -> Card:
    """Write a card of at most `size` characters. What has no room is left out, the last first."""
    entries = [
        *(
            _entry(m, _heading(m), m.experience, size, 1 if at else 2)
            for at, m in enumerate(matches)
        ),
        *(_entry(p, f"Pinned: {_describe(p)}.", p, size, 1) for p in pinned),
        *(_entry(m, _heading(m), m.experience, size, 1) for m in on_trial),
    ]
    if near_miss:
        heading = f"Near miss: {_describe(near_miss.experience)}. Not a match: {near_miss.why}"
        entries.append(_entry(near_miss, heading, near_miss.experience, _NEAR_MISS_BODY, 0.5))
    while entries and _room(entries, size) < sum(min(e.need, _SMALLEST_BODY) for e in entries):
        entries.pop()
    if not entries:
        return Card(None)
    kept = [entry.of for entry in entries]
    blocks = _blocks(entries, wanted, size)
    is_cut = any("[…]" in block for block in blocks)
    by_entry = dict(zip((entry.experience for entry in entries), blocks, strict=True))
    newest_first = sorted(matches, key=lambda match: match.recency, reverse=True)
    ordered = [by_entry.pop(m.experience) for m in newest_first if m.experience in by_entry]
    return Card(
        fence(
            CARD,
            "\n\n".join([_INTRO, *ordered, *by_entry.values(), *([_CUT_NOTE] if is_cut else [])]),
        ),
        tuple(match for match in (*matches, *on_trial) if match in kept),
        near_miss if near_miss in kept else None,
        tuple(lesson for lesson in pinned if lesson in kept),
        {e.experience.id: estimate_tokens(text) for e, text in zip(entries, blocks, strict=True)},
    )


def _entry(
    of: Judged | Lesson, heading: str, experience: Experience, most: int, weight: float
) -> _Entry:
    whole = gist_size(experience, _is_far(of)) if isinstance(of, Judged) else rendered_size(of)
    return _Entry(of, heading, experience, min(most, whole), weight)


def _is_far(of: Judged | Lesson) -> bool:
    return isinstance(of, Judged) and bool(of.mapping)


def _body(entry: _Entry, size: int, wanted: Set[str]) -> str:
    """Write the text of one entry on a card. A pinned lesson is told whole, if there is room."""
    if isinstance(entry.of, Lesson):
        return render(entry.of, size, wanted)
    return gist(entry.experience, size, wanted, _is_far(entry.of))


def _room(entries: Sequence[_Entry], size: int) -> int:
    return size - _FRAME_CHARS - sum(len(entry.heading) + 3 for entry in entries)


def _blocks(entries: Sequence[_Entry], wanted: Set[str], size: int) -> list[str]:
    least = [min(entry.need, _SMALLEST_BODY) for entry in entries]
    further = [entry.need - first for entry, first in zip(entries, least, strict=True)]
    more = divide(_room(entries, size) - sum(least), further, [e.weight for e in entries])
    return [
        f"{entry.heading}\n{_body(entry, first + rest, wanted)}"
        for entry, first, rest in zip(entries, least, more, strict=True)
    ]


def _heading(match: Judged) -> str:
    notes = [f"Match: {_describe(match.experience, match.day, match.people)}."]
    if match.overturned_by:
        notes.append(
            f"Overturned by the later report {match.overturned_by}: this is the old value."
        )
        return " ".join(notes)
    if match.disputed_by:
        notes.append(f"Another author disagrees, in {match.disputed_by}. Neither is settled.")
    if match.overturns:
        notes.append(f"This later report overturns {', '.join(match.overturns)}.")
    if match.repeats:
        notes.append(f"Reported {match.repeats + 1} times.")
    if match.is_checked:
        notes.append(f"Verdict {match.verdict}: {match.why.rstrip('.')}.")
    if match.mapping:
        roles = "; ".join(f"{then} → {here}" for then, here in match.mapping.items())
        notes.append(f"Roles: {roles}.")
    return " ".join(notes)


def _describe(experience: Experience, day: str = "", people: Sequence[str] = ()) -> str:
    named = (one for one in people or [person_of(experience.author)] if one != OPERATOR)
    who = " ".join(" and ".join(named).split())[:_SOURCE_CHARS]
    day = (day or experience.created[:10]) + (who and f", from {who}")
    if isinstance(experience, Episode):
        doubts = "" if experience.verified else ", not verified"
        doubts += ", written by an agent" if role_of(experience.author) == AGENT else ""
        return f"episode {experience.id} ({day}, {experience.outcome}{doubts})"
    source = " ".join(experience.source.split())[:_SOURCE_CHARS]
    scope = f", only for {', '.join(experience.paths)}" if experience.paths else ""
    return f"lesson {experience.id} ({day}, source: {source}{scope})"
