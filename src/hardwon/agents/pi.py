"""pi, through an extension that sends the hook the same events as Claude Code does."""

import os
from collections.abc import Iterator
from pathlib import Path

from hardwon.agents.host import Host, Record, Said
from hardwon.agents.transcript import step, text_of


def _home() -> Path:
    return Path(os.environ.get("PI_CODING_AGENT_DIR") or "~/.pi/agent").expanduser()


def _transcripts(root: Path) -> Iterator[Path]:
    named = os.environ.get("PI_CODING_AGENT_SESSION_DIR")
    return (Path(named).expanduser() if named else _home() / "sessions").rglob("*.jsonl")


def _said(record: Record) -> Iterator[Said]:
    message = record["message"]
    if message["role"] == "user":
        yield Said("operator", text_of(message["content"]))
    elif message["role"] == "assistant":
        yield Said("agent", text_of(message["content"]))
        calls = (p for p in message["content"] if isinstance(p, dict) and p["type"] == "toolCall")
        yield from (step(call["name"], call["arguments"]) for call in calls)
        if message.get("stopReason") == "aborted":
            yield Said("interruption")


PI = Host(
    name="pi",
    prompt_event="UserPromptSubmit",
    answer_event="Stop",
    tool_event="PostToolUseFailure",
    compact_event="PostCompact",
    settings_file=lambda root: (root / ".pi" if root else _home()) / "extensions" / "hardwon.ts",
    extension="pi_extension.ts",
    failure=lambda event: text_of(event.get("error")),
    transcripts=_transcripts,
    said=_said,
)
