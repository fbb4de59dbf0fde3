"""Put the hook's command in a host's settings and take it out again, keeping all else as it was."""

import difflib
import json
import platform
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from hardwon.core import files, json_edits
from hardwon.core.errors import InputError
from hardwon.hosts.host import NAMES, Host, host_named

HookFields = dict[str, object]

_OR_SUCCEED = {"posix": " || true", "powershell": "; exit 0"}
_PLAIN_WORD = r"(?a)[A-Za-z_-][\w-]*"
# PowerShell takes the curly quotes for the straight one.
_QUOTE = "['‘’‚‛]"
_POWERSHELL_WORD = rf"'((?:{_QUOTE}{{2}}|[^'])*)'|([^\s']+)"


def for_posix(words: Sequence[str]) -> HookFields:
    return {"command": shlex.join(words)}


def for_powershell(words: Sequence[str], key: str = "command") -> HookFields:
    """Write a command line as PowerShell needs it.

    Without the leading `&`, PowerShell would print a quoted path and run nothing.
    """
    doubled = (re.sub(_QUOTE, r"\g<0>\g<0>", word) for word in words)
    quoted = (word if re.fullmatch(_PLAIN_WORD, word) else f"'{word}'" for word in doubled)
    return {key: f"& {' '.join(quoted)}"}


def for_no_shell(words: Sequence[str]) -> HookFields:
    return {"command": words[0], "args": list(words[1:])}


WRITERS: dict[str, Callable[[Sequence[str]], HookFields]] = {
    "posix": for_posix,
    "none": for_no_shell,
    "powershell": for_powershell,
    "powershell key": partial(for_powershell, key="powershell"),
}


def words_of(hook: Mapping[str, object]) -> list[str]:
    """Return the words of a hook's command. Empty for a line that runs something else as well."""
    line, arguments = str(hook.get("command") or hook.get("powershell")), hook.get("args")
    line = line.removesuffix(_OR_SUCCEED["posix"]).removesuffix(_OR_SUCCEED["powershell"])
    if isinstance(arguments, list):
        return [line, *map(str, arguments)]
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "", line.removeprefix("& "))
    if re.search(r"[;&|<>`\n]", unquoted):
        return []
    if line.startswith("& "):
        words = (quoted or plain for quoted, plain in re.findall(_POWERSHELL_WORD, line[2:]))
        return [re.sub(rf"({_QUOTE})\1", r"\1", word) for word in words]
    with suppress(ValueError):
        return shlex.split(line)
    return []


HOSTS = {name: host_named(name) for name in NAMES}

_NEW_FILE = "{\n}\n"
_COMMAND_LINE = re.compile(r"^(const COMMAND: string\[\] = )(.*);\r?$", re.MULTILINE)


@dataclass(frozen=True)
class Change:
    path: Path
    changed: bool
    diff: str


def install(host: Host, root: Path | None, options: Mapping[str, str], dry_run: bool) -> Change:
    """Add the hook to a host's settings.

    `root` is the project, or None for the user. `options` go on the hook's command line.
    """
    flags = [part for key, value in options.items() for part in (f"--{key}", value)]
    # By the interpreter's path, so that PATH doesn't matter, and with -P, so that no module in
    # the project can stand in for one of hardwon's.
    python = Path(sys.executable).as_posix()
    return _set(host, root, [python, "-P", "-m", "hardwon", "hook", host.name, *flags], dry_run)


def settings_path(host: Host, root: Path | None) -> Path:
    return Path(host.settings_file(str(root) if root else None))


def uninstall(host: Host, root: Path | None, dry_run: bool) -> Change:
    return _set(host, root, None, dry_run)


def installed(host: Host, root: Path | None) -> dict[str, list[str]]:
    """Return the hook's command, for each event that has it."""
    path = settings_path(host, root)
    text, _ = files.exactly(path)
    if host.extension:
        line = _COMMAND_LINE.search(text)
        return dict.fromkeys(host.hooks, json.loads(line[2])) if line else {}
    hooks = _hooks(text, path)
    ours = ((e, hooks[e][group]["hooks"][at]) for e, group, at in _places(host, hooks))
    return {event: words_of(hook) for event, hook in ours}


def is_outdated(host: Host, root: Path | None) -> bool:
    """Whether an installed hook lacks some of what `install` writes today."""
    commands = installed(host, root)
    if host.extension or host.blocks_on_fault:
        return _set(host, root, next(iter(commands.values())), dry_run=True).changed
    return not host.hooks.keys() <= commands.keys()


