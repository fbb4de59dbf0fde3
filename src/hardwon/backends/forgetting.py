"""Forget through a server, which can't reach the messages that are kept on this machine."""

from hardwon.authors import OPERATOR, person_of
from hardwon.backends.backend import Backend
from hardwon.config.address import is_server
from hardwon.operations import library
from hardwon.results import Forgotten
from hardwon.upkeep.forget import erase_from_inbox
from hardwon.upkeep.traces import Traces


def forget(backend: Backend, id: str) -> Forgotten:
    if is_server(backend.settings.store):
        erase_from_inbox(backend.settings, Traces([backend.call(library.get, id)]))
    return backend.call(library.forget, id)


def undo(backend: Backend, id: str | None) -> Forgotten:
    if is_server(backend.settings.store):
        captured = backend.call(library.get, id) if id else backend.call(library.last_capture)
        erase_from_inbox(backend.settings, Traces([captured]))
        id = captured.id
    return backend.call(library.undo, id)


def forget_author(backend: Backend, person: str) -> Forgotten:
    if is_server(backend.settings.store):
        own = (
            row for row in backend.log() if person_of(str(row.get("author", OPERATOR))) == person
        )
        conversations = {str(row.get("conversation")) for row in own}
        erase_from_inbox(backend.settings, Traces([], person, conversations))
    return backend.call(library.forget_author, person)
