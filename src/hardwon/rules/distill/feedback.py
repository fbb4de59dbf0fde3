"""Keep what a program's own users say, for distilling."""

from contextlib import closing, suppress
from dataclasses import replace

from hardwon.core.errors import UnreachableError
from hardwon.rules.distill.schedule import to_keep
from hardwon.store import modes
from hardwon.store.backend import Backend
from hardwon.store.inbox import Inbox


def is_capturing(backend: Backend) -> bool:
    with suppress(UnreachableError):  # a message waits for its server, as a report does
        return backend.call(modes.mode).capture == "on"
    return True


def keep_feedback(backend: Backend, conversation: str, feedback: str, answer: str) -> None:
    message = to_keep(backend.settings, conversation, feedback, answer)
    if message and is_capturing(backend):
        with closing(Inbox(backend.settings)) as inbox:
            inbox.add([replace(message, is_overheard=False)])
