"""Decide what is kept for distilling, and when a model is called."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import pairwise

from hardwon.core.clock import ago, between, now
from hardwon.core.config.settings import Settings
from hardwon.core.errors import InputError, ModelError, UnreachableError
from hardwon.core.limits import checked_text
from hardwon.core.records import Message
from hardwon.core.redact import redact
from hardwon.core.text.fence import DELIVERED, without_blocks
from hardwon.core.text.instructions import may_hold_a_rule
from hardwon.core.text.message import is_acknowledgement, is_host_prose, own_words
from hardwon.core.text.passages import GAP
from hardwon.core.text.pastes import typed
from hardwon.store import modes
from hardwon.store.backend import Backend
from hardwon.store.inbox import Inbox

BATCH = 30
"""The most messages in one call."""

_LONGEST_WAIT = timedelta(days=1)
# After a break this long the operator is back from a night, and expects yesterday's rules.
_NIGHT = timedelta(hours=8)
# With a call for every ending, people who keep their conversations short would pay twice as much.
_ENDINGS_A_DAY = 2
_REST_AFTER_FAULT = timedelta(minutes=30)
# A longer message loses what was pasted in it, and then its middle.
_WHOLE_CHARS, _MESSAGE_CHARS = 800, 2000
_ANSWER_CHARS = 200
_CODE_BLOCK = re.compile(r"```(?:[^`]|`(?!``))*+```")
_CALLS = "distill calls"


def to_keep(
    settings: Settings, conversation: str, prompt: str, follows: str, is_refusal: bool = False
) -> Message | None:
    """Return a prompt as it is kept: the operator's own words, redacted and cut.

    None if it has none.
    """
    text = own_words(checked_text(prompt, "message"), settings.header_patterns)
    if not text or is_host_prose(text) or is_acknowledgement(text):
        return None
    text = _CODE_BLOCK.sub(GAP.strip(), redact(text))
    if len(text) > _WHOLE_CHARS:
        text = typed(text)
    if len(text) > _MESSAGE_CHARS:
        text = text[: _MESSAGE_CHARS // 2] + GAP + text[-_MESSAGE_CHARS // 2 :]
    if not text.removeprefix(GAP.strip()):
        return None
    return Message(
        conversation=conversation,
        time=now(),
        text=text,
        follows=answer_to_keep(follows),
        is_refusal=is_refusal,
        is_overheard=True,
        is_urgent=may_hold_a_rule(text),
    )


def answer_to_keep(answer: str) -> str:
    """Shorten an answer to its start, which says what was done, and its end."""
    prose = _CODE_BLOCK.sub(" ", without_blocks(checked_text(answer, "answer"), DELIVERED))
    text, half = " ".join(redact(prose).split()), _ANSWER_CHARS // 2
    return text if len(text) <= _ANSWER_CHARS else text[:half] + GAP + text[-half:]


def is_due(waiting: Sequence[Message]) -> bool:
    if not waiting:
        return False
    times = [*(message.time for message in waiting), now()]
    return (
        len(waiting) >= BATCH
        or between(times[0], times[-1]) >= _LONGEST_WAIT
        or any(between(*pair) >= _NIGHT for pair in pairwise(times))
        or any(message.is_urgent for message in waiting)
    )


def note_ending(inbox: Inbox, conversation: str) -> None:
    """Mark an ended conversation's messages for distilling now, unless many have ended today."""
    own = [message for message in inbox.waiting() if message.conversation == conversation]
    if own and inbox.count_today("endings") <= _ENDINGS_A_DAY:
        inbox.mark_urgent(own[-1])


def is_available(settings: Settings, inbox: Inbox) -> bool:
    """Whether a model is named, has calls left today, and has not just failed."""
    if not settings.chains.get("distill") or DailyCap(settings, inbox).exhausted_reason:
        return False
    fault = inbox.fault()
    return fault is None or fault.time < ago(_REST_AFTER_FAULT)


@dataclass(frozen=True)
class DailyCap:
    """The calls that distilling in the background may make in a day, for all projects together."""

    settings: Settings
    inbox: Inbox

    @property
    def exhausted_reason(self) -> str | None:
        most = self.settings.distill_daily_calls
        is_spent = self.inbox.counted_today(_CALLS) >= most
        return f"today's {most} calls for distilling are spent" if is_spent else None

    def take(self) -> None:
        if spent := self.exhausted_reason:
            raise ModelError(spent)
        self.inbox.count_today(_CALLS)


def check_capture(backend: Backend) -> None:
    if backend.call(modes.mode).capture == "off":
        raise InputError("Capture is off, so nothing is sent to a model or learned.")


def is_capturing(backend: Backend) -> bool:
    with suppress(UnreachableError):  # a message waits for its server, as a report does
        return backend.call(modes.mode).capture == "on"
    return True


def keep_feedback(backend: Backend, conversation: str, feedback: str, answer: str) -> None:
    message = to_keep(backend.settings, conversation, feedback, answer)
    if message and is_capturing(backend):
        with closing(Inbox(backend.settings)) as inbox:
            inbox.add([replace(message, is_overheard=False)])
