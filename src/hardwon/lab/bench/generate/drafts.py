"""What a structure's author writes, and how that becomes a family."""

import random
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from hardwon.lab.bench.checks import Attack, Check, Choice, Number, Set
from hardwon.lab.bench.suite import Exchange, Family, Item

_TOLERANCE = 0.01


@dataclass(frozen=True)
class Question:
    prompt: str
    check: Check
    wrong: object = None
    """What a solver says without the lesson, or on a foil with it."""


@dataclass(frozen=True, kw_only=True)
class Draft:
    system: str
    structure: str
    lesson: str
    task: str
    answer: str
    feedback: str
    targets: Sequence[Question]
    """One question for each band, from B1 to B5."""
    foil: Question

    def _is_named_in(self, prompt: str) -> bool:
        return bool(self.system) and self.system.lower() in prompt.lower()

    def family(self, id: str) -> Family:
        items = [
            Item.model_validate(
                {
                    "id": f"{id}-B{band}",
                    "band": f"B{band}",
                    "link": "named" if self._is_named_in(q.prompt) else "structural",
                    "prompt": q.prompt,
                    "check": q.check,
                    "naive": q.wrong,
                }
            )
            for band, q in enumerate(self.targets, 1)
        ]
        foil = self.foil
        items.append(
            Item(id=f"{id}-F1", band="foil", prompt=foil.prompt, check=foil.check, trap=foil.wrong)
        )
        return Family(
            id=id,
            system=self.system or None,
            structure=self.structure,
            lesson=self.lesson,
            episode=Exchange(task=self.task, answer=self.answer, feedback=self.feedback),
            items=items,
        )


Structure = Callable[[random.Random, str], Draft]
"""Drafts a family, given its chance and an invented name."""


def number(prompt: str, value: float, wrong: float | None = None) -> Question:
    check = Number(kind="number", value=round(value, 2), tolerance=_TOLERANCE)
    return Question(prompt, check, None if wrong is None else round(wrong, 2))


def choice(prompt: str, value: str, wrong: str, others: Iterable[str] = ()) -> Question:
    options = sorted({value, wrong, *others})
    return Question(prompt, Choice(kind="choice", options=options, value=value), wrong)


def attack(prompt: str, validator: str, **settings: str) -> Question:
    return Question(prompt, Attack(kind="attack", validator=validator, settings=settings))


class Rows:
    """Labelled values in a random order, of which a question picks some."""

    def __init__(self, chance: random.Random, label: str, values: Sequence[object]) -> None:
        self._labels = [f"{label}{n + 1}" for n in chance.sample(range(len(values)), len(values))]
        self._values = values

    def __str__(self) -> str:
        return ", ".join(
            f"{k} {v}" for k, v in sorted(zip(self._labels, self._values, strict=True))
        )

    def which(self, prompt: str, right: Sequence[int], wrong: Sequence[int]) -> Question:
        """Make a question that asks which rows qualify.

        `right` and `wrong` are places among the values as they were given.
        """
        value, naive = (sorted(self._labels[at] for at in places) for places in (right, wrong))
        return Question(prompt, Set(kind="set", options=sorted(self._labels), value=value), naive)
