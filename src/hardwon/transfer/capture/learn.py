"""Decide what a follow-up message is, and store it if it is a report or a lesson."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import get_args

from hardwon.core.clock import now, stamp
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.limits import checked_text
from hardwon.core.records import SAID, Episode, Experience, Outcome, Quote, RuleChange, Setback
from hardwon.core.redact import redact
from hardwon.core.results import Learned
from hardwon.core.text import words
from hardwon.core.text.facts import content_terms, statement_of
from hardwon.core.text.fence import DELIVERED, without_blocks
from hardwon.core.text.message import is_host_prose, own_words
from hardwon.core.text.names import numbers, specifics
from hardwon.core.text.words import share
from hardwon.hook.context import Briefed
from hardwon.rules import changes, library, trials
from hardwon.rules.announced import announced_rules, to_remember
from hardwon.store.events import Captured, LedgerRow, Lookup, NotCaptured
from hardwon.store.workspace import LOCAL, Caller, Workspace
from hardwon.transfer.capture import cues
from hardwon.transfer.capture.reports import Finding, find_report

# The worker takes a second or so. A report that waited longer may be older than what is stored.
_DELAY = timedelta(minutes=1)


@dataclass(frozen=True)
class FollowUp:
    task: str
    answer: str
    feedback: str
    outcome: Outcome | None = None
    conversation: str | None = None
    interrupted: bool = False
    is_live: bool = False
    """True for an ordinary prompt, which is seldom a report. False for explicit feedback."""
    finds_rules: bool = True
    age: timedelta = timedelta()
    """How long it waited in the hook's queue."""
    caller: Caller = LOCAL

    def time_said(self) -> str:
        return stamp(datetime.fromisoformat(self.caller.queued_at or now()) - self.age)

    @property
    def normalized(self) -> list[str]:
        return [words.normalize(text) for text in (self.task, self.answer, self.feedback)]

    @property
    def conversation_id(self) -> str:
        """Return the conversation's id, or with none given, a hash of the follow-up's own text."""
        return self.conversation or content_id(*self.normalized)


def learn(space: Workspace, given: FollowUp) -> Learned:
    follow_up = _cleaned(space, given)
    if space.store.switches.get().capture == "off":
        return Learned(outcome="none", reason="capture is off")
    if earlier := given.caller.earlier_row(space):
        return _as_before(space, earlier)
    learned = _capture(space, follow_up)
    given.caller.log_once(space, space.row(_ledger_entry(learned), follow_up.conversation))
    return learned


def _ledger_entry(learned: Learned) -> Captured | NotCaptured:
    if not (stored := learned.episode or learned.lesson):
        return NotCaptured(learned.reason)
    entry = Captured(kind=stored.kind, outcome=learned.outcome)
    return (
        entry._replace(repeats=stored.id) if learned.duplicate else entry._replace(stored=stored.id)
    )


def _as_before(space: Workspace, row: LedgerRow) -> Learned:
    """Answer a report that is delivered twice, and change nothing, even if it was forgotten."""
    entry = row.entry
    if isinstance(entry, NotCaptured):
        return Learned(outcome="none", reason=entry.reason)
    id = entry.stored or entry.repeats if isinstance(entry, Captured) else None
    stored = space.store.experiences.get(space.namespace, id) if id else None
    if isinstance(stored, Episode):
        return Learned(outcome=stored.outcome, episode=stored, duplicate=True)
    if stored:
        return Learned(outcome="corrected", lesson=stored, duplicate=True)
    return Learned(outcome="none", reason="it was forgotten")


def _capture(space: Workspace, said: FollowUp) -> Learned:
    if said.outcome:
        return _capture_report(space, said)
    if is_host_prose(said.feedback):
        return Learned(outcome="none", reason="the host wrote it, not the operator")
    whole = Quote(said.feedback, said.conversation_id, said.time_said())
    if change := to_remember(whole):
        return _remember(space, change)
    learned = _capture_report(space, said)
    found = announced_rules(space, whole) if said.finds_rules else []
    told = tuple(x for x in changes.apply(space, found, SAID) if x.status == "active" or x.held)
    if told and not learned.episode:
        return Learned(outcome="corrected", lesson=told[0], rules=told)
    return replace(learned, rules=told)


def _remember(space: Workspace, change: RuleChange) -> Learned:
    if stored := tuple(changes.apply(space, [change], SAID)):
        return Learned(outcome="corrected", lesson=stored[0], rules=stored)
    if known := library.with_words(space, change.text):
        return Learned(outcome="corrected", lesson=known, duplicate=True)
    return Learned(outcome="none", reason="it was forgotten. `hardwon teach` stores it again")


