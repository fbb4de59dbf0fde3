"""Lets AI agents learn from how their work turned out. What is not exported here is private."""

from hardwon.api import Hardwon
from hardwon.attempts import Attempt, Reflected, ReflectedStep, Run, Step
from hardwon.errors import BatchPendingError, HardwonError, InputError, ModelError, StoreError
from hardwon.records import (
    Citation,
    Conflict,
    Consolidated,
    Enriched,
    Episode,
    Forgotten,
    Imported,
    Learned,
    Lesson,
    Match,
    Modes,
    Origin,
    Recall,
    Setback,
    Structure,
)

__all__ = [
    "Attempt",
    "BatchPendingError",
    "Citation",
    "Conflict",
    "Consolidated",
    "Enriched",
    "Episode",
    "Forgotten",
    "Hardwon",
    "HardwonError",
    "Imported",
    "InputError",
    "Learned",
    "Lesson",
    "Match",
    "ModelError",
    "Modes",
    "Origin",
    "Recall",
    "Reflected",
    "ReflectedStep",
    "Run",
    "Setback",
    "Step",
    "StoreError",
    "Structure",
]
