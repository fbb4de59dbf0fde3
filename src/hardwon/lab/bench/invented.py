"""Invent names, and put one in place of another."""

import random
import re

from hardwon.core.text import words
from hardwon.core.text.names import is_typo


class Names:
    """Each is no word, and is more than a typo away from every other."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._taken: list[str] = []

    def invent(self) -> str:
        pick = self._chance.choice
        while True:
            name = "".join(pick("bdfgklmnprstvz") + pick("aeiou") for _ in range(3)) + pick("klnrx")
            is_near = any(name == other or is_typo(name, other) for other in self._taken)
            if not is_near and not words.is_ordinary(name):
                self._taken.append(name)
                return name.title()


def renamed(text: str, system: str, name: str) -> str:
    """Return `text` with `system`, however it is written, replaced by `name` in the same case."""
    first, *rest = re.split(r"[-_ ]", system.strip())
    whole = r"[-_ ]?".join(map(re.escape, [first, *rest]))
    # "Acme" is short for "Acme Freight", but "db" is not short for "db-01".
    pattern = whole if any(map(str.isdigit, system)) else f"{whole}|{re.escape(first)}"
    return re.sub(
        rf"(?<![A-Za-z])(?i:{pattern})(?![a-z\d])",
        lambda found: name.lower() if found[0].islower() else name,
        text,
    )
