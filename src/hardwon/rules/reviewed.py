"""Keep the rules that reviewers have asked for. Each is a candidate until a person keeps it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hardwon.core.records import REVIEWED, Lesson, RuleChange
from hardwon.core.redact import redact
from hardwon.core.text.safety import loosens_a_check
from hardwon.rules.changes import LOOSENS, apply, rules
from hardwon.rules.library import stored, with_quotes, with_words
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

_WAITS = "reviewers asked for it, and only you can turn it on"


def known(space: Workspace) -> list[Lesson]:
    """Return the rules that hold, and each that a review has brought, even if it was dropped."""
    every = space.store.experiences.lessons(space.namespace).values()
    own = [lesson for lesson in every if lesson.source == REVIEWED or lesson.stated]
    return list({lesson.id: lesson for lesson in (*rules(space), *own)}.values())


def take(space: Workspace, changes: Sequence[RuleChange]) -> Iterator[Lesson]:
    """Add each new rule, and give one that is known its further comments."""
    for change in changes:
        if not (old := stored(space, change.lesson) or with_words(space, change.text)):
            is_loose = change.held == LOOSENS or loosens_a_check(change.text)
            held = f"{_WAITS}. Mind that {LOOSENS}" if is_loose else _WAITS
            yield from apply(
                space, [replace(change, action="add", held=held, is_personal=False)], REVIEWED
            )
        elif old.source == REVIEWED and old.status == "candidate":
            quotes = [replace(saying, quote=redact(saying.quote)) for saying in change.sayings]
            with changing_lessons(space):
                space.store.experiences.rewrite(again := with_quotes(old, quotes))
            yield again
