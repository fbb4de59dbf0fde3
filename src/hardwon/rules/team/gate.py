"""Hold git's changes to the guards that need no conversation. No store is needed, and no trust."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from hardwon.core.errors import InputError
from hardwon.core.records import SHARED, Lesson
from hardwon.core.results import BrokenGuard, CheckedChanges
from hardwon.guards.changes import Known, at_moment, in_files, skipped_by, testable
from hardwon.guards.findings import Finding, ReadyGuard
from hardwon.rules.guards import ready_guards
from hardwon.rules.library import new_lesson
from hardwon.rules.team import folder, git, receiving
from hardwon.rules.team.git import Commit


class _Subject(NamedTuple):
    """What is being checked."""

    known: Known
    commits: Sequence[Commit]
    sides: Sequence[tuple[str, ...]]
    """How git gives all of its changes: against its base, and in a merge the other parent too."""


class Gate:
    """Checks one repository. `own` are the store's rules, and `problems` the unreadable files."""

    def __init__(self, root: Path, own: Sequence[Lesson]) -> None:
        self._root = root
        self._own = own
        self._changes = cache(partial(git.changes, root))
        self.lessons: list[Lesson] = []
        self.problems: list[str] = []

    def staged(self, message: str | None) -> CheckedChanges:
        head, other = (git.commit_id(self._root, name) for name in ("HEAD", "MERGE_HEAD"))
        base = head or git.answer(self._root, "hash-object", "-t", "tree", "--stdin")
        commit = Commit(None, message, ("diff-index", "--cached", base))
        branch = git.answer(self._root, "symbolic-ref", "-q", "--short", "HEAD") or None
        # What a merge brings in was checked where it was committed.
        known = Known(() if other else ("commit",), branch, message is not None)
        sides = [commit.compared, *[("diff-index", "--cached", other)] * bool(other)]
        return self._check([head] if head else [], _Subject(known, [commit], sides))

    def range(self, written: str) -> CheckedChanges:
        if not (ends := re.fullmatch(r"(.+?)\.\.\.?(.*)", written)):
            raise InputError(f"{written[:80]!r} is no range. Write it as origin/main..HEAD.")
        start, end = (git.commit_id(self._root, name or "HEAD") for name in ends.groups())
        if not (start and end and (base := git.answer(self._root, "merge-base", start, end))):
            raise InputError(
                f"git can't find the commits of {written[:80]}, or where they part. In a shallow "
                "clone, fetch them: actions/checkout takes `fetch-depth: 0`."
            )
        known = Known(("commit", "push", "pr", "merge"), has_messages=True)
        commits = list(git.commits(self._root, start, end))
        return self._check([start, end], _Subject(known, commits, [("diff-tree", "-r", base, end)]))

    def _check(self, refs: Sequence[str], subject: _Subject) -> CheckedChanges:
        """A change can't pass by deleting its guard, since those at each of `refs` count too."""
        self._read_lessons(refs)
        found: dict[BrokenGuard, bool] = {}
        unchecked = []
        for lesson in self.lessons:
            for guard, ready in zip(lesson.guards, ready_guards(lesson), strict=True):
                parts = [] if guard.agents_only else list(testable(ready, subject.known))
                is_whole = [part.needs for part in parts] == [ready.needs] * len(ready.triggers)
                unchecked += [] if is_whole else [lesson.id]
                for part in parts:
                    found |= self._breaks(lesson, part, subject)
        return CheckedChanges(
            tuple(one for one, is_skipped in found.items() if not is_skipped),
            tuple(one for one, is_skipped in found.items() if is_skipped),
            tuple(dict.fromkeys(unchecked)),
        )

    def _read_lessons(self, refs: Sequence[str]) -> None:
        each = [folder.checked_out(self._root), *(folder.at(self._root, ref) for ref in refs)]
        shared = (x for files in each for x in receiving.read(files, self.problems).values())
        lessons = [new_lesson("", x.text, "", SHARED).with_content(x) for x in shared]
        # A rule has one id here and in CI, whatever the store calls it.
        ids = {lesson.text: lesson.id for lesson in lessons}
        lessons += (replace(x, id=ids.get(x.text, x.id)) for x in self._own)
        self.lessons = list({(x.id, x.guards, x.paths): x for x in lessons if x.guards}.values())

    def _breaks(
        self, lesson: Lesson, guard: ReadyGuard, subject: _Subject
    ) -> Iterator[tuple[BrokenGuard, bool]]:
        """Yield each break, and whether a trailer lets it pass."""

        def skips(commit: Commit) -> bool:
            ids = skipped_by(commit.message or "")
            return guard.action != "block" and any(map(guard.id.startswith, ids))

        root, [trigger] = str(self._root), guard.triggers
        known, commits, sides = subject
        if (trigger.kind, trigger.pattern) == ("moment", "commit"):
            for commit in commits:
                files = list(self._changes(commit.compared, False))
                for found in at_moment(guard, root, files, known, commit.message):
                    yield replace(_broken(found), commit=commit.id), skips(commit)
        elif trigger.kind == "moment":
            files = list(self._changes(sides[0], False))
            for found in at_moment(guard, root, files, known) if files else ():
                yield _broken(found), any(map(skips, commits))
        else:
            for place, makers in self._in_files(lesson, guard, subject):
                blamed = [commit for commit in makers if not skips(commit)]
                last = (blamed or makers)[-1].id if makers else None
                yield replace(place, commit=last), bool(makers) and not blamed

    def _in_files(
        self, lesson: Lesson, guard: ReadyGuard, subject: _Subject
    ) -> Iterator[tuple[BrokenGuard, list[Commit]]]:
        """Yield each break that is still there at the end, with the commits that made it."""
        of_text = guard.triggers[0].kind == "text"
        known, commits, sides = subject

        def makes(compared: tuple[str, ...], path: str, text: str | None) -> bool:
            lines = self._changes(compared, of_text).get(path)
            return lines is not None and (text is None or any(text == own for _, own in lines))

        added = self._changes(sides[0], of_text)
        for path, number, found in in_files(guard, str(self._root), added, known):
            text = dict(added[path]).get(number or 0)
            is_the_rule = path.startswith(f"{folder.FOLDER}/") or (
                lesson.stated and path == lesson.stated.file
            )
            if not (of_text and is_the_rule) and all(makes(side, path, text) for side in sides):
                makers = [commit for commit in commits if makes(commit.compared, path, text)]
                yield replace(_broken(found), file=path, line=number), makers


def _broken(found: Finding) -> BrokenGuard:
    return BrokenGuard(id=found.id, text=found.text, action=found.action, why=found.why)
