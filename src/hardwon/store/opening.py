"""Open a store, wherever it is, and carry its settings along with the hook's jobs."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hardwon.core.config.address import is_server
from hardwon.core.config.settings import Settings
from hardwon.store.backend import Backend, Local
from hardwon.store.serialization import from_body, to_body
from hardwon.store.workspace import Workspace

if TYPE_CHECKING:
    from pydantic_ai.models import Model


def open_backend(
    settings: Settings, model: "Model | None" = None, awaited_for: float | None = None
) -> Backend:
    """Open a store. If a person is waiting for so many seconds, it downloads nothing."""
    if is_server(settings.store):
        from hardwon.store.remote import Client, Remote

        return Remote(settings, Client(settings, awaited_for))
    return Local(Workspace.awaited(settings) if awaited_for else Workspace.open(settings, model))


def origin_of(settings: Settings) -> str:
    """Return the settings that go with a hook's jobs. The store's address may hold a password."""
    return to_body(replace(settings, store="", token=None, notices=()), without_defaults=True)


def settings_from(origin: str, own: Settings) -> Settings:
    """Return a job's settings, for the store that is open."""
    return replace(from_body(Settings, origin), store=own.store, token=own.token)
