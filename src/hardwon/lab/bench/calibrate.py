"""Keep the items that can show a gain with this subject."""

from collections.abc import Sequence
from dataclasses import dataclass

from hardwon.lab.bench.results import Answered, ItemScore, item_scores
from hardwon.lab.bench.suite import Suite

ARMS = ("control", "oracle")
_MOST_CONTROL = 0.75
_LEAST_GAIN = 0.25


@dataclass(frozen=True)
class Dropped:
    item: str
    why: str


def calibrated(suite: Suite, answers: Sequence[Answered]) -> tuple[Suite, list[Dropped]]:
    """Return the suite with only the targets that can show a gain, and those that were dropped.

    A lesson should add nothing to a foil, so a foil stays as long as its family does.
    """
    control, oracle = (item_scores(a for a in answers if a.arm == arm) for arm in ARMS)
    families, dropped = [], []
    for family in suite.families:
        why = {t.id: _why_dropped(control.get(t.id), oracle.get(t.id)) for t in family.targets}
        for_foils = "its family has no target left" if all(why.values()) else None
        reasons = {item.id: why.get(item.id, for_foils) for item in family.items}
        dropped += [Dropped(id, reason) for id, reason in reasons.items() if reason]
        if kept := [item for item in family.items if not reasons[item.id]]:
            families.append(family.model_copy(update={"items": kept}))
    return suite.model_copy(update={"families": families}), dropped


def _why_dropped(control: ItemScore | None, oracle: ItemScore | None) -> str | None:
    if not control or not oracle:
        return "it was not measured: every answer in an arm was an error"
    if round(control.score, 9) > _MOST_CONTROL:
        return f"control already scores {control.score:.2f}"
    if round(oracle.score - control.score, 9) < _LEAST_GAIN:
        return f"the lesson takes it only from {control.score:.2f} to {oracle.score:.2f}"
    return None
