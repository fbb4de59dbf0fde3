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
    is_addition = proposal.proposes == "state"
    is_correction = other and proposal.held.endswith(SAYS_OTHERWISE)
    stated = proposal.stated if is_addition else other.stated if other and is_correction else None
    if not stated or proposal.status != "candidate":
        return None
    path = (
        Path(stated.file).expanduser()
        if stated.file[0] == "~"
        else files.inside(root, root / stated.file)
    )
    before, encoding = files.exactly(path)
    text = "" if proposal.proposes == "withdraw" else inert(" ".join(proposal.text.split()))
    newline = "\r\n" if "\r\n" in before else "\n"
    if is_addition:
        scope = f"In {', '.join(proposal.paths)}: " if proposal.paths else ""
        is_in_a_list = re.search(r"(?m)^[-*+] .*\s*\Z", before) or not before.strip()
        start = before.rstrip() + newline * (bool(before.strip()) + (not is_in_a_list))
        after = f"{start}- {scope}{text}{newline}"
    elif found := re.search(r"\s+".join(map(re.escape, stated.quote.split())), before):
        start, end = before[: found.start()], before[found.end() :]
        if not text and re.match(
            r"[ \t]*(?:\r?\n|\Z)", end
        ):  # the line goes, if that was all of it
            bare = re.sub(r"(?m)^[ \t]*(?:[-*+]|\d+[.)])?[ \t]*\Z", "", start)
            start, end = (bare, end.partition("\n")[2]) if bare[-1:] in "\n" else (start, end)
        after = start + text + end
    else:
        return None
    place = replace(
        stated, line=start.count("\n") + 1, quote=text or stated.quote, is_accepted=True
    )
    return FileEdit(path, before, after, encoding, place)
