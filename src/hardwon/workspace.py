"""Everything that a verb works with: the settings, the store and the models."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Self

from hardwon.config.settings import Settings
from hardwon.errors import InputError, ModelError, StoreError
from hardwon.models.embedder import Embedder
from hardwon.models.roles import Roles
from hardwon.records import LedgerRow
from hardwon.store import Store

if TYPE_CHECKING:
    from pydantic_ai.models import Model

    from hardwon.models.chain import Meter

_LONGEST_NAMESPACE = 200
# Seconds to wait for another writer.
_PATIENCE = 30.0
_HOOK_PATIENCE = 1.5


@dataclass(frozen=True)
class DailyCalls:
    """The model calls that all hooks on a store may make in a day."""

    store: Store
    most: int

    @property
    def used(self) -> int:
        return self.store.daily.today("model calls")

    @property
    def why_spent(self) -> str | None:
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

    @classmethod
    def open(cls, settings: Settings, model: "Model | None" = None) -> Self:
        store = Store(settings.store, _PATIENCE)
        return cls(settings, store, Embedder(settings.embedder), Roles(settings, model))

    @classmethod
    def for_hook(cls, settings: Settings, *, is_awaited: bool) -> Self:
        """With a person waiting, it downloads nothing, and doesn't queue long for a lock."""
        store = Store(settings.store, _HOOK_PATIENCE if is_awaited else _PATIENCE)
        models = Roles(settings, ration=DailyCalls(store, settings.hook_daily_calls))
        return cls(settings, store, Embedder(settings.embedder, may_fetch=not is_awaited), models)

    def __post_init__(self) -> None:
        name = self.namespace
        if not name.isprintable() or not 0 < len(name.strip()) <= _LONGEST_NAMESPACE:
            raise InputError(
                f"{name[:40]!r} can't be a namespace: "
                f"it takes 1 to {_LONGEST_NAMESPACE} printable characters."
            )

    @property
    def namespace(self) -> str:
        return self.settings.namespace

    @property
    def searched(self) -> tuple[str, ...]:
        """The namespaces that recall looks in."""
        return tuple(dict.fromkeys((self.namespace, *self.settings.also_recall)))

    def within(self, namespace: str | None) -> "Workspace":
        if namespace is None:
            return self
        return replace(self, settings=replace(self.settings, namespace=namespace))

    def log(self, event: str, conversation: str | None = None, /, **details: object) -> None:
        """Add a ledger row that quotes no one."""
        self.store.ledger.append(
            LedgerRow(
                namespace=self.namespace, event=event, conversation=conversation, details=details
            )
        )

    @contextmanager
    def metered(self, doing: str, **details: object) -> Iterator["Meter"]:
        """Log what a piece of work's model calls took, however it ends."""
        from hardwon.models.chain import Meter

        meter = Meter()
        try:
            yield meter
        finally:
            if meter.usage.calls:
                self.log("model", doing=doing, **details, **asdict(meter.usage))

    def log_fault(self, doing: str, cause: str, **details: object) -> None:
        self.store.ledger.append(
            LedgerRow(
                namespace=self.namespace,
                event="fault",
                details={"doing": doing, **details},
                text={"cause": cause},
            )
        )
