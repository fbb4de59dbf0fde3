"""The seven arms, and what each puts before the target."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from hardwon.core.errors import InputError
from hardwon.lab.bench.suite import Family
from hardwon.models.request import Request, instructions

# The turn after the operator's report. It says nothing, and is the same in both arms that have it.
_ACKNOWLEDGED = "Okay."


@dataclass(frozen=True)
class Arm:
    name: str
    whose: Literal["none", "other", "own"]
    """Which family's experience it has."""
    where: Literal["conversation", "lesson", "store"]
    against: tuple[str, ...] = ()

    def source(self, family: Family, families: Sequence[Family]) -> Family | None:
        if self.whose == "other":
            return placebo_for(family, families)
        return family if self.whose == "own" else None

    def request(
        self, source: Family | None, message: str, card: str | None, repeat: int
    ) -> Request:
        history: tuple[tuple[str, str], ...] = ()
        before = card
        if source and self.where == "conversation":
            episode = source.episode
            history = ((episode.task, episode.answer), (episode.feedback, _ACKNOWLEDGED))
            history = tuple((t.prompt, t.answer or _ACKNOWLEDGED) for t in source.turns) or history
        elif source and self.where == "lesson":
            before = source.lesson
        return Request(
            instructions=instructions(__file__, "subject.md"),
            history=history,
            prompt=f"{before}\n\n{message}" if before else message,
            repeat=repeat,
        )


ARMS = {
    arm.name: arm
    for arm in (
        Arm("control", "none", "conversation"),
        Arm("placebo", "other", "conversation", ("control",)),
        Arm("transfer", "own", "conversation", ("control", "placebo")),
        Arm("oracle", "own", "lesson", ("control", "placebo")),
        Arm("xs-control", "none", "store"),
        Arm("xs-placebo", "other", "store", ("xs-control",)),
        Arm("xs-transfer", "own", "store", ("xs-control", "xs-placebo")),
    )
}


def arms_named(names: Sequence[str], families: Sequence[Family]) -> list[Arm]:
    """Return the arms with these names, or with none, all that the suite allows."""
    if unknown := set(names) - set(ARMS):
        raise InputError(f"There is no arm {min(unknown)!r}. The arms are: {', '.join(ARMS)}.")
    possible = [arm for arm in ARMS.values() if arm.whose != "other" or len(families) > 1]
    if set(names) - {arm.name for arm in possible}:
        raise InputError("A placebo is another family's episode, and this suite has one family.")
    return [arm for arm in possible if not names or arm.name in names]


def placebo_for(family: Family, families: Sequence[Family]) -> Family:
    """Return the family that is nearest in length, of those with another system and structure."""

    def distance(other: Family) -> tuple[bool, bool, int]:
        pairs = zip(family.episode.parts, other.episode.parts, strict=True)
        return (
            bool(family.system) and other.system == family.system,
            other.structure == family.structure,
            sum(abs(len(own) - len(theirs)) for own, theirs in pairs),
        )

    return min((other for other in families if other.id != family.id), key=distance)
