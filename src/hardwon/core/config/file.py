"""Read and check one settings file."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from hardwon.core import limits
from hardwon.core.errors import InputError
from hardwon.core.files import decode
from hardwon.core.json_files import validated


@dataclass(frozen=True)
class ModelEntry:
    spec: str
    base_url: str | None = None
    api_key_env: str | None = None


@dataclass(frozen=True)
class SettingsFile:
    store: str | None = None
    namespace: str | None = None
    embedder: str | None = None
    chains: Mapping[str, tuple[ModelEntry, ...]] = field(default_factory=dict)
    tuning: Mapping[str, Any] = field(default_factory=dict)
    """Checked values for the fields of `Settings` that need no trust."""
    author: str | None = field(default=None, compare=False)
    tokens: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The token for each server's address. These two count only in the user's own file."""

    def over(self, other: "SettingsFile") -> "SettingsFile":
        return SettingsFile(
            self.store or other.store,
            self.namespace or other.namespace,
            self.embedder or other.embedder,
            {**other.chains, **self.chains},
            {**other.tuning, **self.tuning},
        )


def _as_entries(chain: object) -> object:
    """A chain is one entry or a list of them, and an entry may be its spec alone."""
    listed = chain if isinstance(chain, list) else [chain]
    return [item if isinstance(item, dict) else {"model": item} for item in listed]


class _Table(BaseModel, extra="forbid", defer_build=True):
    pass


class _Entry(_Table, strict=True):
    model: str
    enabled: bool = True
    base_url: str | None = None
    api_key_env: str | None = None


_Chain = Annotated[list[_Entry], BeforeValidator(_as_entries)]
_Role = Literal["default", "judge", "capture", "reflect", "subject", "extract", "distill"]
_Whole = Annotated[int, Field(lt=10**9)]
_Seconds = Annotated[float, Field(ge=0.01, lt=1e9, strict=True)]


class _Tuning(_Table):
    """The settings that need no trust. Their defaults are in `Settings`."""

    header_patterns: list[re.Pattern[str]] | None = None
    """Regular expressions, each for a whole line that a host puts before a prompt."""
    recall_deadline: _Seconds | None = None
    """Seconds before the local judge answers in a model's place."""
    model_timeout: _Seconds | None = None
    """Seconds for any other model call."""
    output_tokens: _Whole | None = Field(None, ge=16)
    """The longest answer from a provider, which stops a small model that loops."""
    listing_tokens: _Whole | None = Field(None, ge=100)
    """The largest listing that a judge is given."""
    evidence_tokens: _Whole | None = Field(None, ge=1000)
    """The most evidence that one reflection is given."""
    hook_daily_calls: _Whole | None = Field(None, ge=0)
    """The most model calls that hooks and the worker make on a store in a day, by UTC."""
    fade_days: _Whole | None = Field(None, ge=1)
    """When a routine success stops coming on cards."""
    ledger_days: _Whole | None = Field(None, ge=1)
    """When the ledger's rows for prompts, faults and model calls expire."""
    card_matches: _Whole | None = Field(None, ge=1)
    """The most matches on a card."""
    # A shorter card can't hold one entry.
    card_chars: _Whole | None = Field(None, ge=800)
    """The longest card."""
    briefing_chars: _Whole | None = Field(None, ge=500)
    """The most room for the rules that open a conversation."""
    distill_daily_calls: _Whole | None = Field(None, ge=0)
    """The most calls to distill in the background in a day. A repository can only lower it."""


class _File(_Tuning):
    store: str | None = None
    """A folder, or the address of PostgreSQL or a server. Or `HARDWON_STORE`."""
    namespace: str | None = None
    """The part of the store to use. Or `HARDWON_NAMESPACE`."""
    embedder: str | None = None
    """A Hugging Face repository, a folder with an ONNX model, or `none`. Or `HARDWON_EMBEDDER`."""
    author: str | None = None
    """Who writes. It is not read from a repository. Or `HARDWON_AUTHOR`."""
    model: _Chain | None = None
    """The model for every role. Or `HARDWON_MODEL`."""
    models: dict[_Role, _Chain] = {}
    """A model or a chain for each role. Or `HARDWON_<ROLE>_MODEL`."""
    tokens: dict[str, str] = {}
    """Each server's token, by its address. Not read from a repository. Or `HARDWON_TOKEN`."""


def read_settings(path: Path) -> SettingsFile:
    try:
        if path.stat().st_size > limits.SETTINGS_BYTES:
            raise ValueError("a settings file's limit is 64 kB.")
        table = tomllib.loads(decode(path.read_bytes()))
        if unknown := next((key for key in table if key not in _File.model_fields), None):
            known = ", ".join(_File.model_fields)
            raise ValueError(f"{unknown} is not a setting. The settings are {known}.")
        return _settings(validated(path, _File, table), path.parent)
    except (FileNotFoundError, NotADirectoryError):
        return SettingsFile()
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from error


def _settings(file: _File, folder: Path) -> SettingsFile:
    tuning = file.model_dump(include=set(_Tuning.model_fields), exclude_none=True)
    if file.header_patterns is not None:
        tuning["header_patterns"] = tuple(one.pattern for one in file.header_patterns)
    chains = ({"default": file.model} if file.model else {}) | {**file.models}
    store = file.store
    return SettingsFile(
        str(folder / Path(store).expanduser()) if store and "://" not in store else store,
        file.namespace,
        file.embedder,
        {
            role: tuple(ModelEntry(e.model, e.base_url, e.api_key_env) for e in chain if e.enabled)
            for role, chain in chains.items()
        },
        tuning,
        file.author,
        {url.rstrip("/"): token for url, token in file.tokens.items()},
    )
