"""Lets AI agents learn from how their work turned out. What is not exported here is private."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from hardwon.api import Hardwon
else:

    def __getattr__(name: str) -> type:
        """The hook runs before every prompt, and needs only a part of what `Hardwon` imports."""
        if name != "Hardwon":
            raise AttributeError(f"module 'hardwon' has no attribute {name!r}")
        from hardwon.api import Hardwon

        return Hardwon

    def __dir__() -> list[str]:
        return __all__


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
