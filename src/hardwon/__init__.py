"""Lets AI agents learn from how their work turned out. What is not exported here is private."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hardwon.api import Hardwon
    from hardwon.core.errors import (
        BatchPendingError,
        HardwonError,
        InputError,
        ModelError,
        StoreError,
    )
    from hardwon.core.records import (
        Citation,
        Content,
        Episode,
        Guard,
        Lesson,
        Modes,
        Origin,
        Quote,
        Setback,
        Statement,
        Structure,
        Trigger,
        Version,
    )
    from hardwon.core.results import (
        Audit,
        Checked,
        Conflict,
        Considered,
        Consolidated,
        Distilled,
        Enriched,
        Erased,
        Forgotten,
        Imported,
        Learned,
        LessonStats,
        Match,
        Place,
        Planned,
        Recall,
        Stats,
        Synced,
        Trial,
    )
    from hardwon.core.runs import Attempt, Reflected, ReflectedStep, Run, Step
else:

    def __getattr__(name: str) -> type:
        """Import a public name when it is first asked for.

        The hook has no time to import them all.
        """
        for part in (
            ("core.errors", "core.records", "core.runs", "core.results", "api")
            if name in __all__
            else ()
        ):
            if found := getattr(import_module(f"hardwon.{part}"), name, None):
                return found
        raise AttributeError(f"module 'hardwon' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "Attempt",
    "Audit",
    "BatchPendingError",
    "Checked",
    "Citation",
    "Conflict",
    "Considered",
    "Consolidated",
    "Content",
    "Distilled",
    "Enriched",
    "Episode",
    "Erased",
    "Forgotten",
    "Guard",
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
    "Place",
    "Planned",
    "Quote",
    "Recall",
    "Reflected",
    "ReflectedStep",
    "Run",
    "Setback",
    "Statement",
    "Stats",
    "Step",
    "StoreError",
    "Structure",
    "Synced",
    "Trial",
    "Trigger",
    "Version",
]
