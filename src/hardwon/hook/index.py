"""The index: answers that are ready for the hook. It can be deleted and rebuilt at any time."""

import json
import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple

from hardwon.core import clock
from hardwon.core.checksum import checksum
from hardwon.core.choices import CaptureMode, RecallMode, TrialMode
from hardwon.core.text import words
from hardwon.guards.call import Call
from hardwon.guards.findings import TRIGGER_KINDS, ReadyGuard, ReadyTrigger, has_texts
from hardwon.guards.matching import searched_text
from hardwon.hook.briefing import Rule
from hardwon.hook.context import Said
from hardwon.hook.database import STORE_FILE, LocalDatabase
from hardwon.hook.named_files import NamedFiles
from hardwon.hook.quotes import Quoted

# A term has its whole weight if no more entries hold it than the first, and none past the second.
_FEW_HOLDERS, _MOST_HOLDERS = 3, 30
_MATCHING = f"""
WITH asked AS MATERIALIZED (
    SELECT value AS key,
        (SELECT count(*) FROM (SELECT 1 FROM keys WHERE keys.key = value LIMIT {_MOST_HOLDERS}))
        AS holders
    FROM json_each(?)
)
SELECT id, said FROM entries WHERE +project = ? AND is_candidate <= ? AND seq IN (
    SELECT entry FROM asked CROSS JOIN keys USING (key)
    WHERE holders > 0 AND (key >= 0 OR holders < {_MOST_HOLDERS}) GROUP BY entry
    HAVING sum(weight * iif(key < 0, min(1, {_FEW_HOLDERS}.0 / holders), 1)) >= 1
)
"""
_AMONG = "IN (SELECT value FROM json_each(?))"


class IndexEntry(NamedTuple):
    """What the hook knows of one experience."""

    id: str
    is_candidate: bool = False
    said: Said = ()
    keys: Sequence[tuple[int, float]] = ()
    """Each key's checksum and weight. A message matches if its keys weigh 1 in all."""
    files: Sequence[str] = ()
    rule: Rule | None = None
    guards: Sequence[ReadyGuard] = ()
    quoted: Quoted | None = None


class IndexState(NamedTuple):
    revision: str | None = None
    """The store's, when the index was last brought up to date. None if it never was."""
    unread_after: int | None = 0
    """While the index is being built, the last place in the store that it has the keys of."""
    capture: CaptureMode = "on"
    recall: RecallMode = "on"
    trials: TrialMode = "off"
    has_judge: bool = False
    briefing_chars: int = 4000
    rules_mark: str = ""
    """Changes when a rule does."""
    sender: str = ""
    time: float = 0.0


class IndexUpdate(NamedTuple):
    state: IndexState
    entries: Sequence[IndexEntry] = ()
    removed: Sequence[str] = ()
    is_fresh: bool = False
    """Whether all that the index had is to be dropped first."""


def message_keys(text: str) -> list[int]:
    """Return the checksum of each name and each term that a message may hold."""
    typos = (key for atom in set(words.atoms(text)) for key in words.typo_keys(atom))
    names = map(name_key, {*words.spellings(text), *typos})
    return [*names, *map(term_key, set(words.terms(text)))]


def name_key(name: str) -> int:
    return checksum(name)


def term_key(term: str) -> int:
    """Unlike a name, a term counts for less if many entries hold it. Its key is negative."""
    return -1 - checksum(term)


def local_revision(folder: str, namespaces: Sequence[str]) -> str | None:
    """Return a SQLite store's revision without loading the store, or None if it can't be read."""
    path, marks = os.path.join(folder, STORE_FILE), ["" for _ in ("", *namespaces)]
    sql = "SELECT mark FROM changes WHERE namespace = ? ORDER BY seq DESC LIMIT 1"
    try:
        if os.path.exists(path):
            with closing(sqlite3.connect(path, timeout=0.5)) as store:
                found = (store.execute(sql, [name]).fetchone() for name in ("", *namespaces))
                marks = [row[0] if row else "" for row in found]
    except sqlite3.Error:
        return None
    return ".".join(marks)


