"""What a conversation has been given, so that nothing is said to it twice."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from hardwon.core import clock
from hardwon.core.checksum import checksum
from hardwon.hook.database import LocalDatabase

Said = Sequence[tuple[str, str]]
"""Each conversation in which something was said, with the time."""


class Briefed(NamedTuple):
    """A conversation was given rules. Each tuple holds lessons' ids."""

    digest: str = ""
    shown: tuple[str, ...] = ()
    said_here: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    withdrawn: tuple[str, ...] = ()
    card_tokens: int = 0
    entry_tokens: Mapping[str, int] = {}
    texts: Mapping[str, int] = {}
    """A checksum of each rule's text, as the conversation has it."""


class Context:
    """All that a conversation, or a subagent in it, has had since it was last compacted."""

    def __init__(self, id: str | None = None, since: str = "", mark: str = "") -> None:
        self.id = id
        self.since = since
        """When it was last compacted, or empty if it never has been."""
        self.mark = mark
        """The host's own id for that compaction."""
        self.has_had_a_prompt = False
        self.is_sent_back = False
        """Whether its last prompt was hardwon's own, as some hosts return that."""
        self.is_briefed = False
        self.briefings = 0
        self.digest = ""
        """Stands for the rules at the last briefing. Until it changes, nothing is missing."""
        self.rules: set[str] = set()
        """The rules that it has: from its briefing, or from its own operator."""
        self.texts: dict[str, int] = {}
        self.left_out: set[str] = set()
        """The rules that its briefing had no room for."""
        self.cards: set[str] = set()
        self.near_misses: set[str] = set()

    def has_said(self, said: Said) -> bool:
        """Whether the operator's own words for something are still in this conversation."""
        return any(within == self.id and time > self.since for within, time in said)

    def has_other(self, id: str, text: str) -> bool:
        """Whether it was given a rule with another text than this."""
        return self.texts.get(id) not in (None, checksum(text))

    def is_compaction_known(self, mark: str | None) -> bool:
        """Whether the host has told of this compaction already: by its `mark`, or just now."""
        return mark == self.mark if mark else bool(self.since) and not self.has_had_a_prompt

    def add_briefing(self, briefed: Briefed) -> None:
        self.is_briefed |= bool(briefed.card_tokens or briefed.said_here)
        self.digest = briefed.digest
        self.briefings += 1
        self.rules.difference_update(briefed.withdrawn)
        self.rules.update(briefed.shown, briefed.said_here)
        self.texts.update(briefed.texts)
        self.left_out.update(briefed.left_out)

    def add_lookup(self, shown: Sequence[str] = (), near_miss: str | None = None) -> None:
        self.has_had_a_prompt = True
        self.cards.update(shown)
        self.near_misses.update(filter(None, [near_miss]))


class Contexts:
    """The hook's own copy of each context. Other callers' are read from the ledger."""

    def __init__(self, database: LocalDatabase, project: str) -> None:
        self._database = database
        self._project = project

    def get(self, id: str) -> Context | None:
        sql = "SELECT body FROM contexts WHERE project = ? AND id = ?"
        for (body,) in self._database.rows(sql, self._project, id):
            context = Context()
            for name, value in self._database.parsed(body).items():
                setattr(context, name, set(value) if isinstance(value, list) else value)
            return context
        return None

    def put(self, context: Context) -> None:
        body = json.dumps(vars(context), default=list)
        sql = "INSERT OR REPLACE INTO contexts VALUES (?, ?, ?, ?)"
        self._database.write(sql, self._project, context.id, clock.seconds(), body)
