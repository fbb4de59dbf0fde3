"""Look up one message, and log what was done."""

import time
from collections.abc import Mapping, Set
from dataclasses import asdict, dataclass, field, replace
from typing import Literal

from hardwon.core.choices import Status
from hardwon.core.errors import ModelError, StoreError
from hardwon.core.limits import LOGGED_CHARS, checked_text
from hardwon.core.records import Modes, Usage
from hardwon.core.redact import redact
from hardwon.core.results import Briefing, Recall
from hardwon.core.text.message import own_words, skip_reason
from hardwon.core.text.reading import read
from hardwon.core.text.words import estimate_tokens
from hardwon.models.chain import Meter
from hardwon.rules.briefing import briefing_for, context_of
from hardwon.rules.search import state_of
from hardwon.store.events import LedgerRow, Lookup, Skip, details_of
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall.card import Card, Judged
from hardwon.transfer.recall.local_judge import ProjectWords, judge_locally, project_words
from hardwon.transfer.recall.model_judge import judge_by_model
from hardwon.transfer.recall.query import Query
from hardwon.transfer.recall.selection import choose_card, explained
from hardwon.transfer.recall.shortlist import shortlist

_LOGGED_CANDIDATES = 10


@dataclass(frozen=True)
class _Judging:
    verdicts: list[Judged] = field(default_factory=list)
    judge: Literal["local", "model"] = "local"
    degraded: str | None = None
    restatement: str | None = None
    usage: Usage = field(default=Usage())


def recall(
    space: Workspace,
    message: str,
    conversation: str | None = None,
    *,
    once: bool = False,
    explain: bool = False,
    in_files: Set[str] = frozenset(),
    after_failure: bool = False,
    briefs: bool = True,
    given: Set[str] = frozenset(),
    dry_run: bool = False,
) -> Recall:
    """Look up a message, and return its card, after any briefing that the conversation lacks.

    `given` has the rules that the caller is about to give it.
    A dry run shows what the active experiences would give, and leaves no row and no draw.
    """
    started = time.perf_counter()
    modes = Modes() if dry_run else space.store.switches.get()
    mode = modes.recall
    text = own_words(checked_text(message, "message"), space.settings.header_patterns)
    row = space.row(Lookup(), conversation)
    context = context_of(space, conversation)
    context.rules |= given
    briefing = Briefing()
    if conversation and mode == "on" and briefs and not after_failure:
        briefing = briefing_for(space, context, in_files, conversation)
    briefed = Recall(
        lookup_id=row.id, card=briefing.text, briefing=briefing.text, briefed=briefing.briefed
    )
    if reason := skip_reason(message, text, mode):
        skip = replace(space.row(Skip(reason), conversation), id=row.id, time=row.time)
        if reason == "acknowledgement":
            skip = replace(skip, text={"message": redact(text)[:LOGGED_CHARS]})
        unlogged = None if dry_run else _log(space, skip)
        return replace(
            briefed, lookup_id="" if unlogged else row.id, skipped=reason, degraded=unlogged
        )

    query = Query(redact(text))

    judging = _judge(space, query, _statuses_to_search(space, modes))
    card = choose_card(space, query, judging.verdicts, row, context, once, in_files)
    shown = Card(None) if mode == "shadow" else card
    entry = Lookup(
        mode=mode,
        after_failure=after_failure,
        shown=tuple(shown.shown),
        near_miss=card.near_miss.experience.id if card.near_miss else None,
        card_tokens=estimate_tokens(shown.text) if shown.text else 0,
        entry_tokens=shown.sizes,
    )
    took = {**details_of(entry), "ms": round((time.perf_counter() - started) * 1e3, 1)}
    unlogged = None if dry_run else _log(space, _logged(row, query, judging, card, took))
    return replace(
        briefed,
        lookup_id="" if unlogged else row.id,
        judge=judging.judge,
        degraded=unlogged or judging.degraded,
        matches=tuple(judged.match for judged in shown.matches),
        near_miss=shown.near_miss.match if shown.near_miss else None,
        card="\n".join(filter(None, (briefing.text, shown.text))) or None,
        candidates=explained(judging.verdicts, card) if explain else (),
    )


def verdicts_on(space: Workspace, query: Query, statuses: list[Status]) -> list[Judged]:
    """Return what the judge says of the experiences that have one of these statuses."""
    return _judge(space, query, statuses).verdicts


def _log(space: Workspace, row: LedgerRow) -> str | None:
    """Append the row, or return why the store refused it. A read-only store still gives cards."""
    try:
        space.store.ledger.append(row)
    except StoreError as error:
        return f"the lookup was not logged: {error}"
    return None


def _statuses_to_search(space: Workspace, modes: Modes) -> list[Status]:
    """Return the statuses that take part in this lookup, and that some experience has."""
    is_trial = modes.trials == "on" and modes.recall == "on"
    wanted: list[Status] = ["active", "candidate"] if is_trial else ["active"]
    return [s for s in wanted if space.store.experiences.any_active(space.searched, s)]


def _judge(space: Workspace, query: Query, statuses: list[Status]) -> _Judging:
    if not statuses or not space.models.has("judge"):
        local = _judge_locally(space, query, statuses)
        return replace(local, degraded=space.models.why_withheld("judge") or local.degraded)

    meter = Meter()
    try:
        verdicts, restatement = judge_by_model(space, query, statuses, meter)
    except ModelError as error:
        local = _judge_locally(space, query, statuses)
        degraded = "; ".join(filter(None, (str(error), local.degraded)))
        return replace(local, degraded=degraded, usage=meter.usage)
    return _Judging(verdicts, "model", restatement=restatement, usage=meter.usage)


def _judge_locally(
    space: Workspace,
    query: Query,
    statuses: list[Status],
) -> _Judging:
    """Judge each status apart, so that a candidate can't crowd out what is active."""
    lists = [shortlist(space, query, status) for status in statuses]

    def judge(usual: ProjectWords) -> list[Judged]:
        return [judged for one in lists for judged in judge_locally(query, one.candidates, usual)]

    verdicts = judge(ProjectWords())
    # The project's prompts are read only if a name has decided something.
    if any(judged.is_by_name for judged in verdicts):
        readings = (read(judged.experience) for judged in verdicts)
        stored = {name.key for one in readings for name in (*one.subjects, *one.mentions)}
        usual = project_words(space, (stored & query.spellings) | query.names.keys())
        verdicts = judge(usual) if usual.familiar else verdicts
    return _Judging(verdicts, degraded=next((one.degraded for one in lists), None))


def _logged(
    row: LedgerRow, query: Query, judging: _Judging, card: Card, took: Mapping[str, object]
) -> LedgerRow:
    best = judging.verdicts[:_LOGGED_CANDIDATES]
    on_trial = [j.experience.id for j in card.matches if state_of(j.experience) == "candidate"]
    details = {
        **row.details,
        "judge": judging.judge,
        "candidates": [
            {"id": j.experience.id, "verdict": j.verdict, "score": round(j.score, 3)} for j in best
        ],
        "matches": [judged.experience.id for judged in card.matches],
        **({"on_trial": on_trial} if on_trial else {}),
        "card_chars": len(card.text or ""),
        **took,
        **asdict(judging.usage),
    }
    text = {
        "message": query.text[:LOGGED_CHARS],
        "restatement": judging.restatement,
        "why": {judged.experience.id: judged.why for judged in best},
        "degraded": judging.degraded,
    }
    return replace(row, details=details, text=text)
