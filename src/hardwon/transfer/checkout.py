"""Ask a store about the project in the current folder, with what only this checkout knows."""

from hardwon.core.config.repository import project_root
from hardwon.core.results import Recall
from hardwon.rules.stale import stale_here, stale_in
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


def _stale(backend: Backend) -> tuple[str, ...]:
    if not backend.follower:
        return tuple(stale_here(backend.settings))
    return tuple(stale_in(backend.follower.local_state(backend.settings)))
