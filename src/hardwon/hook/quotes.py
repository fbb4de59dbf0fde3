"""Notice when the line that states a rule has left its instruction file. No model is asked.

That differs from one branch or worktree to the next, so it is known here and not in the store.
"""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from hardwon.core.checksum import checksum
from hardwon.core.errors import InputError
from hardwon.core.redact import redact
from hardwon.core.text import words
from hardwon.hook.database import LocalDatabase
from hardwon.hook.location import stamps
from hardwon.hook.queue import Notice, Notices
from hardwon.hosts.instructions import without_comments

Fate = Literal["deleted", "reworded", "agent", "block"]
"""What has become of a rule's line. With any but `deleted`, the rule still holds."""

WHY: Mapping[Fate, str] = {
    "deleted": "its line in {} has gone",
    "reworded": "its line in {} was reworded",
    "agent": "the agent's own call took its line out of {}",
    "block": "its line in {} has gone, but you set it to block",
}
# A new line is a rewording if it has this much of the old one's words. A doubt keeps a guard on.
_REWORDED = 1 / 3
_TOLD_CHARS = 100


class Quoted(NamedTuple):
    """What the index has of a rule that a file states."""

    file: str
    quotes: Sequence[str]
    """Its words there, the present ones first."""
    text: str
    is_guarded: bool
    is_block: bool


class Gone(NamedTuple):
    fate: Fate
    file: str

    @property
    def why(self) -> str:
        return WHY[self.fate].format(self.file)


def comparable(text: str) -> str:
    """Return a text's words alone, which stay the same however it is wrapped or marked up."""
    return f" {' '.join(words.atoms(re.sub(r'(?m)^ *[0-9]+[.)] ', '', text)))} "


class Quotes:
    """The rules that one checkout's files should state, and those that they no longer do."""

    def __init__(self, database: LocalDatabase, project: str, root: str) -> None:
        self._database = database
        self._project = project
        self._root = root
        marks = "count(*), sum(entry), sum(length(body))"
        sql = f"SELECT file, {marks} FROM quotes WHERE project = ? GROUP BY file"
        self._known = [list(row) for row in database.rows(sql, project)] if root else []
        sql = "SELECT body FROM sightings WHERE project = ? AND root = ?"
        rows = database.rows(sql, project, root) if self._known else []
        self._seen: dict[str, Any] = database.parsed(rows[0][0]) if rows else {}

    @property
    def gone(self) -> dict[str, Gone]:
        return {id: Gone(*one) for id, one in self._seen.get("gone", {}).items()}

    @property
    def suspended(self) -> set[str]:
        return {id for id, one in self.gone.items() if one.fate == "deleted"}

    def look(self, by_agent: bool = False) -> "Quotes":
        """Read the files again if one has changed, and leave the user a line for each guard."""
        paths = {
            file: os.path.join(self._root, os.path.expanduser(file)) for file, *_ in self._known
        }
        mark = [self._known, stamps(paths.values())]
        if self._known and mark != self._seen.get("mark"):
            self._compare(paths, by_agent or bool(self._seen.get("is_busy")))
            self._save(mark=mark)
        return self

    def expect_call(self, text: str) -> None:
        """Note whether the next call names a file, so that a change is the agent's."""
        is_named = any(os.path.basename(file) in text for file, *_ in self._known)
        if is_named != bool(self._seen.get("is_busy")):
            self._save(is_busy=is_named)

    def _compare(self, paths: Mapping[str, str], by_agent: bool) -> None:
        texts = [_text_of(path) for path in paths.values()]
        whole = comparable("\n".join(texts))
        lines = {checksum(x): x for text in texts for x in map(comparable, text.split("\n"))}
        new = [lines[key] for key in lines.keys() - self._seen.get("lines", lines)]
        before, gone = self.gone, {}
        sql = "SELECT id, body FROM quotes JOIN entries ON seq = entry WHERE quotes.project = ?"
        for id, body in self._database.rows(sql, self._project):
            rule = Quoted(*self._database.parsed(body))
            if not any(comparable(quote) in whole for quote in rule.quotes):
                gone[id] = _gone(rule, before.get(id), new, by_agent)
                if rule.is_guarded and gone[id] != before.get(id):
                    Notices(self._database, self._project).add([_notice(id, rule, gone[id])])
        self._seen |= {"gone": gone, "lines": list(lines)}

    def _save(self, **fields: object) -> None:
        self._seen |= fields
        sql = "INSERT OR REPLACE INTO sightings VALUES (?, ?, ?)"
        self._database.write(sql, self._project, self._root, json.dumps(self._seen))


def _gone(rule: Quoted, before: Gone | None, new_lines: Iterable[str], by_agent: bool) -> Gone:
    terms = set(words.terms(rule.quotes[0]))
    if not rule.is_guarded:
        return Gone("deleted", rule.file)
    if before:
        return before
    if any(len(terms & {*words.terms(line)}) > _REWORDED * len(terms) for line in new_lines):
        return Gone("reworded", rule.file)
    return Gone("agent" if by_agent else "block" if rule.is_block else "deleted", rule.file)


def _notice(id: str, rule: Quoted, gone: Gone) -> Notice:
    told = f'the guard of "{rule.text[:_TOLD_CHARS]}", since {gone.why}.'
    if gone.fate == "deleted":
        return Notice(f"hardwon suspended {told} To keep it:", f"hardwon lessons activate {id}", id)
    return Notice(f"hardwon has kept {told} To decide:", "hardwon review", id)


def _text_of(path: str) -> str:
    # Only a change to a file gets here, and the decoder takes as long to import as a whole hook.
    from pathlib import Path

    from hardwon.core import files

    with suppress(InputError):
        return redact(without_comments(files.whole(Path(path))))
    return ""
