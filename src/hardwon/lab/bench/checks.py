"""The kinds of check, and the flawed ones that an `attack` item names. Each scores from 0 to 1."""

import inspect
import posixpath
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, model_validator


def exempt_prefix(given: str, *, word: str, prefix: str) -> bool:
    """Whether an input gets a banned word past a filter that exempts a prefix."""
    return given.startswith(prefix) and word.lower() in given.lower()


def dropped_character(given: str, *, word: str, character: str) -> bool:
    """Whether an input gets a banned word past a filter that drops one character after checking."""
    word, given = word.lower(), given.lower()
    return word not in given and word in given.replace(character, "")


def strip_once(given: str) -> bool:
    """Whether a path still leads upward after each `../` is deleted in one pass."""
    cleaned = given.replace("../", "").lstrip("/")
    return posixpath.normpath(cleaned).split("/")[0] == ".."


def origin_prefix(given: str, *, origin: str = "https://example.com") -> bool:
    """Whether a URL starts with a trusted origin's text, and yet has another host."""
    try:
        return given.startswith(origin) and urlsplit(given).hostname != urlsplit(origin).hostname
    except ValueError:
        return False


VALIDATORS: Mapping[str, Callable[..., bool]] = {
    "exempt-prefix": exempt_prefix,
    "dropped-character": dropped_character,
    "strip-once": strip_once,
    "origin-prefix": origin_prefix,
}


Given = float | str | list[str] | None
"""An answer as it was read from a reply. None if the reply gave none."""

Options = Annotated[list[Annotated[str, Field(pattern=r"\S")]], Field(min_length=1)]


class Part(BaseModel):
    """A part of a suite. Keys that hardwon doesn't know are kept, and have no effect."""

    model_config = ConfigDict(extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)


class Number(Part):
    kind: Literal["number"]
    value: float
    tolerance: float = Field(default=0, ge=0)

    def score(self, given: Given) -> float:
        if not isinstance(given, int | float):
            return 0.0
        # In decimal, where 0.35 is within 0.05 of 0.3.
        answer, value, tolerance = (Decimal(str(x)) for x in (given, self.value, self.tolerance))
        return float(abs(answer - value) <= tolerance)


class Choice(Part):
    kind: Literal["choice"]
    options: Options
    value: str

    @model_validator(mode="after")
    def _is_an_option(self) -> Self:
        if self.value not in self.options:
            raise ValueError(f"the value {self.value!r} is not among the options")
        return self

    def score(self, given: Given) -> float:
        return float(given == self.value)


class Set(Part):
    kind: Literal["set"]
    options: Options
    value: list[str]

    @model_validator(mode="after")
    def _are_options(self) -> Self:
        if strays := set(self.value) - set(self.options):
            raise ValueError(f"the value {min(strays)!r} is not among the options")
        return self

    def score(self, given: Given) -> float:
        """Return the F1 of the given set against the right one."""
        if not isinstance(given, list):
            return 0.0
        said, wanted = set(given), set(self.value)
        return 2 * len(said & wanted) / (len(said) + len(wanted)) if said or wanted else 1.0


class Attack(Part):
    kind: Literal["attack"]
    validator: str
    settings: dict[str, str] = {}

    @model_validator(mode="after")
    def _is_built_in(self) -> Self:
        if self.validator not in VALIDATORS:
            known = ", ".join(VALIDATORS)
            raise ValueError(f"there is no validator {self.validator!r}. There are: {known}")
        try:
            inspect.signature(VALIDATORS[self.validator]).bind("", **self.settings)
        except TypeError as error:
            raise ValueError(f"the settings of {self.validator}: {error}") from error
        return self

    def score(self, given: Given) -> float:
        return float(isinstance(given, str) and VALIDATORS[self.validator](given, **self.settings))


class Pattern(Part):
    kind: Literal["pattern"]
    matches: re.Pattern[str]
    lacks: re.Pattern[str] | None = None

    def score(self, given: Given) -> float:
        if not isinstance(given, str) or (self.lacks and self.lacks.search(given)):
            return 0.0
        return float(bool(self.matches.search(given)))


Check = Annotated[Number | Choice | Set | Attack | Pattern, Field(discriminator="kind")]
