"""Choose what goes on the card, from the verdicts, the pinned lessons and the trials."""

from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from hardwon.core.records import Episode, Experience, Lesson, Quote
from hardwon.core.results import Considered
from hardwon.core.text.facts import facts_in
from hardwon.core.text.identity import marker_of
from hardwon.core.text.names import find_names
from hardwon.core.text.reading import read
from hardwon.core.text.render import rendered_size
from hardwon.hook.context import Context
from hardwon.rules import trials
from hardwon.rules.briefing import said_in
from hardwon.store.events import LedgerRow
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall.card import Card, Judged, write_card
from hardwon.transfer.recall.query import Query
from hardwon.transfer.recall.reconcile import reconcile

_HEADING_CHARS = 80


def choose_card(
    space: Workspace,
    query: Query,
    verdicts: list[Judged],
    lookup: LedgerRow,
    context: Context,
    once: bool,
    in_files: Set[str],
) -> Card:
    """Choose and write the card from the judge's verdicts.

    With `once`, what is still in the conversation's context is not shown again.

    `in_files` has the lessons that the agent reads elsewhere.
    """
    settings = space.settings
    left_out = _reasons_left_out(verdicts, query, context, once, in_files)
    left_out |= dict.fromkeys(_made_rules(space, verdicts, context), "a briefed rule says it")

    def fresh(entries: Iterable[Judged]) -> list[Judged]:
        return [judged for judged in entries if judged.experience.id not in left_out]

    settled = [j for j in verdicts if not _is_candidate(j) and not _file_has_it(j, query, once)]
    settled = [judged for judged in settled if not _is_in_files(judged.experience, in_files)]
    rejected = [judged for judged in settled if judged.verdict == "reject"]
    accepted = [judged for judged in settled if judged.verdict != "reject"]
    others = [j.experience for j in rejected if not j.is_near]
    best = reconcile(space, accepted, others, settings.card_matches)
    matches, on_card = fresh(best), {judged.experience for judged in best}
    near = [j for j in rejected if j.is_near and j.experience not in on_card][:1]
    # A near miss is a warning about this message, so only the same warning is not repeated.
    warned = context.near_misses if once else set()
    near = [j for j in near if j.experience.id not in warned | context.rules]
    near_miss = next((j for j in near if not _is_an_echo(j.experience, query, context, once)), None)
    pinned = [] if context.id else [x for x in _pins(space) if x not in on_card]

    def card(on_trial: list[Judged]) -> Card:
        return write_card(matches, near_miss, pinned, query.terms, settings.card_chars, on_trial)

    # A candidate gets only the room that is left, so no trial withholds anything else.
    matching = fresh(j for j in verdicts if _is_candidate(j) and j.verdict != "reject")
    written = card(matching[: max(0, settings.card_matches - len(best))])
    if fitting := [judged for judged in written.matches if _is_candidate(judged)]:
        withheld = (
            j.experience.id for j in fitting if not trials.is_shown(space, j.experience, lookup)
        )
        left_out |= dict.fromkeys(withheld, "its trial withheld it")
        written = card(fresh(fitting))
    return replace(written, reasons_left_out=left_out)


def explained(verdicts: list[Judged], card: Card) -> tuple[Considered, ...]:
    def reason(judged: Judged) -> str:
        id = judged.experience.id
        if id in card.shown:
            return "it is on the card"
        if card.near_miss and card.near_miss.experience.id == id:
            return "it is the near miss"
        if judged.verdict == "reject":
            return "the judge rejected it"
        same = (m.experience.id for m in card.matches if id in m.stands_for)
        other = next(same, None)
        return card.reasons_left_out.get(id) or (
            f"{other} says the same" if other else "the card is full"
        )

    return tuple(
        Considered(
            id=judged.experience.id,
            kind=judged.experience.kind,
            verdict=judged.verdict,
            score=round(judged.score, 3),
            why=judged.why,
            on_card=judged.experience.id in card.shown,
            fate=reason(judged),
        )
        for judged in verdicts
    )


