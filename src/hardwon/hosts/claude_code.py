"""Claude Code."""

import os
import re
from collections.abc import Iterator, Sequence
from functools import partial
from os.path import join

from hardwon.hosts import payloads
from hardwon.hosts.events import CallEnded, Event
from hardwon.hosts.host import Host, Record, Said, home_folder
from hardwon.hosts.instructions import down_to, existing, text_in, with_imports, without_comments
from hardwon.hosts.payloads import call_in
from hardwon.hosts.transcript import of_a_subagent, result, step, text_of

# A longer folder name is cut, and ends in a hash.
_NAME_CHARS = 200
_OWN_FILES = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")
_IMPORT_DEPTH = 4
_REFUSAL = r"(?s)The user doesn't want to proceed.{0,400}?the user said:\s*(.+)"
_EDIT_ERROR = r"<tool_use_error>(?!Sibling|Cancelled)(.*)"
# What the user ran with `!`. It has no result here, so it can meet a need, and breaks nothing.
_TYPED_COMMAND = r"(?s)<bash-input>(.*)</bash-input>"
_HOSTS_NOTE = "\n\nNote: The user's next message"


def _home() -> str:
    return home_folder("CLAUDE_CONFIG_DIR", ".claude")


def _settings_file(root: str | None) -> str:
    # In a project, the file that is not committed, since the hook's command holds a local path.
    return join(root, ".claude", "settings.local.json") if root else join(_home(), "settings.json")


def _transcripts(root: str) -> Iterator[tuple[str, str]]:
    dashed = re.sub(r"[^A-Za-z0-9]", "-", root)[:_NAME_CHARS]
    yield _home(), f"projects/{dashed}*/*.jsonl"
    yield _home(), f"projects/{dashed}*/*/subagents/**/agent-*.jsonl"


def _instructions(root: str, here: str) -> Iterator[str]:
    start = os.path.realpath(os.environ.get("CLAUDE_PROJECT_DIR") or here)
    folders = down_to(start)
    own = [path for folder in folders for path in existing(folder, *_OWN_FILES)]
    # Any of its own files hides every AGENTS.md, but for the user's own.
    own = [path for path in own if path != join(os.path.realpath(_home()), "CLAUDE.md")]
    own = own or [path for folder in folders for path in existing(folder, "AGENTS.md")]
    yield from map(without_comments, with_imports(own, _IMPORT_DEPTH, within=start))
    for folder, _, names in os.walk(join(root, ".claude", "rules")):
        rules = (text_in(join(folder, name)) for name in names if name.endswith(".md"))
        # One with front matter may be for some paths alone, and is loaded only when they are read.
        yield from (without_comments(text) for text in rules if not text.startswith("---"))


def _said(record: Record) -> Iterator[Said]:
    if record.get("type") == "progress":  # older versions show a subagent's work only so
        yield from of_a_subagent(_message(record["data"]["message"]))
    elif record.get("isSidechain"):
        yield from of_a_subagent(_message(record))
    elif not any(map(record.get, ("isMeta", "isCompactSummary", "isApiErrorMessage"))):
        yield from _message(record)


def _message(record: Record) -> Iterator[Said]:
    content = record["message"]["content"]
    text = text_of(content)
    blocks = (
        [block for block in content if isinstance(block, dict)] if type(content) is list else []
    )
    for block in (block for block in blocks if block.get("type") == "tool_result"):
        yield result(
            block.get("tool_use_id"), not block.get("is_error"), text_of(block.get("content"))
        )
    if record["type"] == "assistant":
        yield Said("agent", text)
        calls = (block for block in blocks if block.get("type") == "tool_use")
        yield from (step(call["name"], call["input"], call.get("id")) for call in calls)
    elif refusal := text_of(record.get("userFeedback")) or _typed_in_errors(blocks):
        yield Said("refusal", refusal)
    elif typed := re.fullmatch(_TYPED_COMMAND, text):
        yield step("Bash", {"command": typed[1]})._replace(text="")
    elif record["type"] == "user" and text:
        is_stop = text.startswith("[Request interrupted")
        yield Said("interruption") if is_stop else Said("operator", text)


def _typed_in_errors(blocks: Sequence[Record]) -> str:
    results = (block.get("content") for block in blocks if block.get("is_error"))
    return next(filter(None, map(_typed_in_a_refusal, results)), "")


def _typed_in_a_refusal(result: object) -> str:
    """Return what the operator typed while refusing a tool call, from that call's result."""
    found = re.match(_REFUSAL, text_of(result))
    return found[1].partition(_HOSTS_NOTE)[0].strip() if found else ""


def _batch_ended(payload: Record) -> Iterator[Event]:
    """Yield the refusals and failed edits in a batch of calls. No other event reports them."""
    calls = payload.get("tool_calls")
    for call in (c for c in calls if isinstance(c, dict)) if isinstance(calls, list) else ():
        place, made = payloads.place(payload), call_in({**payload, **call})
        result = text_of(call.get("tool_response"))
        if text := _typed_in_a_refusal(result):
            in_words = step(call.get("tool_name"), call.get("tool_input")).text
            yield CallEnded(place, made, "refused", refusal=text, step=in_words)
        elif made.writes and (error := re.match(_EDIT_ERROR, result)):
            yield CallEnded(place, call=made, outcome="failed", error=error[1])


HOST = Host(
    name="claude-code",
    hooks={
        "SessionStart": payloads.started,
        "SubagentStart": payloads.started,
        "UserPromptSubmit": partial(payloads.prompted, _said),
        "PreToolUse": payloads.starting,
        "PostToolUse": payloads.call_ended,
        "PostToolUseFailure": payloads.failed,
        "PostToolBatch": _batch_ended,
        "Stop": partial(payloads.answered, _said),
        "PostCompact": payloads.compacted,
        "SessionEnd": payloads.ended,
    },
    model="claude-cli",
    windows_shell="none",
    worker="claude -p --permission-mode acceptEdits --allowedTools Bash "
    "--output-format stream-json --verbose",
    settings_file=_settings_file,
    instructions=_instructions,
    later_instructions=("*/**/CLAUDE.md", "*/**/CLAUDE.local.md", ".claude/rules/", "~/.claude/"),
    loads_in_subagent=lambda kind: kind == "general-purpose",
    shares_hooks=True,
    transcripts=_transcripts,
    said=_said,
)
