"""Who may change a lesson. Every writer asks here, and proposes what it may not do itself."""

from hardwon.core.records import (
    DISTILLED,
    FAILURE,
    PROMOTED,
    SAID,
    SHARED,
    TAUGHT,
    Cause,
    Lesson,
    Writer,
)
from hardwon.store import Store

_BY_A_PERSON = (Cause.BY_HAND, Cause.KEPT, Cause.TAUGHT, Cause.PROMOTED, Cause.UNDONE)


def may_change(store: Store, lesson: Lesson, writer: Writer) -> bool:
    """Whether a writer may change a lesson's content or status without asking a person."""
    if writer == "person":
        return True
    if writer == "import" and store.experiences.custody(lesson) == "import":
        return True  # a copy follows its original, until a person here touches it
    if is_a_persons(store, lesson):
        return False
    if writer == "shared":
        return lesson.source == SHARED or lesson.status == "candidate" or lesson.is_unaccepted
    return writer in ("import", "upkeep") or lesson.source in (SAID, DISTILLED, FAILURE)


def is_a_persons(store: Store, lesson: Lesson) -> bool:
    """Whether a person has taught, edited, pinned, accepted or dropped a lesson."""
    is_firm = lesson.pinned or any(guard.action == "block" for guard in lesson.guards)
    if lesson.source in (TAUGHT, PROMOTED) or (is_firm and lesson.source != SHARED):
        return True
    if any(version.writer == "person" for version in lesson.versions):
        return True
    journal = store.experiences.observations(lesson.namespace, lesson.id)
    return any(line.cause in _BY_A_PERSON for line in journal if line.was) or (
        store.experiences.custody(lesson) == "person"
    )
