"""A repository's `hardwon.toml` names nothing that runs or is written to until it is trusted.

Its shared lessons are trusted apart from that file.
"""

from pathlib import Path

import platformdirs

from hardwon.core.config.file import SettingsFile, read_settings
from hardwon.core.config.repository import git_folder, namespace_of
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id

FILE_NAME = "hardwon.toml"


def config_folder() -> Path:
    return platformdirs.user_config_path("hardwon", appauthor=False)


def seals_folder() -> Path:
    return config_folder() / "trusted"


def project_settings(root: Path) -> tuple[SettingsFile, tuple[str, ...]]:
    """Return the repository's settings as far as they are trusted, and a notice if some are not."""
    path = root / FILE_NAME
    settings = read_settings(path)
    harmless = SettingsFile(tuning=settings.tuning)
    if settings == harmless or _seal(path, settings).exists():
        return settings, ()
    notice = (
        f"{path} names a store, namespace, model or embedder. "
        "These are ignored until you read the file and run `hardwon trust`."
    )
    return harmless, (notice,)


def trust(root: Path) -> Path:
    """Trust a repository's settings file as it is now.

    A change to what it names needs trust again.
    """
    path = root / FILE_NAME
    if not path.is_file():
        raise InputError(f"There is no {path} to trust.")
    seal = _seal(path, read_settings(path))
    seal.parent.mkdir(parents=True, exist_ok=True)
    seal.write_text(f"{path}\n", encoding="utf-8")
    return path


def trust_lessons(root: Path, destination: str) -> None:
    """Accept a repository's shared lessons from now on, from all its worktrees, into one place."""
    if not (seal := _lessons_seal(root, destination)):
        raise InputError("Lessons are shared through a git repository, and this folder is in none.")
    seal.parent.mkdir(parents=True, exist_ok=True)
    seal.write_text(f"{root}\n", encoding="utf-8")


def distrust_lessons(root: Path, destination: str) -> None:
    if seal := _lessons_seal(root, destination):
        seal.unlink(missing_ok=True)


def are_lessons_trusted(root: Path, destination: str) -> bool:
    seal = _lessons_seal(root, destination) if any(seals_folder().glob("lessons-*")) else None
    return seal is not None and seal.exists()


def _lessons_seal(root: Path, destination: str) -> Path | None:
    """Return the path of the file which records that a repository's lessons are trusted.

    Another repository that is later cloned to the same place has another seal.
    """
    try:
        folder = git_folder(root).resolve()
    except OSError:
        return None
    return seals_folder() / f"lessons-{content_id(str(folder), namespace_of(root), destination)}"


def _seal(path: Path, settings: SettingsFile) -> Path:
    named = [path.resolve(), settings.store, settings.namespace, settings.embedder]
    for role, chain in sorted(settings.chains.items()):
        named += [part for e in chain for part in (role, e.spec, e.base_url, e.api_key_env)]
    return seals_folder() / content_id(*map(str, named))
