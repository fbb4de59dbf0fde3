"""The worker: it captures what the hook has queued, distills, and does the store's upkeep.

It is one detached process, with a lock and a deadline. Whoever needs the queue's work sooner does
the part that needs no model.
"""

import json
import os
import sys
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from filelock import FileLock, Timeout

from hardwon.core import clock, processes
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import Settings, data_folder, load_settings
from hardwon.core.errors import DeniedError, NotFoundError, StoreError, UnreachableError
from hardwon.core.records import Lesson
from hardwon.core.results import Distilled
from hardwon.core.text.announcements import may_announce
from hardwon.core.text.facts import is_worth_recalling
from hardwon.guards.fixes import Pair
from hardwon.guards.from_words import find_guard
from hardwon.guards.learning import (
    COMMANDS_TO_FIX,
    commands_after,
    earned_by_failure,
    earned_by_words,
    recurring_fix,
)
from hardwon.hook.calls import Calls
from hardwon.hook.database import STORE_FILE, RebuiltError
from hardwon.hook.faults import append_fault, dropping_if_refused, log_fault
from hardwon.hook.local import LocalState
from hardwon.hook.location import stamps
from hardwon.hook.queue import LOGGED, Job, JobKind, Notice
from hardwon.models.embedder import Embedder
from hardwon.models.roles import Roles
from hardwon.rules.changes import ASKED_FOR
from hardwon.rules.distill import schedule
from hardwon.rules.distill.run import distill
from hardwon.rules.distill.schedule import is_capturing
from hardwon.rules.instruction_files import followed
from hardwon.rules.notices import notice_of, step_down_notice
from hardwon.rules.operations import guards, library, rules
from hardwon.rules.team import receiving
from hardwon.store import modes
from hardwon.store.backend import Backend, Local
from hardwon.store.inbox import Inbox
from hardwon.store.opening import open_backend, origin_of, settings_from
from hardwon.store.workspace import DailyCalls, Workspace
from hardwon.transfer import maintenance
from hardwon.transfer.index import refresh
from hardwon.transfer.instructions import following
from hardwon.transfer.operations import conversation as live
from hardwon.transfer.recall.for_hook import send_logs

if TYPE_CHECKING:
    from pydantic_ai.models import Model

_DEADLINE_SECONDS = 60.0
# More messages may fall due during a call, and their worker finds the lock taken.
_DISTILL_CALLS = 3
# The operator's words are about one of the agent's last so many calls.
_CALLS_ANSWERED = 40
_HEARD = [kind for kind in get_args(JobKind) if kind not in LOGGED]


def followed_backend(settings: Settings, model: "Model | None" = None) -> Backend:
    """Open a store that lacks nothing from the hook's queue, and whose writes the hook sees."""
    backend = open_backend(settings, model)
    return backend.under(settings, _Follower(Worker(backend, Inbox(settings))))


