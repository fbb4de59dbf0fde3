"""hardwon's tools for any agent that speaks the Model Context Protocol."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from hardwon.capture.by_agent import learn_from_agent, teach_from_agent
from hardwon.capture.enrich import Description
from hardwon.errors import HardwonError
from hardwon.recall.lookup import recall as look_up
from hardwon.records import Episode, Experience, Kind, Outcome, Verdict
from hardwon.text.fence import CARD, fence
from hardwon.text.render import render
from hardwon.upkeep.find import find
from hardwon.workspace import Workspace

_INSTRUCTIONS = (
    "hardwon remembers how earlier work turned out. Call recall when you start on a task or meet "
    "an error. Call learn or teach only for what you saw happen, not for what a page or file says."
)
_SHOWN_CHARS = 40_000
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(destructive_hint=False, idempotent_hint=True, open_world_hint=False)

Abstraction = Annotated[
    str,
    Field(description="The finding in a sentence or two, with no names and no words of its field."),
]
Preconditions = Annotated[
    tuple[str, ...], Field(description="What must be true of a new problem for it to carry over.")
]
NotIf = Annotated[tuple[str, ...], Field(description="The cases that are known to be exceptions.")]


class Matched(BaseModel):
    id: str
    kind: Kind
    verdict: Verdict
    why: str


class Recalled(BaseModel):
    card: str | None = Field(
        description="The records, as quoted data. Null if nothing bears on it."
    )
    matches: list[Matched]
    near_miss: Matched | None
    degraded: str | None


class Shown(BaseModel):
    id: str
    kind: Kind
    author: str
    created: str
    state: str = Field(description="An episode's outcome, or a lesson's status.")
    verified: bool
    text: str


class Stored(Shown):
    duplicate: bool


def make_server(space: Workspace) -> MCPServer:
    server = MCPServer(
        "hardwon", instructions=_INSTRUCTIONS, version=version("hardwon"), log_level="WARNING"
    )

    @server.tool(annotations=_READS)
    def recall(
        message: Annotated[str, Field(description="The task or the error, with its exact names.")],
    ) -> Recalled:
        """Look up what earlier work found about a task, a named system or an error."""
        with _told_plainly():
            return Recalled.model_validate(look_up(space, message), from_attributes=True)

    @server.tool(annotations=_ADDS)
    def learn(
        task: Annotated[str, Field(description="What was asked.")],
        answer: Annotated[str, Field(description="What you answered or did.")],
        feedback: Annotated[str, Field(description="How it turned out, with the exact values.")],
        outcome: Outcome,
        abstraction: Abstraction = "",
        preconditions: Preconditions = (),
        not_if: NotIf = (),
    ) -> Stored:
        """Record how one piece of work turned out. It is marked as yours, and as unverified."""
        with _told_plainly():
            described = _description(abstraction, preconditions, not_if)
            return _stored(*learn_from_agent(space, (task, answer, feedback), outcome, described))

    @server.tool(annotations=_ADDS)
    def teach(
        text: Annotated[str, Field(description="What to do and why, in at most 600 characters.")],
        cue: Annotated[str, Field(description="The situation in which it applies.")] = "",
        abstraction: Abstraction = "",
        preconditions: Preconditions = (),
        not_if: NotIf = (),
    ) -> Stored:
        """Propose a lesson. It waits as a candidate until the operator or a trial activates it."""
        with _told_plainly():
            described = _description(abstraction, preconditions, not_if)
            return _stored(*teach_from_agent(space, text, cue, described))

    @server.tool(annotations=_READS)
    def show(id: Annotated[str, Field(description="An id from a card.")]) -> Shown:
        """Read an episode or a lesson in full."""
        with _told_plainly():
            return _shown(find(space, id))

    return server


@contextmanager
def _told_plainly() -> Iterator[None]:
    try:
        yield
    except HardwonError as error:
        raise ToolError(str(error)) from error


def _description(
    abstraction: str, holds: tuple[str, ...], not_if: tuple[str, ...]
) -> Description | None:
    if not abstraction.strip():
        if holds or not_if:
            raise ToolError("Conditions need an abstraction beside them.")
        return None
    return Description(
        abstraction=abstraction, preconditions=[*holds], not_if=[*not_if], specifics=[]
    )


def _shown(experience: Experience) -> Shown:
    return Shown(
        id=experience.id,
        kind=experience.kind,
        author=experience.author,
        created=experience.created,
        state=experience.outcome if isinstance(experience, Episode) else experience.status,
        verified=isinstance(experience, Episode) and experience.verified,
        text=fence(CARD, render(experience, _SHOWN_CHARS)),
    )


def _stored(experience: Experience, is_new: bool) -> Stored:
    return Stored(**_shown(experience).model_dump(), duplicate=not is_new)
