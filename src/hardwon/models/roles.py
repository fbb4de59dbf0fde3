"""The model chain of each role, made from its specs when it is first needed."""

import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from hardwon.core.config.file import ModelEntry
from hardwon.core.config.settings import Role, Settings
from hardwon.core.errors import InputError
from hardwon.models.batch import Batch, batch_folder
from hardwon.models.chain import Chain
from hardwon.models.claude_cli import ClaudeCli
from hardwon.models.codex_cli import CodexCli
from hardwon.models.copilot_cli import CopilotCli
from hardwon.models.gemini_cli import GeminiCli
from hardwon.models.opencode_cli import OpenCodeCli
from hardwon.models.pi_cli import PiCli
from hardwon.models.programs import Command
from hardwon.models.provider import Provider
from hardwon.models.request import Quota, Transport

if TYPE_CHECKING:
    from pydantic_ai.models import Model


class Roles:
    def __init__(
        self, settings: Settings, model: "Model | None" = None, quota: Quota | None = None
    ) -> None:
        """Set up the roles. A pydantic-ai `model` takes every one of them."""
        self._settings = settings
        self._model = model
        self._quota = quota
        self._chains: dict[Role, Chain] = {}
        self._lock = threading.Lock()

    def within(self, quota: Quota) -> "Roles":
        """Return the same roles, with their calls counted against this quota."""
        return Roles(self._settings, self._model, quota)

    def has(self, role: Role) -> bool:
        return self.is_named(role) and not self.why_withheld(role)

    def why_withheld(self, role: Role) -> str | None:
        return self._quota.exhausted_reason if self._quota and self.is_named(role) else None

    def is_named(self, role: Role) -> bool:
        return self._model is not None or bool(self._settings.chains.get(role))

    def chain(self, role: Role) -> Chain:
        if not self.is_named(role):
            raise InputError(
                f"This needs a model for the role {role}. Name one with --model or HARDWON_MODEL."
            )

        with self._lock:
            if role not in self._chains:
                links = transports(role, self._settings.chains.get(role, ()), self._model)
                self._chains[role] = Chain(links, self._settings.output_tokens, self._quota)
            return self._chains[role]


_OWN: dict[str, Callable[[str, Role], Transport]] = {
    "batch": lambda folder, _: Batch(*batch_folder(folder)),
    "command": lambda command, _: Command(command),
    "claude-cli": lambda name, role: ClaudeCli(name or ("opus" if role == "reflect" else None)),
    "codex-cli": lambda name, _: CodexCli(name or None),
    "gemini-cli": lambda name, _: GeminiCli(name or None),
    "copilot-cli": lambda name, _: CopilotCli(name or None),
    "opencode-cli": lambda name, _: OpenCodeCli(name or None),
    "pi-cli": lambda name, _: PiCli(name or None),
}


def transports(
    role: Role, entries: Sequence[ModelEntry], model: "Model | None"
) -> list[tuple[str, Transport]]:
    """Return each model's name, as errors and records show it, and its transport."""
    if model is not None:
        return [(model.model_name, Provider(model))]
    return [_transport(role, entry) for entry in entries]


def _transport(role: Role, entry: ModelEntry) -> tuple[str, Transport]:
    scheme, _, rest = entry.spec.partition(":")
    if not rest and not scheme.endswith("-cli"):
        raise InputError(
            f"{entry.spec!r} is not a model spec. Write PROVIDER:MODEL, such as "
            f"anthropic:claude-haiku-4-5, or {', '.join(x for x in _OWN if x.endswith('-cli'))}, "
            "command:CMD or batch:DIR."
        )
    # A command line may hold a key, and a folder's path says nothing of the model.
    name = scheme if scheme in ("command", "batch") else entry.spec
    return name, _OWN[scheme](rest, role) if scheme in _OWN else Provider(entry)
