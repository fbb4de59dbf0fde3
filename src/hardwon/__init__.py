"""Lets AI agents learn from how their work turned out. What is not exported here is private."""

from hardwon.api import Hardwon
from hardwon.errors import BatchPendingError, HardwonError, InputError, ModelError, StoreError
from hardwon.records import (
    Enriched,
    Episode,
    Forgotten,
    Imported,
    Learned,
    Lesson,
    Match,
    Modes,
    Recall,
    Setback,
    Structure,
)

__all__ = [
    "BatchPendingError",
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
    "Recall",
    "Setback",
    "StoreError",
    "Structure",
]
