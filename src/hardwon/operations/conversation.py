"""What a hook tells of a live conversation, and what an agent writes by itself."""

from dataclasses import dataclass

from hardwon.capture import conversation as live
from hardwon.limits import checked_text
from hardwon.operations.operation import operation
from hardwon.recall.selection import COMPACTED
from hardwon.records import Experience, Outcome, Structure
from hardwon.results import Learned
from hardwon.workspace import Workspace


@dataclass(frozen=True)
class Written:
    experience: Experience
    duplicate: bool


@operation("POST /v1/conversation/prompt")
def prompt(space: Workspace, conversation: str, message: str, unfinished: str = "") -> Learned:
    """Check a prompt as a report on the last turn, and open the next turn.

    `unfinished` is what the agent had said, if the operator interrupted it.
    """
    return live.on_prompt(space, message, checked_text(conversation, "conversation id"), unfinished)


@operation("POST /v1/conversation/answer")
def answer(space: Workspace, conversation: str, answer: str) -> None:
    """Keep the agent's answer, so that the next prompt can report on it."""
    live.on_answer(space, answer, checked_text(conversation, "conversation id"))


@operation("POST /v1/conversation/compaction", "read")
def compaction(space: Workspace, conversation: str, mark: str | None = None) -> None:
    """Note that the context was compacted, so that cards are shown again. A `mark` counts once."""
    conversation = checked_text(conversation, "conversation id")
    rows = space.store.ledger.in_conversation(space.namespace, conversation) if mark else []
    if all(row.details.get("mark") != mark for row in rows):
        space.log_receipt(COMPACTED, conversation, **({"mark": mark} if mark else {}))


@operation("POST /v1/agent/episodes")
def learn_from_agent(
    space: Workspace,
    task: str,
    answer: str,
    feedback: str,
    outcome: Outcome,
    structure: Structure | None = None,
) -> Written:
    """Store an agent's own account of its work, marked so and unverified."""
    from hardwon.capture import by_agent

    return Written(*by_agent.learn_from_agent(space, (task, answer, feedback), outcome, structure))


@operation("POST /v1/agent/lessons")
def teach_from_agent(
    space: Workspace, text: str, cue: str = "", structure: Structure | None = None
) -> Written:
    """Store a lesson that an agent proposes, as a candidate."""
    from hardwon.capture import by_agent

    return Written(*by_agent.teach_from_agent(space, text, cue, structure))
