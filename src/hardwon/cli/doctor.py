"""Check each part that hardwon depends on, and say how to mend what is wrong."""

import os
import shutil
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any, Literal

from hardwon.core.clock import ago
from hardwon.core.config.address import shown
from hardwon.core.config.repository import git_folder
from hardwon.core.config.settings import Role, Settings, data_folder, load_settings
from hardwon.core.errors import HardwonError
from hardwon.core.json_files import redact_record
from hardwon.core.redact import REDACTED
from hardwon.hook.database import REBUILDING, RebuiltError
from hardwon.hook.faults import LOG_NAME
from hardwon.hook.location import HOOK_SWITCH
from hardwon.hook.process import fired_file, parse_arguments
from hardwon.hosts.host import Host
from hardwon.hosts.install import HOSTS, installed, is_outdated, settings_path
from hardwon.models.chain import Meter
from hardwon.models.request import Request
from hardwon.rules.briefing import overflow
from hardwon.rules.distill.schedule import DailyCap
from hardwon.rules.operations.rules import rules
from hardwon.rules.overview import unsynced
from hardwon.rules.team.receiving import problems
from hardwon.store.backend import Backend, Local
from hardwon.store.inbox import Inbox, local_state
from hardwon.store.modes import mode
from hardwon.store.outbox import REFUSED, Outbox
from hardwon.store.workspace import DailyCalls, Workspace
from hardwon.transfer.index import refresh
from hardwon.transfer.operations import store as operations
from hardwon.transfer.operations.erasure import stored_secrets

_RECENT = 5
_LATELY = timedelta(days=7)
_MODEL_SECONDS = 30.0
_ROLES: tuple[Role, ...] = ("judge", "capture", "reflect")


@dataclass(frozen=True)
class Check:
    name: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    remedy: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    ok: bool
    checks: list[Check]
    lookups: list[dict[str, object]]
    skips: list[dict[str, object]]
    faults: list[dict[str, object]]


def diagnose(backend: Backend, root: Path) -> Diagnosis:
    settings = backend.settings
    store = _store(backend.space) if isinstance(backend, Local) else _server(backend)
    is_open = store.status != "failed"
    checks = [
        store,
        *([_local_database(backend)] if is_open else []),
        *(_switches(backend) if is_open else ()),
    ]
    secrets = list(_secrets(backend)) if is_open else []
    checks += (*_briefing(backend), *_distilling(settings), *secrets) if is_open else ()
    if isinstance(backend, Local):
        checks += [_embedder(backend.space), *_models(backend.space)]
    else:
        checks += _outbox(Outbox(settings))
    checks += _hooks(settings, root) or [
        Check("hooks", "warning", "none is installed", "Run `hardwon install AGENT`.")
    ]
    checks += (Check("team", "warning", why) for why in (problems(backend) if is_open else ()))
    checks += (Check("sync", "warning", why) for why in (unsynced(backend) if is_open else ()))
    checks += (
        Check("settings", "warning", notice, "Run `hardwon trust`.") for notice in settings.notices
    )

    def recent(event: str, *keys: str) -> list[dict[str, object]]:
        rows = backend.call(operations.ledger, event, limit=_RECENT) if is_open else []
        told = [{key: row.get(key) for key in ("time", *keys)} for row in reversed(rows)]
        return list(map(redact_record, told))

    faults = sorted(
        [*recent("fault", "doing", "cause"), *_logged_faults(settings)],
        key=lambda f: str(f["time"]),
    )
    return Diagnosis(
        ok=all(check.status != "failed" for check in checks),
        checks=checks,
        lookups=[
            # A secret that is known by its setting elsewhere may stand bare in a message.
            {**lookup, "message": REDACTED} if secrets else lookup
            for lookup in recent("lookup", "message", "shown", "ms", "degraded")
        ],
        skips=recent("skip", "reason"),
        faults=faults[-_RECENT:],
    )


def _store(space: Workspace) -> Check:
    where, remedy = space.settings.store, "Mend that, and run this again."
    if isinstance(where, Path):
        remedy = "Mend that, or move the folder aside and import your last export."
        if where.is_file():
            return Check("store", "failed", f"{where} is a file", "Name a folder with --store.")
    try:
        space.store.check()
    except HardwonError as error:
        return Check("store", "failed", str(error), remedy)
    state = ", made on the first write" if isinstance(where, Path) and not where.exists() else ""
    return Check("store", "ok", f"{shown(where)}{state}, namespace {space.namespace}")


def _server(backend: Backend) -> Check:
    try:
        status = backend.call(operations.status)
    except HardwonError as error:
        return Check("store", "failed", str(error), "Check that it runs, and HARDWON_TOKEN.")
    where = shown(backend.settings.store)
    return Check("store", "ok", f"{where}, namespace {status.namespace}, as {status.author}")


