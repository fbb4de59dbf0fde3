"""Check a tool call, and keep the guards in step with the machines that check their own."""

import posixpath
from contextlib import suppress

from hardwon.core import clock
from hardwon.core.errors import InputError, StoreError
from hardwon.core.limits import checked_text
from hardwon.core.records import Fix, LearnedGuard, Lesson
from hardwon.core.results import Checked, Guards
from hardwon.guards import checking
from hardwon.guards.call import Call, Write
from hardwon.guards.checking import Firing
from hardwon.rules import guards as stored
from hardwon.rules.briefing import rows_in_context
from hardwon.rules.stale import files_named
from hardwon.store.backend import conversation_id, operation
from hardwon.store.workspace import LOCAL, Caller, Workspace

# The calls that name no conversation are one, or a retry would be stopped for ever.
_NO_CONVERSATION = "checks"
_LATEST_TIME = 2**35


@operation("POST /v1/check", "read")
def check(
    space: Workspace,
    command: str = "",
    path: str = "",
    text: str = "",
    tool: str = "",
    conversation: str | None = None,
    folder: str = "",
    dry_run: bool = False,
    stale: tuple[str, ...] = (),
    caller: Caller = LOCAL,
) -> Checked:
    """Check a tool call just before it is made: its `command`, or the `text` for a `path`.

    Paths and the `folder` that it runs in are relative to the repository's root. If the `action` is
    `stop` or `block`, don't make the call, and give the agent the `reason`. After `stop`, the same
    call passes. A dry run is judged as a first call, and leaves no record. No guard is `stale`.
    """
    for name, given in (("command", command), ("path", path), ("text", text), ("tool", tool)):
        checked_text(given, name)
    if not (command or path or text or tool):
        raise InputError("Give the call's command, path, text or tool.")
    mode = "on" if dry_run else space.store.switches.get().recall
    if mode == "off":
        return Checked()
    root = "/repository"
    writes = (Write(posixpath.join(root, path), text),) if path or text else ()
    call = Call(tool, command, writes, f"{root}/{folder}", root)
    context = conversation_id(conversation) or _NO_CONVERSATION
    earlier = [] if dry_run else stored.firings_in(rows_in_context(space, context))
    active = (lesson for lesson in stored.guards(space) if lesson.status == "active")
    guards = (guard for lesson in active for guard in stored.ready_guards(lesson))
    checked, firings = checking.check(
        guards, call, context, earlier, clock.seconds(), mode == "shadow"
    )
    if not dry_run:
        with suppress(StoreError):  # a store that can only be read still answers
            stored.log_firings(space, firings)
            stored.step_down(space, firings if caller.may_write else ())
    return Checked(*checked)


@operation("GET /v1/guards")
def guards(space: Workspace, known: str | None = None) -> Guards:
    """All that a program needs to check calls by itself, unless it has this revision already."""
    revision, modes = space.store.changes.revision(space.searched), space.store.switches.get()
    if revision == known:
        return Guards(revision, modes)
    lessons = (x for name in space.searched for x in space.store.experiences.lessons(name).values())
    named = {x.id: files_named(x.text) for x in lessons if x.status == "active"}
    files = {id: names for id, names in named.items() if names}
    return Guards(revision, modes, tuple(stored.guards(space)), files)


@operation("POST /v1/guards/firings")
def add_firings(space: Workspace, firings: list[Firing]) -> list[Lesson]:
    """Log what guards did on a hook's machine. Gives those that step down for it."""
    if not all(0 <= firing.time < _LATEST_TIME for firing in firings):
        raise InputError("A firing's time is in seconds since 1970.")
    stored.log_firings(space, firings)
    return stored.step_down(space, firings)


@operation("POST /v1/guards/learned")
def learn_guard(space: Workspace, id: str, guard: LearnedGuard) -> Lesson:
    """Give a lesson the triggers that were learned for it, unless a person has given it some."""
    return stored.set_learned(space, id, guard)


@operation("POST /v1/guards/fixes")
def learn_fix(space: Workspace, text: str, fix: Fix) -> Lesson | None:
    """Keep a command that keeps failing with the one that worked, or count a further failure."""
    return stored.add_fix(space, text, fix)
