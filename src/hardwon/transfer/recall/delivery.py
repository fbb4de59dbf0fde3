"""Find out whether daily use would deliver a lesson, among all else that is stored."""

from collections.abc import Sequence
from dataclasses import replace

from hardwon.core.choices import Status
from hardwon.core.records import Lesson
from hardwon.core.redact import redact
from hardwon.core.results import Delivery
from hardwon.rules.briefing import briefing_of, without_room
from hardwon.rules.changes import rules
from hardwon.rules.search import state_of
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall.card import write_card
from hardwon.transfer.recall.lookup import verdicts_on
from hardwon.transfer.recall.query import Query


def delivery(space: Workspace, lesson: Lesson, messages: Sequence[str]) -> Delivery:
    """Work out how a lesson would reach an agent for each message, as if active.

    Nothing is logged.
    """
    if _is_briefed(space, lesson):
        return Delivery(briefing_of([lesson]), (None,) * len(messages))
    return Delivery(None, tuple(_card(space, lesson, message) for message in messages))


def _is_briefed(space: Workspace, lesson: Lesson) -> bool:
    if not lesson.is_rule or lesson.status == "retired":
        return False
    holding = list(dict.fromkeys([*rules(space), lesson]))
    return lesson not in without_room(holding, space.settings.briefing_chars)


def _card(space: Workspace, lesson: Lesson, message: str) -> str | None:
    """Return the card with this lesson alone, if it is among a message's best matches."""
    query = Query(redact(message))
    statuses: list[Status] = ["active", "candidate"] if lesson.status == "candidate" else ["active"]
    matches = [
        judged
        for judged in verdicts_on(space, query, statuses)
        if judged.verdict != "reject"
        and (judged.experience == lesson or state_of(judged.experience) != "candidate")
    ]
    best = sorted(matches, key=lambda judged: -judged.score)[: space.settings.card_matches]
    active = replace(lesson, status="active")
    own = [replace(judged, experience=active) for judged in best if judged.experience == lesson]
    return write_card(own, None, [], query.terms, space.settings.card_chars).text if own else None
