"""Whether a trigger matches a call."""

import re
import shlex
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Protocol

from hardwon.guards.call import Call
from hardwon.guards.shell import Command, commands

# A pattern takes time by the square of a line's length, and only minified code is longer.
_LINE_CHARS = 1000
# The word after each of these is a message or a search pattern, whatever it looks like.
_TEXT_FLAGS = {
    "git": ("-m", "-am", "--message", "--grep", "-S", "-G"),
    "gh": ("-b", "--body", "-t", "--title"),
    "grep": ("-e", "--regexp"),
    "rg": ("-e", "--regexp"),
}
# The hosts' names for one tool.
_SAME_TOOLS = (
    {"bash", "shell", "run_shell_command"},
    {"edit", "multiedit", "replace", "apply_patch"},
    {"write", "write_file"},
    {"read", "read_file"},
)


class Pattern(Protocol):
    """The fields of a `Trigger` that matching reads."""

    @property
    def kind(self) -> str: ...
    @property
    def pattern(self) -> str: ...
    @property
    def unless(self) -> Sequence[str]: ...
    @property
    def folder(self) -> str: ...
    @property
    def learned_from(self) -> str | None: ...


def matches(trigger: Pattern, call: Call) -> bool:
    if trigger.kind == "command":
        return bool(matching_commands(trigger, call))
    if trigger.kind == "path":
        return any(is_under(trigger.pattern, write.path, call) for write in call.writes)
    if trigger.kind == "text":
        search = re.compile(trigger.pattern, re.MULTILINE).search
        return any(search(_with_short_lines(write.text)) for write in call.writes)
    name = call.tool.lower()
    names = next((same for same in _SAME_TOOLS if name in same), {name})
    return bool(name) and any(fnmatchcase(one, trigger.pattern.lower()) for one in names)


def searched_text(kind: str, call: Call) -> str:
    """Return the text of a call in which a kind of trigger is first looked for.

    A trigger can match only if each of its `required_texts` is in this. It needs no parser.
    """
    if kind == "command":
        return re.sub(r"[\"'\\]", "", call.command)
    if kind == "path":
        return "\n".join(f"{call.relative(w.path)} {call.cwd}/{w.path}" for w in call.writes)
    return "\n".join(write.text for write in call.writes) if kind == "text" else call.tool


def matching_commands(trigger: Pattern, call: Call) -> list["Command"]:

    wanted = shlex.split(trigger.pattern)
    return [
        command
        for command in commands(call.command)
        if _has_words(command.words, wanted) and not _is_excused(command, trigger, call)
    ]


def reports_on(trigger: Pattern, call: Call) -> bool:
    """Whether the call's exit status is that of a command which the trigger matches."""
    return any(command.is_checked for command in matching_commands(trigger, call))


def is_under(glob: str, path: str, call: Call) -> bool:
    """Whether a path that a call writes matches a glob.

    As in .gitignore: a glob with no slash matches at any depth, and a folder has its files.
    """
    relative = call.relative(path)
    if call.root and relative.startswith("/") and not glob.startswith("/"):
        return False
    is_anchored = call.root and "/" in glob.rstrip("/")
    parts = [part for part in relative.split("/") if part]
    reached = {0} if is_anchored else set(range(len(parts)))
    for wanted in (part for part in glob.split("/") if part not in ("", ".")):
        if wanted == "**":
            reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
        else:
            reached = {at + 1 for at in reached if at < len(parts) and _fits(parts[at], wanted)}
    return bool(reached)


def is_flag(word: str) -> bool:
    return word.startswith("-") and word.strip("-") != ""


def _fits(word: str, wanted: str) -> bool:
    return word == wanted or fnmatchcase(word, wanted)


def _has_words(words: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether a command has the wanted program, its flags anywhere, and the rest in order."""
    if not _fits(words[0], wanted[0].rpartition("/")[2]):
        return False
    texts = _TEXT_FLAGS.get(words[0], ())
    given = [word for at, word in enumerate(words[1:]) if words[at] not in texts]
    flags = [word for word in given[: [*given, "--"].index("--")] if is_flag(word)]
    has_flags = all(_has_flag(flags, flag) for flag in wanted[1:] if is_flag(flag))
    return has_flags and _has_operands(given, [word for word in wanted[1:] if not is_flag(word)])


def _has_flag(flags: Sequence[str], wanted: str) -> bool:
    """Whether a flag is given: `-rf` is also `-fr` and `-r -f`, and `--force` is `--force=1`."""
    if any(_fits(flag, wanted) or flag.startswith(f"{wanted}=") for flag in flags):
        return True
    cluster = re.compile(r"-[A-Za-z]{1,4}").fullmatch
    return bool(cluster(wanted)) and set(wanted) <= set("".join(filter(cluster, flags)))


def _has_operands(given: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether the wanted operands appear in order.

    Only flags and their values may come before a subcommand: `git stash push` is no push.
    """
    found = 0
    for at, word in enumerate(given):
        if found == len(wanted):
            break
        value = word.partition("=")[2] if is_flag(word) else word
        if any(_fits_operand(one, wanted[found]) for one in (value, *value.split(","))):
            found += 1
        elif not found and wanted[0].isalpha() and not is_flag(word):
            is_value = at > 0 and is_flag(given[at - 1]) and "=" not in given[at - 1]
            if not is_value:
                return False
    return found == len(wanted)


def _fits_operand(word: str, wanted: str) -> bool:
    """Whether an operand matches a glob. A star stops at a slash, unless the glob has none."""
    parts, wanted_parts = (one.removeprefix("./").split("/") for one in (word, wanted))
    if len(wanted_parts) == 1:
        return bool(word) and _fits("/".join(parts), wanted_parts[0])
    return len(parts) == len(wanted_parts) and all(map(_fits, parts, wanted_parts))


def _is_excused(command: "Command", trigger: Pattern, call: Call) -> bool:
    if command.runner and (trigger.learned_from == "failure" or command.runner in trigger.unless):
        return True
    given = {*command.marks, *(word.partition("=")[0] for word in command.words)}
    is_elsewhere = trigger.folder and folder_of(command, call) != trigger.folder
    return bool(is_elsewhere) or not given.isdisjoint(trigger.unless)


def folder_of(command: "Command", call: Call) -> str:
    """Return the folder where a command runs, relative to the repository's root, which is `.`."""
    return call.relative(command.folder) or "."


def _with_short_lines(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        line[at : at + _LINE_CHARS] for line in lines for at in range(0, len(line) + 1, _LINE_CHARS)
    )
