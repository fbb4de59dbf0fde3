"""Parse a shell command line into the commands that it runs."""

import functools
import posixpath
import re
from collections.abc import Iterator, Sequence
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from itertools import dropwhile, pairwise
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from tree_sitter import Node, Parser

CUT = "…"
"""Stands for text that was left out."""

_SHELLS = frozenset({"bash", "sh", "zsh", "dash", "ksh"})
# Programs that run the command after them, each with its flags that take a value.
_WRAPPERS = {
    "sudo": "-u -g -h -p -C -D -R -T -U --user --group --chdir",
    "doas": "-u -C",
    "env": "-u -C --unset --chdir",
    "time": "-f -o",
    "timeout": "-s -k --signal --kill-after",
    "nice": "-n",
    "xargs": "-I -n -P -L -d -a -E -s",
    "stdbuf": "-i -o -e",
    "exec": "-a",
    "nohup": "",
    "command": "",
    "rtk": "",
    "dotenv": "-e -v -c",
    "cross-env": "",
    "corepack": "",
}
# These run a project's or a package's program. A rule may ask for one, and forbid the bare program.
RUNNERS = {
    **dict.fromkeys(("npx", "npm exec", "bunx", "bun x"), "-p --package"),
    **dict.fromkeys(("pnpm exec", "pnpm dlx", "yarn exec", "yarn dlx"), "--package"),
    **dict.fromkeys(
        ("uv run", "uv tool run", "uvx"),
        "--from --with --python -p --project --directory --package --extra --group --env-file",
    ),
    **dict.fromkeys(("poetry run", "pipenv run", "pdm run", "hatch run", "bundle exec"), ""),
    **dict.fromkeys(("mise exec", "mise x"), "-C --cd"),
    "pipx run": "--spec --python",
    "python -m": "",
}
# A wrapper's own subcommands that only run what follows.
_PASS_ON = frozenset(("rtk", name) for name in ("proxy", "err", "summary", "test"))
_PYTHON_FLAGS = ("-P", "-I", "-u", "-B", "-s", "-E")
# The parser's time and memory grow by the square of these, in a line that is not valid.
_SIGNS = "|&;({`"
_MOST_SIGNS, _MOST_CHARS = 1000, 100_000
_HERE_DOCUMENT = r"<<-?\s*[\"']?(\w+)"
_MOST_NESTED = 8
_WORD_CHARS = 200


class Command(NamedTuple):
    words: tuple[str, ...]
    """Without quotes. The first is the program's name, without its folder."""
    marks: tuple[str, ...] = ()
    """What its words don't show: each `NAME=` that is set, a program's path, a quoted `'glob'`."""
    folder: str = ""
    """Where the `cd`s before it lead."""
    is_checked: bool = True
    """Whether the line fails if it does. A pipe, a `;` or an `||` after it hides that."""
    runner: str = ""
    """The runner that it is given to, such as `uv run`."""
    outputs: tuple[tuple[str, str], ...] = ()
    """Each redirection to a file, as its sign and the file."""
    stdin: str = ""
    """Its here-document."""


@functools.lru_cache(maxsize=256)
def commands(line: str) -> tuple[Command, ...]:
    """Parse a line into its commands, in order.

    A wrapper such as `sudo` is listed, and what it runs.
    """
    return tuple(_commands(line, Command(()), _MOST_NESTED))


def is_too_complex(line: str) -> bool:
    """Whether a line is past the limit of what is parsed. It then has no commands."""
    if len(line) <= _MOST_SIGNS:
        return False
    script = _without_here_documents(line)
    return len(script) > _MOST_CHARS or sum(map(script.count, _SIGNS)) > _MOST_SIGNS


def _without_here_documents(line: str) -> str:
    """Empty each here-document. This goes by lines, so that it needs no parser."""
    kept, end = [], None
    for one in line.split("\n"):
        if end is None:
            kept.append(one)
            end = next(iter(re.findall(_HERE_DOCUMENT, one.replace("<<<", ""))), None)
        elif one.strip() == end:
            kept += [CUT, one]
            end = None
    return "\n".join(kept)


@functools.lru_cache(maxsize=4)
def _parsed(line: str) -> "tuple[bytes, Node]":
    if len(line) > _MOST_CHARS or sum(map(line.count, _SIGNS)) > _MOST_SIGNS:
        line = "" if is_too_complex(line) else _without_here_documents(line)
    source = line.encode(errors="replace")
    root = _parser().parse(source).root_node
    if b"\n" in source and source.count(b"|") > 1 and (ends := sorted(_missed_ends(source, root))):
        source = b";".join(source[a:b] for a, b in pairwise([0, *ends, len(source)]))
        root = _parser().parse(source).root_node
    return source, root


