"""Choose what goes on the card, from the verdicts, the pinned lessons and the trials."""

from collections.abc import Iterable, Set
from dataclasses import replace

from hardwon.config.repository import project_root
from hardwon.lessons import trials
from hardwon.lessons.sync import synced_ids
from hardwon.recall.card import Card, write_card
from hardwon.recall.judged import Judged
from hardwon.recall.query import Query
from hardwon.recall.reconcile import covers, reconcile
from hardwon.records import LedgerRow, Lesson
from hardwon.results import Considered
from hardwon.text.render import rendered_size
from hardwon.workspace import Workspace

COMPACTED = "compact"
_HEADING_CHARS = 80


def choose_card(
    space: Workspace,
    query: Query,
    verdicts: list[Judged],
    lookup: LedgerRow,
    once: bool,
    in_files: Set[str] | None,
) -> Card:
    """With `once`, what is still in the conversation's context is not shown again.

    `in_files` has the lessons that the agent reads elsewhere: by default, in this project's files.
    """
    settings = space.settings
    seen = _in_context(space, lookup.conversation)
    synced = _synced(verdicts, in_files or frozenset() if space.caller else in_files)
    fates = dict.fromkeys(synced, "it is synced to the agent's own files")
    fates |= dict.fromkeys(seen if once else (), "it was shown earlier in this conversation")

    def fresh(entries: Iterable[Judged]) -> list[Judged]:
        return [judged for judged in entries if judged.experience.id not in fates]

    settled = [j for j in verdicts if not _is_candidate(j) and j.experience.id not in synced]
    rejected = [judged for judged in settled if judged.verdict == "reject"]
    best = reconcile(
        [judged for judged in settled if judged.verdict != "reject"],
        [judged.experience for judged in rejected if not judged.is_near],
        settings.card_matches,
    )
    matches, on_card = fresh(best), {judged.experience for judged in best}
    near = [j for j in rejected if j.is_near and j.experience not in on_card][:1]
    # A near miss is a warning about this message, so only the same warning is not repeated.
    near_miss = next((j for j in near if not once or f"near {j.experience.id}" not in seen), None)
    pinned = [x for x in _pins(space) if x.id not in seen and x not in on_card]

    def card(on_trial: list[Judged]) -> Card:
        return write_card(matches, near_miss, pinned, query.terms, settings.card_chars, on_trial)

    # A candidate gets only the room that is left, so no trial withholds anything else.
    matching = fresh(j for j in verdicts if _is_candidate(j) and j.verdict != "reject")
    written = card(matching[: max(0, settings.card_matches - len(best))])
    if fitting := [judged for judged in written.matches if _is_candidate(judged)]:
        withheld = (
            j.experience.id for j in fitting if not trials.is_shown(space, j.experience, lookup)
        )
        fates |= dict.fromkeys(withheld, "its trial withheld it")
        written = card(fresh(fitting))
    return replace(written, fates=fates)


def explained(verdicts: list[Judged], card: Card) -> tuple[Considered, ...]:
    def fate(judged: Judged) -> str:
        id = judged.experience.id
        if id in card.shown:
            return "it is on the card"
        if card.near_miss and card.near_miss.experience.id == id:
            return "it is the near miss"
        if judged.verdict == "reject":
            return "the judge rejected it"
        same = (m.experience.id for m in card.matches if covers(m, judged.experience))
        other = next(same, None)
        return card.fates.get(id) or (f"{other} says the same" if other else "the card is full")

    return tuple(
        Considered(
            id=judged.experience.id,
            kind=judged.experience.kind,
            verdict=judged.verdict,
            score=round(judged.score, 3),
            why=judged.why,
            on_card=judged.experience.id in card.shown,
            fate=fate(judged),
        )
        for judged in verdicts
    )


def _is_candidate(judged: Judged) -> bool:
    return isinstance(judged.experience, Lesson) and judged.experience.status == "candidate"


def _synced(verdicts: list[Judged], in_files: Set[str] | None) -> set[str]:
    lessons = (j.experience for j in verdicts if isinstance(j.experience, Lesson))
    elsewhere = {lesson.id for lesson in lessons if lesson.target != "brief-note"}
    if elsewhere and in_files is None:
        in_files = synced_ids(project_root())
    return elsewhere & set(in_files or ())


def _pins(space: Workspace) -> list[Lesson]:
    """The newest that fit in one card, however many turns it takes to show them."""
    room = space.settings.card_chars
    kept: list[Lesson] = []
    for lesson in reversed(space.store.experiences.pinned(space.searched)):
        if (room := room - rendered_size(lesson) - _HEADING_CHARS) < 0 and kept:
            break
        kept.append(lesson)
    return kept[::-1]


def _in_context(space: Workspace, conversation: str | None) -> set[str]:
    """What the conversation has been shown since it was last compacted."""
    seen: set[str] = set()
    for row in (
        space.store.ledger.in_conversation(space.namespace, conversation) if conversation else ()
    ):
        if row.event == COMPACTED:
            seen.clear()
        elif row.event == "lookup" and row.details.get("mode") == "on":
            seen |= {*row.shown, f"near {row.details.get('near_miss')}"}
    return seen
