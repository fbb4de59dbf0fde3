"""Brief a conversation from the store, which knows from its ledger what each has been given."""

from collections.abc import Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import partial

from hardwon.core.errors import StoreError
from hardwon.core.ids import content_id
from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import OPERATOR, Episode, Experience, Lesson, person_of
from hardwon.core.results import Briefing
from hardwon.core.text.facts import equality_key
from hardwon.core.text.identity import marker_of
from hardwon.core.text.passages import excerpt
from hardwon.hook.briefing import Rule, brief, wording_of
from hardwon.hook.context import Briefed, Context
from hardwon.hook.quotes import comparable
from hardwon.rules import trials
from hardwon.rules.changes import PASTED, rank, rules
from hardwon.rules.library import stored
from hardwon.store.events import Compacted, LedgerRow, Lookup, Skip
from hardwon.store.workspace import Workspace

_ENDLESS = 2**31
_QUOTE_CHARS = 300


def as_rule(lesson: Lesson) -> Rule:
    text = " ".join(": ".join(lesson.parts).split())
    if len(text) > LESSON_CHARS and not lesson.pinned:
        text = f"{excerpt(text, LESSON_CHARS)} (The whole is lesson {lesson.id}.)"
    if lesson.paths:
        text = f"(only for {', '.join(lesson.paths)}) {text}"
    if stated := lesson.stated:
        text = f"(from {stated.file}) {text}"
    person, later_words = person_of(lesson.author), _later_words(lesson)
    return Rule(
        id=lesson.id,
        status=lesson.status,
        text=later_words or text,
        pinned=lesson.pinned,
        last_said=lesson.last_said,
        person="" if person == OPERATOR else " ".join(person.split()),
        rank=rank(lesson),
        said=said_in(lesson),
        replaces=lesson.replaces,
        is_held=bool(lesson.held),
        wording=wording_of(lesson.text),
        meaning=int(content_id(repr(equality_key(lesson))), 16),
        marker=marker_of(lesson),
        about=lesson.would_replace if later_words else "",
        file=stated.file if stated else "",
        quote=comparable(stated.quote) if stated else "",
        is_unaccepted=lesson.is_unaccepted,
    )


def _later_words(proposal: Lesson) -> str:
    """Return what stands beside a rule while the user's own words against it wait for review."""
    is_against = proposal.would_replace and proposal.status == "candidate" and proposal.sayings
    if not is_against or proposal.proposes == "merge" or proposal.held == PASTED:
        return ""
    last, person = proposal.sayings[-1], person_of(proposal.author)
    quote = excerpt(" ".join(last.quote.split()), _QUOTE_CHARS)
    who = "the operator" if person == OPERATOR else person
    return f'On {last.time[:10]} {who} said "{quote}"'


def said_in(experience: Experience) -> list[tuple[str, str]]:
    """Return each conversation in which the operator gave an experience, with the time."""
    if isinstance(experience, Episode):
        return [(experience.conversation, experience.created)]
    return [(quote.conversation, quote.time) for quote in experience.sayings]


def briefing_for(
    space: Workspace, context: Context, in_files: Set[str], unit: str | None
) -> Briefing:
    """Write the lines that a conversation lacks, log them, and add them to its `context`.

    A trial is drawn once for a `unit`. With none, this is a preview, and leaves no record.
    """
    active, waiting = rules(space), rules(space, "candidate")
    against = (stored(space, x.would_replace) for x in waiting if _later_words(x))
    active += (x for x in against if x and x.is_unaccepted and x.status != "retired")
    every = (*active, *filter(_later_words, waiting))
    digest = content_id(*sorted(f"{rule.id} {rule.version} {rule.last_said}" for rule in every))
    if digest == context.digest:
        return Briefing()
    is_on_trial = unit and space.store.switches.get().trials == "on"
    gone = filter(None, (stored(space, id) for id in context.rules - {rule.id for rule in active}))
    known = [
        *active,
        *waiting,
        *(x if x.status == "candidate" else replace(x, status="retired") for x in gone),
    ]
    draw = partial(drawn, space, unit=str(unit)) if is_on_trial else None
    size = space.settings.briefing_chars
    text, briefed = brief(list(map(as_rule, known)), context, in_files, size, draw)
    is_news = text or active or briefed.withdrawn
    if unit and is_news and not _log_if_first(space, context, briefed._replace(digest=digest)):
        return briefing_for(space, context, in_files, unit)
    return Briefing(text, briefed.shown)


def _log_if_first(space: Workspace, context: Context, briefed: Briefed) -> bool:
    """Log a briefing and add it to the context, unless another caller has just given one.

    A context's nth briefing always gets the same id. The later caller takes in the first one's.
    """
    id = content_id(space.namespace, str(context.id), context.since, str(context.briefings))
    ledger, other = space.store.ledger, None
    with suppress(StoreError):  # a store that can only be read still gives its rules
        if not ledger.append_if_first(replace(space.row(briefed, context.id), id=id)):
            other = ledger.get(space.namespace, id)
    given = other.entry if other else None
    context.add_briefing(given if isinstance(given, Briefed) else briefed)
    return other is None


def drawn(space: Workspace, ids: Sequence[str], unit: str) -> list[str]:
    """Return those of these candidates that their trials show in a conversation."""
    row = space.row(Briefed(), unit)
    lessons = filter(None, (stored(space, id) for id in ids))
    return [x.id for x in lessons if x.status == "candidate" and trials.is_shown(space, x, row)]


def briefing_of(given: Sequence[Lesson]) -> str:
    """Return a briefing that has just these rules."""
    return _first_briefing(given, _ENDLESS)[0] or ""


def without_room(active: Sequence[Lesson], size: int) -> list[Lesson]:
    """Return the rules that a new conversation's briefing has no room for."""
    left_out = _first_briefing(active, size)[1].left_out
    return [rule for rule in active if rule.id in left_out]


def overflow(active: Sequence[Lesson], size: int) -> str | None:
    """Return a warning if a new conversation's briefing has no room for all these rules."""
    if not (left_out := without_room(active, size)):
        return None
    pins = sum(rule.pinned for rule in left_out)
    return (
        f"The briefing has no room for {len(left_out)} of {len(active)} rules, {pins} of them "
        "pinned. Retire some, or raise briefing_chars."
    )


def context_of(space: Workspace, conversation: str | None) -> Context:
    context = Context(conversation)
    for row in rows_in_context(space, conversation) if conversation else ():
        match row.entry:
            case Compacted(mark):
                context = Context(conversation, row.time, mark or "")
            case Briefed() as briefed:
                context.add_briefing(briefed)
            case Lookup(mode="on") as lookup:
                context.add_lookup(lookup.shown, lookup.near_miss)
            case Lookup() | Skip():
                context.add_lookup()
    return context


def rows_in_context(space: Workspace, conversation: str) -> list[LedgerRow]:
    """Return a conversation's ledger rows, from its last compaction on."""
    rows = space.store.ledger.in_conversation(space.namespace, conversation)
    compactions = (at for at, row in enumerate(rows) if isinstance(row.entry, Compacted))
    return rows[max(compactions, default=0) :]


def _first_briefing(given: Sequence[Lesson], size: int) -> tuple[str | None, Briefed]:
    active = [as_rule(lesson)._replace(status="active") for lesson in given]
    return brief(active, Context(), frozenset(), size)
