"""Write the hook's command as each host runs it, and read it back."""

import re
import shlex
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial

HookFields = dict[str, object]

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