class HookIndex:
    """One project's index."""

    def __init__(self, database: LocalDatabase, project: str, sender: str) -> None:
        self._database = database
        self._project = project
        self._sender = sender
        self.files = NamedFiles(database, project)

    def state(self) -> IndexState | None:
        rows = self._database.rows("SELECT state FROM indexes WHERE project = ?", self._project)
        states = (IndexState(*self._database.parsed(state)) for (state,) in rows)
        return next((state for state in states if state.sender == self._sender), None)

    def rules(self) -> list[Rule]:
        """Return the rules and pins of every status."""
        sql = "SELECT group_concat(rule) FROM entries INDEXED BY rules "
        rows = self._database.rows(f"{sql} WHERE project = ? AND rule IS NOT NULL", self._project)
        return [Rule(*one) for (all,) in rows for one in self._database.parsed(f"[{all or ''}]")]

    def wordings(self) -> set[int]:
        """Return a checksum of the text of each rule and each guard."""
        sql = "SELECT guard FROM entries WHERE project = ? AND guard IS NOT NULL"
        guards = (
            self._database.parsed(row[0])[0] for row in self._database.rows(sql, self._project)
        )
        return {*(rule.wording for rule in self.rules()), *(_guard(one).wording for one in guards)}

    def guard_ids(self) -> list[str]:
        sql = "SELECT id FROM triggers CROSS JOIN entries ON seq = entry WHERE triggers.project = ?"
        return list(dict.fromkeys(id for (id,) in self._database.rows(sql, self._project)))

    def has_guards(self, kind: str) -> bool:
        """Whether a guard has a key of this kind."""
        sql = "SELECT 1 FROM triggers WHERE project = ? AND kind = ? LIMIT 1"
        return bool(self._database.rows(sql, self._project, kind))

    def guards(self, call: Call, kinds: Sequence[str] = TRIGGER_KINDS) -> list[ReadyGuard]:
        """Return the guards that have a key of these kinds, whose texts the call holds."""
        sql = "SELECT entry, required FROM triggers WHERE project = ? AND kind = ?"
        entries: list[int] = []
        for kind in kinds:
            keys = self._database.rows(sql, self._project, kind)
            text = searched_text(kind, call) if keys else ""
            entries += (at for at, required in keys if has_texts(text, required.split("\n")))
        sql = f"SELECT guard FROM entries WHERE seq {_AMONG} ORDER BY seq"
        rows = self._database.rows(sql, entries) if entries else []
        return [_guard(one) for (guards,) in rows for one in self._database.parsed(guards)]

    def matching(self, text: str, with_candidates: bool) -> dict[str, Said]:
        """Return each experience whose keys a message has, with where it was said."""
        rows = self._database.rows(_MATCHING, message_keys(text), self._project, with_candidates)
        return {id: self._database.parsed(said) for id, said in rows}

    def apply(self, known: IndexState | None, update: IndexUpdate) -> bool:
        """Take in what changed since a `known` state. False if another process got there first."""
        database, project = self._database, self._project
        with database.transaction():
            if (state := self.state()) != known:
                return False
            if update.is_fresh or state is None:
                database.write("DELETE FROM indexes WHERE project = ?", project)
            changed = [*update.removed, *(entry.id for entry in update.entries)]
            were_rules = database.write(
                f"DELETE FROM entries WHERE project = ? AND id {_AMONG} RETURNING rule",
                *(project, changed),
            )
            rules = (*(rule for (rule,) in were_rules), *(entry.rule for entry in update.entries))
            is_same = state and not update.is_fresh and not any(rules)
            mark = state.rules_mark if state and is_same else os.urandom(8).hex()
            self.set_state(update.state._replace(rules_mark=mark))
            for entry in update.entries:
                self._add(entry)
            self.files.rename(dict.fromkeys(update.removed, ()))
            self.files.rename({entry.id: entry.files for entry in update.entries})
            if update.state.unread_after is None and (
                update.is_fresh or not known or known.unread_after
            ):
                self.files.keep_indexed()
        return True

    def set_state(self, state: IndexState) -> None:
        """Write the state, as of now."""
        self._database.write(
            "INSERT INTO indexes VALUES (?, ?) ON CONFLICT DO UPDATE SET state = excluded.state",
            *(self._project, json.dumps(state._replace(sender=self._sender, time=clock.seconds()))),
        )

    def _add(self, entry: IndexEntry) -> None:
        rule, guard = (part and json.dumps(part) for part in (entry.rule, entry.guards or None))
        [(seq,)] = self._database.write(
            "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING seq",
            *(self._project, entry.id, entry.is_candidate, json.dumps(entry.said), rule, guard),
        )
        self._database.write(
            "INSERT OR IGNORE INTO keys SELECT json_extract(value, '$[0]'), ?, "
            "json_extract(value, '$[1]') FROM json_each(?)",
            *(seq, list(entry.keys)),
        )
        if quoted := entry.quoted:
            sql = "INSERT INTO quotes VALUES (?, ?, ?, ?)"
            self._database.write(sql, seq, self._project, quoted.file, json.dumps(quoted))
        for kind, *required in dict.fromkeys(key for guard in entry.guards for key in guard.keys):
            self._database.write(
                "INSERT INTO triggers VALUES (?, ?, ?, ?)",
                *(seq, self._project, kind, "\n".join(required)),
            )


def _guard(stored: list[Any]) -> ReadyGuard:
    id, action, triggers, *rest = map(_frozen, stored)
    return ReadyGuard(id, action, tuple(map(ReadyTrigger._make, triggers)), *rest)


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