def _outbox(outbox: Outbox) -> Iterator[Check]:
    if waiting := len(outbox.waiting()):
        remedy = "They are sent with the next request that the server takes."
        yield Check("outbox", "warning", f"{waiting} reports wait in {outbox.folder}", remedy)
    for folder in {file.parent for file in outbox.folder.parent.glob("*/*.json")} - {outbox.folder}:
        remedy = f"Use that token once, or move them to {outbox.folder} to send them with this one."
        yield Check("outbox", "warning", f"reports wait for another token in {folder}", remedy)
    if refused := len(list(outbox.folder.glob(f"*{REFUSED}"))):
        remedy = f"Read the {REFUSED} files in {outbox.folder}, and delete them."
        yield Check("outbox", "warning", f"the server refused {refused} kept reports", remedy)


def _switches(backend: Backend) -> Iterator[Check]:
    modes = backend.call(mode)
    for name, value in (("capture", modes.capture), ("recall", modes.recall)):
        if value != "on":
            yield Check(
                name, "warning", f"it is set to {value}", f"Run `hardwon mode --{name} on`."
            )
    if os.environ.get(HOOK_SWITCH) == "off":
        yield Check("hooks", "warning", f"{HOOK_SWITCH} is off here", "Unset that variable.")
    if not isinstance(backend, Local):
        return
    calls = DailyCalls(backend.space.store, backend.settings.hook_daily_calls)
    if calls.used and (spent := calls.exhausted_reason):
        yield Check("budget", "warning", spent, "Wait until tomorrow, or raise hook_daily_calls.")


def _secrets(backend: Backend) -> Iterator[Check]:
    if (found := backend.call(stored_secrets)).places:
        remedy = "`hardwon forget --secrets` erases them. Change them where they were issued, too."
        yield Check("secrets", "warning", f"some are stored in {found.summary}", remedy)


def _briefing(backend: Backend) -> Iterator[Check]:
    if warning := overflow(backend.call(rules), backend.settings.briefing_chars):
        detail, _, remedy = warning.partition(". ")
        yield Check("briefing", "warning", detail, remedy)


def _distilling(settings: Settings) -> Iterator[Check]:
    """Check distilling by how the last background call went, without making a new one."""
    with closing(Inbox(settings)) as inbox:
        try:
            waiting = f"{len(inbox.waiting())} messages wait"
            set_aside = inbox.count_set_aside()
            fault, spent = inbox.fault(), DailyCap(settings, inbox).exhausted_reason
        except HardwonError as error:
            yield Check("distill", "failed", str(error), "Delete that file. No lesson is in it.")
            return
    if set_aside:
        detail = (
            f"{set_aside} messages are set aside, since the model gave no usable answer to them"
        )
        yield Check("distill", "warning", detail, "`hardwon distill --again` tries them again.")
    if fault:
        detail = f"{waiting}, and the last try failed on {fault.time[:16]}: {fault.cause}"
        yield Check("distill", "warning", detail, "Mend that, and run `hardwon distill`.")
    elif settings.distiller and spent:
        yield Check(
            "distill", "warning", f"{waiting}, and {spent}", "`hardwon distill` reads them."
        )
    elif settings.distiller:
        yield Check("distill", "ok", f"{settings.distiller[0].spec.partition(':')[0]}, {waiting}")
    else:
        yield Check("distill", "ok", "it is off, so only announced rules are learned")


def _local_database(backend: Backend) -> Check:
    """Check the queue, the index and the recent calls. An index that is lost is built again."""
    settings, name = backend.settings, "local database"
    with local_state(settings) as local:
        try:
            with suppress(RebuiltError):
                local.database.check()
            if local.database.has_been_used() and not local.index.state():
                refresh(backend, local.index)
            waiting, calls = len(local.queue.waiting()), local.calls.count()
        except HardwonError as error:
            return Check(name, "failed", str(error), "Delete that file. No lesson is lost.")
    lately = (fault for fault in _logged_faults(settings) if fault["time"] > ago(_LATELY))
    if rebuilds := [fault for fault in lately if fault["doing"] == REBUILDING]:
        cause = rebuilds[-1]["cause"].partition(": ")[2]
        detail = f"on {rebuilds[-1]['time'][:10]}, {cause} The index was rebuilt from the store."
        return Check(name, "warning", detail, "No lesson is lost. If it recurs, check the disk.")
    return Check(name, "ok", f"{waiting} events wait, and {calls:,} recent calls are kept")


