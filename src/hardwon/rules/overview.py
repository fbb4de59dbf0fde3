"""A project's state in this checkout: its briefing, that briefing's size, and what waits."""

import os
from collections import Counter
from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from hardwon.core.config.repository import project_root
from hardwon.core.errors import DeniedError, NotFoundError
from hardwon.core.records import Lesson, Statement
from hardwon.core.results import Briefing, ForReview
from hardwon.core.text.words import estimate_tokens
from hardwon.rules.file_edits import edit_back, edit_for
from hardwon.rules.instruction_files import followed, is_own, takes_new_rules
from hardwon.rules.operations import library, rules
from hardwon.rules.review import in_review_order
from hardwon.rules.stale import lines_gone, set_stale, stale_here
from hardwon.rules.sync import out_of_step, synced_markers
from hardwon.rules.team.sharing import files_behind
from hardwon.store import modes
from hardwon.store.backend import PAGE_ITEMS, Backend


def waiting(backend: Backend) -> list[ForReview]:
    """Return the lessons that wait for a decision, the most useful first."""
    settings, root = backend.settings, project_root()
    if files := [Statement(file=x, quote="", is_personal=is_own(x)) for x in followed(settings)]:
        with suppress(DeniedError):
            backend.call(rules.propose_for_files, [x for x in files if takes_new_rules(x.file)])
    items, gone = backend.call(rules.review), lines_gone(settings)
    reasons = stale_here(settings)
    for id in {*reasons, *gone}:
        with suppress(NotFoundError):
            lesson = backend.call(library.lesson, id)
            items = [item for item in items if item.lesson.id != id]
            if id in gone and gone[id].fate != "deleted":
                items.append(ForReview(lesson, "guard", f"its guard is on, but {gone[id].why}"))
            elif id not in gone and lesson.status == "active":
                items.append(ForReview(lesson, "stale", why_stale(lesson, reasons[id])))
    edits = ((item, edit_for(item.lesson, item.other, root)) for item in items)
    return in_review_order(replace(item, diff=edit.diff) if edit else item for item, edit in edits)


def why_stale(lesson: Lesson, name: str) -> str:
    return f"{name} has gone, and it {'is held back' if lesson.goes_stale else 'still holds'}"


def keep(backend: Backend, ids: list[str]) -> list[Lesson]:
    """Activate lessons, and write any edit that one of them proposes to an instruction file.

    One that is stale, or whose line has gone, is no longer held back.
    """
    gone, found = lines_gone(backend.settings), [backend.call(library.lesson, id) for id in ids]
    done = {lesson.id: _with_its_file(backend, lesson, gone) for lesson in found}
    rest = [id for id, lesson in done.items() if lesson is None]
    activated = iter(backend.call(library.activate_many, rest))
    kept = [lesson or next(activated) for lesson in done.values()]
    for lesson in (lesson for lesson in kept if not lesson.stated):
        while lesson.id not in gone and (name := stale_here(backend.settings).get(lesson.id)):
            set_stale(backend.settings, lesson.id, name, False)
    return kept


def _with_its_file(backend: Backend, lesson: Lesson, gone: Container[str]) -> Lesson | None:
    """Keep a lesson, if that takes more than activating it."""
    if lesson.id in gone:
        return backend.call(rules.restate, lesson.id)
    other = backend.call(library.lesson, lesson.would_replace) if lesson.would_replace else None
    if not (edit := edit_for(lesson, other, project_root())):
        return None
    edit.write()
    return backend.call(rules.restate, lesson.id, edit.stated)


@contextmanager
def taking_back(backend: Backend, id: str | None) -> Iterator[None]:
    """If the block undoes a proposal that was written to a file, undo that in the file too."""
    found = backend.call(library.get, id) if id else backend.call(library.last_capture)
    yield
    if not (isinstance(found, Lesson) and found.stated and (edits := found.edits_in_force)):
        return
    if edits[-1] not in backend.call(library.lesson, found.id).edits_in_force:
        for other in (backend.call(library.lesson, id) for id in edits[-1].merged):
            if other.would_replace and (edit := edit_back(other, found, project_root())):
                edit.write()


def revert(backend: Backend, id: str) -> Lesson:
    with taking_back(backend, id):
        return backend.call(library.revert, id)


_TOPICS = {
    "held": "held back",
    "guard": "guards",
    "contradicted": "contradicted",
    "new": "new rules",
    "candidate": "not yet on",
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
            return f"Recall is set to {self.recall}, so agents are told no rules."
        if not self.rules:
            return "There are no rules yet."
        return (
            f"Each conversation is told {len(self.briefed)} of {self.rules} rules, "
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


def unsynced(backend: Backend) -> list[str]:
    """Return a line for each of the project's files that is out of step with its rules."""
    return [*out_of_step(backend.call(library.to_sync), project_root()), *files_behind(backend)]
