"""Codex CLI."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from hardwon.agents.host import Host, Record, Said
from hardwon.agents.transcript import last_records, step, text_of


def _home() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex")


def _failure(event: Record) -> str | None:
    """The event has a command's output, but only the transcript says that it failed."""
    for record in last_records(event.get("transcript_path")):
        with suppress(LookupError, TypeError):
            if (item := record["payload"]["item"])["id"] == event["tool_use_id"]:
                return text_of(event["tool_response"]) if item["status"] == "failed" else None
    return None


def _said(record: Record) -> Iterator[Said]:
    payload = record["payload"]
    if payload["type"] == "turn_aborted":
        yield Said("interruption")
    elif record["type"] != "response_item":
        return
    elif payload["type"] in ("function_call", "custom_tool_call"):
        given = payload.get("arguments") or payload.get("input")
        with suppress(ValueError):
            given = json.loads(given)
        yield step(payload["name"], given)
    elif payload["role"] in ("user", "assistant"):
        yield Said(
            "operator" if payload["role"] == "user" else "agent", text_of(payload["content"])
        )


CODEX = Host(
    name="codex",
    prompt_event="UserPromptSubmit",
    answer_event="Stop",
    tool_event="PostToolUse",
    tool_matcher="Bash",
    compact_event="PostCompact",
    settings_file=lambda root: (root / ".codex" if root else _home()) / "hooks.json",
    after_install="Codex skips a hook until you trust it: start codex here, and accept its review.",
    failure=_failure,
    transcripts=lambda root: _home().glob("*sessions/**/rollout-*.jsonl"),
    said=_said,
)
