"""What a hook tells of a live conversation, and what an agent writes by itself."""

from dataclasses import dataclass

from hardwon.core.limits import checked_text
from hardwon.core.records import Experience, Outcome, Quote, Structure
from hardwon.core.results import Briefing, Learned
from hardwon.guards.firings import context_id
from hardwon.hook.database import KEPT_SECONDS
from hardwon.rules.briefing import briefing_for, context_of, drawn
from hardwon.store.backend import operation
from hardwon.store.events import Compacted
from hardwon.store.workspace import LOCAL, Caller, Workspace
from hardwon.transfer.capture import by_agent
from hardwon.transfer.capture import conversation as live


@dataclass(frozen=True)
class Written:
    experience: Experience
    duplicate: bool


@operation("POST /v1/conversation/prompt", may_wait=True)
def prompt(
    space: Workspace,
    conversation: str,
    message: str,
    unfinished: str = "",
    is_refusal: bool = False,
    said_before: tuple[Quote, ...] = (),
    finds_rules: bool = True,
    age: float = 0,
    caller: Caller = LOCAL,
) -> Learned:
    """Check a prompt as a report on the last turn and as a rule, and open the next turn.

    `unfinished` is what the agent had said, if the operator interrupted it, or the call that they
    refused with these words. Turn `finds_rules` off if a model will distill the message.
    `age` is how many seconds ago it was typed. `said_before` is not read.
    """
    conversation = checked_text(conversation, "conversation id")
    heard = live.Prompt(
        conversation,
        message,
        unfinished,
        is_refusal,
        finds_rules,
        min(max(0, age), KEPT_SECONDS),
        caller,
    )
    return live.on_prompt(space, heard)


@operation("POST /v1/conversation/retraction", may_wait=True)
def retraction(space: Workspace, conversation: str, message: str, task: str) -> None:
    """Take back what came of a prompt that proved not to be the operator's, and resume `task`."""
    live.retract(space, checked_text(conversation, "conversation id"), message, task)


@operation("POST /v1/conversation/answer", may_wait=True)
def answer(space: Workspace, conversation: str, answer: str) -> None:
    """Keep the agent's answer, so that the next prompt can report on it."""
    live.on_answer(space, answer, checked_text(conversation, "conversation id"))


@operation("POST /v1/conversation/compaction", "read", may_wait=True)
def compaction(
    space: Workspace, conversation: str, mark: str | None = None, caller: Caller = LOCAL
) -> None:
    """Note that the context was compacted, so that cards are shown again. A `mark` counts once."""
    if not context_of(space, checked_text(conversation, "conversation id")).is_compaction_known(
        mark
    ):
        caller.log_once(space, space.row(Compacted(mark or None), conversation))


@operation("POST /v1/conversation/briefing", "read")
def briefing(
    space: Workspace,
    conversation: str,
    subagent: str = "",
    is_emptied: bool = False,
    in_files: tuple[str, ...] = (),
    stale: tuple[str, ...] = (),
    caller: Caller = LOCAL,
) -> Briefing:
    """The rules that a conversation, or a subagent in it, has not been given.

    `is_emptied` says that its context was just cleared or compacted. No rule is `stale`.
    """
    conversation = checked_text(conversation, "conversation id")
    within = context_id(conversation, checked_text(subagent, "subagent id"))
    if is_emptied:
        caller.log_once(space, space.row(Compacted(), within))
    if space.store.switches.get().recall != "on":
        return Briefing()
    context = context_of(space, within)
    return briefing_for(space, context, frozenset(in_files), unit=conversation)


@operation("POST /v1/conversation/draws", "read")
def draws(space: Workspace, conversation: str, ids: list[str]) -> list[str]:
    """Which of these candidate rules their trials show in a conversation."""
    return drawn(space, ids, checked_text(conversation, "conversation id"))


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

    return Written(*by_agent.learn_from_agent(space, (task, answer, feedback), outcome, structure))


@operation("POST /v1/agent/lessons")
def teach_from_agent(
    space: Workspace, text: str, cue: str = "", structure: Structure | None = None
) -> Written:
    """Store a lesson that an agent proposes, as a candidate."""

    return Written(*by_agent.teach_from_agent(space, text, cue, structure))
