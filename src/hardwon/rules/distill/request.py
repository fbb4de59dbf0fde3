"""What the model is asked, and the form of its answer."""

import json
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from hardwon.core.records import Lesson, Message
from hardwon.core.text.fence import fence
from hardwon.core.text.instructions import said_before
from hardwon.core.text.passages import excerpt
from hardwon.models.request import Request, instructions
from hardwon.rules.distill.project import Project

_RULE_CHARS = 200


class Quoted(BaseModel):
    message: int
    words: str


class GuardProposal(BaseModel):
    stop_on: list[str] = []
    remind_on: list[str] = []
    only_if: list[str] = []
    needs: list[str] = []
    agents_only: bool = False


class Proposal(GuardProposal):
    action: Literal["add", "repeat", "reword", "replace", "withdraw", "merge", "fact"]
    rule: int | None = None
    others: list[int] = []
    text: str = ""
    system: str = ""
    quotes: list[Quoted] = []
    paths: list[str] = []
    all_projects: bool = False
    doubt: Literal["unsure", "loosens", "pasted"] | None = None


class Answer(BaseModel):
    changes: list[Proposal]


def request_for(
    known: Sequence[Lesson],
    messages: Sequence[Message],
    recent: Sequence[Message],
    project: Project,
) -> Request:
    """Build the distilling request for a batch of messages.

    Rules and messages are numbered from 1. No id or time is sent.
    """
    rules = (f"{number}. {_rule_line(rule)}" for number, rule in enumerate(known, 1))
    conversations = list(dict.fromkeys(message.conversation for message in messages))
    lines = []
    for number, message in enumerate(messages, 1):
        fields = {
            "message": number,
            "conversation": conversations.index(message.conversation) + 1,
            "refused" if message.is_refusal else "agent": message.follows,
            "operator": message.text,
            "said_before": len({saying.conversation for saying in said_before(message, recent)}),
        }
        given = {key: value for key, value in fields.items() if value}
        lines.append(json.dumps(given, ensure_ascii=False, separators=(",", ":")))
    return Request(
        instructions=with_guard_terms(__file__, "distill.md"),
        prefix=(
            fence("hardwon-rules", "\n".join(rules) or "None yet."),
            project.for_a_prompt(),
        ),
        prompt=fence("hardwon-messages", "\n".join(lines)),
    )


def with_guard_terms(beside: str, name: str) -> str:
    """Return a prompt, with the part that explains guards in its place."""
    return instructions(beside, name).replace("{guards}", instructions(__file__, "guards.md"))


def _rule_line(lesson: Lesson) -> str:
    kind = "(fact) " if not lesson.is_rule else "(waiting) " if lesson.status == "candidate" else ""
    kind = f"(in {lesson.stated.file}) " if lesson.stated else kind
    guarded = "(guarded) " if any(guard.action != "remind" for guard in lesson.guards) else ""
    return kind + guarded + excerpt(" ".join(lesson.text.split()), _RULE_CHARS)
