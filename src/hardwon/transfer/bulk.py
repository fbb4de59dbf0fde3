"""Move a store's records in and out as a whole, whether it is here or on a server."""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from hardwon.core.errors import InputError
from hardwon.core.records import Entry, Modes, Progress, no_progress
from hardwon.core.results import Imported
from hardwon.store.backend import Backend, Local, all_pages
from hardwon.store.export import export_lines, parse_export
from hardwon.store.modes import set_mode
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace
from hardwon.transfer import importing, restoring
from hardwon.transfer.operations import store

Item = TypeVar("Item")

_PART_BYTES = 2**18


def import_path(backend: Backend, path: Path, into: str | None, progress: Progress) -> Imported:
    """Import a file or folder. `into` overrides an export's own namespaces."""
    with backend.following(writes=True):
        if not isinstance(backend, Local):
            return _send_path(backend.under(backend.settings), path, into, progress)
        imported = importing.import_path(backend.space, path, into, progress)
        unindexed = catch_up(backend.space, progress, everywhere=True)
    return replace(imported, notes=(*imported.notes, unindexed)) if unindexed else imported


def export(backend: Backend, namespace: str | None) -> Iterator[str]:
    """Export a namespace, or the whole store. No request to a server reaches beyond one."""
    if not isinstance(backend, Local):
        return backend.within(namespace).call(store.export)
    with backend.following(writes=False):
        return export_lines(restoring.everything(backend.space.store, namespace))


def whole_ledger(backend: Backend) -> Iterator[dict[str, object]]:
    """Return the ledger's rows, oldest first."""
    if not isinstance(backend, Local):
        return iter(last_rows(backend, None))
    with backend.following(writes=False):
        return (row.flat for row in backend.space.store.ledger.everything(backend.space.namespace))


def last_rows(backend: Backend, most: int | None) -> list[dict[str, object]]:
    return all_pages(
        lambda before, limit: backend.call(store.ledger, None, before, limit),
        lambda row: str(row["id"]),
        most,
    )


@contextmanager
def readable(backend: Backend) -> Iterator[Workspace]:
    """Yield the namespace's own tables, or a copy of a server's."""
    if isinstance(backend, Local):
        with backend.following(writes=False):
            yield backend.space
        return
    lines = (("The export", json.loads(line)) for line in export(backend, None))
    with _scratch(backend) as scratch:
        restoring.restore(
            scratch, parse_export(lines, "The export"), scratch.namespace, no_progress
        )
        yield scratch


def _send_path(backend: Backend, path: Path, into: str | None, progress: Progress) -> Imported:
    """Check a file locally, then send it in parts. If sending stops, it can be run again."""
    if importing.is_register(path):
        return importing.with_entries(path, lambda given: _send_entries(backend, given, progress))
    status = backend.call(store.status)
    with _scratch(backend) as scratch:
        read = importing.import_path(scratch.within(status.namespace), path, into, progress)
        namespaces = scratch.store.namespaces()
        if status.has_token and (others := set(namespaces) - {status.namespace}):
            raise InputError(
                f"{path} has records of {', '.join(sorted(others))}, and this token is for "
                f"{status.namespace}. `--namespace {status.namespace}` puts them all there."
            )
        total = replace(read, added=0)
        for namespace in namespaces:
            for lines in _parts(export_lines(restoring.everything(scratch.store, namespace))):
                total += backend.within(namespace).call(store.import_, lines)
                done = total.added + total.duplicates + total.forgotten - read.duplicates
                progress("Sending", done, read.added)
        modes = scratch.store.switches.get()
    if modes != Modes() and status.has_token:
        return total + Imported(notes=("The switches were left out: a token can't set them.",))
    if modes != Modes():
        backend.call(set_mode, **vars(modes))
    return total


def _send_entries(backend: Backend, given: Iterable[Entry], progress: Progress) -> Imported:
    listed = list(given)
    with _scratch(backend) as scratch:
        importing.preview_entries(scratch, listed)
    total, done = Imported(), 0
    for part in _in_parts(listed, lambda entry: len(str(entry))):
        total += backend.call(store.import_entries, part)
        progress("Sending", done := done + len(part), len(listed))
    return total


@contextmanager
def _scratch(backend: Backend) -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(prefix="hardwon-") as folder:
        space = Workspace.open(replace(backend.settings, store=Path(folder), chains={}))
        with closing(space.store):
            yield space


def _parts(lines_of_an_export: Iterable[str]) -> Iterator[list[dict[str, Any]]]:
    """Split an export into smaller ones, each of which a server takes in a few seconds."""
    head, *lines, end = lines_of_an_export
    return (list(map(json.loads, (head, *part, end))) for part in _in_parts(lines, len))


def _in_parts(items: list[Item], size_of: Callable[[Item], int]) -> Iterator[list[Item]]:
    part, size = [], 0
    for at, item in enumerate(items, 1):
        part.append(item)
        size += size_of(item)
        if at == len(items) or size + size_of(items[at]) > _PART_BYTES:
            yield part
            part, size = [], 0
