"""Ask a store about the project in the current folder, with what only this checkout knows."""

from contextlib import suppress
from pathlib import Path

from hardwon.core.config.repository import project_root
from hardwon.core.errors import StoreError
from hardwon.core.results import Checked, Recall
from hardwon.guards.call import Call
from hardwon.rules.operations import guards
from hardwon.rules.stale import stale_here
from hardwon.rules.sync import synced_markers
from hardwon.store.backend import Backend
from hardwon.transfer.recall import operations


def recall_here(
    backend: Backend, message: str, conversation: str | None, *, explain: bool = False
) -> Recall:
    """Look up a message for an agent in this project, leaving out what its files hold."""
    return backend.call(
        operations.recall,
        message,
        conversation,
        explain,
        in_files=tuple(synced_markers(project_root())),
        project=backend.settings.project_name,
        stale=_stale(backend),
    )


def check_here(
    backend: Backend,
    command: str,
    path: str,
    text: str,
    tool: str,
    conversation: str | None,
    dry_run: bool = False,
) -> Checked:
    """Check a tool call that is made in the current folder against the guards."""
    here = Call(cwd=str(Path.cwd()), root=str(project_root()))
    where = (here.relative(""), dry_run, _stale(backend))
    path = path and here.relative(path)
    return backend.call(guards.check, command, path, text, tool, conversation, *where)


def _stale(backend: Backend) -> tuple[str, ...]:
    if not backend.follower:
        return tuple(stale_here(backend.settings))
    with suppress(StoreError):
        files = backend.follower.local_state(backend.settings).index.files
        return tuple(files.stale(str(project_root())))
    return ()
