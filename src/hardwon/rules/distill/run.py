"""Distill the messages that wait, a batch at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from filelock import FileLock, Timeout

from hardwon.core.errors import BatchPendingError, HardwonError, InputError, StoreError
from hardwon.core.records import DISTILLED, Lesson, Message, Progress, RuleChange, no_progress
from hardwon.core.results import Distilled
from hardwon.guards.learning import earned_by_words
from hardwon.models.chain import Meter
from hardwon.models.roles import Roles
from hardwon.rules.distill.checks import RefusedError, checked
from hardwon.rules.distill.request import Answer, request_for
from hardwon.rules.distill.schedule import BATCH
from hardwon.rules.notices import notice_of
from hardwon.rules.operations import library, rules
from hardwon.store import modes
from hardwon.store.backend import Backend
from hardwon.store.inbox import Inbox, local_state

# Past these, the listing would cost more than the messages do. It has those that matter most.
_MOST_RULES, _MOST_OTHERS = 120, 30


def distill(
    backend: Backend,
    inbox: Inbox,
    models: Roles,
    progress: Progress = no_progress,
    in_background: bool = False,
) -> Distilled:
    """Distill the waiting messages, a batch at a time.

    Each batch is stored as it ends. After a fault, the rest still wait, and `doctor` says why.

    In the background it makes one call, and the user is told of the result with their next prompt.
    """
    if backend.call(modes.mode).capture == "off":
        raise InputError("Capture is off, so nothing is sent to a model or learned.")
    total = Distilled()
    with _alone(backend):
        waiting = inbox.waiting()
        for start in range(0, len(waiting), BATCH)[: 1 if in_background else None]:
            batch = waiting[start : start + BATCH]
            try:
                done = _distill_batch(backend, inbox, models, batch)
            except BatchPendingError:
                raise
            except HardwonError as error:
                inbox.set_fault(str(error))
                raise
            news = (
                x for x in done.lessons if in_background and (x.status != "candidate" or x.held)
            )
            inbox.mark_distilled(batch, list(map(notice_of, news)))
            total += done
            progress("Distilling", total.messages, len(waiting))
    return total


def _distill_batch(
    backend: Backend, inbox: Inbox, models: Roles, batch: Sequence[Message]
) -> Distilled:
    known, meter = _known(backend), Meter()
    request = request_for(known, batch, inbox.recent())
    answer = models.chain("distill").ask(request, Answer, backend.settings.model_timeout, meter)
    changes, refused = [], []
    for proposal in answer.changes:
        try:
            changes.append(_backtested(backend, checked(proposal, known, batch)))
        except RefusedError as error:
            refused.append(f"{proposal.text[:80] or proposal.action}: {error}")
    quotes = [quote for change in changes for quote in change.sayings]
    kept = {(quote.conversation, quote.time) for quote in quotes}
    overheard = (m for m in batch if m.is_overheard and (m.conversation, m.time) not in kept)
    passed_over = tuple((message.conversation, message.id) for message in overheard)
    usage = meter.usage
    counts = (usage.calls, usage.input_tokens, usage.output_tokens, usage.cost)
    changed = backend.call(rules.change_rules, changes, *counts, passed_over)
    return Distilled(
        messages=len(batch), lessons=tuple(changed), refused=tuple(refused), usage=meter.usage
    )


def _backtested(backend: Backend, change: RuleChange) -> RuleChange:
    if not change.guard:
        return change
    with local_state(backend.settings) as local:
        earned = earned_by_words(local.calls, change.guard, change.sayings[-1].conversation)
    return replace(change, guard=earned)


def _known(backend: Backend) -> list[Lesson]:
    """Return the rules, and the latest facts and candidates that distilling wrote, oldest first."""
    active = backend.call(rules.rules)[:_MOST_RULES]
    found = backend.call(library.lessons, search="", limit=_MOST_RULES + _MOST_OTHERS)
    others = [x for x in found if x.source == DISTILLED and x.status != "retired"]
    others = [lesson for lesson in others if lesson not in active][:_MOST_OTHERS]
    return sorted([*active, *others], key=lambda lesson: lesson.created)


@contextmanager
def _alone(backend: Backend) -> Iterator[None]:
    """Hold the distilling lock, since two processes would pay twice for the same messages."""
    folder, seconds = backend.settings.folder, backend.settings.model_timeout
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with FileLock(folder / "distill.lock", timeout=seconds, mode=0o600):
            yield
    except Timeout as error:
        raise StoreError("Another process is distilling. Try again when it has ended.") from error
