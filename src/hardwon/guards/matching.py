"""Whether a trigger matches a call."""

import functools
import re
import shlex
from collections.abc import Iterator, Sequence
from typing import Protocol

from hardwon.guards.call import Call, Write
from hardwon.guards.globs import covers, fits, may_cover_files_in
from hardwon.guards.moments import Moment, may_have, moments, pushed
from hardwon.guards.programs import (
    GROUPS,
    TAKE_TARGETS,
    does_nothing,
    is_flag,
    may_take_a_value,
    parse,
    spellings,
    writes_of,
)
from hardwon.guards.shell import Command, commands, program_name
from hardwon.guards.state import Checkout, Work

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
    {"bash", "shell", "run_shell_command", "exec_command", "powershell"},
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
    """Whether a trigger matches a call, as far as that is known without its checkout."""
    return bool(places(trigger, call, Work()))


def places(trigger: Pattern, call: Call, work: Work, scope: Sequence[str] = ()) -> list[Moment]:
    """Return each place in a call that a trigger matches, within a rule's `scope` of files."""
    if trigger.kind == "moment":
        return [moment for moment in moments(call) if moment.name == trigger.pattern]
    if trigger.kind == "command":
        found = _command_places(trigger, call, work)
        return [moment for moment in found if _is_in_scope(moment.folder, call, scope)]
    if trigger.kind == "tool" and not _is_tool(trigger.pattern, call):
        return []
    writes = [w for w in writes_of(call) if not scope or _is_under(scope, w.path, call)]
    if trigger.kind == "path":
        writes = [write for write in writes if _is_under([trigger.pattern], write.path, call)]
    elif trigger.kind == "text":
        writes = [write for write in writes if _adds(trigger.pattern, write, call, work)]
    elif not (scope and call.writes):
        return [*moments(call)[:1]] or [Moment("")]
    return [Moment("", write.path) for write in writes]


def search(pattern: str, text: str) -> bool:
    """Search a text for a regular expression, in which `^` is the start of any line."""
    pieces = (
        line[at : at + _LINE_CHARS]
        for line in text.split("\n")
        for at in range(0, len(line) + 1, _LINE_CHARS)
    )
    return bool(re.search(pattern, "\n".join(pieces), re.MULTILINE))


@functools.lru_cache(maxsize=8)
def searched_text(kind: str, call: Call) -> str:
    """Return the text of a call in which a kind of trigger is first looked for.

    A trigger can match only if each of its `required_texts` is in this. It needs no parser.
    """
    line = re.sub(r"[\"'\\]", "", call.command)
    if kind == "path":
        paths = (f"{call.relative(write.path)} {write.path}" for write in call.writes)
        return " ".join([line, *paths, call.cwd]) if line or call.writes else ""
    if kind == "text":
        return "\n".join([call.command, line, *(write.text for write in call.writes)]).strip()
    if kind == "moment":
        return " ".join(may_have(call))
    return {"tool": call.tool or line, "finish": kind}.get(kind, line.lower())


def is_command(pattern: str, command: Command) -> bool:
    """Whether a command does what a pattern's words say, in any spelling."""
    wanted = _words_of(pattern)
    has_them = any(_has_words(words, wanted) for words in (command.words, *spellings(command)))
    return has_them and not does_nothing(command, wanted)


@functools.lru_cache(maxsize=256)
def _words_of(pattern: str) -> tuple[str, ...]:
    return tuple(shlex.split(pattern))


def reports_on(trigger: Pattern, call: Call) -> bool:
    """Whether the call's exit status is that of a command which the trigger matches."""
    found = _command_places(trigger, call, Work())
    return any(moment.command and moment.command.is_checked for moment in found)


def _command_places(trigger: Pattern, call: Call, work: Work) -> Iterator[Moment]:
    line = commands(call.command)
    for at, command in enumerate(line):
        own = (one for one in moments(call) if len(one.before) == at and one.command)
        moment = next(own, Moment("", command.folder, command, line[:at]))
        if trigger.learned_from == "failure":  # what failed was this very spelling
            is_match = _has_words(command.words, shlex.split(trigger.pattern))
        elif moment.name == "push" and "push" in trigger.pattern:
            checkout = work.checkout(call, moment.folder) or Checkout()
            pushes = _push_spellings(moment, command, checkout, trigger.pattern)
            is_match = any(is_command(trigger.pattern, one) for one in pushes)
        else:
            is_match = is_command(trigger.pattern, command)
        if is_match and not _is_excused(command, trigger, call):
            yield moment


