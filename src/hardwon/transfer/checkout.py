"""Ask a store about the project in the current folder, with what only this checkout knows."""

from pathlib import Path

from hardwon.core.config.repository import project_root
from hardwon.core.results import Checked, Recall
from hardwon.guards.call import Call
from hardwon.rules.operations import guards
from hardwon.rules.stale import stale_here
from hardwon.rules.sync import synced_ids
from hardwon.store.backend import Backend
from hardwon.transfer.operations import memory


def recall_here(
    backend: Backend, message: str, conversation: str | None, *, explain: bool = False
) -> Recall:
    """Look up a message for an agent in this project, leaving out what its files hold."""
    return backend.call(
        memory.recall,
        message,
        conversation,
        explain,
        in_files=tuple(synced_ids(project_root())),
        project=backend.settings.project_name,
        stale=tuple(stale_here(backend.settings)),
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
    where = (here.relative(""), dry_run, tuple(stale_here(backend.settings)))
    path = path and here.relative(path)
    return backend.call(guards.check, command, path, text, tool, conversation, *where)
