"""The ledger's rows, and a typed record for each event that code reads back.

A record's fields are the keys of its row's `details`, which `hardwon log` prints.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from hardwon.core.clock import now
from hardwon.core.ids import random_id
from hardwon.core.limits import LOGGED_CHARS
from hardwon.core.records import OPERATOR, Usage, person_of
from hardwon.hook.context import Briefed


class Lookup(NamedTuple):
    """A message was looked up."""

    mode: str = ""
    after_failure: bool = False
    """The message was a failed call's error, and not a prompt."""
    shown: tuple[str, ...] = ()
    near_miss: str | None = None
    card_tokens: int = 0
    entry_tokens: Mapping[str, int] = {}
    """The tokens that each shown experience took, by its id."""
    by_words_alone: bool = False
    """It matched no key in the hook's index, so it got no full lookup."""


class Skip(NamedTuple):
    """A message was not looked up."""

    reason: str = ""
    """A `SkipReason`."""


class Compacted(NamedTuple):
    """A conversation's context was compacted or cleared."""

    mark: str | None = None
    """The host's own id for this compaction."""


class Captured(NamedTuple):
    """An experience was `stored`, or a message `repeats` one that already was."""

    stored: str | None = None
    repeats: str | None = None
    kind: str = ""
    outcome: str | None = None
    """Set only if the message was a report."""


class NotCaptured(NamedTuple):
    """A message was checked for a report, and held none."""

    reason: str | None = None


class GuardFired(NamedTuple):
    """A guard acted on a call, or the agent answered a guard."""

    lesson: str = ""
    kind: str = ""
    """A `FiringKind`."""
    call: str = ""


class ModelCalled(NamedTuple):
    """A piece of work called a model. The row's `usage` says what that took."""

    doing: str = ""


class HistoryImported(NamedTuple):
    """Past conversations were imported."""

    prompts: Mapping[str, int] = {}
    """How many prompts they had, by the day."""


class Audited(NamedTuple):
    """A guard was run over the conversations from before it was on. See `Baseline`."""

    lesson: str = ""
    guard: str = ""
    """A hash of what it checked then."""
    conversations: int = 0
    broken_in: int = 0
    applied: int = 0
    broken: int = 0


class Maintained(NamedTuple):
    """The background work started or finished."""

    failed: bool = False


class Aged(NamedTuple):
    """Routine episodes were faded, up to the episode `through`."""

    faded: tuple[str, ...] = ()
    through: str | None = None


class Compared(NamedTuple):
    """A model said whether a pair of episodes state one fact, or contradict each other."""

    pair: str = ""
    agree: bool = False
    conflict: bool = False


class Edited(NamedTuple):
    """A lesson got a new version."""

    lesson: str = ""
    version: int = 0
    writer: str = "person"


class Proved(NamedTuple):
    """A proof ended. The row's `details` hold the whole `Proof`."""

    lesson: str = ""
    version: int = 1


Entry = (
    Lookup
    | Skip
    | Briefed
    | Compacted
    | Captured
    | NotCaptured
    | GuardFired
    | ModelCalled
    | HistoryImported
    | Audited
    | Maintained
    | Aged
    | Compared
    | Edited
    | Proved
)

EVENTS: Mapping[type[Entry], str] = {
    Lookup: "lookup",
    Skip: "skip",
    Briefed: "briefing",
    Compacted: "compact",
    Captured: "capture",
    NotCaptured: "no-capture",
    GuardFired: "guard",
    ModelCalled: "model",
    HistoryImported: "history",
    Audited: "audit",
    Maintained: "background",
    Aged: "aging",
    Compared: "agreement",
    Edited: "edit",
    Proved: "proof",
}
"""The name under which each kind of entry is stored."""
_ENTRY_TYPES = {event: kind for kind, event in EVENTS.items()}
_OMITTED_IF_UNSET = {"after_failure", "by_words_alone", "mark", "stored", "repeats", "outcome"}


def details_of(entry: Entry) -> dict[str, object]:
    """Return an entry's fields as a row stores them."""
    return {
        name: value
        for name, value in entry._asdict().items()
        if name not in _OMITTED_IF_UNSET or value is not entry._field_defaults[name]
    }


@dataclass(frozen=True, kw_only=True)
class LedgerRow:
    id: str = field(default_factory=random_id)
    namespace: str
    time: str = field(default_factory=now)
    event: str
    conversation: str | None = None
    details: Mapping[str, object] = field(default_factory=dict)
    """Ids, numbers and fixed words."""
    text: Mapping[str, object] = field(default_factory=dict)
    """Whatever may quote a person or an experience. `forget` empties it."""

    @property
    def entry(self) -> Entry | None:
        """Return the row's details as a typed record, or None if its event has none."""
        if not (kind := _ENTRY_TYPES.get(self.event)):
            return None
        values: list[Any] = [
            _read_field(self.details.get(name), default)
            for name, default in kind._field_defaults.items()
        ]
        return kind(*values)

    @property
    def person(self) -> str:
        return person_of(str(self.details.get("author", OPERATOR)))

    @property
    def usage(self) -> Usage:
        keys = ("calls", "input_tokens", "output_tokens", "cost")
        given: list[Any] = [self.details.get(key, 0) for key in keys]
        return Usage(*given)

    @property
    def flat(self) -> dict[str, Any]:
        """Return the row as `hardwon log --json` prints it."""
        head = {key: getattr(self, key) for key in ("time", "event", "id", "conversation")}
        return head | {k: v for k, v in {**self.details, **self.text}.items() if k not in head}

    def is_about(self, message: str) -> bool:
        return self.text.get("message") == message[:LOGGED_CHARS]


def _read_field(stored: object, default: object) -> object:
    """Return a stored value, or the default if an old or imported row has none of that type."""
    value = tuple(stored) if isinstance(stored, list) else stored
    return value if type(value) is (str if default is None else type(default)) else default
