"""What is at stake at a moment: its files, its branch and its message."""

import json
import posixpath
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from hardwon.guards.call import Call
from hardwon.guards.globs import covers
from hardwon.guards.moments import Moment, branch_at, moments, pushed
from hardwon.guards.programs import Parsed, parse, written_by
from hardwon.guards.shell import CUT, Command
from hardwon.guards.state import Checkout, Files, Status

BRANCH_MOMENTS = ("push", "pr", "merge", "release")
# `$(cat <<'EOF' … EOF)`, which is how agents give nearly every message.
_HERE_DOCUMENT = r"(?s)\$\(\s*cat\s*<<-?\s*['\"]?(\w+)['\"]?[ \t]*\n(.*?)\n?[ \t]*\1\s*\)"
_TEXT_FLAGS = ("-m", "--message", "--trailer", "-b", "--body", "-d", "--description")


class Message(NamedTuple):
    text: str = ""
    is_whole: bool = False
    """False if some of it is only known once the command runs."""


class Stakes:
    """Each answer is worked out only if a guard asks for it, since it may take git."""

    def __init__(self, call: Call, moment: Moment, checkout: Checkout) -> None:
        self.call = call
        self.moment = moment
        self.checkout = checkout
        self.parsed = parse(moment.command or Command(("",)))

    @cached_property
    def files(self) -> Files | None:
        """What a commit would hold, a branch's own changes, or else what this turn has changed."""
        if self.moment.name == "commit":
            return self._committed()
        if self.moment.name in BRANCH_MOMENTS:
            known = [self.checkout.branch_changes(ref) for ref in self._refs()]
            known.append(self.committed_earlier or None)
            return _union(known) if any(one is not None for one in known) or not known else None
        changed = self.checkout.turn_changes()
        return None if changed is None else changed | self.written_by(self.moment.before)

    @cached_property
    def committed_earlier(self) -> Files:
        """What the commits that come earlier in the same line would hold."""
        earlier = (one for one in moments(self.call) if len(one.before) < len(self.moment.before))
        commits = (x for x in earlier if (x.name, x.folder) == ("commit", self.moment.folder))
        return _union(Stakes(self.call, one, self.checkout).files for one in commits)

    @cached_property
    def branches(self) -> list[str]:
        """The branches that are pushed to, or else the one that is checked out."""
        if self.parsed.name == "git push" and self.moment.name != "release":
            refs = pushed(self.moment, self.checkout)
            return [ref.name for ref in refs if ref.name and not ref.is_tag]
        return list(filter(None, [branch_at(self.moment, self.checkout)]))

    @cached_property
    def message(self) -> Message:
        """A commit's message, or a pull request's title and body."""
        parsed, is_git = self.parsed, self.parsed.name.startswith("git ")
        if not self.moment.command:
            is_json = self.call.arguments.startswith("{")  # a recording has only a summary
            fields = json.loads(self.call.arguments) if is_json else {}
            given = map(fields.get, ("title", "body", "description"))
            return Message(text := "\n\n".join(map(str, filter(None, given))), bool(text))
        titles = [] if is_git else parsed.values("-t", "--title", "--subject")
        flags = _TEXT_FLAGS[:3] if is_git else _TEXT_FLAGS[3 : 5 if "gh" in parsed.name else None]
        files = parsed.values("-F", "--file", "--body-file")
        parts = [*map(_as_given, (*titles, *parsed.values(*flags))), *map(self._read, files)]
        is_made_up = parsed.has("--fill", "--fill-first", "--fixup", "-C", "-c", "-e", "--edit")
        is_whole = bool(parts and (is_git or titles)) and all(part.is_whole for part in parts)
        return Message("\n\n".join(part.text for part in parts), is_whole and not is_made_up)

    def matching(self, globs: Sequence[str], files: Files) -> set[str]:
        is_rooted = bool(self.checkout.root)
        return {file for file in files if any(covers(glob, file, is_rooted) for glob in globs)}

    def written_by(self, commands: Iterable[Command]) -> set[str]:
        """Return the files in this checkout that some of the line's commands write."""
        paths = (write.path for command in commands for write in written_by(command))
        return {path for path in map(self._inside, paths) if path}

    def staged(self, status: Status) -> Files:
        """Return what is staged once the line has got to this moment."""
        staged, dirty = set(status.staged), set(status.dirty)
        for command in self.moment.before:
            dirty |= (written := self.written_by([command]))
            if (parsed := parse(command)).name in ("git add", "git stage"):
                known = dirty - status.untracked if parsed.has("--update") else dirty
                staged |= self._named_by(parsed, known) if parsed.operands else known
            elif parsed.name in ("git rm", "git mv"):
                staged |= written
            elif parsed.name == "git reset" or (
                parsed.has("--staged") and "restore" in parsed.name
            ):
                staged -= self._named_by(parsed, staged) if parsed.operands else staged
            elif parsed.name == "git commit":
                dirty, staged = dirty - staged, set()
        return staged

    def _committed(self) -> Files | None:
        parsed = self.parsed
        is_prepared = parsed.name == "git commit" or parsed.has("--continue")
        if not is_prepared or (status := self.checkout.status()) is None:
            return None  # a merge or a pick brings other commits' changes, and none of the agent's
        files = self.staged(status)
        tracked = files | status.modified | self.written_by(self.moment.before) - status.untracked
        if parsed.has("--all"):
            files = tracked
        elif parsed.operands:
            named = self._named_by(parsed, tracked)
            files = files | named if parsed.has("-i", "--include") else named
        return files | self.checkout.last_commit() if parsed.has("--amend") else files

    def _refs(self) -> list[str]:
        """Return the branches whose changes are at stake."""
        if self.parsed.name == "git push":
            refs = () if self.parsed.has("--delete") else pushed(self.moment, self.checkout)
            here = branch_at(self.moment, self.checkout)
            sources = ["HEAD" if x.source == here or x.is_tag else x.source for x in refs]
            return list(filter(None, sources)) if refs or self.parsed.has("--delete") else ["HEAD"]
        return list(self.parsed.operands) if self.parsed.name == "git merge" else ["HEAD"]

    def _named_by(self, parsed: Parsed, files: Files) -> set[str]:
        """Return the files that a command's paths name. One that the shell works out may be any."""
        if any(re.search(r"[$`]|^:", path) for path in parsed.operands):
            return set(files)
        inside = (self._inside(posixpath.join(parsed.folder, path)) for path in parsed.operands)
        globs = (re.sub(r"(^|/)\*", r"\1**/*", path) for path in inside if path is not None)
        return self.matching([f"./{glob}" for glob in globs], files)

    def _inside(self, path: str) -> str | None:
        if not self.checkout.root:
            return self.call.relative(path)
        found = self.call.locate(path)
        return found[1] if found and found[0] == self.checkout.root else None

    def _read(self, path: str) -> Message:
        """Read a message's file, which the same line may be about to write."""
        if path in ("-", "") and self.moment.command:  # the grammar drops a `-` before `<<`
            return _as_given(self.moment.command.stdin)
        whole = self.call.absolute(posixpath.join(self.moment.folder, path))
        writes = (write for command in self.moment.before for write in written_by(command))
        if earlier := [write for write in writes if self.call.absolute(write.path) == whole]:
            return _as_given(earlier[-1].text if earlier[-1].is_whole else "")
        text = self.checkout.text_of(whole)
        return Message(text or "", text is not None)


def _as_given(word: str) -> Message:
    text = re.sub(_HERE_DOCUMENT, lambda found: found[2], word)
    is_worked_out = re.search(r"\$[\w{(]", re.sub(_HERE_DOCUMENT, "", word))
    return Message(text.lstrip(), bool(text) and not is_worked_out and text.strip() != CUT)


def _union(each: Iterable[Files | None]) -> Files:
    return {file for files in each for file in files or ()}