def _set(host: Host, root: Path | None, command: list[str] | None, dry_run: bool) -> Change:
    path = settings_path(host, root)
    before, encoding = files.exactly(files.inside(root, path) if root else path)
    after = (_extension if host.extension else _settings)(host, path, before, command)
    if after != before and not dry_run:
        if after or path.is_symlink():
            files.write_whole(path, [after], encoding)
        else:
            path.unlink()
            with suppress(OSError):  # it has other files
                for folder in path.parents[: 2 if host.extension and root else 1]:
                    folder.rmdir()
    lines = difflib.unified_diff(
        before.splitlines(), after.splitlines(), str(path), str(path), lineterm=""
    )
    return Change(path, after != before, "\n".join(lines))


def _extension(host: Host, path: Path, text: str, command: list[str] | None) -> str:
    template = Path(__file__).with_name(str(host.extension)).read_text(encoding="utf-8")
    if text and not _COMMAND_LINE.search(text):
        raise InputError(f"{path} is not hardwon's extension. It is unchanged.")
    return (
        _COMMAND_LINE.sub(lambda line: f"{line[1]}{json.dumps(command)};", template)
        if command
        else ""
    )


def _settings(host: Host, path: Path, text: str, command: list[str] | None) -> str:
    hooks = _hooks(text, path)
    wanted = {event: _group(host, event, command) for event in host.hooks} if command else {}
    if [(e, hooks[e][g]) for e, g, _ in sorted(_places(host, hooks))] == sorted(wanted.items()):
        return text
    text = _without_ours(host, path, text if text.strip() else _NEW_FILE)
    if wanted and "hooks" not in json_edits.parse_commented(text, path):
        return json_edits.added(text, [], "hooks", {e: [group] for e, group in wanted.items()})
    for event, group in wanted.items():
        if event in _hooks(text, path):
            text = json_edits.added(text, ["hooks", event], None, group)
        else:
            text = json_edits.added(text, ["hooks"], event, [group])
    return "" if text == _NEW_FILE else text


def _group(host: Host, event: str, command: list[str]) -> dict[str, object]:
    shell = host.windows_shell if platform.system() == "Windows" else "posix"
    fields = WRITERS[shell](command)
    if host.blocks_on_fault:
        fields = {key: f"{line}{_OR_SUCCEED[shell.split()[0]]}" for key, line in fields.items()}
    timeout = host.ending_timeout if event == "SessionEnd" and host.ending_timeout else host.timeout
    return {"hooks": [{"type": "command", **fields, "timeout": timeout}]}


def _without_ours(host: Host, path: Path, text: str) -> str:
    """Remove hardwon's hooks from a settings text, and any container that this empties."""
    while place := next(_places(host, hooks := _hooks(text, path)), None):
        event, group, at = place
        own: list[str | int] = ["hooks", event, group, "hooks", at]
        text = json_edits.removed(text, own if len(hooks[event][group]["hooks"]) > 1 else own[:3])
        for container in (["hooks", event], ["hooks"]):
            if json_edits.is_hollow(text, container):
                text = json_edits.removed(text, container)
    return text


def _hooks(text: str, path: Path) -> dict[str, Any]:
    settings = json_edits.parse_commented(text, path) if text.strip() else {}
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict):
        raise InputError(
            f"{path}: expected an object, with any hooks as an object. It is unchanged."
        )
    for event, groups in hooks.items():
        if event[:1].isupper() and not isinstance(groups, list):
            raise InputError(f"{path}: hooks.{event} is not a list. The file is unchanged.")
    return hooks


def _places(host: Host, hooks: Mapping[str, Any]) -> Iterator[tuple[str, int, int]]:
    """Yield the event, the group and the place in it of each hook that is hardwon's."""
    for event, groups in hooks.items():
        for number, group in enumerate(groups if isinstance(groups, list) else ()):
            listed = group.get("hooks") if isinstance(group, dict) else None
            for at, hook in enumerate(listed if isinstance(listed, list) else ()):
                if isinstance(hook, dict) and _is_ours(host, hook):
                    yield event, number, at


def _is_ours(host: Host, hook: Mapping[str, object]) -> bool:
    line = " ".join(words_of(hook))
    return bool(re.search(rf"hardwon(?:\.exe)? hook {host.name}\b", line))
