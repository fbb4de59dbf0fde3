"""Lets AI agents learn from how their work turned out. What is not exported here is private."""

from hardwon.api import Hardwon
from hardwon.attempts import Attempt, Reflected, ReflectedStep, Run, Step
from hardwon.errors import BatchPendingError, HardwonError, InputError, ModelError, StoreError
from hardwon.records import Citation, Episode, Lesson, Modes, Origin, Setback, Structure
from hardwon.results import (
    Conflict,
    Considered,
    Consolidated,
    Enriched,
    Forgotten,
    Imported,
    Learned,
    LessonStats,
    Match,
    Recall,
    Stats,
    Synced,
    Trial,
)

__all__ = [
    "Attempt",
    "BatchPendingError",
    "Citation",
    "Conflict",
    "Considered",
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
    "LessonStats",
    "Match",
    "ModelError",
    "Modes",
    "Origin",
    "Recall",
    "Reflected",
    "ReflectedStep",
    "Run",
    "Setback",
    "Stats",
    "Step",
    "StoreError",
    "Structure",
    "Synced",
    "Trial",
]
