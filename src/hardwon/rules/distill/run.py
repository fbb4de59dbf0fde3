"""Distill the messages that wait, a batch at a time."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from filelock import FileLock, Timeout

from hardwon.core.errors import (
    BadOutputError,
    BatchPendingError,
    HardwonError,
    ModelError,
    NotFoundError,
    StoreError,
)
from hardwon.core.records import (
    DISTILLED,
    Lesson,
    Message,
    Progress,
    Quote,
    RuleChange,
    no_progress,
)
from hardwon.core.results import Distilled
from hardwon.core.text.announcements import may_announce
from hardwon.guards.learning import earned_by_words
from hardwon.hook.calls import Calls
from hardwon.hook.faults import append_fault
from hardwon.hook.queue import Notice
from hardwon.models.chain import Meter
from hardwon.models.roles import Roles
from hardwon.rules.distill.checks import RefusedError, checked, said_around
from hardwon.rules.distill.guard_checks import guard_in
from hardwon.rules.distill.project import Project, project_of
from hardwon.rules.distill.request import Answer, Proposal, request_for
from hardwon.rules.distill.schedule import BATCH, check_capture
from hardwon.rules.notices import notice_of
from hardwon.rules.operations import library, rules
from hardwon.rules.stale import stale_here
from hardwon.store.backend import Backend
from hardwon.store.inbox import Inbox
from hardwon.store.local_erasure import no_erasing
from hardwon.transfer.index import refresh

# Past these, the listing would cost more than the messages do. It has those that matter most.
_MOST_RULES, _MOST_OTHERS = 120, 30
# Enough to find one bad message among 30. A model that never gives JSON costs no more than this.
_MOST_SPLITS = 5


def distill(
    backend: Backend,
    inbox: Inbox,
    models: Roles,
    progress: Progress = no_progress,
    in_background: bool = False,
) -> Distilled:
    """Distill the waiting messages, a batch at a time.

    Each batch is stored as it ends. After a fault, the rest still wait, and `doctor` says why.
    In the background it reads one batch, and the user is told of it with their next prompt.
    """
    check_capture(backend)
    total = Distilled()
    with _alone(backend):
        waiting = inbox.waiting()
        for start in range(0, len(waiting), BATCH)[: 1 if in_background else None]:
            reader = _Reader(backend, inbox, models, tells=in_background)
            try:
                total += reader.read(waiting[start : start + BATCH])
            except BatchPendingError:
                raise
            except HardwonError as error:
                inbox.set_fault(str(error))
                if isinstance(error, ModelError):
                    reader.learn_announced(waiting[start:])
                raise
            progress("Distilling", total.messages, len(waiting))
    return total


@dataclass
class _Reader:
    """Reads one batch. With `tells`, it leaves the user a line for each change."""

    backend: Backend
    inbox: Inbox
    models: Roles
    tells: bool
    bad_answers: int = 0

    def read(self, batch: Sequence[Message]) -> Distilled:
        """Distill a batch. If no answer can be used, each half is tried, to find the fault."""
        try:
            return self._distill(batch)
        except BadOutputError as error:
            self.bad_answers += 1
            if len(batch) > 1 and self.bad_answers <= _MOST_SPLITS:
                return self.read(batch[: len(batch) // 2]) + self.read(batch[len(batch) // 2 :])
            self.inbox.set_aside(batch)
            why = f"{len(batch)} set aside, with no usable answer from {error}"
            append_fault([str(self.backend.settings.folder)], "distill", ModelError(why))
            return Distilled(lessons=tuple(self.learn_announced(batch)), refused=(why,))

    def learn_announced(self, messages: Sequence[Message]) -> list[Lesson]:
        """Learn the rules that need no model, from messages that the model could not read."""
        typed = (message for message in messages if message.is_overheard)
        quotes = [Quote(m.text, m.conversation, m.time) for m in typed if may_announce(m.text)]
        learned = self.backend.call(rules.learn_announced, quotes) if quotes else []
        refresh(self.backend, self.inbox.local.index, seconds=0)
        self.inbox.local.notices.add(self._notices(learned))
        return learned

    def _distill(self, batch: Sequence[Message]) -> Distilled:
        backend, known, meter = self.backend, _known(self.backend), Meter()
        calls = self.inbox.local.calls
        project = project_of(backend.settings, calls)
        request = request_for(known, batch, self.inbox.recent(), project)
        timeout = backend.settings.model_timeout
        answer = self.models.chain("distill").ask(request, Answer, timeout, meter)
        changes, refused = [], []
        for proposal in answer.changes:
            about = proposal.text[:80] or proposal.action
            try:
                changes.append(change := checked(proposal, known, batch))
                about = f"the guard of {about}"
                changes[-1] = _guarded(change, proposal, known, batch, project, calls)
            except RefusedError as error:
                refused.append(f"{about}: {error}")
        usage = meter.usage
        counts = (usage.calls, usage.input_tokens, usage.output_tokens, usage.cost)
        with no_erasing(backend.settings):
            if not self._is_as_it_was(batch, known):
                backend.call(rules.change_rules, [], *counts)
                why = "the whole answer, since what it rests on was erased or edited meanwhile"
                return Distilled(refused=(why,), usage=usage)
            changed = backend.call(rules.change_rules, changes, *counts, _unused(batch, changes))
            self.inbox.mark_distilled(batch, self._notices(changed))
        return Distilled(
            messages=len(batch), lessons=tuple(changed), refused=tuple(refused), usage=usage
        )

    def _is_as_it_was(self, batch: Sequence[Message], known: Sequence[Lesson]) -> bool:
        """Whether every text that the model was given is still there. If not, it reads again."""
        waiting = {(message.id, message.follows) for message in self.inbox.waiting()}
        if any((message.id, message.follows) not in waiting for message in batch):
            return False
        texts = {lesson.id: lesson.text for lesson in _known(self.backend)}
        try:
            return all(
                x.text == (texts.get(x.id) or self.backend.call(library.lesson, x.id).text)
                for x in known
            )
        except NotFoundError:
            return False

    def _notices(self, changed: Sequence[Lesson]) -> list[Notice]:
        return [notice_of(x) for x in changed if self.tells and (x.status != "candidate" or x.held)]


def _unused(batch: Sequence[Message], changes: Sequence[RuleChange]) -> tuple[tuple[str, str], ...]:
    """Return the conversation and the id of each overheard message that no change quotes."""
    kept = {(quote.conversation, quote.time) for change in changes for quote in change.sayings}
    unused = (m for m in batch if m.is_overheard and (m.conversation, m.time) not in kept)
    return tuple((message.conversation, message.id) for message in unused)


def _guarded(
    change: RuleChange,
    proposal: Proposal,
    known: Sequence[Lesson],
    batch: Sequence[Message],
    project: Project,
    calls: Calls,
) -> RuleChange:
    """Return a change with its proposed guard, as far as the past bears that out."""
    if change.action == "withdraw" or not change.sayings:
        return change
    listed = "\n".join(lesson.text for lesson in known if lesson.id == change.lesson)
    given = f"{said_around(change.sayings, batch)}\n{listed}"
    guard = guard_in(proposal, given, f"{change.sayings[0].quote}\n{change.text}", project)
    conversation = change.sayings[-1].conversation
    return replace(change, guard=guard and earned_by_words(calls, guard, conversation))


def _known(backend: Backend) -> list[Lesson]:
    """Return the rules, and the latest facts and candidates that distilling wrote, oldest first."""
    active = backend.call(rules.rules)[:_MOST_RULES]
    found = backend.call(library.lessons, search="", limit=_MOST_RULES + _MOST_OTHERS)
    others = [
        x for x in found if x.source == DISTILLED and x.status != "retired" and not x.would_replace
    ]
    others = [lesson for lesson in others if lesson not in active][:_MOST_OTHERS]
    stale = stale_here(backend.settings)
    stated = (x for x in backend.call(rules.stated_rules) if x.is_unaccepted and x.id not in stale)
    others += [x for x in stated if x.status != "retired"][: _MOST_RULES - len(active)]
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
