"""The lessons that wait for a person's decision."""

from hardwon.lessons.rules import DISTILLED, SAID, is_unsupported, rules
from hardwon.records import Lesson
from hardwon.results import ForReview
from hardwon.workspace import Workspace


def for_review(space: Workspace) -> list[ForReview]:
    """The candidates, the newest first, and then the rules that may have had their day."""
    waiting = space.store.experiences.active(space.searched, "candidate")
    candidates = [lesson for lesson in waiting if isinstance(lesson, Lesson)]
    unsupported = "it was said once, and has had no support in 90 days"
    return [
        *(ForReview(lesson, _why_a_candidate(lesson)) for lesson in reversed(candidates)),
        *(ForReview(rule, unsupported) for rule in rules(space) if is_unsupported(rule)),
    ]


def _why_a_candidate(lesson: Lesson) -> str:
    if lesson.source in (SAID, DISTILLED) and not lesson.held:
        return "it may have been meant for one task alone"
    return lesson.held or "it is a candidate"
