"""A project's state in this checkout: its briefing, that briefing's size, and what waits."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from hardwon.core.config.repository import project_root
from hardwon.core.errors import NotFoundError
from hardwon.core.records import Lesson
from hardwon.core.results import Briefing, ForReview
from hardwon.core.text.words import estimate_tokens
from hardwon.rules.operations import library, rules
from hardwon.rules.review import in_review_order
from hardwon.rules.stale import set_stale, stale_here
from hardwon.rules.sync import synced_markers
from hardwon.store import modes
from hardwon.store.backend import PAGE_ITEMS, Backend


def waiting(backend: Backend) -> list[ForReview]:
    """Return the lessons that wait for a decision, the most useful first."""
    items = backend.call(rules.review)
    for id, name in stale_here(backend.settings).items():
        with suppress(NotFoundError):
            if (lesson := backend.call(library.lesson, id)).status == "active":
                items = [item for item in items if item.lesson.id != id]
                items.append(ForReview(lesson, "stale", why_stale(lesson, name)))
    return in_review_order(items)


def why_stale(lesson: Lesson, name: str) -> str:
    is_in_force = lesson.is_rule or lesson.guards
    return f"{name} has gone, and it {'still holds' if is_in_force else 'is held back'}"


def keep(backend: Backend, ids: list[str]) -> list[Lesson]:
    """Activate lessons. One that is stale is no longer held back."""
    kept = backend.call(library.activate_many, ids)
    for lesson in kept:
        while name := stale_here(backend.settings).get(lesson.id):
            set_stale(backend.settings, lesson.id, name, False)
    return kept


_TOPICS = {
    "held": "held back",
    "guard": "guards",
    "contradicted": "contradicted",
    "new": "new rules",
    "candidate": "candidates",
    "stale": "stale",
    "unsupported": "old and said once",
}


@dataclass(frozen=True)
class Overview:
    briefing: str | None
    briefed: tuple[str, ...]
    rules: int
    """How many are active. The briefing leaves out any in the project's files, or with no room."""
    characters: int
    tokens: int
    waiting: dict[str, int]
    """How many lessons wait for review, by topic."""
    recall: str

    @property
    def size(self) -> str:
        """Return a sentence on the briefing's size, or on why there is none."""
        if self.recall != "on":
            return f"Recall is set to {self.recall}, so agents get no briefing."
        if not self.rules:
            return "There are no rules yet, so agents get no briefing."
        return (
            f"The briefing has {len(self.briefed)} of {self.rules} rules, "
            f"in {self.characters:,} characters or about {self.tokens:,} tokens."
        )

    @property
    def what_waits(self) -> str:
        if not self.waiting:
            return "Nothing waits for review."
        counts = ", ".join(f"{_TOPICS[topic]}: {count}" for topic, count in self.waiting.items())
        return f"Waiting for review: {sum(self.waiting.values())} ({counts})."


def briefing_here(backend: Backend) -> Briefing:
    """Return the briefing that a new conversation in this checkout would get."""
    in_files = tuple(synced_markers(project_root()))
    return backend.call(rules.preview_briefing, in_files)


def left_behind(backend: Backend) -> list[str]:
    """Return a line for each folder that has gone, and whose rules no other folder gets."""
    if not backend.settings.project_folder:
        return []
    ids: dict[str, list[str]] = {}
    for lesson in backend.call(library.lessons, status="active", limit=PAGE_ITEMS):
        if lesson.is_rule and lesson.folders and not any(map(os.path.isdir, lesson.folders)):
            ids.setdefault(lesson.folders[0], []).append(lesson.id)
    return [
        f"The folder {folder} has gone, and had rules: {', '.join(own)}. "
        "If this is that folder, `hardwon lessons edit ID --project` brings each one here."
        for folder, own in ids.items()
    ]


def overview(backend: Backend) -> Overview:
    briefing = briefing_here(backend)
    return Overview(
        briefing=briefing.text,
        briefed=briefing.briefed,
        rules=len(backend.call(rules.rules)),
        characters=len(briefing.text or ""),
        tokens=estimate_tokens(briefing.text) if briefing.text else 0,
        waiting=dict(Counter(item.topic for item in waiting(backend))),
        recall=backend.call(modes.mode).recall,
    )
