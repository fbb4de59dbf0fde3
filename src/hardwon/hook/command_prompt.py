"""Recognise a prompt that is a command to hardwon, such as `hardwon drop 3fa9`."""

import re
from typing import NamedTuple

_COMMAND = (
    r"(?is)hardwon:?(?: +(?:rules|(why|keep|drop|undo) +\[?(?=[0-9a-f]{4})([0-9a-f-]+)\]?"
    r"|(edit) +\[?(?=[0-9a-f]{4})([0-9a-f-]+)\]?:? +(.+)))?"
)


class TypedCommand(NamedTuple):
    verb: str
    id: str
    text: str


def typed_command(prompt: str) -> TypedCommand | None:
    """Parse a prompt as a command, or return None unless the whole of it is one."""
    if not (found := re.fullmatch(_COMMAND, prompt.strip())):
        return None
    verb, id = found[1] or found[3] or "rules", found[2] or found[4] or ""
    return TypedCommand(verb.lower(), id.lower(), found[5] or "")
