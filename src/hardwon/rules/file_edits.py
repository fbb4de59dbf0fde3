"""The edits that hardwon proposes to an instruction file. Only a person's yes writes one."""

import difflib
import re
from dataclasses import dataclass, replace
from pathlib import Path

from hardwon.core import files
from hardwon.core.records import Lesson, Statement
from hardwon.rules.changes import SAYS_OTHERWISE
from hardwon.rules.synced import inert


@dataclass(frozen=True)
class FileEdit:
    path: Path
    before: str
    after: str
    encoding: str
    stated: Statement
    """Where the file would then have the rule."""

    @property
    def diff(self) -> str:
        names = (f"a/{self.stated.file}", f"b/{self.stated.file}")
        old, new = self.before.splitlines(), self.after.splitlines()
        return "\n".join(difflib.unified_diff(old, new, *names, lineterm="", n=1))

    def write(self) -> None:
        files.write_whole(self.path, [self.after], self.encoding)


def edit_for(proposal: Lesson, other: Lesson | None, root: Path) -> FileEdit | None:
    """Return what a proposal would change in a file. None if that has moved on."""
    if proposal.status != "candidate":
        return None
    text = "" if proposal.proposes == "withdraw" else inert(" ".join(proposal.text.split()))
    if proposal.proposes == "state" and proposal.stated:
        return _added(proposal.stated, root, _scope(proposal), text)
    is_correction = proposal.held.endswith(SAYS_OTHERWISE)
    return _replaced(other.stated, root, text) if other and other.stated and is_correction else None


def edit_back(proposal: Lesson, accepted: Lesson, root: Path) -> FileEdit | None:
    """Return what takes an accepted proposal out of its lesson's file again."""
    if not (now := accepted.stated):
        return None
    if proposal.proposes == "state":
        return _replaced(replace(now, quote=_scope(proposal) + now.quote), root, "")
    if not proposal.held.endswith(SAYS_OTHERWISE) or not (
        then := accepted.edits_in_force[-1].stated
    ):
        return None
    if proposal.proposes == "withdraw":
        return _added(then, root, "", then.quote, before_line=then.line)
    return _replaced(now, root, then.quote)


def _added(stated: Statement, root: Path, scope: str, text: str, before_line: int = 0) -> FileEdit:
    """Add an item to a list: before a line, or else at the file's end."""
    before, encoding = files.exactly(path := _path(stated, root))
    newline, lines = "\r\n" if "\r\n" in before else "\n", before.splitlines(keepends=True)
    if 0 < before_line <= len(lines):
        start, end = "".join(lines[: before_line - 1]), "".join(lines[before_line - 1 :])
    else:
        is_in_a_list = re.search(r"(?m)^[-*+] .*\s*\Z", before) or not before.strip()
        start, end = before.rstrip() + newline * (bool(before.strip()) + (not is_in_a_list)), ""
    after = f"{start}- {scope}{text}{newline}{end}"
    return FileEdit(path, before, after, encoding, _placed(stated, start, text))


def _replaced(stated: Statement, root: Path, text: str) -> FileEdit | None:
    """Put a text in the place of a quote. With none, the line goes if that was all of it."""
    before, encoding = files.exactly(path := _path(stated, root))
    if not (found := re.search(r"\s+".join(map(re.escape, stated.quote.split())), before)):
        return None
    start, end = before[: found.start()], before[found.end() :]
    if not text and re.match(r"[ \t]*(?:\r?\n|\Z)", end):
        bare = re.sub(r"(?m)^[ \t]*(?:[-*+]|\d+[.)])?[ \t]*\Z", "", start)
        start, end = (bare, end.partition("\n")[2]) if bare[-1:] in "\n" else (start, end)
    return FileEdit(path, before, start + text + end, encoding, _placed(stated, start, text))


def _placed(stated: Statement, start: str, text: str) -> Statement:
    return replace(stated, line=start.count("\n") + 1, quote=text or stated.quote, is_accepted=True)


def _scope(rule: Lesson) -> str:
    return f"In {', '.join(rule.paths)}: " if rule.paths else ""


def _path(stated: Statement, root: Path) -> Path:
    is_the_users = stated.file.startswith("~")
    return (
        Path(stated.file).expanduser() if is_the_users else files.inside(root, root / stated.file)
    )