def _is_candidate(judged: Judged) -> bool:
    return isinstance(judged.experience, Lesson) and judged.experience.status == "candidate"


def _reasons_left_out(
    verdicts: list[Judged], query: Query, context: Context, once: bool, in_files: Set[str]
) -> dict[str, str]:
    """Map each experience that stays off the card, whatever its verdict, to the reason."""
    left_out = dict.fromkeys(
        context.cards if once else (), "it was shown earlier in this conversation"
    )
    left_out |= {j.experience.id: why for j in verdicts if (why := _file_has_it(j, query, once))}
    for experience in (judged.experience for judged in verdicts):
        if experience.id in context.rules:
            left_out[experience.id] = "it is in this conversation's briefing"
        elif _is_an_echo(experience, query, context, once):
            left_out[experience.id] = "it was said in this conversation"
        elif _is_in_files(experience, in_files):
            left_out[experience.id] = "it is in the agent's own files"
        elif isinstance(experience, Lesson) and experience.status == "candidate":
            if experience.held:
                left_out[experience.id] = "it waits for a person"
            elif experience.is_rule and context.id:
                left_out[experience.id] = "its trial is drawn in the briefing"
    return left_out


def _file_has_it(judged: Judged, query: Query, is_for_a_host: bool) -> str:
    """Return why an instruction file's rule stays off the card, if it does."""
    if not isinstance(lesson := judged.experience, Lesson) or not lesson.stated:
        return ""
    if is_for_a_host:
        return "a host gets it from its file, or in the briefing"
    folders = [glob.partition("/")[0] for glob in lesson.paths if glob.endswith("/**")]
    is_elsewhere = folders and not any(folder in query.text for folder in folders)
    return "it is for another folder" if is_elsewhere else ""


def _made_rules(space: Workspace, verdicts: list[Judged], context: Context) -> list[str]:
    """Return the matching episodes whose words the conversation already has, as a rule."""
    matching = (j.experience for j in verdicts if j.verdict != "reject" or j.is_near)
    episodes = [episode for episode in matching if isinstance(episode, Episode)]
    rules = space.store.experiences.rules(space.searched) if episodes and context.rules else []
    sayings = [saying for rule in rules if rule.id in context.rules for saying in rule.sayings]
    return [episode.id for episode in episodes if sayings and _says_no_more(episode, sayings)]


def _says_no_more(episode: Episode, sayings: Sequence[Quote]) -> bool:
    """Whether rules quote an episode, and the episode adds no fact about a named system."""
    rest = episode.feedback
    for saying in sayings:
        rest = (
            rest.replace(saying.quote, "") if saying.conversation == episode.conversation else rest
        )
    facts = " ".join(facts_in(rest))
    names = {name.key for name in find_names(facts)}
    return rest != episode.feedback and read(episode).coined.isdisjoint(names)


def _is_an_echo(experience: Experience, query: Query, context: Context, once: bool) -> bool:
    """Whether an experience only repeats what the operator has said in this conversation.

    Without `once`, the caller may not keep earlier turns, so only this message counts.
    """
    if once and context.has_said(said_in(experience)):
        return True
    if isinstance(experience, Lesson):
        return context.has_said(said_in(experience)) and experience.sayings[-1].quote in query.text
    return bool(context.id) and experience.feedback == query.text


def _is_in_files(experience: Experience, in_files: Set[str]) -> bool:
    """Whether the agent reads a rule or skill in its own files."""
    if not isinstance(experience, Lesson):
        return False
    return experience.target != "brief-note" and marker_of(experience) in in_files


def _pins(space: Workspace) -> list[Lesson]:
    """Return the newest pinned lessons that fit in one card, for a message in no conversation."""
    room = space.settings.card_chars
    kept: list[Lesson] = []
    for lesson in filter(space.sees, reversed(space.store.experiences.pins(space.searched))):
        if (room := room - rendered_size(lesson) - _HEADING_CHARS) < 0 and kept:
            break
        kept.append(lesson)
    return kept[::-1]
