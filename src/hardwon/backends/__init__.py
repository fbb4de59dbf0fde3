"""Where operations are carried out: in this process, or by a server."""

from typing import TYPE_CHECKING

from hardwon.backends.backend import Backend
from hardwon.backends.local import Local
from hardwon.config.address import is_server
from hardwon.config.settings import Settings
from hardwon.workspace import Workspace

if TYPE_CHECKING:
    from pydantic_ai.models import Model


def open_backend(settings: Settings, model: "Model | None" = None) -> Backend:
    if is_server(settings.store):
        from hardwon.backends.remote import Remote

        return Remote(settings)
    return Local(Workspace.open(settings, model))
