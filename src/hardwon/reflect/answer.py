"""What the model is asked for, and how its answer is read."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, ValidationError, field_validator

from hardwon.core.records import Assessment, Citation, Target
from hardwon.models.chain import parse_answer, without_thinking

NO_ENTRY = "NO_ENTRY"


class Behaviour(BaseModel):
    behaviour: str
    worker: str
    effect: str
    citations: list[Citation]
    rating: Literal["helped", "hurt", "no observed effect", "confounded"]

    @field_validator("rating", mode="before")
    @classmethod
    def _as_words(cls, rating: object) -> str:
        return str(rating).lower().replace("_", " ").replace("-", " ")


class Proposal(BaseModel):
    cue: str
    lesson: str
    target: Target
    confidence: float
    evidence: list[Citation]
    assessment: Assessment = "support"


class Asked(BaseModel):
    behaviours: list[Behaviour]
    lesson: Proposal | Literal["NO_ENTRY"]


class _Given(BaseModel):
    """Anything at all, so that it is a gate that says what is wrong."""

    behaviours: Any = None
    lesson: Any


@dataclass(frozen=True)
class Answer:
    behaviours: tuple[Behaviour, ...] = ()
    lesson: dict[str, Any] | None = None
    """The proposed lesson as the model gave it, unchecked, or None for NO_ENTRY."""
    problem: str | None = None
    """Why the reply can't be read as an answer, if it can't."""


def read_answer(text: str) -> Answer:
    try:
        given = parse_answer(text, _Given)
    except ValueError as error:
        is_bare = without_thinking(text).strip(" \r\n`*\"'.").upper() == NO_ENTRY
        return Answer(problem=None if is_bare else str(error))
    rows = given.behaviours if isinstance(given.behaviours, list) else []
    behaviours = tuple(filter(None, map(_behaviour, rows)))
    if isinstance(given.lesson, dict):
        fields = {k: v.strip() if isinstance(v, str) else v for k, v in given.lesson.items()}
        return Answer(behaviours, {k: v for k, v in fields.items() if v not in (None, "")})
    if given.lesson is None or str(given.lesson).strip().upper() == NO_ENTRY:
        return Answer(behaviours)
    return Answer(behaviours, problem=f"lesson must be an object, or {NO_ENTRY}")


def _behaviour(row: object) -> Behaviour | None:
    try:
        return Behaviour.model_validate(row)
    except ValidationError:
        return None
