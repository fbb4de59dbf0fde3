"""What the hook does when its index is not enough: catch up with the store, or look up in full."""

import threading
from collections.abc import Callable, Mapping, Set
from concurrent.futures import Future, wait
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from hardwon.core import processes
from hardwon.core.config.address import is_server
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import Settings, data_folder, load_settings, source_files
from hardwon.core.errors import StoreError
from hardwon.hook.command_prompt import TypedCommand
from hardwon.hook.faults import log_fault
from hardwon.hook.handler import Found
from hardwon.hook.location import Location
from hardwon.rules.typed_commands import carry_out
from hardwon.store.inbox import Inbox
from hardwon.transfer.index import refresh
from hardwon.transfer.operations import conversation as live
from hardwon.transfer.operations import memory
from hardwon.worker import Worker, open_backend, origin_of

Result = TypeVar("Result")

_LOCK_SECONDS = 1.5
_QUEUE_SECONDS = 4.0
# For one request, and for all that a conversation's start asks, of a store on the network.
_REQUEST_SECONDS, _NETWORK_SECONDS = 2.0, 4.0
_LOCAL_SECONDS = 10.0
_BUILDING_SECONDS = 0.5


def location_of(settings: Settings, root: Path | None) -> Location:
    is_served = is_server(settings.store)
    return Location(
        folder=str(settings.folder),
        project=settings.project_key,
        root=str(root or ""),
        namespaces=list(dict.fromkeys([settings.namespace, *settings.also_recall])),
        is_local_store=settings.is_local_store,
        sender=settings.sender,
        origin=origin_of(settings),
        header_patterns=list(settings.header_patterns),
        has_judge=None if is_served else bool(settings.chains.get("judge")),
        briefing_chars=None if is_served else settings.briefing_chars,
    )


class DirectSlowPath:
    """Works on the store for as long as that takes, as a replay does. That has no `root`."""

    def __init__(self, worker: Worker, root: Path | None) -> None:
        self._worker = worker
        self._backend = worker.backend
        self._index = worker.inbox.local.index
        self._root = root

    def catch_up(self) -> None:
        try:
            if self._worker.has_work():
                self._worker.drain(_QUEUE_SECONDS)
            if self._root:
                self._worker.receive_shared(self._root)
        finally:
            refresh(self._backend, self._index, _BUILDING_SECONDS)

    def look_up(
        self, text: str, context: str, in_files: Set[str], after_failure: bool, briefs: bool
    ) -> Found:
        settings, stale = self._backend.settings, {}
        with suppress(StoreError):  # a store that can only be read still gives its card
            stale = self._index.files.stale(str(self._root or ""))
            self._worker.send_logs()
        found = self._backend.call(
            memory.recall,
            text,
            context or None,
            once=True,
            in_files=tuple(in_files),
            after_failure=after_failure,
            project=settings.project_name,
            stale=tuple(stale),
            briefs=briefs,
        )
        if not found.lookup_id:
            log_fault([str(settings.folder)], "recall", StoreError(found.degraded))
        shown = tuple(match.id for match in found.matches)
        return Found(found.card, shown, found.near_miss.id if found.near_miss else None)

    def draw(self, ids: list[str], conversation: str) -> list[str]:
        return self._backend.call(live.draws, conversation, ids)

    def obey(self, command: TypedCommand) -> str:
        self.catch_up()
        answer = carry_out(self._backend, command)
        refresh(self._backend, self._index, _BUILDING_SECONDS)
        return answer


class LiveSlowPath:
    """A person is waiting, so each piece of work has a deadline, and is then left unfinished."""

    def __init__(self, options: Mapping[str, str]) -> None:
        self._options = options

    @cached_property
    def _settings(self) -> Settings:
        return load_settings(**self._options).unattended()

    def locate(self) -> tuple[Location, list[str]]:
        return location_of(self._settings, project_root()), list(map(str, source_files()))

    def data_folder(self) -> str:
        return str(data_folder())

    def catch_up(self) -> None:
        self._briefly(DirectSlowPath.catch_up)

    def look_up(
        self, text: str, context: str, in_files: Set[str], after_failure: bool, briefs: bool
    ) -> Found:
        # A model may be asked, here or on the server.
        seconds = self._settings.recall_deadline + 1
        return self._within(
            seconds,
            seconds + _NETWORK_SECONDS,
            lambda direct: direct.look_up(text, context, in_files, after_failure, briefs),
        )

    def draw(self, ids: list[str], conversation: str) -> list[str]:
        return self._briefly(lambda direct: direct.draw(ids, conversation))

    def obey(self, command: TypedCommand) -> str:
        return self._within(_LOCAL_SECONDS, _LOCAL_SECONDS, lambda direct: direct.obey(command))

    def close(self) -> None:
        processes.end_all()

    def _briefly(self, work: Callable[[DirectSlowPath], Result]) -> Result:
        seconds = _LOCAL_SECONDS if self._settings.is_local_store else _NETWORK_SECONDS
        return self._within(_REQUEST_SECONDS, seconds, work)

    def _within(
        self, each_request: float, seconds: float, work: Callable[[DirectSlowPath], Result]
    ) -> Result:
        """Work in a thread that the hook can leave behind. A job that is cut short stays queued."""
        settings, done = self._settings, Future[Result]()

        def run() -> None:
            try:
                with (
                    closing(open_backend(settings, awaited_for=each_request)) as backend,
                    closing(Inbox(settings, _LOCK_SECONDS)) as inbox,
                ):
                    result = work(DirectSlowPath(Worker(backend, inbox), project_root()))
                done.set_result(result)
            except Exception as error:
                done.set_exception(error)

        threading.Thread(target=run, daemon=True).start()
        if not wait([done], seconds).done:
            raise TimeoutError(f"stopped after {seconds:.0f} s")
        return done.result()