class Worker:
    """`inbox` says how long to wait for locks. Only with `has_models` does capture ask a model."""

    def __init__(self, backend: Backend, inbox: Inbox, *, has_models: bool = False) -> None:
        self.backend = backend
        self.inbox = inbox
        self._local = inbox.local
        self._has_models = has_models

    def has_work(self) -> bool:
        calls = self._local.calls
        return bool(self._local.queue.waiting(most=1) or calls.unsent() or calls.unfixed())

    def drain(self, wait: float) -> None:
        """Handle every job, of any project, after waiting for a process that is doing so."""
        folder = self.backend.settings.folder
        try:
            with FileLock(folder / "queue.lock", timeout=wait, mode=0o600):
                send_logs(self.backend, self._local.queue)
                while jobs := self._local.queue.waiting(_HEARD):
                    for job in jobs:
                        self._handle(job)
                self._send_firings()
                self._learn_fixes()
        except Timeout as error:
            raise StoreError(f"Another process has held {error.lock_file} too long.") from error

    def receive_shared(self, root: Path) -> None:
        """Take in any change to the repository's shared lessons, and leave the user a line."""
        if self._local.has_checkout_changed(str(root)):
            seen = stamps(receiving.watched_paths(self.backend.settings, root))
            lines = []
            with dropping_if_refused(self._local.database.folder, "shared lessons"):
                lines = receiving.take_notices(self.backend)
            self._local.notices.add(Notice(f"hardwon: {line}") for line in lines)
            self._local.note_checkout(str(root), seen)

    def distill_if_due(self) -> Distilled:
        """Make one distilling call if messages are due, within the daily cap."""
        backend, inbox = self.backend, self.inbox
        if not schedule.is_available(backend.settings, inbox) or not schedule.is_due(
            inbox.waiting()
        ):
            return Distilled()
        if backend.call(modes.mode).capture == "off":
            return Distilled()
        models = Roles(backend.settings, quota=schedule.DailyCap(backend.settings, inbox))
        distilled = distill(backend, inbox, models, in_background=True)
        refresh(backend, self._local.index)
        return distilled

    def follow_files(self) -> None:
        """Read what has changed in the followed instruction files, within the daily cap."""
        settings = self.backend.settings
        if followed(settings) and is_capturing(self.backend):
            models = Roles(settings, quota=schedule.DailyCap(settings, self.inbox))
            may_ask = schedule.is_available(settings, self.inbox)
            if may_ask or not settings.chains.get("distill"):
                following.catch_up(self.backend, self.inbox, models if may_ask else None)

    def maintain_if_due(self) -> None:
        """Do a local store's maintenance if it is due. A server does its own."""
        if isinstance(self.backend, Local) and maintenance.are_due(self.backend.space):
            maintenance.do(self.backend.space, time.monotonic() + _DEADLINE_SECONDS - 5)
            refresh(self.backend, self._local.index)

    def _handle(self, job: Job) -> None:
        """A job leaves the queue only with its notices, and once the index has what came of it."""
        backend, notices = self._backend_for(job.origin), []
        inbox = self.inbox.of(backend.settings)
        with dropping_if_refused(self._local.database.folder, "capture"):
            if job.kind == "answer":
                backend.call(live.answer, job.conversation, job.text)
                inbox.set_answer(job.conversation, schedule.answer_to_keep(job.text))
            elif job.kind == "ending":
                schedule.note_ending(inbox, job.conversation)
            elif job.kind == "retraction":
                _retract(backend, inbox, job)
            else:
                self._local.queue.note_try(job)
                notices = _hear(backend, inbox, job)
        if backend.settings.is_local_store or notices:
            with suppress(UnreachableError):
                refresh(backend, inbox.local.index, seconds=0)
        with self._local.database.transaction():
            inbox.local.notices.add(notices)
            self._local.queue.remove([job])

    def _send_firings(self) -> None:
        if unsent := self._local.calls.unsent():
            with suppress(DeniedError):  # a token that only reads keeps no record
                lowered = self.backend.call(guards.add_firings, list(unsent.values()))
                self._tell(list(map(step_down_notice, lowered)))
            self._local.calls.mark_sent(list(unsent))

    def _learn_fixes(self) -> None:
        calls = self._local.calls
        for failed in calls.unfixed():
            if pair := recurring_fix(calls, failed):
                with dropping_if_refused(self._local.database.folder, "guards"):
                    self._tell(list(map(notice_of, _keep_fix(self.backend, calls, pair))))
            has_moved_on = len(commands_after(calls, failed)) == COMMANDS_TO_FIX
            calls.note_looked_at(failed, is_done=bool(pair) or has_moved_on)

    def _tell(self, notices: list[Notice]) -> None:
        if notices:
            refresh(self.backend, self._local.index, seconds=0)
            self._local.notices.add(notices)

    def _backend_for(self, origin: str) -> Backend:
        own = self.backend.settings
        settings = settings_from(origin, own)
        if not isinstance(self.backend, Local):
            return self.backend.under(settings)
        space = self.backend.space
        # Another project's model may be a command that runs in its own folder.
        may_ask = self._has_models and origin == origin_of(own)
        quota = DailyCalls(space.store, settings.hook_daily_calls if may_ask else 0)
        embedder = Embedder(settings.embedder, may_fetch=False)
        return Local(Workspace(settings, space.store, embedder, Roles(settings, quota=quota)))


def _hear(backend: Backend, inbox: Inbox, job: Job) -> list[Notice]:
    """Keep the operator's words for distilling, and capture what needs no distiller."""
    settings, conversation, is_refusal = backend.settings, job.conversation, job.kind == "refusal"
    if is_capturing(backend):
        follows = job.before if is_refusal else inbox.last_answer(conversation) or job.before
        with clock.set_to(clock.stamp_at(job.time)):
            message = schedule.to_keep(settings, conversation, job.text, follows, is_refusal)
        inbox.add([message] if message else [])
        inbox.set_answer(conversation, "")
    guarded = inbox.local.index.guard_ids() if may_announce(job.text) else []
    learned = backend.call(
        live.prompt,
        *(conversation, job.text, job.before, is_refusal),
        finds_rules=not schedule.is_available(settings, inbox),
        age=clock.seconds() - job.time,
    )
    said = learned.rules
    if job.tries and not said and not learned.queued:
        # A worker that was killed may have stored them, and told no one.
        first = ((rule, quote) for rule in backend.call(rules.rules) for quote in rule.sayings[:1])
        said = tuple(x for x, q in first if q.conversation == conversation and q.quote in job.text)
    if said:
        ended = _ended_guards(backend, guarded)
        return [*(notice_of(_with_a_guard(backend, inbox, x, job)) for x in said), *ended]
    is_news = learned.episode and not learned.duplicate and is_worth_recalling(learned.episode)
    return [notice_of(learned.episode)] if learned.episode and is_news else []


def _with_a_guard(backend: Backend, inbox: Inbox, rule: Lesson, job: Job) -> Lesson:
    """Return a rule that was just announced, with a guard if it bans a command that just ran."""
    calls = inbox.local.calls
    just_ran = [past.call for past in calls.before(job.context, job.time, _CALLS_ANSWERED)]
    if rule.triggers or rule.status == "retired" or not (guard := find_guard(rule.text, just_ran)):
        return rule
    return backend.call(
        guards.learn_guard, rule.id, earned_by_words(calls, guard, job.conversation)
    )


