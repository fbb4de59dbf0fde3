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
from hardwon.agents.host import Host, Record
from hardwon.agents.hosts import host_named
from hardwon.agents.trace import leave_trace, note_fired
from hardwon.agents.transcript import last_turn, text_of
from hardwon.backends.backend import Backend
from hardwon.backends.local import Local
from hardwon.config import address
from hardwon.config.settings import HOOK_SWITCH, Settings, load_settings
from hardwon.errors import InputError, StoreError
from hardwon.formats.json_files import parse_json
from hardwon.operations import conversation as live
from hardwon.results import Learned
from hardwon.text.fence import printable
from hardwon.text.passages import excerpt
from hardwon.workspace import Workspace

_OPTIONS = ("--store", "--model", "--namespace")
# For everything but the model calls, which have deadlines of their own.
_OWN_SECONDS = 8.0
_SERVER_SECONDS = 1.0
# JSON may write one byte of text as six.
_PAYLOAD_BYTES = 8 * limits.TEXT_BYTES
_NOTICE_CHARS = 70
_ERROR_END_CHARS = 1000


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

    def open(self, settings: Settings) -> Backend:
        if address.is_server(settings.store):
            from hardwon.backends.remote import Remote

            # Two requests, each of which may wait for the server's model.
            seconds = settings.recall_deadline + _SERVER_SECONDS
            self.allow(2 * seconds + _OWN_SECONDS / 2)
            return Remote(settings, seconds, gives_up=True)
        self.space = Workspace.for_hook(settings, is_awaited=True)
        if self.space.models.is_named("judge") or self.space.models.is_named("capture"):
            self.allow(_OWN_SECONDS + 1.5 * settings.recall_deadline)
        return Local(self.space)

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
    agent, run.options = parse_arguments(arguments)
    host, event = host_named(agent), _parse_payload(payload)
    name, conversation = event.get("hook_event_name"), text_of(event.get("session_id"))
    error = host.failure(event) if name == host.tool_event else None
    if name not in host.events or (name == host.tool_event and not error):
        return {}
    if name == host.prompt_event and not isinstance(event.get("prompt"), str):
        raise InputError(f"The {name} event has no prompt.")
    with suppress(OSError, ValueError):
        os.chdir(str(event.get("cwd")))
    backend = run.open(load_settings(**run.options))
    if name == host.answer_event:
        answer = event.get(host.answer_key)
        said = last_turn(host, event.get("transcript_path")) if answer is None else text_of(answer)
        backend.call(live.answer, conversation, said)
        return {}
    if name == host.compact_event:
        backend.call(live.compaction, conversation)
        return {}
    if error:
        # A subagent has a context of its own, under the same session.
        within = "/".join(filter(None, (conversation, text_of(event.get("agent_id")))))
        card, notice = _card(run, backend, _both_ends(error), within), None
    else:
        card, notice = _prompted(run, backend, host, event)
    reply: dict[str, object] = {"systemMessage": notice} if notice else {}
    if card:
        reply["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": card}
    return reply


def _prompted(
    run: _Run, backend: Backend, host: Host, event: Record
) -> tuple[str | None, str | None]:
    """The card and the user's notice. A fault in capture doesn't cost the lookup."""
    prompt, conversation, notice = event["prompt"], text_of(event.get("session_id")), None
    with run.failing_open("capture"):
        note_fired(backend.settings, host.name)
        if mark := host.summary_mark(event):
            backend.call(live.compaction, conversation, mark)
        if conversation and not event.get("is_automatic") and not event.get("agent_id"):
            unfinished = last_turn(host, event.get("transcript_path"), prompt)
            notice = _notice(
                backend.call(live.prompt, conversation, prompt, unfinished), run.options
            )
    return _card(run, backend, prompt, conversation), notice


def _card(run: _Run, backend: Backend, text: str, conversation: str) -> str | None:
    card = None
    with run.failing_open("recall"):
        found = backend.recall(text, conversation or None, once=True)
        card, space = found.card, run.space
        if found.degraded and not (
            space.store.ledger.get(space.namespace, found.lookup_id) if space else found.lookup_id
        ):
            raise StoreError(found.degraded)
    return card


def _both_ends(error: str) -> str:
    """Some programs print the cause first, and others last."""
    rest = error[_ERROR_END_CHARS:]
    return (
        error
        if len(rest) <= _ERROR_END_CHARS
        else f"{error[:_ERROR_END_CHARS]}\n{rest[-_ERROR_END_CHARS:]}"
    )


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
        for part in (f"--{key}", address.shown(options[key]))
    ]
    quoted = excerpt(printable(" ".join(said.split())), _NOTICE_CHARS)
    undo = shlex.join(["hardwon", "undo", *where])
    return f'hardwon stored {what}: "{quoted}". To take it back: {undo}'


def parse_arguments(arguments: Sequence[str]) -> tuple[str, dict[str, str]]:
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


def _parse_payload(payload: bytes) -> Record:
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
