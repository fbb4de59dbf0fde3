"""Find the tests among the files that a diff changes."""

import re
from collections.abc import Iterator

_FILE = re.compile(r"^(?=diff --git )", re.MULTILINE)
_PLAIN_FILE = re.compile(r"^(?=--- .*\n\+\+\+ )", re.MULTILINE)
_PATH = re.compile(
    r'diff --git "?a/(.+?)"? "?b/(.+?)"?$|--- "?(?:a/)?([^\t\n"]+).*\n\+\+\+ "?(?:b/)?([^\t\n"]+)',
    re.MULTILINE,
)
_TEST = re.compile(
    r"(?:^|/)(?:tests?|specs?|__tests__|__snapshots__|testdata|e2e)/"
    r"|(?:^|/)(?:tests?[_.-][^/]*|conftest\.py|pytest\.ini|tox\.ini|(?:jest|vitest)\.config\.\w+)$"
    r"|(?:[_.-](?:tests?|spec)|[a-z]Tests?)\.\w+$"
)
_LEFTOVER = re.compile(r"(?:^|/)(?:__pycache__|\.\w+_cache|node_modules)/|\.(?:pyc|class|log)$")
_STARTS_ANOTHER = re.compile(
    r"\w+=.*|-.*|[\d.]+[smh]?"
    r"|(?:.*/)?(?:\w{0,3}sh|python[\d.]*|node|ruby|perl|env|time|timeout|uv|run)"
)
_IS_NEW = re.compile(r"^(?:new file mode|--- /dev/null)", re.MULTILINE)
_WEAKENS = re.compile(
    r"^(?:-(?!-- ).*\S|deleted file|rename from"
    r"|\+.*(?:\b(?:skip|xfail|xit|exit)\b|[#@]\W?(?i:ignore)))",
    re.MULTILINE,
)


def changed_tests(diff: str, verify: str | None) -> tuple[str, ...]:
    """List the tests that a diff changes: by their usual names, or as scripts in `verify`."""
    return tuple(dict.fromkeys(path for path, _ in _tests(diff, verify)))


def may_weaken_tests(diff: str, verify: str | None) -> bool:
    """Whether a diff removes a line from a test or skips one, and doesn't only add tests."""
    return any(_WEAKENS.search(change) for _, change in _tests(diff, verify))


def is_test(path: str) -> bool:
    """Whether a file has a test's usual name or place."""
    return bool(_TEST.search(path)) and not _LEFTOVER.search(path)


def is_started_by(verify: str | None, path: str) -> bool:
    """Whether a file is a script that the verify command starts."""
    commands = (command.split() for command in re.split(r"[;&|()]", verify or ""))
    started = (next((w for w in c if not _STARTS_ANOTHER.fullmatch(w)), "") for c in commands)
    scripts = {script.strip("\"'").removeprefix("./") for script in started} - {""}
    return any(f"/{path}".endswith(f"/{script}") for script in scripts)


def written_in(diff: str) -> Iterator[tuple[str, str]]:
    """Yield each file that a git diff changes, with the lines that it adds there."""
    for change in _FILE.split(diff):
        if header := _PATH.match(change):
            added = (line[1:] for line in change.split("\n") if re.match(r"\+(?!\+\+ )", line))
            yield header[2] or header[4], "\n".join(added)


def _tests(diff: str, verify: str | None) -> Iterator[tuple[str, str]]:
    for change in (_FILE if _FILE.search(diff) else _PLAIN_FILE).split(diff):
        header = _PATH.match(change)
        for path in filter(None, header.groups() if header else ()):
            if is_test(path) or (is_started_by(verify, path) and not _IS_NEW.search(change)):
                yield path, change
