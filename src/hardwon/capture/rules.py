"""Find the rules in a message with no model."""

from collections.abc import Sequence

from hardwon.capture import cues
from hardwon.limits import LESSON_CHARS
from hardwon.records import RuleChange, Saying
from hardwon.text.instructions import is_for_all_projects
from hardwon.text.names import Form, find_names
from hardwon.workspace import Workspace


def to_remember(message: Saying) -> RuleChange | None:
    """An outright "remember: …" is a rule, unless it is long or tells of one named system."""
    if not (text := cues.lesson_to_remember(message.quote)):
        return None
    is_note = len(text) > LESSON_CHARS or any(n.form is Form.COINED for n in find_names(text)[:1])
    return RuleChange(
        action="add",
        sayings=(message,),
        text=text,
        target="brief-note" if is_note else "rules",
        is_personal=is_for_all_projects(text),
    )


def find_rules(
    space: Workspace, message: Saying, answer: str, said_before: Sequence[Saying]
) -> list[RuleChange]:
    return []
