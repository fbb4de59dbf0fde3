"""`hardwon hook AGENT`: one short process that never blocks or breaks the agent's turn."""

import json
import os
import shlex
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

from hardwon import limits, processes
from hardwon.agents import background
from hardwon.agents.host import Answered, Prompted
from hardwon.agents.hosts import host_named
from hardwon.agents.trace import leave_trace
from hardwon.capture.conversation import on_answer, on_prompt
from hardwon.config.settings import HOOK_SWITCH, load_settings
from hardwon.errors import InputError, StoreError
from hardwon.formats.json_files import parse_json
from hardwon.recall.lookup import recall
from hardwon.records import Learned
from hardwon.text.fence import printable
from hardwon.text.passages import excerpt
from hardwon.workspace import Workspace

_OPTIONS = ("--store", "--model", "--namespace")
# For everything but the model calls, which have deadlines of their own.
_OWN_SECONDS = 8.0
# JSON may write one byte of text as six.
_PAYLOAD_BYTES = 8 * limits.TEXT_BYTES
_NOTICE_CHARS = 70


@dataclass
class _Run:
    options: dict[str, str] = field(default_factory=dict)
    space: Workspace | None = None
    watchdog: threading.Timer | None = None

    def allow(self, seconds: float) -> None:
        """From now, the process has this long."""
        if self.watchdog:
            self.watchdog.cancel()
        self.watchdog = threading.Timer(seconds, self._give_up, [seconds])
        self.watchdog.daemon = True
        self.watchdog.start()

    def _give_up(self, seconds: float) -> None:
        # To the file alone, since the store may be what hangs.
        leave_trace(None, self.options.get("store"), "hook", f"stopped after {seconds:.0f} s")
        _leave()

    @contextmanager
    def failing_open(self, doing: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            leave_trace(self.space, self.options.get("store"), doing, cause)


def run_hook(arguments: Sequence[str]) -> NoReturn:
    run = _Run()
    run.allow(_OWN_SECONDS)
    with run.failing_open("hook"):
        payload = sys.stdin.buffer.read(_PAYLOAD_BYTES + 1)
        if os.environ.get(HOOK_SWITCH) != "off" and (reply := _reply(run, arguments, payload)):
            print(json.dumps(reply), flush=True)  # ASCII, whatever the console's encoding
    with run.failing_open("background"):
        if run.space:
            background.start_if_needed(run.space, run.options)
            run.space.store.close()
    _leave()


def _reply(run: _Run, arguments: Sequence[str], payload: bytes) -> Mapping[str, object]:
    agent, run.options = _parse_arguments(arguments)
    host = host_named(agent)
    fields = _parse_payload(payload)
    if (event := host.read_event(fields)) is None:
        return {}
    with suppress(OSError, ValueError):
        os.chdir(str(fields.get("cwd")))
    space = run.space = Workspace.open(load_settings(**run.options), is_hook=True)
    if isinstance(event, Answered):
        on_answer(space, event.text, event.conversation)
        return {}
    if space.models.has("judge") or space.models.has("capture"):
        run.allow(_OWN_SECONDS + 1.5 * space.settings.recall_deadline)
    return host.write_reply(*_prompted(run, space, event))


def _prompted(run: _Run, space: Workspace, event: Prompted) -> tuple[str | None, str | None]:
    """The card and the user's notice. A fault in capture doesn't cost the lookup."""
    card = notice = None
    with run.failing_open("capture"):
        if event.conversation:
            learned = on_prompt(space, event.text, event.conversation, event.unfinished)
            notice = _notice(learned, run.options)
    with run.failing_open("recall"):
        found = recall(space, event.text, event.conversation or None)
        card = found.card
        if found.degraded and not space.store.ledger.get(space.namespace, found.lookup_id):
            raise StoreError(found.degraded)
    return card, notice


def _notice(learned: Learned, options: Mapping[str, str]) -> str | None:
    if learned.duplicate:
        return None
    if learned.episode:
        what, said = f"an episode ({learned.outcome})", learned.episode.feedback
    elif learned.lesson:
        what, said = "a lesson", learned.lesson.text
    else:
        return None
    where = [
        part
        for key in ("store", "namespace")
        if key in options
        for part in (f"--{key}", options[key])
    ]
    quoted = excerpt(printable(" ".join(said.split())), _NOTICE_CHARS)
    undo = shlex.join(["hardwon", "undo", *where])
    return f'hardwon stored {what}: "{quoted}". To take it back: {undo}'


def _parse_arguments(arguments: Sequence[str]) -> tuple[str, dict[str, str]]:
    """By hand, because a parser would exit with 2 on wrong use, which blocks the prompt."""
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
    if store := options.get("store"):
        options["store"] = store if "://" in store else str(Path(store).expanduser().absolute())
    return agent, options


def _parse_payload(payload: bytes) -> Mapping[str, object]:
    if len(payload) > _PAYLOAD_BYTES:
        raise InputError("The event is over the limit: a message may be 1 MB.")
    fields = parse_json(payload.decode("utf-8-sig", errors="replace"), "standard input")
    if not isinstance(fields, dict):
        raise InputError("The event on standard input is not a JSON object.")
    return fields


def _leave() -> NoReturn:
    """Exit with 0 at once, whatever threads or model programs are still at work."""
    processes.end_all()
    os._exit(0)
