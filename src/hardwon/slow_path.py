"""What the hook does when its index is not enough: catch up with the store, or change it."""

from collections.abc import Callable, Mapping
from contextlib import closing, nullcontext
from functools import cached_property, partial
from pathlib import Path
from typing import TypeVar

from hardwon.core import clock
from hardwon.core.config.address import is_server
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import Settings, data_folder, load_settings, source_files
from hardwon.core.processes import run_within
from hardwon.guards.findings import ReadyGuard
from hardwon.guards.state import Work
from hardwon.hook.command_prompt import TypedCommand
from hardwon.hook.handler import Handler
from hardwon.hook.location import Location
from hardwon.hook.reply import Reply, deliver
from hardwon.hosts.events import Event
from hardwon.models.embedder import Embedder
from hardwon.rules.guards import in_force
from hardwon.rules.operations import guards as guard_operations
from hardwon.rules.typed_commands import carry_out
from hardwon.store.inbox import Inbox
from hardwon.store.opening import open_backend, origin_of
from hardwon.transfer.index import refresh
from hardwon.transfer.operations import conversation as live
from hardwon.transfer.recall.for_hook import LOCK_SECONDS, look_up
from hardwon.worker import Worker

Result = TypeVar("Result")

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

    def draw(self, ids: list[str], conversation: str) -> list[str]:
        return self._backend.call(live.draws, conversation, ids)

    def guards(self) -> list[ReadyGuard]:
        found = self._backend.call(guard_operations.guards)
        return in_force(found.lessons or ()) if found.modes.recall == "on" else []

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
        location, name = location_of(self._settings, project_root()), self._settings.embedder
        if location.has_judge is False and (folder := Embedder(name).folder):
            location = location._replace(embedder=(name, str(folder)))
        return location, list(map(str, source_files()))

    def data_folder(self) -> str:
        return str(data_folder())

    def catch_up(self) -> None:
        self._briefly(DirectSlowPath.catch_up)

    def draw(self, ids: list[str], conversation: str) -> list[str]:
        return self._briefly(lambda direct: direct.draw(ids, conversation))

    def guards(self) -> list[ReadyGuard]:
        return self._briefly(DirectSlowPath.guards)

    def obey(self, command: TypedCommand) -> str:
        return self._within(_LOCAL_SECONDS, _LOCAL_SECONDS, lambda direct: direct.obey(command))

    def _briefly(self, work: Callable[[DirectSlowPath], Result]) -> Result:
        seconds = _LOCAL_SECONDS if self._settings.is_local_store else _NETWORK_SECONDS
        return self._within(_REQUEST_SECONDS, seconds, work)

    def _within(
        self, each_request: float, seconds: float, work: Callable[[DirectSlowPath], Result]
    ) -> Result:
        """A job that the deadline cuts short stays in the queue."""

        def run() -> Result:
            with (
                closing(open_backend(self._settings, awaited_for=each_request)) as backend,
                closing(Inbox(self._settings, LOCK_SECONDS)) as inbox,
            ):
                return work(DirectSlowPath(Worker(backend, inbox), project_root()))

        return run_within(seconds, run)


def handle_directly(worker: Worker, event: Event, work: Work) -> Reply:
    """Handle a conversation's event on an open store, with no files, and hide no fault."""
    backend, local, slow = worker.backend, worker.inbox.local, DirectSlowPath(worker, None)
    location, in_full = location_of(backend.settings, None), partial(look_up, backend, local, "")
    handler = Handler(
        location, local, lambda: slow, in_full, lambda _: nullcontext(), lambda _: work
    )
    reply = handler.handle(event, clock.seconds())
    deliver(local, location.origin, [reply], lambda: None, lambda _: nullcontext())
    return reply
