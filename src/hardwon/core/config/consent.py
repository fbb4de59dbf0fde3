"""The user's answer to whether an agent's CLI may distill, for one project or for all.

It is kept among the user's own settings, so no repository can give it.
"""

from contextlib import suppress
from pathlib import Path

from hardwon.core.config.trust import config_folder
from hardwon.core.ids import content_id


def distiller(root: Path) -> str | None:
    """Return the model agreed to for distilling: `none` after a no, and None if never asked."""
    return answer(root) or answer(None)


def answer(root: Path | None) -> str | None:
    """Return the user's recorded answer for one project, or with None, the one for all projects."""
    with suppress(OSError, ValueError):
        return file(root).read_text(encoding="utf-8").partition("\n")[0].strip() or None
    return None


def record(root: Path | None, spec: str) -> None:
    file(root).parent.mkdir(parents=True, exist_ok=True)
    file(root).write_text(f"{spec}\n", encoding="utf-8")


def withdraw(root: Path | None, spec: str) -> None:
    """Take back a yes to this model. A yes to another agent's stays."""
    if answer(root) == spec:
        file(root).unlink()


def file(root: Path | None) -> Path:
    return config_folder() / "distill" / (content_id(str(root.resolve())) if root else "user")
