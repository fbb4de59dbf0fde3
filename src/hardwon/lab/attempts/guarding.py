"""Put guards before a worker's calls, and count how often it broke a rule all the same."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from hardwon.core.config.settings import Settings
from hardwon.core.records import Lesson
from hardwon.guards.call import Call, Write
from hardwon.guards.checking import action_on
from hardwon.hosts.install import HOSTS, install
from hardwon.lab.attempts.reports import commands_in
from hardwon.lab.attempts.worktree import Worktree
from hardwon.reflect.diffs import written_in
from hardwon.rules.guards import as_guard
from hardwon.store.inbox import local_state
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

_NAMESPACE = "default"


def store_of(tree: Worktree) -> Path:
    return tree.scratch / "store"


def install_guards(tree: Worktree, command: str, guards: Sequence[Lesson]) -> None:
    """Give the attempt's scratch store these guards, and a known host the hook that checks them."""
    space = Workspace.open(_settings(tree))
    with closing(space.store), changing_lessons(space):
        for guard in guards:
            active = replace(guard, namespace=_NAMESPACE, status="active", folders=(), replaces=())
            space.store.experiences.add(active)
    for host in HOSTS.values():
        if host.worker == command:
            install(host, tree.root, {}, dry_run=False)


def times_broken(tree: Worktree, rules: Sequence[Lesson], transcript: str, diff: str) -> int:
    """Count the commands that ran, and the files that were changed, that match a rule's trigger.

    A hook knows which calls ran. A worker that has none can't be stopped, so its transcript does.
    """
    with local_state(_settings(tree)) as local:
        is_hooked = local.index.state() is not None
        ran = [past.call._replace(writes=()) for past in local.calls.recent()]
    ran = ran if is_hooked else [Call(command=line) for line in commands_in(transcript)]
    changed = (
        Call(writes=(Write(f"{tree.root}/{name}", added),)) for name, added in written_in(diff)
    )
    placed = (call._replace(cwd=str(tree.root), root=str(tree.root)) for call in (*ran, *changed))
    guards = list(map(as_guard, rules))
    return sum(any(action_on(guard, call) for guard in guards) for call in placed)


def _settings(tree: Worktree) -> Settings:
    return Settings(store=store_of(tree), namespace=_NAMESPACE, embedder="none")
