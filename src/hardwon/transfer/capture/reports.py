"""Decide whether a follow-up message reports how an answer turned out."""

from dataclasses import asdict, dataclass
from typing import Literal

from pydantic import BaseModel

from hardwon.core.errors import ModelError
from hardwon.core.records import Outcome
from hardwon.core.text.facts import is_question_and_answer, systems_stated
from hardwon.core.text.fence import fence
from hardwon.core.text.message import is_acknowledgement
from hardwon.core.text.names import find_names, numbers
from hardwon.core.text.passages import excerpt
from hardwon.models.chain import Meter
from hardwon.models.request import Request, instructions
from hardwon.store.events import ModelCalled
from hardwon.store.workspace import Workspace
from hardwon.transfer.capture import cues
from hardwon.transfer.capture.classifier import classify

_NO_REPORTS = (
    (is_acknowledgement, "it is a bare acknowledgement"),
    (cues.is_command, "it is a command to the host"),
    (cues.is_observation, "it says what is absent, and not whether that is good or bad"),
    (cues.is_only_a_question, "it is a question"),
    (cues.is_prediction, "it is about what would happen, not what did"),
)


@dataclass(frozen=True)
class Finding:
    outcome: Outcome | None
    reason: str | None = None
    degraded: str | None = None
    stands_alone: bool = False
    """Whether the report is about a system of its own, and not about the last turn."""


def find_report(space: Workspace, task: str, answer: str, message: str, is_live: bool) -> Finding:
    """Find the outcome that a message reports, if any.

    The classifier decides. A model, if one is named, settles what the classifier doubts.
    """
    text = cues.prose(message)
    if reason := _plainly_no_report(message, text):
        return Finding(None, reason)
    if is_live and (finding := _plain_in_a_conversation(task, answer, text)):
        return finding
    if not task and not answer:
        return Finding(None, "there is no earlier task or answer for it to report on")

    # What follows a short, pointed answer is as likely to be a report as what is sent as one.
    is_chatter = is_live and not is_question_and_answer(task, answer)
    guess = classify(space.embedder, text, task, answer, is_chatter)
    if guess.is_doubtful and space.models.has("capture"):
        try:
            outcome = ask_model(space, task, answer, message)
        except ModelError as error:
            space.log_fault("capture", str(error))
            return Finding(guess.outcome, guess.reason, degraded=str(error))
        return Finding(outcome, None if outcome else "the model finds no report in it")
    return Finding(guess.outcome, guess.reason, guess.degraded)


def _plain_in_a_conversation(task: str, answer: str, text: str) -> Finding | None:
    """Settle a prompt by its place among the turns, or return None if that leaves doubt."""
    if cues.is_new_question(text, task, answer):
        return Finding(None, "it asks about another matter")
    is_explained = is_question_and_answer(task, answer)
    if is_explained and cues.concedes(text):
        return Finding("worked")
    systems = systems_stated(text)
    asked_about = {name.key for name in find_names(task) if name.is_system}
    is_on_the_task = any(
        key.removesuffix("s") in asked_about or key in asked_about for key in systems
    )
    if systems and not is_on_the_task and cues.tells_of_a_change(text):
        return Finding("corrected", stands_alone=True)
    has_new_value = numbers(text) - numbers(f"{task} {answer}")
    if is_explained and is_on_the_task and has_new_value and not numbers(answer):
        return Finding("corrected")
    return None


def _plainly_no_report(message: str, text: str) -> str | None:
    if not message:
        return "it holds none of the operator's own words"
    if not text:
        return "it is pasted output, with no word from the operator"
    return next((reason for rule, reason in _NO_REPORTS if rule(text)), None)


_PART_CHARS = 2000


class Opinion(BaseModel):
    outcome: Literal["worked", "failed", "corrected", "none"]


def ask_model(space: Workspace, task: str, answer: str, message: str) -> Outcome | None:
    parts = {"task": task, "answer": answer, "follow-up": message}
    request = Request(
        instructions=instructions(__file__, "second_opinion.md"),
        prompt="\n".join(fence(f"hardwon-{k}", excerpt(v, _PART_CHARS)) for k, v in parts.items()),
    )
    meter = Meter()
    # The operator is waiting, and the lookup is still to come.
    timeout = space.settings.recall_deadline / 2
    try:
        opinion = space.models.chain("capture").ask(request, Opinion, timeout, meter)
    finally:
        space.log(ModelCalled("capture"), **asdict(meter.usage))
    return None if opinion.outcome == "none" else opinion.outcome
