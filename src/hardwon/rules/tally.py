"""One pass over the ledger, for the figures on daily use."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from hardwon.core.records import Usage
from hardwon.guards.firings import Firing
from hardwon.hook.context import Briefed
from hardwon.rules.guards import firings_in
from hardwon.store.events import (
    Audited,
    Captured,
    GuardFired,
    HistoryImported,
    LedgerRow,
    Lookup,
    ModelCalled,
    Skip,
)
from hardwon.store.workspace import Workspace

NEVER = "~"
"""Sorts after every time stamp."""


@dataclass
class Tally:
    start: str = NEVER
    first_prompt: str = NEVER
    prompts: Counter[str] = field(default_factory=Counter)
    """Counts by the day, as the next is."""
    imported: Counter[str] = field(default_factory=Counter)
    conversations: dict[str, str] = field(default_factory=dict)
    """When each was last heard from."""
    firings: dict[str, list[Firing]] = field(default_factory=lambda: defaultdict(list))
    """By the lesson's id, as the next two are."""
    audits: dict[str, Audited] = field(default_factory=dict)
    known_since: dict[str, str] = field(default_factory=dict)
    shown_at: dict[tuple[str | None, str], str] = field(default_factory=dict)
    """When each lesson was first shown in each conversation."""
    tokens: int = 0
    distilling: Usage = field(default=Usage())

    @classmethod
    def of(cls, space: Workspace) -> "Tally":
        tally = cls()
        for row in space.store.ledger.everything(space.namespace):
            tally._add(row)
        return tally

    def _add(self, row: LedgerRow) -> None:
        self.start = min(self.start, row.time)
        match entry := row.entry:
            case Lookup(after_failure=False) | Skip():
                self.prompts[row.time[:10]] += 1
                self.first_prompt = min(self.first_prompt, row.time)
            case HistoryImported(prompts):
                self.imported |= Counter({d: n for d, n in prompts.items() if type(n) is int})
            case GuardFired():
                self.firings[entry.lesson] += firings_in([row])
            case Audited():
                self._add_audit(entry)
            case Captured(stored=str(id)):
                self.known_since.setdefault(id, row.time)
            case ModelCalled(doing="distill"):
                self.distilling += row.usage
        if row.conversation and isinstance(entry, Lookup | Skip | Briefed | GuardFired):
            self.conversations[row.conversation.partition("/")[0]] = row.time
        if isinstance(entry, Lookup | Briefed):
            self.tokens += entry.card_tokens
            for id in entry.shown:
                self.shown_at.setdefault((row.conversation, id), row.time)
                self.known_since.setdefault(id, row.time)

    def _add_audit(self, new: Audited) -> None:
        """Hosts delete old transcripts, so a later count of one guard may have seen less."""
        old = self.audits.get(new.lesson, new)
        if old.guard != new.guard or old.conversations <= new.conversations:
            self.audits[new.lesson] = new