def _embedder(space: Workspace) -> Check:
    embedder = space.embedder
    if embedder.is_off:
        return Check(
            "embedder", "warning", "it is turned off", "Take `embedder` out of the settings."
        )
    try:
        embedder.embed(["Is it there?"])
    except HardwonError as error:
        remedy = "Run this again online, or name a folder with the model in HARDWON_EMBEDDER."
        return Check("embedder", "failed", str(error), remedy)
    return Check("embedder", "ok", embedder.name)


def _models(space: Workspace) -> Iterator[Check]:
    """Check each distinct model chain with one very short call."""
    chains = {
        space.settings.chains[role]: role for role in reversed(_ROLES) if space.models.has(role)
    }
    if not chains:
        yield Check("model", "ok", "none is named, so the local judge answers")
    for entries, role in chains.items():
        try:
            chain = space.models.chain(role)
            if all(not entry.spec.startswith("batch:") for entry in entries):
                chain.say(Request(prompt="Answer with the word ok."), _MODEL_SECONDS, Meter())
            yield Check("model", "ok", f"{', '.join(chain.names)} for {role}")
        except HardwonError as error:
            yield Check(
                "model", "failed", str(error), "Check its spec, key and server, or name `none`."
            )


def unconnected(settings: Settings, root: Path) -> list[str]:
    """Return a line for the user if no agent here has the hook."""
    line = "No coding agent has the hook here, so none gets these rules. Run `hardwon install`."
    return [] if _hooks(settings, root) else [line]


def _hooks(settings: Settings, root: Path) -> list[Check]:
    """Check each installed hook. The plugin is known only by its having fired."""
    own = [x for host in HOSTS.values() for scope in (root, None) for x in _hook(host, scope)]
    fired = {host: _day_fired(settings, f"{host}-plugin") for host in ("claude-code", "codex")}
    return [*own, *_main_checkouts_hooks(root)] or [
        Check(f"{host} plugin", "ok", f"last fired on {day}") for host, day in fired.items() if day
    ]


def _main_checkouts_hooks(root: Path) -> Iterator[Check]:
    """In a worktree, check each hook that only the main checkout has."""
    try:
        main = git_folder(root).resolve().parent
    except OSError:
        return
    for host in HOSTS.values() if main != root.resolve() and (main / ".git").is_dir() else ():
        if any(_hook(host, root)) or not (checks := list(_hook(host, main))):
            continue
        if host.shares_hooks:
            yield from checks
        elif not any(_hook(host, None)):
            remedy = f"Run `hardwon install {host.name}` here too, or with --user."
            yield Check(
                f"{host.name} hook", "warning", f"only the main checkout {main} has one", remedy
            )


def _hook(host: Host, root: Path | None) -> Iterator[Check]:
    name = f"{host.name} hook"
    again = f"Run `hardwon install {host.name}{'' if root else ' --user'}` again."
    try:
        commands = installed(host, root)
    except (HardwonError, OSError, ValueError) as error:
        yield Check(name, "warning", str(error), "Mend that file.")
        return
    if not commands:
        return
    path, command = settings_path(host, root), next(iter(commands.values()))
    if not shutil.which(command[0]):
        yield Check(name, "failed", f"{path} runs {command[0]}, which is gone", again)
    elif is_outdated(host, root):
        missing = ", ".join(event for event in host.hooks if event not in commands)
        lack = f"lacks the events {missing}" if missing else "is from another version"
        yield Check(name, "warning", f"{path} is out of date: it {lack}", again)
    elif day := _last_fired(host, command):
        yield Check(name, "ok", f"{path}, last fired on {day}")
    else:
        remedy = f"{host.after_install} Send a prompt in a new conversation.".strip()
        yield Check(name, "warning", f"it is in {path}, but has never fired", remedy)


def _last_fired(host: Host, command: list[str]) -> str | None:
    """Return the day on which an installed hook last fired, in the store that its command names."""
    try:
        _, options = parse_arguments(command[command.index("hook") + 1 :])
        return _day_fired(load_settings(**options), host.name)
    except HardwonError:
        return None


def _logged_faults(settings: Settings) -> Iterator[dict[str, Any]]:
    """Yield the faults of the hook and the worker."""
    for log in {settings.folder / LOG_NAME, data_folder() / LOG_NAME}:
        for line in log.read_text("utf-8", "replace").splitlines() if log.is_file() else ():
            time, _, rest = line.partition(" ")
            doing, _, cause = rest.partition(": ")
            yield {"time": time, "doing": doing, "cause": cause}


def _day_fired(settings: Settings, host: str) -> str | None:
    file = Path(fired_file(str(settings.folder), host))
    return date.fromtimestamp(file.stat().st_mtime).isoformat() if file.is_file() else None
