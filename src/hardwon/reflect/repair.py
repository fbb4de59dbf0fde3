"""Have a model propose one note for the brief, from one failure."""

from pydantic import BaseModel, Field

from hardwon.core.errors import ModelError
from hardwon.core.limits import LESSON_CHARS
from hardwon.core.redact import redact
from hardwon.core.runs import Attempt
from hardwon.core.text.fence import UNTRUSTED, fence
from hardwon.core.text.render import divide
from hardwon.core.text.safety import guarded_subject, secret_in
from hardwon.models.request import Request, instructions
from hardwon.reflect.divergence import clipped
from hardwon.reflect.transcripts import read_events
from hardwon.store.workspace import Workspace

_MOST_CHARS = 24_000


class Repair(BaseModel):
    note: str | None = Field(max_length=LESSON_CHARS)


def propose_note(space: Workspace, brief: str, failed: Attempt) -> str:
    """Have the model propose a note for the brief from a failed attempt, or raise `ModelError`."""
    parts = {
        "Brief": redact(brief),
        "Verification": failed.basis,
        "Diff": failed.diff,
        "What it did": "\n".join(map(str, read_events(failed.transcript or failed.output))),
    }
    room = min(_MOST_CHARS, 3 * space.settings.evidence_tokens)
    shares = divide(room, [len(text) for text in parts.values()], [1.0] * len(parts))
    blocks = (
        fence(UNTRUSTED, f"# {title}\n{clipped(text, share)}")
        for (title, text), share in zip(parts.items(), shares, strict=True)
    )
    request = Request(instructions=instructions(__file__, "repair.md"), prompt="\n\n".join(blocks))
    with space.metered("repair") as meter:
        repair = space.models.chain("reflect").ask(
            request, Repair, space.settings.model_timeout, meter
        )
    if not (note := (repair.note or "").strip()):
        raise ModelError("the model proposed no note")
    if problem := secret_in(note) or guarded_subject(note):
        raise ModelError(f"the note was refused: {problem}")
    return note
