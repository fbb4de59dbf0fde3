"""Erase a text, the secrets or a run, wherever the store holds them."""

from hardwon.core.records import Progress, no_progress
from hardwon.core.results import Erased, Forgotten
from hardwon.reflect.runs import run_folders
from hardwon.store import forget
from hardwon.store.backend import CATCH_UP_SECONDS, operation
from hardwon.store.erasers import Eraser, secrets_eraser, text_eraser
from hardwon.store.erasure import erase, secrets_met
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace

_CHECKED = "no-secrets"
# A store this large is searched until it is once found clean. All later writes are redacted.
_LARGE = 2000


# The text has to be found as it is.
@operation("POST /v1/forget/text", is_redacted=False)
def forget_text(
    space: Workspace, text: str, dry_run: bool = False, progress: Progress = no_progress
) -> Erased:
    """Erase a text from every record that holds it. The text itself is not recorded."""
    return _erase(space, text_eraser(text), dry_run, progress)


@operation("POST /v1/forget/secrets")
def forget_secrets(
    space: Workspace, dry_run: bool = False, progress: Progress = no_progress
) -> Erased:
    """Erase the secrets that an earlier version did not know, and stored."""
    found = secrets_met(lambda collect: erase(space, collect, True, progress))
    return _erase(space, secrets_eraser(found), dry_run, progress) if found else Erased()


@operation("GET /v1/secrets")
def stored_secrets(space: Workspace) -> Erased:
    """Where secrets are stored. They are not given."""
    if space.store.ledger.latest(space.namespace, 1, _CHECKED):
        return Erased()
    searched = []
    found = forget_secrets.run(space, True, lambda *told: searched.append(told[1]))
    if not found.places and len(searched) > _LARGE:
        space.log(_CHECKED)
    return found


@operation("DELETE /v1/runs/{id}")
def forget_run(space: Workspace, id: str) -> Forgotten:
    """Erase a run and its evidence."""
    return forget.forget_run(space, id, run_folders(space).get(id))


def _erase(space: Workspace, eraser: Eraser, dry_run: bool, progress: Progress) -> Erased:
    erased = erase(space, eraser, dry_run, progress)
    if erased.places and not dry_run:
        catch_up(space, seconds=CATCH_UP_SECONDS)
    return erased
