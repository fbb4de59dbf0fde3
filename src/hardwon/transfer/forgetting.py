"""Forget in the store, and in what is kept on this machine, which a server can't reach."""

from hardwon.core.config.address import is_server
from hardwon.core.records import OPERATOR, Progress, person_of
from hardwon.core.results import Erased, Forgotten
from hardwon.rules.operations import library
from hardwon.store.backend import Backend
from hardwon.store.erasers import secrets_eraser, text_eraser
from hardwon.store.erasure import secrets_met
from hardwon.store.local_erasure import erase_locally, erase_traces
from hardwon.store.traces import Traces
from hardwon.transfer.bulk import whole_ledger
from hardwon.transfer.operations import erasure


def forget(backend: Backend, ids: list[str]) -> Forgotten:
    if is_server(backend.settings.store):
        erase_traces(backend.settings, Traces([backend.call(library.get, id) for id in ids]))
    return backend.call(library.forget_many, ids)


def undo(backend: Backend, id: str | None) -> Forgotten:
    if is_server(backend.settings.store):
        captured = backend.call(library.get, id) if id else backend.call(library.last_capture)
        erase_traces(backend.settings, Traces([captured]))
        id = captured.id
    return backend.call(library.undo, id)


def forget_author(backend: Backend, person: str) -> Forgotten:
    if is_server(backend.settings.store):
        own = (
            row
            for row in whole_ledger(backend)
            if person_of(str(row.get("author", OPERATOR))) == person
        )
        conversations = {str(row.get("conversation")) for row in own}
        erase_traces(backend.settings, Traces([], person, conversations))
    return backend.call(library.forget_author, person)


def forget_text(backend: Backend, text: str, dry_run: bool, progress: Progress) -> Erased:
    """Erase a text from this machine, and then from the store.

    This machine comes first, or a report that waits here would take the text to the server.
    """
    here = erase_locally(backend.settings, text_eraser(text), dry_run)
    return backend.call(erasure.forget_text, text, dry_run, progress) + here


def forget_secrets(backend: Backend, dry_run: bool, progress: Progress) -> Erased:
    found = secrets_met(lambda collect: erase_locally(backend.settings, collect, True))
    here = erase_locally(backend.settings, secrets_eraser(found), dry_run)
    return backend.call(erasure.forget_secrets, dry_run, progress) + here
