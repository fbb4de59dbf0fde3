"""Choose what goes on the card, from the verdicts, the pinned lessons and the trials."""

from hardwon.lessons import trials
from hardwon.lessons.sync import synced_ids
from hardwon.recall.card import Card, write_card
from hardwon.recall.judged import Judged
from hardwon.recall.query import Query
from hardwon.recall.reconcile import reconcile
from hardwon.records import LedgerRow, Lesson
from hardwon.workspace import Workspace


def choose_card(space: Workspace, query: Query, verdicts: list[Judged], lookup: LedgerRow) -> Card:
    """A candidate gets only the room that is left, so no trial withholds anything else."""
    settings = space.settings
    verdicts = _without_synced(space, verdicts)
    candidates = [judged for judged in verdicts if _is_candidate(judged)]
    settled = [judged for judged in verdicts if not _is_candidate(judged)]
    rejected = [judged for judged in settled if judged.verdict == "reject"]
    matches = reconcile(
        [judged for judged in settled if judged.verdict != "reject"],
        [judged.experience for judged in rejected if not judged.is_near],
        settings.card_matches,
    )
    on_card = {judged.experience for judged in matches}
    near_miss = next((j for j in rejected if j.is_near and j.experience not in on_card), None)
    pinned = [x for x in _unseen_pins(space, lookup.conversation) if x not in on_card]

    def card(on_trial: list[Judged]) -> Card:
        return write_card(matches, near_miss, pinned, query.terms, settings.card_chars, on_trial)

    matching = [judged for judged in candidates if judged.verdict != "reject"]
    with_all = card(matching[: settings.card_matches - len(matches)])
    fitting = [judged for judged in with_all.matches if _is_candidate(judged)]
    if not fitting:
        return with_all
    return card([judged for judged in fitting if trials.is_shown(space, judged.experience, lookup)])


def _is_candidate(judged: Judged) -> bool:
    return isinstance(judged.experience, Lesson) and judged.experience.status == "candidate"


def _without_synced(space: Workspace, verdicts: list[Judged]) -> list[Judged]:
    """A rule or a skill that is in the agent's own files reaches it there."""
    lessons = (j.experience for j in verdicts if isinstance(j.experience, Lesson))
    elsewhere = {lesson.id for lesson in lessons if lesson.target != "brief-note"}
    synced = elsewhere and elsewhere & synced_ids(space)
    return [judged for judged in verdicts if judged.experience.id not in synced]


def _unseen_pins(space: Workspace, conversation: str | None) -> list[Lesson]:
    pinned = space.store.experiences.pinned(space.searched)
    if not pinned or not conversation:
        return pinned
    rows = space.store.ledger.in_conversation(space.namespace, conversation)
    seen = {id for row in rows for id in row.shown}
    return [lesson for lesson in pinned if lesson.id not in seen]
