"""The switches for capture, recall and trials."""

from dataclasses import asdict

from hardwon.core.choices import CaptureMode, RecallMode, TrialMode
from hardwon.core.errors import InputError
from hardwon.core.records import Modes
from hardwon.store.backend import check_choice, operation
from hardwon.store.workspace import LOCAL, Caller, Workspace


@operation("GET /v1/mode")
def mode(space: Workspace) -> Modes:
    """The switches, which hold for the whole store."""
    return space.store.switches.get()


@operation("PATCH /v1/mode")
def set_mode(
    space: Workspace,
    capture: CaptureMode | None = None,
    recall: RecallMode | None = None,
    trials: TrialMode | None = None,
    caller: Caller = LOCAL,
) -> Modes:
    """Set whichever switches are given. They hold for the whole store, so no token may."""
    if caller.has_token:
        raise InputError(
            "The switches hold for every namespace, and a token is for one. "
            "Run `hardwon mode` with the server's own --store."
        )
    check_choice("capture mode", capture or None, CaptureMode)
    check_choice("recall mode", recall or None, RecallMode)
    check_choice("trials mode", trials or None, TrialMode)
    with space.transaction():
        before = space.store.switches.get()
        modes = Modes(capture or before.capture, recall or before.recall, trials or before.trials)
        space.store.switches.set(modes)
        space.log("mode", None, **asdict(modes))
    return modes
