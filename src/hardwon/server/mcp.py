"""hardwon's tools for any agent that speaks the Model Context Protocol."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel, Field

from hardwon.core.errors import HardwonError
from hardwon.core.ids import content_id, random_id
from hardwon.core.records import Access, Episode, Experience, Kind, Outcome, Structure, Verdict
from hardwon.core.text.fence import CARD, fence
from hardwon.core.text.render import render
from hardwon.rules.operations import library
from hardwon.rules.team.receiving import receive_quietly
from hardwon.store.backend import Backend
from hardwon.transfer.checkout import recall_here
from hardwon.transfer.operations import conversation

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
    briefing: str | None = Field(
        description="The standing rules, given once. They are at the head of the card too."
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


def make_server(backend_for: Callable[[Any, Access], Backend]) -> MCPServer:
    """Build the MCP server with hardwon's tools.

    `backend_for` is given the HTTP request, if there is one, and what the tool needs.
    """
    server = MCPServer(
        "hardwon", instructions=_INSTRUCTIONS, version=version("hardwon"), log_level="WARNING"
    )

    this_process = random_id()

    @contextmanager
    def using(context: Context, needed: Access) -> Iterator[Backend]:
        try:
            yield backend_for(context.request_context.request, needed)
        except HardwonError as error:
            raise ToolError(str(error)) from error

    @server.tool(annotations=_READS)
    def recall(
        context: Context,
        message: Annotated[str, Field(description="The task or the error, with its exact names.")],
    ) -> Recalled:
        """Look up what earlier work found about a task, a named system or an error."""
        with using(context, "read") as backend:
            client = _client(context.request_context.request)
            connection = f"mcp-{content_id(this_process, backend.settings.author, client)}"
            if context.request_context.request is None:  # over HTTP, the repository is elsewhere
                receive_quietly(backend)
            found = recall_here(backend, message, connection)
            return Recalled.model_validate(found, from_attributes=True)

    @server.tool(annotations=_ADDS)
    def learn(
        context: Context,
        task: Annotated[str, Field(description="What was asked.")],
        answer: Annotated[str, Field(description="What you answered or did.")],
        feedback: Annotated[str, Field(description="How it turned out, with the exact values.")],
        outcome: Outcome,
        abstraction: Abstraction = "",
        preconditions: Preconditions = (),
        not_if: NotIf = (),
    ) -> Stored:
        """Record how one piece of work turned out. It is marked as yours, and as unverified."""
        said = (task, answer, feedback, outcome, _structure(abstraction, preconditions, not_if))
        with using(context, "write") as backend:
            return _stored(backend.call(conversation.learn_from_agent, *said))

    @server.tool(annotations=_ADDS)
    def teach(
        context: Context,
        text: Annotated[str, Field(description="What to do and why, in at most 600 characters.")],
        cue: Annotated[str, Field(description="The situation in which it applies.")] = "",
        abstraction: Abstraction = "",
        preconditions: Preconditions = (),
        not_if: NotIf = (),
    ) -> Stored:
        """Propose a lesson. It waits as a candidate until the operator or a trial activates it."""
        structure = _structure(abstraction, preconditions, not_if)
        with using(context, "write") as backend:
            return _stored(backend.call(conversation.teach_from_agent, text, cue, structure))

    @server.tool(annotations=_READS)
    def show(
        context: Context, id: Annotated[str, Field(description="An id from a card.")]
    ) -> Shown:
        """Read an episode or a lesson in full."""
        with using(context, "read") as backend:
            return _shown(backend.call(library.get, id))

    return server


def _client(request: Any) -> str:
    """Identify an HTTP client by its session id, or else by its socket."""
    return request.headers.get("mcp-session-id") or str(request.client) if request else ""


def _structure(
    abstraction: str, holds: tuple[str, ...], not_if: tuple[str, ...]
) -> Structure | None:
    if not abstraction.strip() and (holds or not_if):
        raise ToolError("Conditions need an abstraction beside them.")
    return Structure(abstraction, holds, not_if) if abstraction.strip() else None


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


def _stored(written: conversation.Written) -> Stored:
    return Stored(**_shown(written.experience).model_dump(), duplicate=written.duplicate)
