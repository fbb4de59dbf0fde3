"""Show or withhold a candidate at random, and let the outcomes decide its status."""

import random
from collections.abc import Sequence

from hardwon.core.choices import Status
from hardwon.core.errors import StoreError
from hardwon.core.records import (
    DISTILLED,
    OPERATOR,
    SAID,
    Draw,
    Experience,
    Lesson,
    Observation,
    role_of,
)
from hardwon.core.results import Side, Trial
from hardwon.rules import intervals
from hardwon.rules.library import change_status
from hardwon.store.authority import may_change
from hardwon.store.events import LedgerRow
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import LOCAL, Caller, Workspace

# Not the module's shared generator, which a host program may seed alike in every process.
_coin = random.SystemRandom()


def is_shown(space: Workspace, lesson: Experience, lookup: LedgerRow) -> bool:
    """Draw once for a conversation, and log it before any outcome can be known."""
    is_guessed = isinstance(lesson, Lesson) and lesson.source in (SAID, DISTILLED)
    if role_of(lesson.author) == OPERATOR and not is_guessed:
        return True
    draw = Draw(
        namespace=lesson.namespace,
        lesson=lesson.id,
        unit=lookup.conversation or lookup.id,
        time=lookup.time,
        shown=_coin.random() < 0.5,
    )
    try:
        with space.transaction():
            if (recorded := space.store.draws.add(draw)).time == draw.time:
                space.log(
                    "draw",
                    lookup.conversation,
                    lookup_id=lookup.id,
                    lesson=lesson.id,
                    is_shown=recorded.shown,
                )
    except StoreError:
        return False  # the lookup's own row fails next, and reports it
    return recorded.shown


def report(space: Workspace, lookup: LedgerRow, outcome: str, caller: Caller = LOCAL) -> None:
    """Record the outcome of the answer that followed a lookup."""
    row = space.row("outcome", lookup.conversation, lookup_id=lookup.id, outcome=outcome)
    caller.log_once(space, row)
    _conclude(space, lookup.conversation or lookup.id, lookup.time, outcome)


def hear(space: Workspace, task: str, conversation: str | None, outcome: str, time: str) -> None:
    """Give open draws the outcome that an operator reported, by conversation or else by task."""
    if not any(map(space.store.draws.any_open, space.searched)):
        return
    if conversation:
        _conclude(space, conversation, time, outcome)
    elif asked := space.store.ledger.lookups_of(space.namespace, task):
        _conclude(space, asked[0].id, time, outcome)


def pairs_of(space: Workspace, lesson: Lesson) -> list[tuple[bool, bool]]:
    """Pair a lesson's outcomes, shown against withheld, in the order in which they came."""
    key = (lesson.namespace, lesson.id)
    return _paired(
        of_last_trial(
            lesson, space.store.draws.of(*key), space.store.experiences.observations(*key)
        )
    )


def of_last_trial(
    lesson: Lesson, draws: Sequence[Draw], journal: Sequence[Observation]
) -> list[Draw]:
    """Keep the draws of a lesson's present words, since it was last made a candidate."""
    since = max((line.time for line in journal if line.assessment == "candidate"), default="")
    return [
        draw
        for draw in draws
        if draw.time > since and lesson.content_at(draw.time).text == lesson.text
    ]


def summarise(*trials: Sequence[Draw]) -> Trial:
    pairs = intervals.Pairs.of(pair for draws in trials for pair in _paired(draws))
    low, high = intervals.anytime_interval(pairs)
    status = earned(pairs)
    shown, withheld = (
        _side([d for draws in trials for d in draws if d.shown is s]) for s in (True, False)
    )
    return Trial(
        shown=shown,
        withheld=withheld,
        gain=pairs.gain if pairs.count else None,
        low=round(low, 4),
        high=round(high, 4),
        finding="helps" if status == "active" else "hurts" if status else "not enough evidence",
        outcomes_needed=None if status else 2 * intervals.pairs_needed(pairs),
    )


def _conclude(space: Workspace, unit: str, until: str, outcome: str) -> None:
    """Give a unit's open draws their outcome, and change any status that this decides.

    Only a unit's first outcome counts: after "still broken", the card has had its turn.
    """
    for namespace in space.searched:
        for id in space.store.draws.conclude(namespace, unit, until, outcome == "worked"):
            if _decision(space, namespace, id):
                with changing_lessons(space):
                    if decided := _decision(space, namespace, id):
                        change_status(space, *decided)


def _decision(space: Workspace, namespace: str, id: str) -> tuple[Lesson, Status, str] | None:
    lesson = space.store.experiences.get(namespace, id)
    if not isinstance(lesson, Lesson) or lesson.status != "candidate":
        return None
    if not may_change(space.store, lesson, "upkeep"):
        return None
    pairs = intervals.Pairs.of(pairs_of(space, lesson))
    if not (status := earned(pairs)):
        return None
    low, high = intervals.anytime_interval(pairs)
    return (
        lesson,
        status,
        f"trial: {pairs.gain:+.2f} ({low:+.2f} to {high:+.2f}) over {pairs.count} pairs",
    )


def earned(pairs: intervals.Pairs) -> Status | None:
    """Return the status that a trial's outcomes have earned, or None while they settle nothing."""
    if intervals.is_above(pairs):
        return "active"
    return "retired" if intervals.is_above(pairs.mirrored) else None


def _paired(draws: Sequence[Draw]) -> list[tuple[bool, bool]]:
    """Pair the nth outcome of each side, so that being reported more often gains nothing."""
    shown = (d.worked for d in draws if d.shown and d.worked is not None)
    withheld = (d.worked for d in draws if not d.shown and d.worked is not None)
    return list(zip(shown, withheld, strict=False))


def _side(draws: Sequence[Draw]) -> Side:
    outcomes = [draw.worked for draw in draws]
    return Side(outcomes.count(True), outcomes.count(False), outcomes.count(None))