def _missed_ends(source: bytes, root: "Node") -> Iterator[int]:
    """Yield where the grammar ran a line on into the next, as it does after a long pipeline."""
    nodes = [root]
    while nodes:
        node = nodes.pop()
        nodes += (parts := [child for child in node.children if child.type != "comment"])
        for one, following in pairwise(parts if node.type in ("command", "file_redirect") else ()):
            if re.search(rb"(?<!\\)\n", source[one.end_byte : following.start_byte + 1]):
                yield one.end_byte


def without_contents(line: str) -> str:
    """Remove what may be a file's contents from a line: here-documents, long texts and echoes."""
    source, root = _parsed(line)
    nodes, kept, done = [root], [], 0
    while nodes:
        node = nodes.pop()
        if _is_content(node):
            kept += [source[done : node.start_byte].decode(), CUT]
            done = node.end_byte - source.endswith(b"\n", 0, node.end_byte)
        else:
            nodes += reversed(node.children)
    return "".join([*kept, source[done:].decode()])


def _is_content(node: "Node") -> bool:
    if node.type == "heredoc_body":
        return True
    parent = node.parent
    if parent is None or not node.is_named or node.type == "command_name":
        return False
    is_text = node.type in ("string", "raw_string", "ansi_c_string", "word", "ERROR")
    if is_text and (len(text := _text(node)) > _WORD_CHARS or "\n" in text):
        return True
    is_printed = parent.type == "command" and _text(parent.child_by_field_name("name")) in (
        "echo",
        "printf",
    )
    return is_printed or parent.type == "herestring_redirect"


@functools.cache
def _parser() -> "Parser":
    from tree_sitter import Language, Parser  # most of a hook's events parse no command

    # The grammar's package takes 17 ms to import, and its one compiled module 1 ms.
    package = find_spec("tree_sitter_bash")
    spec = package and PathFinder.find_spec("_binding", package.submodule_search_locations)
    if spec is None:
        raise ImportError("tree-sitter-bash is not installed.")
    return Parser(Language(module_from_spec(spec).language()))


def _commands(line: str, outer: Command, depth: int) -> Iterator[Command]:
    source, root = _parsed(line)
    folders, exported = [(len(source), outer.folder)], outer.marks
    for node, is_checked in _command_nodes(root):
        while node.start_byte > folders[-1][0]:
            folders.pop()
        marks, folder, redirects = (*exported, *_marks(node)), folders[-1][1], _redirects(node)
        if not (words := tuple(map(_word, _word_nodes(node, redirects)))):
            exported = marks
            continue
        counts, files = is_checked and outer.is_checked, tuple(_outputs(redirects))
        command = Command(words, marks, folder, counts, outer.runner, files, _stdin(redirects))
        yield from _unwrapped(command, depth)
        if words[0] in ("cd", "pushd"):
            folders.append((_shell_end(node), _entered(words, [one for _, one in folders])))
        elif words[0] == "popd":
            folders.append((_shell_end(node), folders[-2:][0][1]))


def _entered(words: Sequence[str], earlier: Sequence[str]) -> str:
    """Return the folder that a `cd` leads to, given those that the line has been in."""
    if (target := words[-1] if words[1:] else "~") == "-":
        return earlier[-2:][0]
    return posixpath.normpath(posixpath.join(earlier[-1], expanded(target)))


def expanded(path: str) -> str:
    """Return a path with the home folder written out, as the shell would."""
    return posixpath.expanduser(re.sub(r"^\$\{?HOME\b\}?", "~", path))


def _shell_end(node: "Node") -> int:
    """Return where the shell or subshell that runs a command ends."""
    while node.parent and node.type not in ("subshell", "command_substitution"):
        node = node.parent
    return node.end_byte


def _command_nodes(root: "Node") -> "Iterator[tuple[Node, bool]]":
    """Yield each command, and whether its exit status counts."""
    nodes = [(root, True)]
    while nodes:
        node, is_checked = nodes.pop()
        if node.type in ("command", "declaration_command"):
            yield node, is_checked
        if node.type == "heredoc_body":
            continue
        inner = [child for child in node.named_children if child.type != "comment"]
        signs = {child.type for child in node.children}
        passes_on = node.type == "redirected_statement" or "&&" in signs
        for child in reversed(inner):
            is_last = child is inner[-1] and node.type != "command"
            nodes.append((child, is_checked and (passes_on or is_last)))


def _redirects(command: "Node") -> "list[Node]":
    last = command
    while last.parent and last.parent.type in ("list", "pipeline") and not last.next_sibling:
        last = last.parent
    found = command.children_by_field_name("redirect")
    if last.parent and last.parent.type == "redirected_statement":
        found += last.parent.children_by_field_name("redirect")
    return [*found, *(inner for one in found for inner in one.children_by_field_name("redirect"))]


