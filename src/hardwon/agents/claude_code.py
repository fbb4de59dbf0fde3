"""Claude Code's hook events, reply, settings files and transcript."""

import json
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from hardwon.agents.host import Answered, Host, Prompted
from hardwon.errors import InputError

_PROMPT_EVENT = "UserPromptSubmit"
_TAIL_BYTES = 2**19
_ACTION_CHARS = 200
_LAST_ACTIONS = 6


def _settings_file(root: Path | None) -> Path:
    if root:  # the file that is not committed, since the hook's command holds a local path
        return root / ".claude" / "settings.local.json"
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude") / "settings.json"


def _read_event(payload: Mapping[str, object]) -> Prompted | Answered | None:
    event, conversation = payload.get("hook_event_name"), payload.get("session_id")
    if event not in (_PROMPT_EVENT, "Stop"):
        return None
    conversation = conversation if isinstance(conversation, str) else ""
    transcript = payload.get("transcript_path")
    if event == "Stop":
        answer = payload.get("last_assistant_message")
        return Answered(conversation, answer if isinstance(answer, str) else _last_turn(transcript))
    if not isinstance(prompt := payload.get("prompt"), str):
        raise InputError(f"The {event} event has no prompt.")
    return Prompted(conversation, prompt, lambda: _last_turn(transcript, prompt))


def _write_reply(card: str | None, notice: str | None) -> Mapping[str, object]:
    reply: dict[str, object] = {"systemMessage": notice} if notice else {}
    if card:
        reply["hookSpecificOutput"] = {"hookEventName": _PROMPT_EVENT, "additionalContext": card}
    return reply


def _last_turn(transcript: object, new_prompt: str | None = None) -> str:
    """What the agent has said and done since the operator's last prompt, and nothing older."""
    said: list[str] = []
    for role, block in _blocks_backwards(transcript):
        text = str(block.get("text", ""))
        if role == "assistant":
            said.append(text or _action(block))
        elif block.get("type") == "text" and not text.startswith("[Request interrupted"):
            if said or text != new_prompt:
                break
            new_prompt = None
    return "\n".join(reversed([line for line in said if line][:_LAST_ACTIONS]))


def _action(block: Mapping[str, Any]) -> str:
    if block.get("type") != "tool_use" or not isinstance(given := block.get("input"), dict):
        return ""
    target = given.get("command") or given.get("file_path") or ""
    return f"({block.get('name')}: {str(target)[:_ACTION_CHARS]})" if target else ""


def _blocks_backwards(transcript: object) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """The content blocks at the end of a transcript, the last first. The rest is never read."""
    if not isinstance(transcript, str) or not Path(transcript).is_file():
        return
    with Path(transcript).open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
        lines = file.read().splitlines()
    for line in reversed(lines):
        try:
            record = json.loads(line)
            role, content = record["type"], record["message"]["content"]
        except (ValueError, LookupError, TypeError, RecursionError):
            continue
        if (
            role in ("user", "assistant")
            and not record.get("isMeta")
            and not record.get("isSidechain")
        ):
            blocks = content if isinstance(content, list) else [{"type": "text", "text": content}]
            yield from ((role, block) for block in reversed(blocks) if isinstance(block, dict))


CLAUDE_CODE = Host(
    "claude-code", (_PROMPT_EVENT, "Stop"), _settings_file, _read_event, _write_reply
)