def _push_spellings(
    moment: Moment, command: Command, checkout: Checkout, pattern: str
) -> Iterator[Command]:
    """Yield a push as it is written, and then with where it goes written out."""
    yield command
    parsed = parse(command)
    flags = [flag for flag, _ in parsed.options]
    flags += ["--force"] * any(spec.startswith("+") for spec in parsed.operands)
    flags += ["--delete"] * any(spec.startswith(":") for spec in parsed.operands)
    yield Command(("git", "push", *flags, *parsed.operands))
    if sum(not is_flag(word) for word in pattern.split()) > 2:  # only then is git worth asking
        remote = parsed.operands[:1] or (checkout.push_target() or ["origin"])[:1]
        names = [ref.name for ref in pushed(moment, checkout)]
        yield Command(("git", "push", *flags, *remote, *names))


def _is_tool(pattern: str, call: Call) -> bool:
    name = call.tool.lower() or "bash" * bool(call.command)
    names = next((same for same in _SAME_TOOLS if name in same), {name})
    return bool(name) and any(fits(one, pattern.lower()) for one in names)


def _is_under(globs: Sequence[str], path: str, call: Call) -> bool:
    return any(covers(glob, call.relative(path), bool(call.root)) for glob in globs)


def _is_in_scope(folder: str, call: Call, scope: Sequence[str]) -> bool:
    found = call.locate(folder) if scope else None
    return not found or any(may_cover_files_in(glob, found[1]) for glob in scope)


def _adds(pattern: str, write: Write, call: Call, work: Work) -> bool:
    """Whether a write has a pattern in a line that its file does not have already."""
    if not search(pattern, write.text):
        return False
    checkout = work.checkout(call, write.path) if write.is_whole else None
    old = set(((checkout and checkout.text_of(call.absolute(write.path))) or "").splitlines())
    return search(pattern, "\n".join(x for x in write.text.splitlines() if not x or x not in old))


def _has_words(words: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether a command has the wanted program, its flags anywhere, and the rest in order."""
    if not fits(words[0], program_name(wanted[0])):
        return False
    texts = _TEXT_FLAGS.get(words[0], ())
    given = [word for at, word in enumerate(words[1:]) if words[at] not in texts]
    flags = [word for word in given[: [*given, "--"].index("--")] if is_flag(word)]
    has_flags = all(_has_flag(flags, flag) for flag in wanted[1:] if is_flag(flag))
    operands = [word for word in wanted[1:] if not is_flag(word)]
    return has_flags and _has_operands(words[0], given, operands)


def _has_flag(flags: Sequence[str], wanted: str) -> bool:
    """Whether a flag is given: `-rf` is also `-fr` and `-r -f`, and `--force` is `--force=1`."""
    if any(fits(flag, wanted) or flag.startswith(f"{wanted}=") for flag in flags):
        return True
    cluster = re.compile(r"-[A-Za-z]{1,4}").fullmatch
    return bool(cluster(wanted)) and set(wanted) <= set("".join(filter(cluster, flags)))


def _has_operands(program: str, given: Sequence[str], wanted: Sequence[str]) -> bool:
    """Whether the wanted operands appear in order.

    Only flags and their values may come before a subcommand: `git stash push` is no push.
    """
    found, is_group = 0, " ".join([program, *wanted[:1]]) in GROUPS
    subcommands = 0 if program in TAKE_TARGETS else 2 if is_group else 1
    for at, word in enumerate(given):
        if found == len(wanted):
            break
        value = word.partition("=")[2] if is_flag(word) else word
        if any(_fits_operand(one, wanted[found]) for one in (value, *value.split(","))):
            found += 1
        elif found < subcommands and wanted[found].isalpha() and not is_flag(word):
            follows_a_flag = at > 0 and is_flag(given[at - 1])
            if not (follows_a_flag and may_take_a_value(program, given[at - 1])):
                return False
    return found == len(wanted)


def _fits_operand(word: str, wanted: str) -> bool:
    """Whether an operand matches a glob. A star stops at a slash, unless the glob has none."""
    # A folder may be written with a closing slash, or in Go with `/...`.
    bare = (re.sub(r"(?<=[^/])/(?:\.\.\.)?$", "", one.removeprefix("./")) for one in (word, wanted))
    parts, wanted_parts = (one.split("/") for one in bare)
    if len(wanted_parts) == 1:
        return bool(word) and fits("/".join(parts), wanted_parts[0])
    return len(parts) == len(wanted_parts) and all(map(fits, parts, wanted_parts))


def _is_excused(command: Command, trigger: Pattern, call: Call) -> bool:
    if command.runner and (trigger.learned_from == "failure" or command.runner in trigger.unless):
        return True
    given = {*command.marks, *(word.partition("=")[0] for word in command.words)}
    is_elsewhere = trigger.folder and folder_of(command, call) != trigger.folder
    return bool(is_elsewhere) or not given.isdisjoint(trigger.unless)


def folder_of(command: Command, call: Call) -> str:
    """Return the folder where a command runs, relative to the repository's root, which is `.`."""
    return call.relative(command.folder) or "."