def _capture_report(space: Workspace, said: FollowUp) -> Learned:
    finding = (
        Finding(said.outcome)
        if said.outcome
        else find_report(space, said.task, said.answer, said.feedback, said.is_live)
    )
    if finding.outcome is None:
        return Learned(outcome="none", reason=finding.reason, degraded=finding.degraded)
    if finding.stands_alone:
        episode, is_new = _store(
            space, _episode(space, replace(said, task="", answer=""), finding.outcome, ())
        )
        return Learned(outcome=episode.outcome, episode=episode, duplicate=not is_new)
    if said.interrupted and finding.outcome == "worked":
        return Learned(outcome="none", reason="the agent had not finished its answer")
    # Before the test for an echo, which only the side of a trial that saw the card can meet.
    trials.hear(space, said.task, said.conversation, finding.outcome, said.time_said())
    echoes = _echoed(space, said)
    if finding.outcome != "worked":
        echoes = ()
    elif echoes and not said.outcome and _adds_nothing(said):
        return Learned(outcome="none", reason=f"it only agrees with {echoes[0]}, from the card")
    episode, is_new = _store(space, _episode(space, said, finding.outcome, echoes))
    return Learned(
        outcome=episode.outcome, episode=episode, duplicate=not is_new, degraded=finding.degraded
    )


def _cleaned(space: Workspace, given: FollowUp) -> FollowUp:
    """Check and redact a follow-up, and remove any card, so that none is learned again."""
    if given.outcome not in (None, *get_args(Outcome)):
        raise InputError(f"The outcome is worked, failed or corrected, not {given.outcome!r}.")

    def operators(text: str, what: str) -> str:
        text = checked_text(text, what)
        own = own_words(text, space.settings.header_patterns)
        return redact(own or (without_blocks(text, DELIVERED).strip() if given.outcome else ""))

    cleaned = replace(
        given,
        task=operators(given.task, "task"),
        answer=redact(without_blocks(checked_text(given.answer, "answer"), DELIVERED)).strip(),
        feedback=operators(given.feedback, "feedback"),
    )
    if given.outcome and not (cleaned.task or cleaned.answer or cleaned.feedback):
        raise InputError("The task, the answer and the feedback are all empty.")
    return cleaned


def _adds_nothing(said: FollowUp) -> bool:
    before = f"{said.task}\n{said.answer}"
    new_terms = content_terms(said.feedback) - content_terms(before)
    return numbers(said.feedback) <= numbers(before) and len(new_terms) < 4


def _episode(
    space: Workspace, said: FollowUp, outcome: Outcome, echoes: tuple[str, ...]
) -> Episode:
    return Episode(
        id=content_id("episode", said.conversation_id, *said.normalized, outcome),
        namespace=space.namespace,
        created=said.time_said(),
        author=space.author,
        conversation=said.conversation_id,
        task=said.task,
        answer=said.answer,
        feedback=said.feedback,
        outcome=outcome,
        verified=not cues.is_hedged(said.feedback),
        echoes=echoes,
        outcome_given=said.outcome is not None,
        folders=space.folders,
        is_delayed=said.caller.queued_at is not None or said.age > _DELAY,
    )


def _store(space: Workspace, episode: Episode) -> tuple[Episode, bool]:
    """Store an episode, joined to any open thread. Returns it as stored, and whether it is new."""
    with space.transaction():
        earlier = space.store.experiences.in_conversation(space.namespace, episode.conversation)
        if same := next((other for other in earlier if other.id == episode.id), None):
            return same, False
        if earlier and _carries_on(episode, last := earlier[-1]):
            setbacks = (*last.setbacks, Setback(last.id, last.answer, last.feedback))
            episode = replace(episode, task=last.task, setbacks=setbacks)
        given = "\n".join(reversed(episode.parts))
        episode = replace(episode, specifics=specifics(given))
        is_new = space.store.experiences.add(episode)
        if is_new and space.models.is_named("capture"):
            space.store.jobs.add(episode)
        return episode, is_new


def _carries_on(episode: Episode, last: Episode) -> bool:
    """Whether an episode is another try at the task that the last one left open."""
    known_as = {words.normalize(text) for text in (last.task, last.feedback)}
    is_open = last.outcome != "worked" and last.author == episode.author
    return is_open and words.normalize(episode.task) in known_as


# An answer that puts a fact in its own words still keeps about this much of the fact's wording.
_REPEATS = 0.4


def _echoed(space: Workspace, said: FollowUp) -> tuple[str, ...]:
    """Return the experiences that the agent was shown for this task and gave back in its answer."""
    shown = _shown(space, said)
    return tuple(dict.fromkeys(e.id for e in shown if _repeats(said.answer, statement_of(e))))


def _repeats(answer: str, known: str) -> bool:
    ours, theirs = content_terms(answer), content_terms(known)
    overlap = max(share(theirs, ours), share(ours, theirs))
    return overlap >= (_REPEATS / 4 if numbers(known) & numbers(answer) else _REPEATS)


def _shown(space: Workspace, said: FollowUp) -> Iterator[Experience]:
    ledger = space.store.ledger
    rows = ledger.lookups_of(space.namespace, said.task)
    if said.conversation:
        rows += ledger.in_conversation(space.namespace, said.conversation)
    # The hook has answered this very message before the worker reads it.
    deliveries = (row.entry for row in rows if not (said.is_live and row.is_about(said.feedback)))
    shown = (id for e in deliveries if isinstance(e, Lookup | Briefed) for id in e.shown)
    for id in dict.fromkeys(shown):
        found = (space.store.experiences.get(namespace, id) for namespace in space.searched)
        yield from filter(None, found)
