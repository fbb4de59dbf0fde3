"""Forget in the store, and in what is kept on this machine, which a server can't reach."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace

from hardwon.core.config.address import is_server
from hardwon.core.config.repository import project_root
from hardwon.core.records import OPERATOR, Progress, person_of
from hardwon.core.results import Erased, Forgotten
from hardwon.rules.operations import library
from hardwon.rules.sync import synced_files
from hardwon.rules.team import folder as shared_folder
from hardwon.store.backend import Backend
from hardwon.store.erasers import Eraser, secrets_eraser, text_eraser
from hardwon.store.erasure import secrets_met
from hardwon.store.local_erasure import erase_locally, erase_traces, no_erasing
from hardwon.store.traces import Traces
from hardwon.transfer.bulk import whole_ledger
from hardwon.transfer.operations import erasure


def forget(backend: Backend, ids: list[str]) -> Forgotten:
    with _erasing(backend):
        if is_server(backend.settings.store):
            erase_traces(backend.settings, Traces([backend.call(library.get, id) for id in ids]))
        return backend.call(library.forget_many, ids)


def undo(backend: Backend, id: str | None) -> Forgotten:
    with _erasing(backend):
        found = backend.call(library.get, id) if id else backend.call(library.last_capture)
        result = backend.call(library.undo, found.id)
        if is_server(backend.settings.store) and result.forgotten:
            erase_traces(backend.settings, Traces([found]))
        return result


def forget_author(backend: Backend, person: str) -> Forgotten:
    with _erasing(backend):
        if is_server(backend.settings.store):
            rows = whole_ledger(backend)
            own = (row for row in rows if person_of(str(row.get("author", OPERATOR))) == person)
            conversations = {str(row.get("conversation")) for row in own}
            erase_traces(backend.settings, Traces([], person, conversations))
        return backend.call(library.forget_author, person)


def forget_text(backend: Backend, text: str, dry_run: bool, progress: Progress) -> Erased:
    """Erase a text from this machine, and then from the store.

    This machine comes first, or a report that waits here would take the text to the server.
    """
    eraser = text_eraser(text)
    with _erasing(backend):
        here = erase_locally(backend.settings, eraser, dry_run)
        erased = backend.call(erasure.forget_text, text, dry_run, progress) + here
    return replace(erased, still_in=_project_files(eraser))


def forget_secrets(backend: Backend, dry_run: bool, progress: Progress) -> Erased:
    with _erasing(backend):
        found = secrets_met(lambda collect: erase_locally(backend.settings, collect, True))
        here = erase_locally(backend.settings, secrets_eraser(found), dry_run)
        return backend.call(erasure.forget_secrets, dry_run, progress) + here


@contextmanager
def _erasing(backend: Backend) -> Iterator[None]:
    """Let the worker end what it has begun, and keep a distiller from storing meanwhile."""
    settings = backend.settings
    is_new = settings.is_local_store and not settings.folder.exists()
    with backend.following(writes=False), nullcontext() if is_new else no_erasing(settings):
        yield


def _project_files(eraser: Eraser) -> tuple[str, ...]:
    """Return the shared and synced files that hold a text. They are the project's, and stay."""
    root = project_root()
    paths = (path for path in (*shared_folder.paths(root), *synced_files(root)) if path.is_file())
    texts = {path: f"{path.name} {path.read_text('utf-8', 'replace')}" for path in paths}
    return tuple(
        p.relative_to(root).as_posix() for p, text in texts.items() if eraser(text) != text
    )
