"""Read the commits that might become tasks, and write briefs that never quote the fix."""

from dataclasses import dataclass
from functools import cached_property

from hardwon.core.errors import ModelError
from hardwon.core.redact import redact
from hardwon.core.text.fence import fence, printable
from hardwon.lab.attempts.git import Repository, git, git_bytes, git_paths
from hardwon.models.chain import Chain, Meter
from hardwon.models.request import Request, instructions
from hardwon.reflect.diffs import is_test, written_in


@dataclass(frozen=True)
class Commit:
    repository: Repository
    hash: str
    parents: tuple[str, ...]

    @cached_property
    def changed_lines(self) -> dict[str, int]:
        """Count the changed lines in each file, by its path. A binary file counts none."""
        rows = (row.split("\t", 2) for row in self._listed("--numstat"))
        return {name: sum(int(n) for n in counts if n != "-") for *counts, name in rows}

    @property
    def tests(self) -> dict[str, bytes | None]:
        """Return each test file as the commit left it, or None if it deleted that file."""
        deleted = self._listed("--name-only", "--diff-filter=D")
        return {
            name: None if name in deleted else self._content(name)
            for name in filter(is_test, self.changed_lines)
        }

    @property
    def message(self) -> str:
        return git_bytes(self.repository.root, "log", "-1", "--format=%B", self.hash).decode(
            errors="replace"
        )

    @cached_property
    def diff(self) -> str:
        plain = ("-p", "--no-renames", self.parents[0], self.hash)
        return git_bytes(self.repository.root, "diff-tree", *plain).decode(errors="replace")

    def why_unfit(self, most_files: int, most_lines: int) -> str | None:
        """Say why the commit can't be a task, as far as that shows without running anything."""
        if len(self.parents) != 1:
            return "it is a merge" if self.parents else "it has no parent"
        others = {name: lines for name, lines in self.changed_lines.items() if not is_test(name)}
        if len(others) == len(self.changed_lines):
            return "it changes no test file"
        if not others:
            return "it changes only tests"
        if len(others) > most_files or sum(others.values()) > most_lines:
            return f"it is too large: {sum(others.values()):,} lines in {len(others):,} files"
        return None

    def _listed(self, *options: str) -> list[str]:
        both = (self.parents[0], self.hash)
        flags = ("-r", "--no-renames", "--ignore-submodules")
        return git_paths(self.repository.root, "diff-tree", *flags, *options, *both)

    def _content(self, name: str) -> bytes:
        return git_bytes(self.repository.root, "cat-file", "--filters", f"{self.hash}:{name}")


def latest_commits(repository: Repository, most: int) -> list[Commit]:
    """List the latest commits, the newest first."""
    lines = git(repository.root, "rev-list", "--parents", f"--max-count={most}", repository.commit)
    hashes = map(str.split, lines.split("\n"))
    return [Commit(repository, own, tuple(parents)) for own, *parents in hashes]


# A test run ends with its summary.
_OUTPUT_CHARS, _TEST_CHARS, _MESSAGE_CHARS = 2000, 12_000, 3000
_MOST_NAMED = 20
# A shorter line of code, such as `else:`, gives nothing away.
_TELLING_CHARS = 12


def plain_brief(commit: Commit, verify: str, failure: str) -> str:
    """Write a brief from the tests alone, since a commit's message often says what the fix is."""
    names = [name for name in commit.changed_lines if is_test(name)][:_MOST_NAMED]
    lines = failure[-_OUTPUT_CHARS:].split("\n")
    output = "\n".join(f"    {line}".rstrip() for line in lines if not _gives_away(commit, line))
    return redact(
        f"`{verify}` fails. Change the code so that it passes, and leave the tests as they are.\n\n"
        f"The tests that say what is wanted are in: {', '.join(names)}\n\n"
        + (f"Its output ends:\n\n{printable(output).rstrip()}\n" if output.strip() else "")
    )


def describe_commit(
    commit: Commit, failure: str, chain: Chain, timeout: float, meter: Meter
) -> str:
    """Have a model say what a commit is for. Raises `ModelError` if its words hold the fix."""
    tests = "\n".join(
        f"{name}\n{added}" for name, added in written_in(commit.diff) if is_test(name)
    )
    parts = {
        "hardwon-message": commit.message[:_MESSAGE_CHARS],
        "hardwon-tests": tests[:_TEST_CHARS],
        "hardwon-output": failure[-_OUTPUT_CHARS:],
    }
    prompt = "\n\n".join(fence(tag, redact(text)) for tag, text in parts.items())
    request = Request(instructions=instructions(__file__, "brief.md"), prompt=prompt)
    text = redact(chain.say(request, timeout, meter)).strip()
    if _gives_away(commit, text):
        raise ModelError("its brief quoted the fix")
    return text


def _gives_away(commit: Commit, text: str) -> bool:
    """Whether a text holds a line that the commit added to the code, and not to a test."""
    added = {True: "", False: ""}
    for name, lines in written_in(commit.diff):
        added[is_test(name)] += f"{lines}\n"
    telling = (
        line for line in map(str.strip, added[False].split("\n")) if len(line) >= _TELLING_CHARS
    )
    return any(line in text and line not in added[True] for line in telling)
