"""pi, through an extension that sends the hook the same events as Claude Code does."""

from collections.abc import Iterator
from functools import partial
from os.path import join

from hardwon.hosts import payloads
from hardwon.hosts.host import Host, Record, Said, home_folder
from hardwon.hosts.instructions import down_to, existing, text_in
from hardwon.hosts.transcript import result, step, text_of


def _home() -> str:
    return home_folder("PI_CODING_AGENT_DIR", ".pi/agent")


def _transcripts(root: str) -> Iterator[tuple[str, str]]:
    yield home_folder("PI_CODING_AGENT_SESSION_DIR", join(_home(), "sessions")), "**/*.jsonl"


def _instructions(_: str, here: str) -> Iterator[str]:
    for folder in down_to(here):
        yield from map(
            text_in, existing(folder, "AGENTS.override.md", "AGENTS.md", "CLAUDE.md")[:1]
        )


def _said(record: Record) -> Iterator[Said]:
    message = record["message"]
    if message["role"] == "user":
        yield Said("operator", text_of(message["content"]))
    elif message["role"] == "toolResult":
        yield result(message["toolCallId"], not message.get("isError"), text_of(message["content"]))
    elif message["role"] == "assistant":
        yield Said("agent", text_of(message["content"]))
        calls = (p for p in message["content"] if isinstance(p, dict) and p["type"] == "toolCall")
        yield from (step(call["name"], call["arguments"], call.get("id")) for call in calls)
        if message.get("stopReason") == "aborted":
            yield Said("interruption")


HOST = Host(
    name="pi",
    hooks={
        "SessionStart": payloads.started,
        "UserPromptSubmit": partial(payloads.prompted, _said),
        "PreToolUse": payloads.starting,
        "PostToolUse": payloads.call_ended,
        "PostToolUseFailure": payloads.failed,
        "Stop": partial(payloads.answered, _said),
        "PostCompact": payloads.compacted,
        "SessionEnd": payloads.ended,
    },
    model="pi-cli",
    worker="pi --print --mode json --approve",
    settings_file=lambda root: join(
        join(root, ".pi") if root else _home(), "extensions/hardwon.ts"
    ),
    extension="pi_extension.ts",
    after_install="pi skips a project's extension until you trust the folder: start pi here and "
    "agree, or give it --approve.",
    instructions=_instructions,
    later_instructions=("~/.pi/agent/AGENTS.md",),
    transcripts=_transcripts,
    said=_said,
)
