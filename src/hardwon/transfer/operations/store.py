"""A namespace as a whole: its ledger, and its records in and out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from hardwon.core.errors import NotFoundError
from hardwon.core.records import Entry, Modes, Progress, no_progress
from hardwon.core.results import Imported
from hardwon.store.backend import operation, page
from hardwon.store.events import HistoryImported
from hardwon.store.export import Record, export_lines, parse_export
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import LOCAL, Caller, Workspace
from hardwon.transfer import restoring
from hardwon.transfer.importing import add_entries


@dataclass(frozen=True)
class Standing:
    """Who the server takes a caller to be. Generated clients know it by this name."""

    namespace: str
    author: str
    has_token: bool
    reflects: bool
    """Whether a model is named for reflection."""


@operation("GET /v1/status")
def status(space: Workspace, caller: Caller = LOCAL) -> Standing:
    """The namespace and the author that your requests count for."""
    return Standing(space.namespace, space.author, caller.has_token, space.models.has("reflect"))


@operation("GET /v1/ledger")
def ledger(
    space: Workspace, event: str | None = None, before: str | None = None, limit: int = 100
) -> list[dict[str, Any]]:
    """The ledger's rows, the newest first, from `before` an id."""
    if before:
        ledger_row.run(space, before)
    return page((x.flat for x in space.store.ledger.browse(space.namespace, event, before)), limit)


@operation("GET /v1/ledger/{id}")
def ledger_row(space: Workspace, id: str) -> dict[str, Any]:
    """One row of the ledger, such as a lookup's."""
    if row := space.store.ledger.get(space.namespace, id):
        return row.flat
    raise NotFoundError(f"There is no row {id!r} in the ledger of {space.namespace}.")


@operation("POST /v1/syncs")
def note_sync(space: Workspace, lessons: tuple[str, ...]) -> None:
    """Note in the ledger that these lessons were written to a project's files."""
    space.log("sync", lessons=lessons)


@operation("POST /v1/histories")
def note_history(space: Workspace, prompts: dict[str, int]) -> None:
    """Note how many prompts an imported history had on each day, for `stats` to compare with."""
    space.log(HistoryImported(prompts))


@operation("GET /v1/export")
def export(space: Workspace) -> Iterator[str]:
    """Everything in the namespace, as lines of JSON."""

    return export_lines(restoring.everything(space.store, space.namespace))


@operation("POST /v1/import")
def import_(
    space: Workspace,
    lines: list[dict[str, Any]],
    progress: Progress = no_progress,
    caller: Caller = LOCAL,
) -> Imported:
    """Add the `lines` of an export to the namespace, whole or not at all."""

    given = parse_export(((f"line {n}", x) for n, x in enumerate(lines, 1)), "The export")
    records: Iterator[Record] = (record for record in given if not isinstance(record, Modes))
    if caller.has_token:
        records = (restoring.signed_by(record, space.author) for record in records)
    imported = restoring.restore(space, records, space.namespace, progress)
    unindexed = catch_up(space, progress)
    return replace(imported, notes=(unindexed,) if unindexed else ())


@operation("POST /v1/import/entries")
def import_entries(
    space: Workspace, entries: list[Entry], progress: Progress = no_progress
) -> Imported:
    """Add the `entries` of a register."""

    imported = add_entries(space, entries, progress)
    unindexed = catch_up(space, progress)
    return replace(imported, notes=(unindexed,) if unindexed else ())
