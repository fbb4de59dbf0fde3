"""What is known of particular programs: their other spellings, and the files that they write."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hardwon.guards.call import Call, Write
from hardwon.guards.shell import Command, commands, expanded

# The flags that take a value, where that decides what the other words are.
_TAKE_VALUES = {
    "git": "-C -c --git-dir --work-tree --namespace",
    "git commit": "-m --message -F --file -C -c --reuse-message --reedit-message --author --date "
    "--cleanup --fixup --squash -t --template --trailer",
    "git merge": "-m --message -F --file -s --strategy -X --strategy-option",
    "git push": "-o --push-option --repo --receive-pack",
    "git switch": "-c -C --create --force-create --orphan",
    "git checkout": "-b -B --orphan",
    "git tag": "-m --message -F --file -u",
    "gh": "-R --repo",
    "gh pr": "-t --title --subject -b --body -F --body-file -B --base -H --head -l --label "
    "-a --assignee -r --reviewer -R --repo",
    "glab mr": "-t --title -d --description -b --target-branch -s --source-branch -l --label",
    "sed": "-e --expression -f --file",
    "perl": "-e -E",
    "cp": "-t",
    "mv": "-t",
    "truncate": "-s",
    "touch": "-t -d -r",
}
_SAME_FLAGS = {
    "git push": ("-f --force", "-d --delete", "-n --dry-run", "-u --set-upstream"),
    "git commit": ("-n --no-verify", "-a --all"),
    "git add": ("-A --all", "-f --force", "-u --update", "-n --dry-run"),
    "git clean": ("-f --force", "-n --dry-run"),
    "git rebase": ("-i --interactive",),
    "rm": ("-r -R --recursive", "-f --force"),
    "npm": ("-g --global",),
    "make": ("-n --dry-run",),
}
_SAME_SUBCOMMANDS = {"npm": "install i add", "pnpm": "install i", "bun": "install i"}
SAME_PROGRAMS = {"pip3": "pip"}
# Each runs a project's task with `run`, or without it. npm does so for two tasks alone.
RUN_TASKS = frozenset({"npm", "pnpm", "yarn", "bun", "mise"})
TAKE_TARGETS = frozenset({"make", "just", "task", "rake", "gradle", "gradlew", "mvn", "turbo"})
"""Each runs every task that it is given, so it has no subcommand."""
GROUPS = frozenset(
    {
        *(f"docker {name}" for name in ("compose", "container", "image", "system", "volume")),
        *(f"gh {name}" for name in ("issue", "pr", "release", "repo", "run", "workflow")),
        *(f"git {name}" for name in ("remote", "stash", "submodule", "worktree")),
        *(f"{name} run" for name in RUN_TASKS),
        *("go mod", "uv pip", "uv tool"),
    }
)
"""The subcommands that have subcommands of their own."""
SPELLED_OTHERWISE = frozenset(
    " ".join(["run", *_SAME_SUBCOMMANDS.values(), *sum(_SAME_FLAGS.values(), ())]).split()
)
"""The words that a matching command may lack."""

_DO_NOTHING = frozenset({"--help", "--dry-run", "--dry-run=client", "--dry-run=server"})
# The forms of a subcommand that only read.
_ONLY_READ = {
    "git stash": "list show",
    "git tag": "-l --list",
    "git branch": "-l --list --show-current",
    "git worktree": "list",
    "git config": "--get -l --list",
}
_READERS = frozenset(
    {
        *("cat", "cd", "echo", "grep", "head", "ls", "pwd", "rg", "sort", "tail", "wc", "which"),
        *("awk", "cut", "diff", "jq", "sed", "sleep", "tr", "true", "uniq"),
        *("git branch", "git diff", "git log", "git show", "git status"),
    }
)
_READING_TOOLS = frozenset({"read", "read_file", "view", "grep", "glob", "ls", "list_directory"})
_WRITE_EACH = frozenset({"tee", "rm", "mv", "touch", "truncate", "git rm", "git mv"})
_WRITE_LAST = frozenset({"cp", "ln", "install"})


class Parsed(NamedTuple):
    """A command's words, sorted into their kinds."""

    name: str
    """The program, with its subcommand if it is one of those in the tables."""
    options: tuple[tuple[str, str], ...]
    """Each flag and its value. A cluster such as `-am` is two."""
    operands: tuple[str, ...]
    folder: str

    def has(self, *flags: str) -> bool:
        return any(flag in flags for flag, _ in self.options)

    def values(self, *flags: str) -> list[str]:
        return [value for flag, value in self.options if flag in flags]


