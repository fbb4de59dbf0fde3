"""`hardwon hook AGENT`: one short process that never blocks or breaks the agent's turn."""

import json
import os
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, suppress
from functools import partial
from typing import NamedTuple, NoReturn, Protocol

from hardwon.core.errors import InputError
from hardwon.core.limits import PAYLOAD_BYTES
from hardwon.core.redact import without_password
from hardwon.guards.checking import is_sending_back
from hardwon.guards.moments import may_have
from hardwon.hook import location as locations
from hardwon.hook.database import LocalDatabase, RebuiltError
from hardwon.hook.faults import log_fault
from hardwon.hook.handler import FullLookup, Handler, SlowPath
from hardwon.hook.local import LocalState
from hardwon.hook.location import GUARD_STORE, HOOK_SWITCH, Location
from hardwon.hook.queue import Notice
from hardwon.hook.reply import Found, Reply, deliver
from hardwon.hook.work import LiveWork, other_projects
from hardwon.hosts import events
from hardwon.hosts.host import Host, Record, host_named, sent_back
from hardwon.hosts.instructions import Loaded
from hardwon.hosts.payloads import is_from_another_host
from hardwon.hosts.transcript import text_of

_PLUGIN = "HARDWON_PLUGIN"
_OPTIONS = ("--store", "--model", "--namespace")
# The slow path has deadlines of its own.
_OWN_SECONDS = 5
_LOCK_SECONDS = 1.0
_TOUCH = os.O_WRONLY | os.O_CREAT | os.O_TRUNC


class LiveSlow(SlowPath, Protocol):
    """The slow path, as a live hook has it."""

    def locate(self) -> tuple[Location, list[str]]:
        """Return the location, and the files whose change would outdate it."""

    def data_folder(self) -> str: ...


class Loader(NamedTuple):
    """Imports the parts of hardwon that the hook seldom needs. Each takes the hook's options."""

    slow_path: Callable[[dict[str, str]], LiveSlow]
    look_up: Callable[[dict[str, str], Location, FullLookup], Found]


def run_hook(arguments: Sequence[str], load: Loader) -> NoReturn:
    """Handle the event on standard input."""
    run = _Run(load)
    with run.failing_open("hook"):
        run.handle(arguments)
    with run.failing_open("worker"):
        run.finish()
    os._exit(0)  # at once, whatever threads are still at work


