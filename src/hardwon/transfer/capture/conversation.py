"""Follow a live conversation, so that each prompt can be checked against the right turn."""

from dataclasses import dataclass
from datetime import timedelta

from hardwon.core.limits import checked_text
from hardwon.core.records import Turn
from hardwon.core.redact import redact
from hardwon.core.results import Learned
from hardwon.core.text import words
from hardwon.core.text.facts import is_question_and_answer
from hardwon.core.text.message import is_acknowledgement, is_host_prose, own_words
from hardwon.store.forget import forget_words
from hardwon.store.workspace import Caller, Workspace
from hardwon.transfer.capture import cues
from hardwon.transfer.capture.learn import FollowUp, learn

# "try again", "why not?" and "hmm" set no task of their own. "commit" does.
_GOING_ON = frozenset(
    words.terms(
        "try retry again continue go keep going proceed fix resume finish next wait ahead please "
        "hm hmm hmmm huh wtf ugh oh ah um ok okay yes yeah yep nope nah sure well really still done"
    )
)
# Nor does a reply this short to the agent's own question.
_REPLY_TERMS = 6
# "Sure, tell me what you find" adds nothing to the answer before it.
_ASIDE_CHARS = 100
_EARLIER_CHARS = _LATER_CHARS = 50_000


@dataclass(frozen=True)
class Prompt:
    conversation: str
    message: str
    unfinished: str
    """What the agent had said when it was interrupted, or the call that these words refused."""
    is_refusal: bool
    finds_rules: bool
    age: float
    caller: Caller


def on_prompt(space: Workspace, prompt: Prompt) -> Learned:
    """Check a prompt as a report on the last turn and as a rule, and open the next turn."""
    conversation = prompt.conversation
    text = own_words(checked_text(prompt.message, "message"), space.settings.header_patterns)
    if space.store.switches.get().capture == "off":
        return Learned(outcome="none", reason="capture is off")
    if not text or is_host_prose(text):
        return Learned(outcome="none", reason="the host wrote it, not the operator")
    last = space.store.turns.get(space.namespace, conversation) or Turn("", "")
    if last.answer is None and _was_just_heard(space, text, conversation, last):
        return Learned(outcome="none", reason="another copy of the hook has had this prompt")
    if last.answer and is_question_and_answer(last.task, last.answer) and cues.is_deferral(text):
        return Learned(outcome="none", reason="the operator has yet to check the answer")
    is_unfinished = last.answer is None or prompt.is_refusal
    answer = prompt.unfinished if is_unfinished else last.answer or ""
    follow_up = FollowUp(
        last.task,
        answer,
        text,
        conversation=conversation,
        interrupted=is_unfinished,
        is_live=True,
        finds_rules=prompt.finds_rules,
        age=timedelta(seconds=prompt.age),
        caller=prompt.caller,
    )
    learned = None
    try:
        learned = learn(space, follow_up)
    finally:
        carries_on = last.task and (prompt.is_refusal or _carries_on(text, answer, learned))
        task = last.task if carries_on else redact(text)
        space.store.turns.set(space.namespace, conversation, Turn(task))
    return learned


def retract(space: Workspace, conversation: str, message: str, task: str) -> None:
    """Take back what came of a prompt that proved not to be the operator's, and resume `task`."""
    if space.store.turns.get(space.namespace, conversation):
        forget_words(space, conversation, redact(checked_text(message, "message")))
        resumed = own_words(checked_text(task, "task"), space.settings.header_patterns)
        space.store.turns.set(space.namespace, conversation, Turn(redact(resumed)))


def on_answer(space: Workspace, answer: str, conversation: str) -> None:
    if space.store.switches.get().capture == "off":
        return
    if turn := space.store.turns.get(space.namespace, conversation):
        said = redact(checked_text(answer, "answer"))
        # A host's own message, such as a background task's result, gets an answer too.
        if turn.answer:
            is_aside = len(said) <= _ASIDE_CHARS and is_question_and_answer(turn.task, turn.answer)
            both = f"{turn.answer[:_EARLIER_CHARS]}\n{said[:_LATER_CHARS]}"
            said = turn.answer if is_aside or said in turn.answer else both
        space.store.turns.set(space.namespace, conversation, Turn(turn.task, said))


def _was_just_heard(space: Workspace, text: str, conversation: str, last: Turn) -> bool:
    """Whether this prompt was just handled. A hook installed for user and project fires twice."""
    earlier = space.store.experiences.in_conversation(space.namespace, conversation)
    return redact(text) in (last.task, *(episode.feedback for episode in earlier[-1:]))


def _carries_on(text: str, answer: str, learned: Learned | None) -> bool:
    """Whether the next answer will still be to the same task."""
    if learned and learned.episode:
        return learned.outcome != "worked" and bool(learned.episode.task)
    said = words.terms(cues.prose(text))
    is_reply = answer.rstrip().endswith("?") and len(said) <= _REPLY_TERMS
    return (
        is_acknowledgement(text)
        or _GOING_ON.issuperset(said)
        or (is_reply and not cues.is_request(text))
    )
