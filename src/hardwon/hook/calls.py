"""A project's recent tool calls, and what its guards did about them."""

import json
from collections.abc import Iterable, Sequence

from hardwon.core import clock
from hardwon.core.redact import redact
from hardwon.core.sqlite import Row
from hardwon.guards.call import Call, CallOutcome, PastCall, Write
from hardwon.guards.firings import Firing
from hardwon.guards.mistakes import Mistake, diagnose
from hardwon.guards.shell import without_contents
from hardwon.hook.database import KEPT_SECONDS, LocalDatabase

# A backtest parses those of this many calls that may match, in well under a second.
_RECENT = 20_000
# A fix is among the next few commands, with any number of reads and edits between them.
_FOLLOWING = 100
# A command that works after this long is no answer to one that failed.
_FIX_SECONDS = 3600
_COMMAND_CHARS = 2000
# A longer line is a file that is being written.
_PARSED_CHARS = 100_000
_MOST_PATHS = 50
# The values of `is_unfixed`, but for 0.
_UNSEEN, _SEEN = 1, 2
_SELECT = "SELECT seq, context, body, outcome, mistake FROM calls WHERE project = ?"


class Calls:
    def __init__(self, database: LocalDatabase, project: str) -> None:
        self._database = database
        self._project = project

    def add(self, context: str, call: Call, outcome: CallOutcome, error: str = "") -> bool:
        """Keep a finished call. True if it made a kind of mistake that another conversation has."""
        tool, command, writes, cwd, root, *_ = kept(call)
        mistake = diagnose(command, error) if error else None
        conversation = context.partition("/")[0]
        others = (p for p in self.mistakes() if p.conversation != conversation) if mistake else ()
        causes = {Mistake.from_json(past.mistake).cause for past in others}
        may_recur = mistake is not None and mistake.cause in causes
        body = json.dumps([tool, command, [write.path for write in writes], cwd, root])
        self._database.write(
            "INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            *(self._project, context, clock.seconds(), body, outcome),
            *(json.dumps(mistake._asdict()) if mistake else "", may_recur),
        )
        return may_recur

    def recent(self, holding: Sequence[str] = (), most: int = _RECENT) -> list[PastCall]:
        """Return the calls that hold each of these texts, oldest first."""
        plain = [text.lower() for text in holding if text.isascii()]
        return self._last(
            most, f"time >= ?{' AND instr(lower(body), ?)' * len(plain)}", _oldest(), *plain
        )

    def count(self) -> int:
        sql = "SELECT count(*) FROM calls WHERE project = ? AND time >= ?"
        return sum(count for (count,) in self._database.rows(sql, self._project, _oldest()))

    def before(self, context: str, time: float, most: int) -> list[PastCall]:
        return self._last(most, "context = ? AND +time <= ?", context, time)

    def since(self, context: str, time: float, most: int) -> list[PastCall]:
        sql = f"{_SELECT} AND context = ? AND time >= ? ORDER BY seq LIMIT {most}"
        return list(map(self._past, self._database.rows(sql, self._project, context, time)))

    def after(self, past: PastCall) -> list[PastCall]:
        sql = f"{_SELECT} AND context = ? AND seq > ? ORDER BY seq LIMIT {_FOLLOWING}"
        return [
            self._past(r) for r in self._database.rows(sql, self._project, past.context, past.seq)
        ]

    def mistakes(self) -> list[PastCall]:
        return self._last(_RECENT, "mistake != ''")

    def unfixed(self) -> list[PastCall]:
        """Return the recent mistakes that may have recurred, and whose fix is still looked for."""
        return self._last(_RECENT, "mistake != '' AND is_unfixed > 0 AND +time > ?", _lately())

    def has_unseen_mistake(self) -> bool:
        """Whether one of those has yet to be looked at."""
        sql = "SELECT 1 FROM calls WHERE project = ? AND mistake != '' AND is_unfixed = ?"
        return bool(self._database.rows(f"{sql} AND time > ?", self._project, _UNSEEN, _lately()))

    def note_looked_at(self, past: PastCall, is_done: bool) -> None:
        sql = "UPDATE calls SET is_unfixed = ? WHERE seq = ?"
        self._database.write(sql, 0 if is_done else _SEEN, past.seq)

    def firings(self, context: str) -> list[Firing]:
        """Return the guards' firings in a context since it was last compacted."""
        rows = self._database.rows(
            "SELECT lesson, kind, context, call, time FROM firings "
            "WHERE project = ? AND context = ? AND is_in_context ORDER BY seq",
            *(self._project, context),
        )
        return [Firing(*row) for row in rows]

    def add_firings(self, firings: Iterable[Firing]) -> None:
        for firing in firings:
            self._database.write(
                "INSERT INTO firings (project, lesson, kind, context, call, time) "
                "VALUES (?, ?, ?, ?, ?, ?)",
                *(self._project, *firing),
            )

    def note_compaction(self, context: str) -> None:
        self._database.write("UPDATE firings SET is_in_context = 0 WHERE context = ?", context)

    def unsent(self) -> dict[int, Firing]:
        """Return the firings that the store's ledger lacks, by their place here."""
        rows = self._database.rows(
            "SELECT seq, lesson, kind, context, call, time FROM firings "
            "WHERE project = ? AND NOT is_sent ORDER BY seq",
            self._project,
        )
        return {seq: Firing(*fields) for seq, *fields in rows}

    def mark_sent(self, seqs: list[int]) -> None:
        sql = "UPDATE firings SET is_sent = 1 WHERE seq IN (SELECT value FROM json_each(?))"
        self._database.write(sql, seqs)

    def _last(self, most: int, condition: str, *values: object) -> list[PastCall]:
        sql = f"{_SELECT} AND {condition} ORDER BY +seq DESC LIMIT {most}"
        return [self._past(row) for row in self._database.rows(sql, self._project, *values)][::-1]

    def _past(self, row: Row) -> PastCall:
        seq, context, body, outcome, mistake = row
        tool, command, paths, cwd, root = self._database.parsed(body)
        call = Call(tool, command, tuple(map(Write, paths)), cwd, root)
        return PastCall(seq, context, call, outcome, mistake)


def kept(call: Call) -> Call:
    """Return a call as it is kept: redacted, and with no file's contents."""
    command = call.command and redact(without_contents(call.command[:_PARSED_CHARS]))
    writes = tuple(Write(redact(write.path)) for write in call.writes[:_MOST_PATHS])
    return call._replace(command=command[:_COMMAND_CHARS], writes=writes, arguments="")


def _oldest() -> float:
    return clock.seconds() - KEPT_SECONDS


def _lately() -> float:
    return clock.seconds() - _FIX_SECONDS