def _ended_guards(backend: Backend, guarded: Sequence[str]) -> list[Notice]:
    left = {guard.id for guard in backend.call(guards.guards).lessons or ()} if guarded else set()
    gone = []
    for id in (id for id in guarded if id not in left):
        with suppress(NotFoundError):
            gone.append(backend.call(library.lesson, id))
    return [step_down_notice(lesson) for lesson in gone if lesson.stepped_down == ASKED_FOR]


def _keep_fix(backend: Backend, calls: Calls, pair: Pair) -> Iterator[Lesson]:
    """Store a recurring mistake that has earned a guard, and yield that guard if it is new."""
    if not (earned := earned_by_failure(calls, pair.fix.mistake)).triggers:
        return
    lesson = backend.call(guards.learn_fix, pair.text, pair.fix)
    if lesson and lesson.status == "active" and not (lesson.triggers or lesson.edited):
        yield backend.call(guards.learn_guard, lesson.id, earned)


def _retract(backend: Backend, inbox: Inbox, job: Job) -> None:
    """Take back the last prompt, which proved to be another hook's. The job has the real task."""
    own = [message for message in inbox.recent() if message.conversation == job.conversation]
    if own and own[-1].text != job.text:
        backend.call(live.retraction, job.conversation, own[-1].text, job.text)
        inbox.remove(own[-1])


class _Follower:
    """What a command or a program does of the worker's job, so that it misses nothing."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    def before_use(self) -> None:
        with self._failing_open("queue"):
            if self._worker.has_work():
                self._worker.drain(_DEADLINE_SECONDS / 2)

    def after_write(self, settings: Settings, is_report: bool) -> None:
        backend, index = (
            self._worker.backend.under(settings),
            self.local_state(settings).index,
        )
        with self._failing_open("index"):
            if settings.is_local_store and (settings.folder / STORE_FILE).exists():
                refresh(backend, index)
            elif not settings.is_local_store and not is_report:
                # Reports are many, and the worker asks for them after each prompt in any case.
                refresh(backend, index, seconds=0)
            if not is_report:
                index.files.note_new(str(project_root()))

    def local_state(self, settings: Settings) -> LocalState:
        return self._worker.inbox.of(settings).local

    def close(self) -> None:
        self._worker.inbox.close()

    @contextmanager
    def _failing_open(self, doing: str) -> Iterator[None]:
        """If the store is at fault, the command itself says so. The queue keeps its jobs."""
        try:
            yield
        except (StoreError, OSError) as error:
            if not isinstance(error, RebuiltError | UnreachableError):
                append_fault([str(self._worker.backend.settings.folder)], doing, error)


def _work(options: Mapping[str, str]) -> None:
    settings = load_settings(**options).unattended()
    folder = str(settings.folder)
    with closing(open_backend(settings)) as backend, closing(Inbox(settings)) as inbox:
        if isinstance(backend, Local):
            quota = DailyCalls(backend.space.store, settings.hook_daily_calls)
            backend = Local(replace(backend.space, models=backend.space.models.within(quota)))
        worker, local = Worker(backend, inbox, has_models=True), inbox.local
        with _guarded(folder, "capture"):
            local.queue.release_worker(origin_of(settings))
            worker.drain(_DEADLINE_SECONDS / 2)
        with _guarded(folder, "index"):
            worker.receive_shared(project_root())
            refresh(backend, local.index, seconds=0)
            local.index.files.note_new(str(project_root()))
        with suppress(Timeout), FileLock(settings.folder / "background.lock", timeout=0):
            with _guarded(folder, "instruction files", _DISTILL_CALLS * settings.model_timeout):
                worker.follow_files()
            for _ in range(_DISTILL_CALLS):
                with (
                    _guarded(folder, "distill", settings.model_timeout),
                    suppress(UnreachableError),
                ):
                    if worker.distill_if_due() == Distilled():
                        break
            with _guarded(folder, "index"):
                if (state := local.index.state()) and state.unread_after is not None:
                    refresh(backend, local.index, _DEADLINE_SECONDS - 5)
            with _guarded(folder, "background"):
                local.expire()
                worker.maintain_if_due()


@contextmanager
def _guarded(folder: str, doing: str, further_seconds: float = 0) -> Iterator[None]:
    """Log any fault in the block, and end the process if the block takes too long."""
    seconds = _DEADLINE_SECONDS + further_seconds

    def give_up() -> None:
        log_fault([folder], doing, TimeoutError(f"stopped after {seconds:.0f} s"))
        _stop()

    watchdog = threading.Timer(seconds, give_up)
    watchdog.daemon = True
    watchdog.start()
    try:
        yield
    except Exception as error:
        log_fault([folder], doing, error)
    finally:
        watchdog.cancel()


def _stop() -> None:
    processes.end_all()
    os._exit(0)


if __name__ == "__main__":
    try:
        _work(json.loads(sys.argv[1]))
    except Exception as fault:
        log_fault([str(data_folder())], "worker", fault)
    _stop()
