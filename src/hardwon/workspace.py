"""Everything that a verb works with: the settings, the store and the models."""

from dataclasses import dataclass, replace

from hardwon.config.settings import Settings
from hardwon.errors import InputError
from hardwon.models.embedder import Embedder
from hardwon.models.roles import Roles
from hardwon.records import LedgerRow
from hardwon.store import Store

_LONGEST_NAMESPACE = 200


@dataclass(frozen=True)
class Workspace:
    settings: Settings
    store: Store
    embedder: Embedder
    models: Roles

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

    def log_fault(self, doing: str, cause: str, **details: object) -> None:
        self.store.ledger.append(
            LedgerRow(
                namespace=self.namespace,
                event="fault",
                details={"doing": doing, **details},
                text={"cause": cause},
            )
        )
