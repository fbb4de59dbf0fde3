"""Put the hook in a host's settings file and take it out again, keeping all else as it was."""

import json
import re
import shlex
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hardwon.agents.host import Host
from hardwon.errors import InputError
from hardwon.formats import files
from hardwon.formats.json_files import parse_json

# The hook stops itself well before this.
_TIMEOUT_SECONDS = 30

Hooks = dict[str, list[Any]]


@dataclass(frozen=True)
class Change:
    path: Path
    changed: bool


def install(host: Host, root: Path | None, options: Mapping[str, str]) -> Change:
    """`root` is the project, or None for the user. `options` go on the hook's command line."""
    flags = [part for key, value in options.items() for part in (f"--{key}", value)]
    # By the interpreter's path, so that PATH doesn't matter, and with -P, so that no module in
    # the project can stand in for one of hardwon's.
    python = Path(sys.executable).as_posix()
    command = shlex.join([python, "-P", "-m", "hardwon", "hook", host.name, *flags])
    ours = {"hooks": [{"type": "command", "command": command, "timeout": _TIMEOUT_SECONDS}]}
    return _set_hooks(host, host.settings_file(root), ours)


def uninstall(host: Host, root: Path | None) -> Change:
    return _set_hooks(host, host.settings_file(root), None)


def _set_hooks(host: Host, path: Path, ours: Mapping[str, object] | None) -> Change:
    text = files.whole(path) if path.exists() else ""
    before = _parse(text, path)
    hooks: Hooks = dict(before.get("hooks", {}))
    for event in host.events:
        groups = hooks.get(event, [])
        others = [kept for group in groups if (kept := _without_ours(group, host)) is not None]
        if ours and not (ours in groups and len(groups) == len(others) + 1):
            hooks[event] = [*others, ours]
        elif not ours and others != groups:
            hooks[event] = others
            if not others:
                del hooks[event]
    if hooks == before.get("hooks", {}):
        return Change(path, changed=False)
    after = {
        key: value for key, value in {**before, "hooks": hooks}.items() if hooks or key != "hooks"
    }
    if after or path.is_symlink():
        indent = re.search(r"^[ \t]+", text, re.MULTILINE)
        dumped = json.dumps(after, indent=indent[0] if indent else 2, ensure_ascii=False)
        files.write_whole(path, [f"{dumped}\n"])
    else:
        path.unlink()
        if not any(path.parent.iterdir()):
            path.parent.rmdir()
    return Change(path, changed=True)


def _parse(text: str, path: Path) -> dict[str, Any]:
    settings = parse_json(text, path) if text.strip() else {}
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(settings, dict) or not isinstance(hooks, dict):
        raise InputError(
            f"{path}: expected an object, with any hooks as an object. It is unchanged."
        )
    for event, groups in hooks.items():
        if not isinstance(groups, list):
            raise InputError(f"{path}: hooks.{event} is not a list. The file is unchanged.")
    return settings


def _without_ours(group: Any, host: Host) -> Any:
    """A group of hooks without hardwon's, or None if that leaves nothing of it."""
    if not isinstance(group, dict) or not isinstance(hooks := group.get("hooks"), list):
        return group
    is_ours = re.compile(rf"\bhardwon(?:\.exe)?['\"]? hook {host.name}\b").search
    kept = [h for h in hooks if not (isinstance(h, dict) and is_ours(str(h.get("command"))))]
    return {**group, "hooks": kept} if kept or not hooks else None