def _word_nodes(command: "Node", redirects: "Sequence[Node]") -> "list[Node]":
    name = command.child_by_field_name("name")
    nodes = [name, *command.children_by_field_name("argument")] if name else []
    # The grammar gives the words after a redirection to that redirection.
    return nodes + [x for one in redirects for x in one.children_by_field_name("destination")[1:]]


def _outputs(redirects: "Sequence[Node]") -> Iterator[tuple[str, str]]:
    for redirect in redirects:
        signs = {child.type for child in redirect.children} & {">", ">>", "&>", "&>>", ">|"}
        if signs and (file := redirect.child_by_field_name("destination")):
            yield signs.pop(), _word(file)


def _stdin(redirects: "Sequence[Node]") -> str:
    documents = (x for one in redirects for x in one.children if x.type == "heredoc_body")
    strings = (one.children[-1] for one in redirects if one.type == "herestring_redirect")
    return "".join([*map(_text, documents), *map(_word, strings)])


def _marks(command: "Node") -> Iterator[str]:
    for child in command.named_children:
        if child.type == "variable_assignment":
            yield f"{_text(child.child_by_field_name('name'))}="
        elif re.search(r"[\"'].*[*?\[]", _text(child)[:_WORD_CHARS]):
            yield f"'{_word(child)}'"


def _word(node: "Node") -> str:
    text = _text(node)
    if node.type in ("concatenation", "command_name"):
        return "".join(map(_word, node.children))
    if node.type == "raw_string":
        return text[1:-1]
    if node.type == "ansi_c_string":
        return text[2:-1].replace("\\n", "\n")
    if node.type == "string":
        return re.sub(r'\\([$`"\\])', r"\1", text[1:-1])
    return re.sub(r"\\(.)", r"\1", text) if node.type == "word" else text


def _text(node: "Node | None") -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def _unwrapped(command: Command, depth: int) -> Iterator[Command]:
    path, *arguments = command.words
    program = program_name(path)
    marks = (*command.marks, path) if program != path else command.marks
    command = command._replace(words=(program, *arguments), marks=marks)
    yield command
    if not depth:
        return
    if script := _script(program, arguments):
        yield from _commands(script, command, depth - 1)
    elif (inner := _wrapped(command)).words:
        yield from _unwrapped(inner, depth - 1)


def program_name(path: str) -> str:
    """Return a program without its folder, or the ending that Windows gives it."""
    return re.sub(r"(?i)\.(?:exe|cmd|bat)$", "", posixpath.basename(path))


def _script(program: str, arguments: list[str]) -> str:
    """Return what `bash -c` or `eval` is given to run."""
    if program in _SHELLS:
        for at, word in enumerate(arguments):
            if re.fullmatch(r"-[a-z]*c[a-z]*", word):
                return next((w for w in arguments[at:] if not w.startswith("-")), "")
    return " ".join(arguments) if program == "eval" else ""


def _wrapped(command: Command) -> Command:
    """Return the command that a wrapper runs. It has no words if there is none."""
    program, *rest = command.words
    marks = [*command.marks, program]
    command = command._replace(outputs=())  # they are listed once, with the wrapper
    if program in _SHELLS and rest and not rest[0].startswith("-"):
        return command._replace(words=tuple(rest))
    if program == "find" and "-exec" in rest:
        return command._replace(words=tuple(rest[rest.index("-exec") + 1 :]))
    runner, rest = _runner(program, rest[1:] if (program, *rest[:1]) in _PASS_ON else rest)
    take_values = RUNNERS.get(runner, _WRAPPERS.get(program))
    if take_values is None or (program == "command" and rest[:1] in (["-v"], ["-V"])):
        return Command(())
    at = rest.index("--") if runner.startswith("mise") and "--" in rest else 0
    while at < len(rest) and re.match(r"-|\w+=|[\d.]+[smhd]?$", word := rest[at]):
        marks += re.findall(r"^\w+=", word)
        at += 2 if word in take_values.split() else 1
    words = rest[at:]
    if runner and words:
        words[0] = re.sub(r"(?<=\w)(?:@|==).*", "", words[0])  # the package's version
    return command._replace(words=tuple(words), marks=tuple(marks), runner=command.runner or runner)


def _runner(program: str, rest: list[str]) -> tuple[str, list[str]]:
    """Return the runner that a command opens with, if any, and the words after it."""
    if re.fullmatch(r"py(?:thon[\d.]*)?", program):
        program, rest = "python", list(dropwhile(_PYTHON_FLAGS.__contains__, rest))
    for length in (2, 1, 0):
        if (name := " ".join([program, *rest[:length]])) in RUNNERS:
            return name, rest[length:]
    return "", rest
