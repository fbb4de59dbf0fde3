"""What the hook does for each of a host's events."""

import shlex
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass

from hardwon.agents.host import Host, Record
from hardwon.agents.trace import note_fired
from hardwon.agents.transcript import last_turn, text_of
from hardwon.backends.backend import Backend
from hardwon.config import address
from hardwon.errors import StoreError
from hardwon.operations import conversation as live
from hardwon.results import Learned
from hardwon.text.fence import printable
from hardwon.text.passages import excerpt

_NOTICE_CHARS = 70
_ERROR_END_CHARS = 1000


@dataclass(frozen=True)
class Handler:
    host: Host
    backend: Backend
    options: Mapping[str, str]
    failing_open: Callable[[str], AbstractContextManager[None]]

    def reply(self, event: Record, error: str | None) -> Mapping[str, object]:
        """`error` is that of a tool's call, if the event is about one."""
        host, name = self.host, event["hook_event_name"]
        conversation, card, notice = text_of(event.get("session_id")), None, None
        if name == host.answer_event:
            answer = event.get(host.answer_key)
            said = (
                last_turn(host, event.get("transcript_path")) if answer is None else text_of(answer)
            )
            self.backend.call(live.answer, conversation, said)
        elif name == host.compact_event:
            self.backend.call(live.compaction, conversation)
        elif error:
            # A subagent has a context of its own, under the same session.
            within = "/".join(filter(None, (conversation, text_of(event.get("agent_id")))))
            card = self._card(_both_ends(error), within)
        else:
            with self.failing_open("capture"):  # a fault in capture doesn't cost the lookup
                notice = self._captured(event, conversation)
            card = self._card(event["prompt"], conversation)
        reply: dict[str, object] = {"systemMessage": notice} if notice else {}
        if card:
            reply["hookSpecificOutput"] = {"hookEventName": name, "additionalContext": card}
        return reply

    def _captured(self, event: Record, conversation: str) -> str | None:
        """The user's notice, if anything was."""
        note_fired(self.backend.settings, self.host.name)
        if mark := self.host.summary_mark(event):
            self.backend.call(live.compaction, conversation, mark)
        if not conversation or event.get("is_automatic") or event.get("agent_id"):
            return None
        unfinished = last_turn(self.host, event.get("transcript_path"), event["prompt"])
        learned = self.backend.call(live.prompt, conversation, event["prompt"], unfinished)
        return _notice(learned, self.options)

    def _card(self, text: str, conversation: str) -> str | None:
        card = None
        with self.failing_open("recall"):
            found = self.backend.recall(text, conversation or None, once=True)
            card = found.card
            if not found.lookup_id:
                raise StoreError(found.degraded)
        return card


def _both_ends(error: str) -> str:
    """Some programs print the cause first, and others last."""
    rest = error[_ERROR_END_CHARS:]
    return (
        error
        if len(rest) <= _ERROR_END_CHARS
        else f"{error[:_ERROR_END_CHARS]}\n{rest[-_ERROR_END_CHARS:]}"
    )


def _notice(learned: Learned, options: Mapping[str, str]) -> str | None:
    if learned.duplicate:
        return None
    if learned.episode:
        what, said = f"an episode ({learned.outcome})", learned.episode.feedback
    elif learned.lesson:
        what, said = "a lesson", learned.lesson.text
    else:
        return None
    where = [
        part
        for key in ("store", "namespace")
        if key in options
        for part in (f"--{key}", address.shown(options[key]))
    ]
    quoted = excerpt(printable(" ".join(said.split())), _NOTICE_CHARS)
    undo = shlex.join(["hardwon", "undo", *where])
    return f'hardwon stored {what}: "{quoted}". To take it back: {undo}'
