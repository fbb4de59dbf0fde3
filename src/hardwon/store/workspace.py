"""What an operation works with: the settings, the store and the models, and who asked for it."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from hardwon.core.config import repository
from hardwon.core.config.settings import Settings
from hardwon.core.errors import ModelError, StoreError
from hardwon.core.ids import content_id
from hardwon.core.records import OPERATOR, Experience, Lesson
from hardwon.models.chain import Meter
from hardwon.models.embedder import Embedder
from hardwon.models.roles import Roles
from hardwon.store import Store
from hardwon.store.events import EVENTS, Entry, LedgerRow, ModelCalled, details_of

if TYPE_CHECKING:
    from pydantic_ai.models import Model


# Seconds to wait for another writer.
_LOCK_TIMEOUT = 30.0
_HOOK_LOCK_TIMEOUT = 1.5


@dataclass(frozen=True)
class DailyCalls:
    """The model calls that all hooks on a store may make in a day."""

    store: Store
    most: int

    @property
    def used(self) -> int:
        return self.store.daily.today("model calls")

    @property
    def exhausted_reason(self) -> str | None:
        return self._spent if self.used >= self.most else None

    def take(self) -> None:
        try:
            count = self.store.daily.add("model calls")
        except StoreError as error:
            raise ModelError(f"the call can't be counted: {error}") from error
        if count > self.most:
            raise ModelError(self._spent)

    @property
    def _spent(self) -> str:
        return f"today's budget of {self.most} model calls from hooks is spent"


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    store: Store
    embedder: Embedder
    models: Roles
    is_served: bool = False
    """A server is working for a client, so nothing may touch another namespace."""
    stale: frozenset[str] = frozenset()
    """The lessons that name a file which has gone. All but rules and guards are held back."""

    @classmethod
    def open(cls, settings: Settings, model: "Model | None" = None) -> Self:
        store = Store(settings.store, _LOCK_TIMEOUT)
        return cls(settings, store, Embedder(settings.embedder), Roles(settings, model))

    @classmethod
    def awaited(cls, settings: Settings) -> Self:
        """Open a hook's workspace, which downloads nothing and waits little for locks."""
        store = Store(settings.store, _HOOK_LOCK_TIMEOUT)
        models = Roles(settings, quota=DailyCalls(store, settings.hook_daily_calls))
        return cls(settings, store, Embedder(settings.embedder, may_fetch=False), models)

    @property
    def namespace(self) -> str:
        return self.settings.namespace

    @property
    def searched(self) -> tuple[str, ...]:
        """Return the namespaces that recall looks in."""
        return tuple(dict.fromkeys((self.namespace, *self.settings.also_recall)))

    @property
    def scope(self) -> str | None:
        """Return the one namespace that upkeep may touch in a shared store, or None for all."""
        is_shared = self.is_served or isinstance(self.settings.store, str)
        return self.namespace if is_shared else None

    @property
    def author(self) -> str:
        return self.settings.author

    @property
    def signature(self) -> str | None:
        """Return the author, if one is named."""
        return None if self.author == OPERATOR else self.author

    @property
    def folders(self) -> tuple[str, ...]:
        """Return what to mark a capture with, so that it stays in the folder where it was said."""
        return (self.settings.project_folder,) if self.settings.project_folder else ()

    def sees(self, experience: Experience) -> bool:
        """Whether an experience applies here: it is not stale, nor from an unrelated folder."""
        if experience.id in self.stale and isinstance(experience, Lesson) and experience.goes_stale:
            return False
        if not experience.folders:
            return True
        here = self.settings.project_folder
        return any(here and repository.is_within(here, folder) for folder in experience.folders)

    def without(self, stale: Iterable[str]) -> "Workspace":
        return replace(self, stale=frozenset(stale))

    def within(self, namespace: str | None) -> "Workspace":
        if namespace is None:
            return self
        return replace(self, settings=self.settings.within(namespace))

    def transaction(self) -> AbstractContextManager[None]:
        """Make all the writes inside, or none. Other writers to these namespaces wait."""
        return self.store.transaction(*self.searched)

    def row(
        self, event: Entry | str, conversation: str | None = None, /, **more: object
    ) -> LedgerRow:
        """Make a ledger row. An event that no code reads back is given by its name alone."""
        name = event if isinstance(event, str) else EVENTS[type(event)]
        details = more if isinstance(event, str) else details_of(event) | more
        details = {"author": self.signature, **details} if self.signature else details
        return LedgerRow(
            namespace=self.namespace, event=name, conversation=conversation, details=details
        )

    def log(self, event: Entry | str, conversation: str | None = None, /, **more: object) -> None:
        """Add a ledger row that quotes no one."""
        self.store.ledger.append(self.row(event, conversation, **more))

    @contextmanager
    def metered(self, doing: str, **details: object) -> Iterator[Meter]:
        """Log what a piece of work's model calls took, however it ends."""

        meter = Meter()
        try:
            yield meter
        finally:
            if meter.usage.calls:
                self.log(ModelCalled(doing), **details, **asdict(meter.usage))

    def log_fault(self, doing: str, cause: str, **details: object) -> None:
        row = self.row("fault", doing=doing, **details)
        self.store.ledger.append(replace(row, text={"cause": cause}))


class Caller(NamedTuple):
    has_token: bool = False
    may_write: bool = True
    idempotency_key: str | None = None
    """The same each time that a request is sent again."""
    queued_at: str | None = None
    """When the request was made, if it had to wait for the server."""

    def log_once(self, space: Workspace, row: LedgerRow) -> None:
        """Append a row for this request, unless an earlier copy of the request already has."""
        space.store.ledger.append(replace(row, id=self._row_id(space) or row.id))

    def earlier_row(self, space: Workspace) -> LedgerRow | None:
        """Return the row that an earlier copy of this request logged, if there was one."""
        id = self._row_id(space)
        return space.store.ledger.get(space.namespace, id) if id else None

    def _row_id(self, space: Workspace) -> str | None:
        key = self.idempotency_key
        return content_id(space.namespace, space.author, key) if key else None


LOCAL = Caller()
"""The caller of an operation that runs in the user's own process."""
