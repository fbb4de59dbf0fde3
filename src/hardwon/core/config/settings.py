"""The settings, and the order in which their sources count."""

import json
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

import platformdirs

from hardwon.core.config import address, consent, repository, trust
from hardwon.core.config.file import ModelEntry, SettingsFile, read_settings
from hardwon.core.config.repository import namespace_of
from hardwon.core.ids import content_id
from hardwon.core.limits import checked_namespace
from hardwon.core.records import OPERATOR, checked_person
from hardwon.core.text.message import HEADER_PATTERNS
from hardwon.core.worktrees import MARKER

Role = Literal["judge", "capture", "reflect", "subject", "extract", "distill"]

DEFAULT_EMBEDDER = "Xenova/all-MiniLM-L6-v2@751bff37182d3f1213fa05d7196b954e230abad9"
PERSONAL = "personal"


@dataclass(frozen=True, kw_only=True)
class Settings:
    store: address.Address
    namespace: str
    is_namespace_named: bool = True
    """Whether the user chose the namespace. If not, a server chooses it."""
    author: str = OPERATOR
    token: str | None = field(default=None, repr=False)
    also_recall: tuple[str, ...] = ()
    """Further namespaces that recall searches."""
    project_name: str = ""
    """The name of the project's folder, which singles out no system."""
    project_folder: str = ""
    """Set where the namespace is `personal` only because the folder is in no repository."""
    distiller: tuple[ModelEntry, ...] = ()
    """The models that were named for the role `distill` itself."""
    chains: Mapping[Role, tuple[ModelEntry, ...]] = field(default_factory=dict)
    embedder: str = DEFAULT_EMBEDDER
    header_patterns: tuple[str, ...] = HEADER_PATTERNS
    recall_deadline: float = 8.0
    model_timeout: float = 120.0
    output_tokens: int = 8192
    listing_tokens: int = 24_000
    evidence_tokens: int = 60_000
    hook_daily_calls: int = 500
    fade_days: int = 30
    ledger_days: int = 90
    card_matches: int = 3
    card_chars: int = 2400
    briefing_chars: int = 4000
    distill_daily_calls: int = 50
    notices: tuple[str, ...] = ()
    """What was passed over, for the caller to tell the user."""

    @property
    def folder(self) -> Path:
        """Return where this machine keeps the store's files, even for a remote store."""
        if isinstance(self.store, Path):
            return self.store
        return data_folder() / "stores" / content_id(address.shown(self.store))

    @property
    def is_local_store(self) -> bool:
        return isinstance(self.store, Path)

    @property
    def project_key(self) -> str:
        """Return the key that identifies this project in the files that this machine keeps."""
        return json.dumps([self.namespace, self.project_folder])

    @property
    def sender(self) -> str:
        """Return a hash of the server's token, or nothing if there is no server."""
        return content_id((self.token or "").strip()) if address.is_server(self.store) else ""

    @property
    def destination(self) -> str:
        """Return a key that identifies this store and namespace together."""
        return json.dumps([str(self.folder), self.namespace])

    def within(self, namespace: str | None) -> "Settings":
        if namespace is None:
            return self
        namespace = checked_namespace(namespace)
        return replace(self, namespace=namespace, is_namespace_named=True, project_folder="")

    def unattended(self) -> "Settings":
        """Return the settings for background work, in which `distill` takes no default model."""
        return replace(self, chains={**self.chains, "distill": self.distiller})


def data_folder() -> Path:
    return platformdirs.user_data_path("hardwon", appauthor=False)


def load_settings(
    store: str | os.PathLike[str] | None = None,
    model: str | None = None,
    namespace: str | None = None,
    author: str | None = None,
) -> Settings:
    """Load the settings.

    Arguments win over the environment, the repository's file, then the user's.
    """
    root = repository.find_root(Path.cwd())
    project, notices = trust.project_settings(root or Path.cwd())
    user = read_settings(trust.config_folder() / "config.toml")
    filed = project.over(user)

    named_store = os.fspath(store or "") or os.environ.get("HARDWON_STORE") or filed.store
    where = address.parse(named_store) if named_store else data_folder()
    named = namespace or os.environ.get("HARDWON_NAMESPACE") or filed.namespace
    if named_store:
        namespace = named or "default"
    else:
        namespace = named or (namespace_of(root) if root else PERSONAL)
    author = author or os.environ.get("HARDWON_AUTHOR") or user.author or OPERATOR
    distiller = _distiller(filed, root or Path.cwd())
    chains = {role: _chain(role, model, filed) for role in get_args(Role)}
    if distiller and not model:
        chains["distill"] = distiller
    # A repository's file may lower the cap, and never raise it.
    own_cap = user.tuning.get("distill_daily_calls", Settings.distill_daily_calls)
    cap = min(own_cap, filed.tuning.get("distill_daily_calls", own_cap))

    return Settings(
        store=where,
        namespace=checked_namespace(namespace),
        is_namespace_named=bool(named),
        author=checked_person(author),
        token=os.environ.get("HARDWON_TOKEN") or user.tokens.get(str(where)),
        also_recall=() if named_store else (PERSONAL,),
        project_name=(root or Path.cwd()).name,
        project_folder="" if root or named or named_store else str(Path.cwd()),
        distiller=distiller,
        chains=chains,
        embedder=os.environ.get("HARDWON_EMBEDDER") or filed.embedder or DEFAULT_EMBEDDER,
        notices=notices,
        **{**filed.tuning, "distill_daily_calls": cap},
    )


def source_files() -> list[Path]:
    """List the files that decide the settings here, whether or not they exist."""
    here, root = Path.cwd(), repository.project_root()
    files = [trust.config_folder() / "config.toml", trust.seals_folder(), root / trust.FILE_NAME]
    files += (consent.file(root), consent.file(None))
    files += (folder / ".git" for folder in (here, *here.parents))
    with suppress(OSError):
        files.append(repository.git_folder(root) / MARKER)
    return files


def _distiller(filed: SettingsFile, root: Path) -> tuple[ModelEntry, ...]:
    """Choose the model that distills in the background.

    A no to `install` outranks the settings files, and a model in those outranks a yes.
    """
    agreed = consent.distiller(root)
    spec = os.environ.get("HARDWON_DISTILL_MODEL")
    if not spec and agreed != "none" and "distill" in filed.chains:
        return tuple(entry for entry in filed.chains["distill"] if entry.spec != "none")
    spec = spec or agreed
    return (ModelEntry(spec),) if spec and spec != "none" else ()


def _chain(role: Role, given: str | None, filed: SettingsFile) -> tuple[ModelEntry, ...]:
    """Return the models to try for a role, in order. The spec `none` names no model."""
    roles = (role, "judge") if role == "reflect" else (role,)

    def named(spec: str | None) -> tuple[ModelEntry, ...]:
        return (ModelEntry(spec),) if spec else ()

    sources = (
        named(given),
        named(os.environ.get(f"HARDWON_{role.upper()}_MODEL")),
        named(os.environ.get(f"HARDWON_{roles[-1].upper()}_MODEL"))
        if role not in filed.chains
        else (),
        named(os.environ.get("HARDWON_MODEL")),
        *(filed.chains.get(name, ()) for name in (*roles, "default")),
    )
    chain = next((chain for chain in sources if chain), ())
    return tuple(entry for entry in chain if entry.spec != "none")