def parse_arguments(arguments: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Parse the hook's agent and options. argparse would exit with 2, which blocks the prompt."""
    agent, options = "", {}
    rest = iter(arguments)
    for argument in rest:
        flag, equals, value = argument.partition("=")
        if flag in _OPTIONS:
            options[flag[2:]] = value if equals else next(rest, "")
        elif not agent and not argument.startswith("-"):
            agent = argument
        elif argument != "--json":
            raise InputError(
                f"The hook takes an agent and {', '.join(_OPTIONS)}, not {argument!r}."
            )
    if (store := options.get("store")) and "://" not in store:
        options["store"] = os.path.join(os.getcwd(), os.path.expanduser(store))
    return agent, options


def fired_file(folder: str, host: str) -> str:
    """Return the file whose time says when this machine's hook last had a prompt."""
    return os.path.join(folder, f"{host}.fired")


class _Run:
    def __init__(self, load: Loader) -> None:
        self._began = time.time()
        self._load = load
        self._options: dict[str, str] = {}
        self._loaded: LiveSlow | None = None
        self._location: Location | None = None
        self._local: LocalState | None = None
        self._needs_worker = False

    def handle(self, arguments: Sequence[str]) -> None:
        _allow(_OWN_SECONDS)
        payload = sys.stdin.buffer.read(PAYLOAD_BYTES + 1)
        guard_store = os.environ.get(GUARD_STORE)
        if os.environ.get(HOOK_SWITCH) == "off" and not guard_store:
            return
        agent, self._options = parse_arguments(arguments)
        host, fields = host_named(agent), _parse_payload(payload)
        name = text_of(fields.get("hook_event_name"))
        is_ours = name in host.hooks and not is_from_another_host(agent, fields)
        happened = list(host.hooks[name](fields)) if is_ours else []
        if guard_store:
            self._options = {"store": guard_store, "namespace": "default", "model": "none"}
            happened = [
                e for e in happened if isinstance(e, events.CallStarting | events.CallEnded)
            ]
        if not happened:
            return
        with suppress(OSError, ValueError):
            os.chdir(str(fields.get("cwd")))
        location, local, replies = self._handle_here(host, happened)
        if "store" not in self._options:
            with self.failing_open("guards"):
                replies += self._in_other_projects(host, happened, location.root)
        self._needs_worker = not guard_store and any(reply.needs_worker for reply in replies)

        def send() -> None:
            if output := _in_the_hosts_form(host, name, replies, self._options):
                sys.stdout.write(f"{json.dumps(output)}\n")  # ASCII, whatever the encoding
                sys.stdout.flush()

        deliver(local, location.origin, replies, send, self._logging)
        if isinstance(happened[-1], events.Prompted):
            fired = f"{host.name}-plugin" if _PLUGIN in os.environ else host.name
            with suppress(OSError):  # the database's own error says more
                os.close(os.open(fired_file(location.folder, fired), _TOUCH, 0o600))

    def finish(self) -> None:
        """Close the database, and start the worker if there is work for it."""
        if self._local and self._location:
            origin = self._location.origin
            is_due = self._needs_worker and self._local.queue.claim_worker(origin)
            self._local.database.close()
            if is_due:
                _detach([sys.executable, "-P", "-m", "hardwon.worker", json.dumps(self._options)])

    @contextmanager
    def failing_open(self, doing: str) -> Iterator[None]:
        try:
            yield
        except RebuiltError:
            if doing not in ("hook", "worker"):
                raise  # it is in the log, and the whole event is handled again
        except Exception as error:
            log_fault(self._log_folders(), doing, error)

    @contextmanager
    def _logging(self, doing: str) -> Iterator[None]:
        """Fail open, even for a local database that has just been made anew."""
        with suppress(RebuiltError), self.failing_open(doing):
            yield

    def _handle_here(
        self, host: Host, happened: Sequence[events.Event]
    ) -> tuple[Location, LocalState, list[Reply]]:
        """Handle some events for the project that the working folder is in."""
        self._location = location = self._locate()
        database = LocalDatabase(location.folder, _LOCK_SECONDS)
        self._local = local = LocalState(database, location.project, location.sender)
        look_up, work_of = partial(self._look_up, location), partial(LiveWork, local, location.root)

        def instructions(place: events.Place) -> Loaded:
            if place.subagent and not host.loads_in_subagent(place.kind):
                return Loaded()
            return Loaded(host.instructions(location.root, os.getcwd()), host.later_instructions)

        handler = partial(
            Handler, location, local, self._slow, look_up, self.failing_open, work_of, instructions
        )
        return location, local, [x for event in happened for x in self._replies(handler, event)]

    def _in_other_projects(
        self, host: Host, happened: Sequence[events.Event], root: str
    ) -> Iterator[Reply]:
        """Let each other project that a command goes into apply its own guards."""
        for event in happened:
            if isinstance(event, events.CallEnded):
                event = events.CallEnded(event.place, event.call, event.outcome)
            elif not isinstance(event, events.CallStarting) or not may_have(event.call):
                continue
            for other in other_projects(event.call, root):
                with chdir(other):
                    run = _Run(self._load)
                    run._options = self._options
                    yield from run._handle_here(host, [event])[2]

    def _replies(self, handler: Callable[[], Handler], event: events.Event) -> list[Reply]:
        for _ in range(2):
            with self.failing_open("hook"):
                try:
                    return [handler().handle(event, self._began)]
                except RebuiltError:
                    continue
            break
        return []

    def _locate(self) -> Location:
        file = locations.cache_file(sorted(map("=".join, self._options.items())))
        if not (location := locations.load(file)):
            location, sources = self._slow().locate()
            locations.save(file, location, sources)
        return location

    def _slow(self) -> LiveSlow:
        _allow(0)
        self._loaded = self._loaded or self._load.slow_path(self._options)
        return self._loaded

    def _look_up(self, location: Location, asked: FullLookup) -> Found:
        _allow(0)
        return self._load.look_up(self._options, location, asked)

    def _log_folders(self) -> Iterator[str]:
        named = self._options.get("store") or os.environ.get("HARDWON_STORE")
        if self._location or (named and "://" not in named):
            yield self._location.folder if self._location else str(named)
        with suppress(Exception):  # standard error has the fault in any case
            yield self._slow().data_folder()


def _allow(seconds: int) -> None:
    """Raise `TimeoutError` after this many seconds, or with 0, never.

    A regular expression lets no other thread run, so only a signal can end a slow one.
    """

    def give_up(*_: object) -> None:
        raise TimeoutError(f"stopped after {seconds} s")

    if sys.platform != "win32":  # there, the host's own timeout ends it
        signal.signal(signal.SIGALRM, give_up)
        signal.alarm(seconds)


def _parse_payload(payload: bytes) -> Record:
    if len(payload) > PAYLOAD_BYTES:
        raise InputError("The event is over the limit: a message may be 1 MB.")
    try:
        fields = json.loads(
            payload.decode("utf-8", errors="replace").removeprefix("\ufeff"), strict=False
        )
    except (ValueError, RecursionError) as error:
        raise InputError(f"The event on standard input is not valid JSON: {error}.") from error
    if not isinstance(fields, dict):
        raise InputError("The event on standard input is not a JSON object.")
    return fields


def _in_the_hosts_form(
    host: Host, name: str, replies: Sequence[Reply], options: Mapping[str, str]
) -> Mapping[str, object]:
    output: dict[str, object] = {}
    if notices := [_told(notice, options) for reply in replies for notice in reply.notices]:
        output["systemMessage"] = "\n".join(notices)
    if denied := next((reply.decision for reply in replies if reply.decision.denied), None):
        is_at_finish = is_sending_back(reason := str(denied.reason))
        return output | {**(sent_back(reason) if is_at_finish else host.denial(name, reason))}
    texts = (text for r in replies for text in (r.briefing, r.decision.reason, r.found.card))
    if context := "\n".join(filter(None, texts)):
        output |= host.context(name, context)
    return output


def _told(notice: Notice, options: Mapping[str, str]) -> str:
    if not notice.command:
        return notice.text
    where = [
        f"--{key} {shlex.quote(without_password(options[key]))}"
        for key in ("store", "namespace")
        if key in options
    ]
    return " ".join([notice.text, notice.command, *where])


def _detach(command: list[str]) -> None:
    """Start a process that outlives this one, and holds none of the host's pipes open."""
    _allow(0)
    null = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(null, stream)
    if sys.platform == "win32":
        import subprocess  # on any other system, that would take a fifth of the hook's time

        subprocess.Popen(command, creationflags=subprocess.DETACHED_PROCESS)
    elif os.fork() == 0:
        os.setsid()
        os.execv(command[0], command)
