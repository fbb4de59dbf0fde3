"""What the hook does for each event of a conversation, live or in a replay."""

from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple, Protocol

from hardwon.core import clock
from hardwon.core.errors import InputError
from hardwon.core.limits import LOGGED_CHARS, checked_text
from hardwon.core.redact import redact
from hardwon.core.text.announcements import may_announce
from hardwon.core.text.message import own_words, skip_reason
from hardwon.guards.call import Call
from hardwon.guards.checking import blocked_for, is_denial, is_sending_back
from hardwon.guards.findings import ReadyGuard
from hardwon.guards.shell import is_too_complex
from hardwon.guards.state import Work
from hardwon.hook.briefing import Rule, brief, wording_of
from hardwon.hook.command_prompt import TypedCommand, typed_command
from hardwon.hook.context import Context
from hardwon.hook.guarding import Guarding
from hardwon.hook.index import IndexState, local_revision
from hardwon.hook.local import LocalState
from hardwon.hook.location import Location
from hardwon.hook.own_commands import ONLY_THE_USER, lifts_a_guard
from hardwon.hook.queue import Job, JobKind
from hardwon.hook.quotes import comparable
from hardwon.hook.reply import FailingOpen, Found, Reply
from hardwon.hosts import events
from hardwon.hosts.events import Place
from hardwon.hosts.instructions import Loaded, markers_in, passages_in

_ERROR_END_CHARS = 1000
# In a long turn, the index of a store on the network is brought up to date this often.
_INDEX_SECONDS = 300


class FullLookup(NamedTuple):
    text: str
    context: str
    in_files: Set[str]
    after_failure: bool
    briefs: bool
    """Whether the store is to give the briefing too, since there is no index."""
    briefed: tuple[str, ...]


class SlowPath(Protocol):
    """What needs the store itself. The hook loads it only when the index is not enough."""

    def catch_up(self) -> None:
        """Do the queue's work that needs no model, and bring the index up to date."""

    def draw(self, ids: list[str], conversation: str) -> list[str]: ...

    def guards(self) -> list[ReadyGuard]: ...

    def obey(self, command: TypedCommand) -> str: ...


