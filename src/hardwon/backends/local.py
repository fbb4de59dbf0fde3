"""Carry out operations in this process, on SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from pathlib import Path

from hardwon.backends.backend import Backend
from hardwon.lessons.recheck import recheck_upgraded
from hardwon.operations.operation import Arguments, Operation, Result
from hardwon.records import Progress
from hardwon.results import Imported
from hardwon.upkeep.vectors import catch_up
from hardwon.workspace import Workspace


class Local(Backend):
    def __init__(self, space: Workspace, *, is_checked: bool = False) -> None:
        self.space = space
        self.settings = space.settings
        self._is_checked = is_checked

    def call(
        self,
        operation: Operation[Arguments, Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        if not self._is_checked:
            self._is_checked = True
            recheck_upgraded(self.space)
        return operation.run(self.space, *args, **kwargs)

    def within(self, namespace: str | None) -> "Local":
        return Local(self.space.within(namespace), is_checked=self._is_checked)

    def import_path(self, path: Path, into: str | None, progress: Progress) -> Imported:
        from hardwon.lessons.importing import import_path

        imported = import_path(self.space, path, into, progress)
        unindexed = catch_up(self.space, progress, everywhere=True)
        return replace(imported, notes=(*imported.notes, unindexed)) if unindexed else imported

    def export(self, namespace: str | None) -> Iterator[str]:
        from hardwon.formats.export import export_lines
        from hardwon.upkeep.transfer import everything

        return export_lines(everything(self.space.store, namespace))

    def log(self) -> Iterator[dict[str, object]]:
        from hardwon.operations.store import flat

        return map(flat, self.space.store.ledger.everything(self.space.namespace))

    def readable(self) -> AbstractContextManager[Workspace]:
        return nullcontext(self.space)

    def close(self) -> None:
        self.space.store.close()
