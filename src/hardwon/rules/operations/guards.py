"""Check a tool call, and keep the guards in step with the machines that check their own."""

import json
import posixpath
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from hardwon.core import clock
from hardwon.core.errors import InputError, StoreError
from hardwon.core.limits import checked_text
from hardwon.core.records import Fix, LearnedGuard, Lesson
from hardwon.core.results import Baseline, Checked, Guards
from hardwon.guards import checking
from hardwon.guards.call import Call, Write, read_call
from hardwon.guards.findings import FINISH, Finding, at_call, at_finish
from hardwon.guards.firings import Firing
from hardwon.guards.given import Given, GivenCheckout, GivenWork
from hardwon.rules import effects
from hardwon.rules import guards as stored
from hardwon.rules.briefing import rows_in_context
from hardwon.rules.stale import files_named
from hardwon.rules.tally import Tally
from hardwon.store.backend import conversation_id, operation
from hardwon.store.workspace import LOCAL, Caller, Workspace

NO_CONVERSATION = "checks"
"""The calls that name no conversation are in this one, or a retry would be stopped for ever."""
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
    input: dict[str, Any] | None = None,
    finish: bool = False,
    state: Given | None = None,
    caller: Caller = LOCAL,
) -> Checked:
    """Check a tool call just before it is made, or with `finish`, a turn before it ends.

    A call is a `command`, the `text` for a `path`, or a `tool` and its `input`. Paths and the
    `folder` that it runs in are relative to the repository's root. A server can't see your
    checkout, so give its `state` for the guards that have conditions or needs.

    If the `action` is `stop` or `block`, don't make the call, and give the agent the `reason`.
    After `stop`, the same call passes. A dry run is judged as a first call, and leaves no record.
    No guard is `stale`.
    """
    root = "/repository"
    call = call_of(command, path and posixpath.join(root, path), text, tool, input, finish)
    call = call._replace(cwd=f"{root}/{folder}", root=root)
    work = GivenWork(GivenCheckout(root, state or Given()))
    ready = stored.in_force(stored.guards(space))
    found = at_finish(ready, work) if finish else at_call(ready, call, work)
    key = FINISH if finish else checking.call_key(call)
    return decide.run(space, found, key, work.revision(), conversation, dry_run, caller)


@operation("POST /v1/check/decision", "read", is_redacted=False)
def decide(
    space: Workspace,
    found: list[Finding],
    key: str,
    revision: str = "",
    conversation: str | None = None,
    dry_run: bool = False,
    caller: Caller = LOCAL,
) -> Checked:
    """Decide on what a program has `found` in its own checkout. `key` is the call's hash."""
    if (mode := "on" if dry_run else space.store.switches.get().recall) == "off":
        return Checked()
    context = conversation_id(conversation) or NO_CONVERSATION
    earlier = [] if dry_run else stored.firings_in(rows_in_context(space, context))
    history = checking.History(context, clock.seconds(), earlier)
    if mode == "shadow":
        decision, firings = checking.Decision(), checking.shadowed(found, key, history)
    elif key != FINISH:
        decision, firings = checking.decide(found, key, revision, history)
    elif (firings := checking.let_finish(found, history)) or not any(x.is_broken for x in found):
        decision = checking.Decision()
    else:
        decision, firings = checking.send_back(found, history)
    if not dry_run:
        with suppress(StoreError):  # a store that can only be read still answers
            stored.log_firings(space, firings)
            stored.step_down(space, firings if caller.may_write else ())
    return Checked(*decision)


def call_of(
    command: str, path: str, text: str, tool: str, input: Mapping[str, Any] | None, finish: bool
) -> Call:
    """Return the call that a program describes."""
    try:
        arguments = "" if input is None else json.dumps(input)
    except (TypeError, ValueError) as error:
        raise InputError(f"A tool's input must fit in JSON: {error}") from error
    given = {"command": command, "path": path, "text": text, "tool": tool, "input": arguments}
    for name, value in given.items():
        checked_text(value, name)
    if finish == any(given.values()):
        raise InputError("Give the call's command, path, text, tool or input, or else finish.")
    call = Call(tool) if input is None else read_call(tool, dict(input), "", "")
    writes = (Write(path, text),) if path or text else call.writes
    return call._replace(command=command or call.command, writes=writes)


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


@operation("GET /v1/guards/baselines")
def due_baselines(space: Workspace, again: bool = False) -> list[effects.Guarded]:
    """The guards whose earlier breaks have not been counted, or with `again` all that are on."""
    return effects.due_baselines(space, Tally.of(space), again)


@operation("POST /v1/guards/baselines")
def note_baselines(space: Workspace, baselines: dict[str, Baseline]) -> None:
    """Keep how often each of some rules was broken before its guard was on, by its id."""
    effects.note_baselines(space, baselines)
