"""Follow a live conversation, so that each prompt can be checked against the right turn."""

from hardwon.capture import cues
from hardwon.capture.learn import FollowUp, learn
from hardwon.limits import checked_text
from hardwon.records import Turn
from hardwon.redact import redact
from hardwon.results import Learned
from hardwon.text import words
from hardwon.text.message import is_acknowledgement, is_host_prose, own_words
from hardwon.workspace import Workspace

# "try again" and "why not?" set no task of their own.
_TASK_TERMS = 2
# Nor does a reply this short to the agent's own question.
_REPLY_TERMS = 6
_EARLIER_CHARS = _LATER_CHARS = 50_000


def on_prompt(space: Workspace, message: str, conversation: str, unfinished: str) -> Learned:
    """Check a prompt as a report on the last turn, and open the next turn.

    `unfinished` is what the agent had said, if the operator interrupted it.
    """
    text = own_words(checked_text(message, "message"), space.settings.header_patterns)
    if space.store.switches.get().capture == "off":
        return Learned(outcome="none", reason="capture is off")
    if not text or is_host_prose(text):
        return Learned(outcome="none", reason="the host wrote it, not the operator")
    last = space.store.turns.get(space.namespace, conversation) or Turn("", "")
    if last.answer is None and _was_just_heard(space, text, conversation, last):
        return Learned(outcome="none", reason="another copy of the hook has had this prompt")
    answer = unfinished if last.answer is None else last.answer
    follow_up = FollowUp(last.task, answer, text, None, conversation, last.answer is None)
    learned = None
    try:
        learned = learn(space, follow_up)
    finally:
        task = last.task if last.task and _carries_on(text, answer, learned) else redact(text)
        space.store.turns.set(space.namespace, conversation, Turn(task))
    return learned


def on_answer(space: Workspace, answer: str, conversation: str) -> None:
    if space.store.switches.get().capture == "off":
        return
    if turn := space.store.turns.get(space.namespace, conversation):
        said = redact(checked_text(answer, "answer"))
        # A host's own message, such as a background task's result, gets an answer too.
        if turn.answer:
            said = (
                turn.answer
                if said in turn.answer
                else f"{turn.answer[:_EARLIER_CHARS]}\n{said[:_LATER_CHARS]}"
            )
        space.store.turns.set(space.namespace, conversation, Turn(turn.task, said))


def _was_just_heard(space: Workspace, text: str, conversation: str, last: Turn) -> bool:
    """A hook that is installed for both the user and the project fires twice."""
    earlier = space.store.experiences.in_conversation(space.namespace, conversation)
    return redact(text) in (last.task, *(episode.feedback for episode in earlier[-1:]))


def _carries_on(text: str, answer: str, learned: Learned | None) -> bool:
    """Whether the next answer will still be to the same task."""
    if learned and learned.episode:
        return learned.outcome != "worked"
    said = words.terms(cues.prose(text))
    is_reply = answer.rstrip().endswith("?") and len(said) <= _REPLY_TERMS
    return (
        is_acknowledgement(text)
        or len(said) < _TASK_TERMS
        or (is_reply and not cues.is_request(text))
    )