def parse(command: Command) -> Parsed:
    """Parse a command. A flag that has another spelling is listed in both."""
    name, *rest = command.words
    folder = command.folder
    if name in ("git", "gh", "glab"):
        before, rest = _options(rest, _TAKE_VALUES.get(name, ""), until_operand=True)
        moves = (expanded(value) for flag, value in before if flag == "-C")
        name, folder = " ".join([name, *rest[:1]]), posixpath.join(folder, *moves)
        rest = rest[1:]
    options, operands = _options(rest, _TAKE_VALUES.get(name, ""), until_operand=False)
    for same in map(str.split, _SAME_FLAGS.get(name, ())):
        options += [(flag, "") for flag in same] * any(flag in same for flag, _ in options)
    return Parsed(name, tuple(options), tuple(operands), folder)


def is_flag(word: str) -> bool:
    return word.startswith("-") and word.strip("-") != ""


def may_take_a_value(program: str, flag: str) -> bool:
    """Whether the word after a flag that comes before the subcommand may be that flag's value."""
    return "=" not in flag and flag in _TAKE_VALUES.get(program, flag).split()


def spellings(command: Command) -> Iterator[tuple[str, ...]]:
    """Yield a command's words in each way that does the same."""
    program, *rest = command.words
    program, parsed = SAME_PROGRAMS.get(program, program).lower(), parse(command)
    same_flags = (flag for same in _SAME_FLAGS.get(parsed.name, ()) for flag in same.split())
    end = [*rest, "--"].index("--")
    rest[end:end] = filter(parsed.has, same_flags)
    yield (program, *rest)
    if rest and rest[0] in (same := _SAME_SUBCOMMANDS.get(program, "").split()):
        yield from ((program, name, *rest[1:]) for name in same)
    elif program in RUN_TASKS and (program != "npm" or {"test", "start"} & {*rest}):
        yield (program, "run", *rest) if "run" not in rest else (program, *_but(rest, "run"))


def does_nothing(command: Command, named: Sequence[str] = ()) -> bool:
    """Whether a command only shows something, in a way that is not among the `named` words."""
    parsed = parse(command)
    given = {f"{flag}={value}" if value else flag for flag, value in parsed.options}
    reading = {*given, *parsed.operands[:1]} & {*_ONLY_READ.get(parsed.name, "").split()}
    harmless = (given & _DO_NOTHING) | (reading if len(named) == 2 else set())
    return bool(harmless) and harmless.isdisjoint(named)


def may_change_files(call: Call) -> bool:
    if not call.command:
        return call.tool.lower() not in _READING_TOOLS
    return not all(map(only_reads, commands(call.command)))


def only_reads(command: Command) -> bool:
    return parse(command).name in _READERS and not written_by(command)


def writes_of(call: Call) -> list[Write]:
    """Return all that a call is seen to write: as an editor, or through the shell."""
    return [*call.writes, *(write for one in commands(call.command) for write in written_by(one))]


def written_by(command: Command) -> list[Write]:
    """Return the files that a command changes, from the folder in which its line began."""
    parsed = parse(command)
    prints = parsed.name in ("echo", "printf")
    text = " ".join(parsed.operands) if prints else command.stdin * (parsed.name in ("cat", "tee"))
    files = [(command.folder, path, ">>" not in sign) for sign, path in command.outputs]
    files += [(parsed.folder, path, not parsed.has("-a")) for path in _files_changed(parsed)]
    paths = ((posixpath.join(at, expanded(path)), is_whole) for at, path, is_whole in files)
    return [
        Write(path, text, is_whole)
        for path, is_whole in paths
        if not re.search(r"^/dev/|[$`]", path)
    ]


def _files_changed(parsed: Parsed) -> Sequence[str]:
    operands = [word for word in parsed.operands if word]
    if parsed.name in ("sed", "perl") and parsed.has("-i", "--in-place"):
        return operands if parsed.has("-e", "-E", "-f", "--expression") else operands[1:]
    if parsed.name in _WRITE_EACH and not parsed.has("--cached"):
        return [*operands, *parsed.values("-t")] if parsed.name == "mv" else operands
    return parsed.values("-t") or operands[1:][-1:] if parsed.name in _WRITE_LAST else ()


def _options(
    words: Sequence[str], take_values: str, until_operand: bool
) -> tuple[list[tuple[str, str]], list[str]]:
    """Split words into flags with their values, and operands, as getopt does."""
    options: list[tuple[str, str]] = []
    operands: list[str] = []
    rest, valued = iter(words), take_values.split()
    for word in rest:
        if word == "--" or not is_flag(word):
            operands += [word] * (word != "--")
            operands += rest if word == "--" or until_operand else ()
        elif word.startswith("--"):
            flag, equals, value = word.partition("=")
            options.append((flag, next(rest, "") if flag in valued and not equals else value))
        else:
            end = next((at for at, x in enumerate(word) if f"-{x}" in valued), len(word))
            options += [(f"-{letter}", "") for letter in word[1:end]]
            options += [(f"-{word[end]}", word[end + 1 :] or next(rest, ""))] if word[end:] else []
    return options, operands


def _but(words: Sequence[str], one: str) -> list[str]:
    at = words.index(one)
    return [*words[:at], *words[at + 1 :]]