class Handler:
    """Handles one event. `instructions` gives the text of the files that the host loads itself."""

    def __init__(
        self,
        location: Location,
        local: LocalState,
        slow: Callable[[], SlowPath],
        look_up: Callable[[FullLookup], Found],
        failing_open: FailingOpen,
        work_of: Callable[[str], Work],
        instructions: Callable[[Place], Loaded] = lambda _: Loaded(),
    ) -> None:
        self._location = location
        self._local = local
        self._slow = slow
        self._look_up_in_full = look_up
        self._failing_open = failing_open
        self._work_of = work_of
        self._instructions = instructions
        self._state = IndexState()
        self._is_index_current = False
        self._suspended: set[str] = set()
        self._reply = Reply()

    def handle(self, event: events.Event, began: float) -> Reply:
        self._reply = Reply(event.place.context)
        with self._failing_open("index"):
            self._catch_up_for(event)
            self._is_index_current = True
        with self._failing_open("instruction files"):
            self._follow_files(event)
        match event:
            case events.Started(place, is_emptied) if place.conversation:
                self._started(place, is_emptied)
            case events.Prompted():
                self._prompted(event)
            case events.CallStarting():
                self._call_starting(event, began)
            case events.CallEnded():
                self._call_ended(event, began)
            case events.Answered():
                self._answered(event, began)
            case events.Compacted(place, mark):
                if not self._context(place).is_compaction_known(mark):
                    self._compacted(place, mark)
            case events.Ended(place):
                self._enqueue("ending", place)
                self._reply.needs_worker = True
        return self._reply

    def _catch_up_for(self, event: events.Event) -> None:
        """Read the index's state, after bringing it up to date if this event can't do without."""
        index, location = self._local.index, self._location
        state = index.state()
        self._state = state or self._state
        if location.is_local_store:
            revision = local_revision(location.folder, location.namespaces)
            is_due = not state or revision != state.revision or self._would_miss_something(event)
        else:
            is_due = not state or self._opens_a_conversation(event)
            if not state or clock.seconds() - state.time > _INDEX_SECONDS:
                index.set_state(self._state)  # so that no other event waits for the network too
                self._reply.needs_worker = True
        if is_due:
            self._slow().catch_up()
            self._state = index.state() or self._state
            self._reply.needs_worker |= self._state.unread_after is not None

    def _follow_files(self, event: events.Event) -> None:
        """Suspend the rules whose lines have left their files."""
        quotes = self._local.quotes(self._location.root)
        self._suspended = quotes.look(by_agent=isinstance(event, events.CallEnded)).suspended
        call = event.call if isinstance(event, events.CallStarting) else Call()
        quotes.expect_call(" ".join([call.command, *(write.path for write in call.writes)]))

    def _opens_a_conversation(self, event: events.Event) -> bool:
        """Some hosts have no event for that, and begin with a prompt."""
        if isinstance(event, events.Prompted) and not event.place.subagent:
            return self._local.contexts.get(event.place.context) is None
        return isinstance(event, events.Started) and not event.place.subagent

    def _would_miss_something(self, event: events.Event) -> bool:
        """Whether an event needs what the worker has not yet done, as after it was killed."""
        if not isinstance(event, events.Started | events.Prompted | events.CallStarting):
            return False
        said = self._local.queue.waiting(("prompt", "refusal", "retraction"))
        if any(job.kind == "retraction" or may_announce(job.text) for job in said):
            return True
        if isinstance(event, events.CallStarting):
            return False
        if isinstance(event, events.Started):
            self._reply.needs_worker = bool(said)
            if self._local.calls.has_unseen_mistake():
                return True
        elif said and not self._context(event.place).has_had_a_prompt:
            return True
        root = self._location.root
        return bool(root) and not event.place.subagent and self._local.has_checkout_changed(root)

    def _started(self, place: Place, is_emptied: bool) -> None:
        if is_emptied:
            self._compacted(place, self._context(place).mark)
        self._brief(place)
        self._reply.takes_notices = not place.subagent

    def _prompted(self, event: events.Prompted) -> None:
        place = event.place
        text = own_words(checked_text(event.text, "message"), self._location.header_patterns)
        is_off = (
            self._location.is_local_store and self._state.capture == self._state.recall == "off"
        )
        self._reply.needs_worker |= not (event.is_provisional or is_off)
        self._reply.takes_notices = not place.subagent
        is_ours = is_sending_back(event.text)
        self._note_prompt(
            place, is_ours and not text, event.is_typed and bool(text) and not is_ours
        )
        if is_ours and not text:
            return
        if event.is_typed and (command := typed_command(text)):
            # Nothing is learned from a command. A replay has no root, and carries none out.
            if self._location.root:
                self._reply.found = Found(self._slow().obey(command))
                self._state = self._local.index.state() or self._state
                self._brief(place)
            return
        text = redact(text)
        if event.is_typed and text:
            self._hear("prompt", Place(place.conversation), text, redact(event.unfinished))
        self._brief(place)
        self._look_up(place, event.text, text, after_failure=False)

    def _note_prompt(self, place: Place, is_only_ours: bool, is_new: bool) -> None:
        with self._failing_open("guards"):
            if is_new:
                self._work_of(place.conversation).begin_turn()
            if (context := self._context(place)).is_sent_back != is_only_ours:
                context.is_sent_back = is_only_ours
                self._local.contexts.put(context)

    def _call_starting(self, event: events.CallStarting, began: float) -> None:
        self._note_if_unparsed(event.call)
        if lifts_a_guard(event.call, self._local.index.wordings):
            self._reply.decision = blocked_for(ONLY_THE_USER)
        elif self._state.recall != "off":
            guarding = self._guarding(event.place, began)
            call, actions = guarding.work.placed(event.call), ["stop", "block"]
            guarding.prepare(call)
            actions += ["remind"] * event.takes_context
            self._reply.decision = guarding.check(call, self._guards(call), actions)

    def _call_ended(self, event: events.CallEnded, began: float) -> None:
        if is_denial(event.error):
            return
        guarding, context = self._guarding(event.place, began), event.place.context
        call = guarding.work.placed(event.call)
        with self._failing_open("guards"):
            if self._state.capture == "on" and call.tool:
                may_recur = self._local.calls.add(context, call, event.outcome, event.error)
                self._reply.needs_worker |= may_recur
            if event.reminds and self._state.recall != "off":
                self._reply.decision = guarding.check(call, self._guards(call), ["remind"])
            guarding.note(call, event.outcome)
        if event.refusal:
            self._hear("refusal", event.place, redact(event.refusal), redact(event.step))
            self._reply.needs_worker = True
        elif error := _both_ends(event.error):
            text = redact(own_words(error, self._location.header_patterns))
            self._look_up(event.place, error, text, after_failure=True)

    def _answered(self, event: events.Answered, began: float) -> None:
        place, local = Place(event.place.conversation), self._local
        if place.conversation and not event.place.subagent and self._state.recall != "off":
            with self._failing_open("guards"):
                self._reply.decision = self._guarding(place, began).finish(
                    event.may_go_on, self._suspended
                )
        if event.resumed_task is None or self._context(place).is_sent_back:
            self._reply.takes_notices = not event.place.subagent
        else:
            self._enqueue("retraction", place, redact(own_words(event.resumed_task)))
        self._hear("answer", place, redact(checked_text(event.text, "answer")))
        said = local.queue.waiting(("prompt", "refusal", "retraction"), 1)
        self._reply.needs_worker |= bool(said or local.calls.unsent() or local.calls.unfixed())

    def _compacted(self, place: Place, mark: str) -> None:
        with self._local.database.transaction():
            self._local.contexts.put(Context(place.context, clock.now(), mark))
            self._local.calls.note_compaction(place.context)
            self._enqueue("compact", place, details={"mark": mark or None})

    def _hear(self, kind: JobKind, place: Place, text: str, before: str = "") -> None:
        if place.conversation and self._state.capture == "on":
            with self._failing_open("capture"):
                self._enqueue(kind, place, text, before)

    def _brief(self, place: Place) -> None:
        """Give a context the rules that it lacks."""
        state = self._state
        if not place.conversation or state.recall != "on" or state.revision is None:
            return

        def draw(ids: list[str]) -> list[str]:
            with self._failing_open("trials"):
                return self._slow().draw(ids, place.conversation)
            return []

        with self._failing_open("briefing"):
            digest = " ".join([state.rules_mark, *sorted(self._suspended)])
            if (context := self._context(place)).digest != digest:
                rules = [x for x in self._local.index.rules() if x.id not in self._suspended]
                size = self._location.briefing_chars
                text, briefed = brief(
                    *(rules, context, self._in_files(rules, place), size or state.briefing_chars),
                    draw=draw if state.trials == "on" else None,
                )
                self._reply.briefing = text
                self._reply.briefed = briefed._replace(digest=digest)

    def _look_up(self, place: Place, message: str, text: str, after_failure: bool) -> None:
        """Look a message up in full if that could give a card, and otherwise only log it."""
        mode, logged = self._state.recall, text[:LOGGED_CHARS]
        has_no_index = self._state.revision is None
        with self._failing_open("recall"):
            reason = skip_reason(message, text, mode)
            if has_no_index or (not reason and self._may_have_a_card(place, text)):
                in_files = self._in_files([] if has_no_index else self._local.index.rules(), place)
                asked = FullLookup(
                    text, place.context, in_files, after_failure, has_no_index, self._reply.rules
                )
                self._reply.found = self._look_up_in_full(asked)
            elif reason:
                logged = logged if reason == "acknowledgement" else ""
                self._enqueue("skip", place, logged, details={"reason": reason})
            else:
                details = {"mode": mode, "after_failure": after_failure, "by_words_alone": True}
                self._enqueue("lookup", place, logged, details=details)
            self._note_lookup(place)

    def _note_lookup(self, place: Place) -> None:
        found = self._reply.found
        with self._local.database.transaction():
            if found.card or not self._context(place).has_had_a_prompt:
                (context := self._context(place)).add_lookup(found.shown, found.near_miss)
                self._local.contexts.put(context)

    def _may_have_a_card(self, place: Place, text: str) -> bool:
        state, has_judge = self._state, self._location.has_judge
        if (state.has_judge if has_judge is None else has_judge) or not place.conversation:
            return True
        if state.unread_after is not None:
            return True
        matching = self._local.index.matching(text, with_candidates=state.trials == "on")
        if not matching:
            return False
        context = self._context(place)
        new = matching.keys() - context.rules - context.cards - {*self._reply.rules}
        if unsaid := {id for id in new if not context.has_said(matching[id])}:
            in_files = self._in_files(rules := self._local.index.rules(), place)
            return bool(unsaid - in_files - {rule.id for rule in rules if rule.marker in in_files})
        return False

    def _guarding(self, place: Place, began: float) -> Guarding:
        work, state = self._work_of(place.conversation), self._state
        modes = (state.recall == "shadow", state.capture == "on")
        return Guarding(self._local, work, place.context, began, *modes, self._failing_open)

    def _note_if_unparsed(self, call: Call) -> None:
        if is_too_complex(call.command):
            with self._failing_open("guards"):
                raise InputError(
                    "A command line was too long or too deep to parse, and was let through."
                )

    def _guards(self, call: Call) -> list[ReadyGuard]:
        if self._is_index_current or not self._location.is_local_store:
            guards = self._local.index.guards(call)
        else:
            guards = self._slow().guards()  # as in a folder that can't be written to
        return [guard for guard in guards if guard.id not in self._suspended]

    def _in_files(self, rules: Sequence[Rule], place: Place) -> set[str]:
        """Return the markers of the lessons that the host loads by itself."""
        loaded = self._instructions(place)
        texts, stated = list(loaded.texts), [x for x in rules if x.file and not x.is_unaccepted]
        whole = comparable(redact("\n".join(texts))) if stated else ""
        own = (x for x in stated if x.quote in whole or loaded.has_later(x.file))
        there = {wording_of(one) for text in texts if rules for one in passages_in(text)}
        synced = {marker for text in texts for marker in markers_in(text)}
        return synced | {x.marker for x in (*own, *(x for x in rules if x.wording in there))}

    def _context(self, place: Place) -> Context:
        return self._local.contexts.get(place.context) or Context(place.context)

    def _enqueue(
        self,
        kind: JobKind,
        place: Place,
        text: str = "",
        before: str = "",
        details: Mapping[str, object] | None = None,
    ) -> None:
        job = Job(kind, place.context, clock.seconds(), text, before, details or {})
        self._local.queue.add(self._location.origin, job)


def _both_ends(error: str) -> str:
    """Shorten an error to its start and its end, since programs print the cause in either place."""
    if len(error) <= 2 * _ERROR_END_CHARS:
        return error
    return f"{error[:_ERROR_END_CHARS]}\n{error[-_ERROR_END_CHARS:]}"
