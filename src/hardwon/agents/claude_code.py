"""Claude Code."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from hardwon.agents.host import Host, Record, Said
from hardwon.agents.transcript import step, text_of

# A longer folder name is cut, and ends in a hash.
_NAME_CHARS = 200
_REFUSAL = re.compile(r"The user doesn't want to proceed.{0,400}?the user said:\s*(.+)", re.DOTALL)


def _home() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def _settings_file(root: Path | None) -> Path:
    # In a project, the file that is not committed, since the hook's command holds a local path.
    return root / ".claude" / "settings.local.json" if root else _home() / "settings.json"


def _transcripts(root: Path) -> Iterator[Path]:
    dashed = re.sub(r"[^A-Za-z0-9]", "-", str(root))[:_NAME_CHARS]
    return _home().glob(f"projects/{dashed}*/*.jsonl")


def _said(record: Record) -> Iterator[Said]:
    if any(map(record.get, ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage"))):
        return
    content = record["message"]["content"]
    text = text_of(content)
    if record["type"] == "assistant":
        yield Said("agent", text)
        calls = (b for b in content if isinstance(b, dict) and b.get("type") == "tool_use")
        yield from (step(call["name"], call["input"]) for call in calls)
    elif refusal := _typed_in_a_refusal(content):
        yield from (Said("interruption"), Said("operator", refusal))
    elif record["type"] == "user" and text:
        yield (
            Said("interruption")
            if text.startswith("[Request interrupted")
            else Said("operator", text)
        )


def _typed_in_a_refusal(content: object) -> str | None:
    """What the operator typed while turning a tool call down, which comes as that call's result."""
    blocks = (b for b in content if isinstance(b, dict)) if isinstance(content, list) else ()
    errors = (text_of(block.get("content")) for block in blocks if block.get("is_error"))
    return next((found[1] for found in map(_REFUSAL.match, errors) if found), None)


CLAUDE_CODE = Host(
    name="claude-code",
    prompt_event="UserPromptSubmit",
    answer_event="Stop",
    tool_event="PostToolUseFailure",
    compact_event="PostCompact",
    settings_file=_settings_file,
    failure=lambda event: None if event.get("is_interrupt") else text_of(event.get("error")),
    transcripts=_transcripts,
    said=_said,
)
