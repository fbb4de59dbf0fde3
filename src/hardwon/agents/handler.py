"""What hardwon does for each event of a conversation, live or in a replay."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, field, replace
from functools import singledispatchmethod

from hardwon.agents import events
from hardwon.backends.backend import Backend
from hardwon.distill import schedule
from hardwon.distill.feedback import is_capturing
from hardwon.errors import NotFoundError, StoreError
from hardwon.operations import conversation as live
from hardwon.operations import memory
from hardwon.recall.context import context_id
from hardwon.records import Experience, Message, Saying
from hardwon.results import Briefing
from hardwon.store.inbox import Inbox
from hardwon.text.facts import is_worth_recalling
from hardwon.text.instructions import said_before
from hardwon.text.message import own_words

_ERROR_END_CHARS = 1000
_MOST_SAID_BEFORE = 20


@dataclass(frozen=True)
class Reply:
    briefing: Briefing = field(default=Briefing())
    card: str | None = None
    shown: tuple[str, ...] = ()
    """The ids on the card."""
    learned: tuple[Experience, ...] = ()
    """What the user is to be told of."""


@dataclass(frozen=True)
class Handler:
    backend: Backend
    inbox: Inbox
    in_files: Callable[[], tuple[str, ...]]
    """Gives the ids of the lessons that the host loads by itself."""
    failing_open: Callable[[str], AbstractContextManager[None]]
    """Guards one part of the work, so that a fault in it doesn't cost the others."""

    @singledispatchmethod
    def handle(self, event: events.Event) -> Reply:
        raise TypeError(f"{type(event).__name__} has no handler.")

    @handle.register
    def _started(self, event: events.Started) -> Reply:
        if not event.conversation:
            return Reply()
        where = (event.conversation, event.subagent)
        return Reply(self.backend.call(live.briefing, *where, event.is_emptied, self.in_files()))

    @handle.register
    def _prompted(self, event: events.Prompted) -> Reply:
        learned: list[Experience] = []
        if event.conversation and event.is_typed:
            with self.failing_open("capture"):
                learned += self._hear(event.conversation, event.text, event.unfinished)
            with self.failing_open("notices"):
                learned += self._distilled_lately()
        return replace(self._look_up(event, event.text), learned=tuple(learned))

    @handle.register
    def _refused(self, event: events.CallRefused) -> Reply:
        if not event.conversation:
            return Reply()
        return Reply(learned=self._hear(event.conversation, event.text, event.call, True))

    @handle.register
    def _retracted(self, event: events.Retracted) -> Reply:
        task = own_words(event.task)
        own = [m.text for m in self.inbox.recent() if m.conversation == event.conversation]
        if own and own[-1] != task:
            self.inbox.erase(lambda *message: message == (event.conversation, own[-1]))
            self.backend.call(live.retraction, event.conversation, own[-1], task)
        return Reply()

    @handle.register
    def _failed(self, event: events.CallFailed) -> Reply:
        return self._look_up(event, _both_ends(event.error))

    @handle.register
    def _answered(self, event: events.Answered) -> Reply:
        self.backend.call(live.answer, event.conversation, event.text)
        if is_capturing(self.backend):
            self.inbox.set_answer(event.conversation, schedule.answer_to_keep(event.text))
        return Reply()

    @handle.register
    def _compacted(self, event: events.Compacted) -> Reply:
        within = context_id(event.conversation, event.subagent)
        self.backend.call(live.compaction, within, event.mark)
        return Reply()

    @handle.register
    def _ended(self, event: events.Ended) -> Reply:
        schedule.note_ending(self.inbox, event.conversation)
        return Reply()

    def _hear(
        self, conversation: str, text: str, unfinished: str, is_refusal: bool = False
    ) -> tuple[Experience, ...]:
        """Keep the operator's words for distilling, and capture what needs no model."""
        settings, earlier = self.backend.settings, tuple[Saying, ...]()
        will_distill = False
        with self.failing_open("inbox"):
            will_distill = schedule.is_available(settings, self.inbox)
            message = self._keep(conversation, text, unfinished, is_refusal)
            if message and not will_distill:
                earlier = tuple(said_before(message, self.inbox.recent()))[-_MOST_SAID_BEFORE:]
        learned = self.backend.call(
            live.prompt, conversation, text, unfinished, is_refusal, earlier, not will_distill
        )
        if learned.rules or learned.duplicate:
            return learned.rules
        is_news = learned.episode and is_worth_recalling(learned.episode)
        return (learned.episode,) if learned.episode and is_news else ()

    def _keep(
        self, conversation: str, text: str, unfinished: str, is_refusal: bool
    ) -> Message | None:
        if not is_capturing(self.backend):
            return None
        follows = unfinished if is_refusal else self.inbox.last_answer(conversation) or unfinished
        message = schedule.to_keep(self.backend.settings, conversation, text, follows, is_refusal)
        if message:
            self.inbox.add([message])
        self.inbox.set_answer(conversation, "")
        return message

    def _distilled_lately(self) -> Iterator[Experience]:
        for id in self.inbox.take_notices():
            from hardwon.operations import library

            with suppress(NotFoundError):
                lesson = self.backend.call(library.lesson, id)
                if lesson.status != "candidate" or lesson.held:
                    yield lesson

    def _look_up(self, event: events.Event, text: str) -> Reply:
        reply = Reply()
        with self.failing_open("recall"):
            found = self.backend.call(
                memory.recall,
                text,
                context_id(event.conversation, event.subagent) or None,
                once=True,
                in_files=self.in_files(),
                after_failure=isinstance(event, events.CallFailed),
                project=self.backend.settings.project_name,
            )
            card = (found.card or "").removeprefix(found.briefing or "").strip()
            shown = tuple(match.id for match in (*found.matches, found.near_miss) if match)
            reply = Reply(Briefing(found.briefing, found.briefed), card or None, shown)
            if not found.lookup_id:
                raise StoreError(found.degraded)
        return reply


def _both_ends(error: str) -> str:
    """Some programs print the cause first, and others last."""
    rest = error[_ERROR_END_CHARS:]
    return (
        error
        if len(rest) <= _ERROR_END_CHARS
        else f"{error[:_ERROR_END_CHARS]}\n{rest[-_ERROR_END_CHARS:]}"
    )
