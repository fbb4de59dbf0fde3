"""Claude Code."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from hardwon.agents import payloads
from hardwon.agents.events import CallRefused, Event
from hardwon.agents.host import Hook, Host, Record, Said
from hardwon.agents.transcript import step, text_of
from hardwon.formats.instructions import text_in, with_imports

# A longer folder name is cut, and ends in a hash.
_NAME_CHARS = 200
_REFUSAL = re.compile(r"The user doesn't want to proceed.{0,400}?the user said:\s*(.+)", re.DOTALL)
_HOSTS_NOTE = "\n\nNote: The user's next message"


def _home() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def _settings_file(root: Path | None) -> Path:
    # In a project, the file that is not committed, since the hook's command holds a local path.
    return root / ".claude" / "settings.local.json" if root else _home() / "settings.json"


def _transcripts(root: Path) -> Iterator[Path]:
    dashed = re.sub(r"[^A-Za-z0-9]", "-", str(root))[:_NAME_CHARS]
    return _home().glob(f"projects/{dashed}*/*.jsonl")


def _instructions(root: Path) -> Iterator[str]:
    own = [root / name for name in ("CLAUDE.md", ".claude/CLAUDE.md") if (root / name).is_file()]
    yield from with_imports([*(own or [root / "AGENTS.md"]), root / "CLAUDE.local.md"])
    # One with front matter may be for some paths alone, and is loaded only when they are read.
    rules = map(text_in, sorted(root.glob(".claude/rules/**/*.md")))
    yield from (text for text in rules if not text.startswith("---"))


def _said(record: Record) -> Iterator[Said]:
    if any(map(record.get, ("isMeta", "isSidechain", "isCompactSummary", "isApiErrorMessage"))):
        return
    content = record["message"]["content"]
    text = text_of(content)
    blocks = [block for block in content if isinstance(block, dict)]
    if record["type"] == "assistant":
        yield Said("agent", text)
        yield from (step(b["name"], b["input"]) for b in blocks if b.get("type") == "tool_use")
    elif refusal := text_of(record.get("userFeedback")) or _typed_in_errors(blocks):
        yield Said("refusal", refusal)
    elif record["type"] == "user" and text:
        yield (
            Said("interruption")
            if text.startswith("[Request interrupted")
            else Said("operator", text)
        )


def _typed_in_errors(blocks: Sequence[Record]) -> str:
    results = (block.get("content") for block in blocks if block.get("is_error"))
    return next(filter(None, map(_typed_in_a_refusal, results)), "")


def _typed_in_a_refusal(result: object) -> str:
    """What the operator typed while turning a tool call down, which comes as that call's result."""
    found = _REFUSAL.match(text_of(result))
    return found[1].partition(_HOSTS_NOTE)[0].strip() if found else ""


def _refusals(payload: Record) -> Iterator[Event]:
    calls = payload.get("tool_calls")
    for call in (c for c in calls if isinstance(c, dict)) if isinstance(calls, list) else ():
        if text := _typed_in_a_refusal(call.get("tool_response")):
            refused = step(call.get("tool_name"), call.get("tool_input")).text
            yield CallRefused(**payloads.place(payload), call=refused, text=text)


CLAUDE_CODE = Host(
    name="claude-code",
    hooks={
        "SessionStart": Hook(payloads.started),
        "SubagentStart": Hook(payloads.started),
        "UserPromptSubmit": Hook(partial(payloads.prompted, _said)),
        "PostToolUseFailure": Hook(payloads.failed),
        "PostToolBatch": Hook(_refusals),
        "Stop": Hook(partial(payloads.answered, _said)),
        "PostCompact": Hook(payloads.compacted),
        "SessionEnd": Hook(payloads.ended),
    },
    model="claude-cli",
    settings_file=_settings_file,
    instructions=_instructions,
    transcripts=_transcripts,
    said=_said,
)
