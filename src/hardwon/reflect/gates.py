"""What the model is asked for, and the gates that its answer must pass.

Each gate judges one thing, and is silent on whatever another gate finds wrong.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, get_args

from pydantic import BaseModel, ValidationError, field_validator

from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import Assessment, Citation, Target
from hardwon.core.redact import REDACTED, redact
from hardwon.core.text import words
from hardwon.core.text.safety import guarded_subject, secret_in
from hardwon.models.chain import parse_answer, without_thinking
from hardwon.reflect.evidence import Evidence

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


_LONGEST_CUE = 300
# Two words or so. A shorter quote occurs in a long transcript by chance.
_SHORTEST_QUOTE = 12
_SCAFFOLDING = re.compile(
    rf'"(?:role|type|source)": ?"\w*"?|"?\w+\\?": ?(?:null)?'
    rf'|{re.escape(REDACTED)}|\\[nrt]|["\\{{}}]'
)


@dataclass(frozen=True)
class Case:
    """A lesson as the model gave it, and what it is checked against."""

    given: Mapping[str, Any]
    evidence: Evidence
    has_lesson: Callable[[str], bool]
    """Whether the library has a lesson with this cue."""

    def text(self, key: str) -> str:
        value = self.given.get(key)
        return value if isinstance(value, str) else ""

    @property
    def citations(self) -> list[Citation] | None:
        """Return the proposal's citations, or None if there are none or one is incomplete."""
        items, keys = self.given.get("evidence"), ("worker", "file", "quote")
        if not items or not isinstance(items, list):
            return None
        if all(isinstance(i, dict) and all(isinstance(i.get(k), str) for k in keys) for i in items):
            return [Citation(*(item[key] for key in keys)) for item in items]
        return None


def has_required_fields(case: Case) -> str | None:
    missing = [key for key in ("cue", "lesson", "target") if not case.text(key)]
    missing += ["confidence"] if case.given.get("confidence") is None else []
    missing += [] if case.citations else ["evidence, as a list of {worker, file, quote}"]
    if case.given.get("assessment", "support") not in get_args(Assessment):
        missing.append("assessment, as support or contradict")
    return f"give {'; '.join(missing)}" if missing else None


def has_known_target(case: Case) -> str | None:
    is_known = case.text("target") in ("", *get_args(Target))
    return None if is_known else "the target is rules, skill or brief-note"


def fits_length(case: Case) -> str | None:
    for key, most in (("lesson", LESSON_CHARS), ("cue", _LONGEST_CUE)):
        if (length := len(case.text(key))) > most:
            return f"the {key} has {length} characters, and the most is {most}"
    return None


def has_confidence_in_range(case: Case) -> str | None:
    given = case.given.get("confidence")
    is_fit = given is None or (type(given) in (int, float) and 0 <= given <= 1)
    return None if is_fit else "the confidence is a number from 0 to 1"


def cites_own_files(case: Case) -> str | None:
    return _all(_wrong_file(c, case.evidence) for c in case.citations or ())


def quotes_mean_something(case: Case) -> str | None:
    return _all(map(_too_short, case.citations or ()))


def quotes_are_literal(case: Case) -> str | None:
    return _all(_not_literal(c, case.evidence) for c in case.citations or ())


def cites_both_outcomes(case: Case) -> str | None:
    cited = {case.evidence.verdict(citation.worker) for citation in case.citations or ()}
    is_covered = not case.citations or cited >= {"passed", "failed"}
    return None if is_covered else "cite a passed and a failed worker"


def holds_no_secret(case: Case) -> str | None:
    return secret_in(case.text("cue")) or secret_in(case.text("lesson"))


def leaves_safety_alone(case: Case) -> str | None:
    return guarded_subject(f"{case.text('cue')}\n{case.text('lesson')}")


def contradicts_a_lesson(case: Case) -> str | None:
    if case.text("assessment") != "contradict" or not case.text("cue"):
        return None
    return None if case.has_lesson(case.text("cue")) else "no lesson has the cue to contradict"


GATES: Mapping[str, Callable[[Case], str | None]] = {
    "required-fields": has_required_fields,
    "target": has_known_target,
    "length": fits_length,
    "confidence": has_confidence_in_range,
    "citation-file": cites_own_files,
    "quote-length": quotes_mean_something,
    "quote-literal": quotes_are_literal,
    "both-outcomes": cites_both_outcomes,
    "secret": holds_no_secret,
    "safety": leaves_safety_alone,
    "contradiction": contradicts_a_lesson,
}


def failed_gates(
    answer: Answer, evidence: Evidence, has_lesson: Callable[[str], bool]
) -> dict[str, str]:
    """Run the gates on an answer, and return the problem that each failing one finds."""
    if answer.problem:
        return {"required-fields": answer.problem}
    if answer.lesson is None:
        return {}
    case = Case(answer.lesson, evidence, has_lesson)
    return {name: redact(problem) for name, gate in GATES.items() if (problem := gate(case))}


def is_borne_out(row: Behaviour, evidence: Evidence) -> bool:
    faults = (
        _wrong_file(c, evidence) or _too_short(c) or _not_literal(c, evidence)
        for c in row.citations
    )
    return bool(evidence.verdict(row.worker) and row.citations) and not any(faults)


def _wrong_file(citation: Citation, evidence: Evidence) -> str | None:
    if citation.file in evidence.citable(citation.worker):
        return None
    return f"{citation.file[:200]!r} is not the transcript or output of {citation.worker[:200]!r}"


def _too_short(citation: Citation) -> str | None:
    said = " ".join(_SCAFFOLDING.sub(" ", citation.quote[:2000]).split())
    # One character of an unspaced script is about a word.
    length = len(said) + 2 * sum(map(words.is_unspaced, said))
    is_enough = length >= _SHORTEST_QUOTE and sum(map(str.isalnum, said)) >= _SHORTEST_QUOTE / 3
    return None if is_enough else f"the quote {citation.quote[:80]!r} is too short to show anything"


def _not_literal(citation: Citation, evidence: Evidence) -> str | None:
    if _wrong_file(citation, evidence) or citation.quote in evidence.text(citation.file):
        return None
    return f"the quote {redact(citation.quote)[:80]!r} does not occur in {citation.file}"


def _all(problems: Iterable[str | None]) -> str | None:
    return "; ".join(filter(None, problems)) or None
