"""GitHub Copilot CLI."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from os.path import join

from hardwon.hosts import payloads, transcript
from hardwon.hosts.events import Event
from hardwon.hosts.host import Host, Record, Said, home_folder
from hardwon.hosts.instructions import existing, text_in
from hardwon.hosts.payloads import Result
from hardwon.hosts.transcript import text_of

_LAST_RECORDS = 20
_EXIT_CODE = r"<[^<>\n]* exit code (-?\d+)>\s*\Z"
_INSTRUCTIONS = ("AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/copilot-instructions.md")


def _home() -> str:
    return home_folder("COPILOT_HOME", ".copilot")


def _settings_file(root: str | None) -> str:
    in_project = ".github/copilot/settings.local.json"
    return join(root, in_project) if root else join(_home(), "settings.json")


def _records(path: str) -> Iterator[Record]:
    """Yield a transcript's records, with its id and folder where other hosts put them."""
    reason = None
    for record in transcript.records(path):
        data = record.get("data")
        reason = _reason_to_go_on(record) or reason
        if record.get("type") == "session.start" and isinstance(data, dict):
            place = data.get("context")
            folder = place.get("cwd") if isinstance(place, dict) else None
            yield {"sessionId": data.get("sessionId"), "cwd": folder}
        elif record.get("type") != "user.message":
            yield record
        else:
            yield from [] if isinstance(data, dict) and data.get("content") == reason else [record]
            reason = None


def _reason_to_go_on(record: Record) -> str | None:
    """Return the reason with which a `Stop` hook sent the agent back. It returns as a prompt."""
    with suppress(LookupError, TypeError):
        if record["type"] == "hook.end" and record["data"]["output"]["decision"] == "block":
            return text_of(record["data"]["output"]["reason"])
    return None


def _prompted(payload: Record) -> Iterator[Event]:
    folder = join(_home(), "session-state", text_of(payload.get("session_id")))
    path = payload.get("transcript_path") or join(folder, "events.jsonl")
    reasons = map(_reason_to_go_on, islice(transcript.last_records(path), _LAST_RECORDS))
    is_a_hooks = payload.get("prompt") in set(reasons)
    for event in payloads.prompted(_said, payload):
        yield event._replace(is_typed=event.is_typed and not is_a_hooks)


def _said(record: Record) -> Iterator[Said]:
    is_a_subagents = record.get("agentId") or record["data"].get("parentToolCallId")
    return transcript.of_a_subagent(_event(record)) if is_a_subagents else _event(record)


def _event(record: Record) -> Iterator[Said]:
    data = record["data"]
    if record["type"] == "user.message" and data.get("source") in (None, "user"):
        yield Said("operator", text_of(data["content"]))
    elif record["type"] == "assistant.message":
        yield Said("agent", text_of(data["content"]))
        for call in data.get("toolRequests") or ():
            yield transcript.step(call["name"], call["arguments"], call.get("toolCallId"))
    elif record["type"] == "tool.execution_complete":
        told = data.get("result") or data.get("error") or {}
        output = text_of(told.get("content") or told.get("message"))
        ending = re.search(_EXIT_CODE, output[-200:])
        ok = bool(data["success"]) and not (ending and int(ending[1]))
        yield transcript.result(data["toolCallId"], ok, output)
    elif record["type"] == "abort":
        yield Said("interruption")


def _result(payload: Record) -> Result:
    """Return a Copilot call's outcome and error, from the exit code at the end of its output."""
    result = payload.get("tool_result")
    output = text_of(result.get("text_result_for_llm")) if isinstance(result, dict) else ""
    if not (ending := re.search(_EXIT_CODE, output[-200:])):
        return "unknown" if payload.get("tool_name") in ("Bash", "PowerShell") else "worked", ""
    return (
        ("failed", output.removesuffix(ending[0]) or ending[0])
        if int(ending[1])
        else ("worked", "")
    )


HOST = Host(
    name="copilot",
    hooks={
        "SessionStart": payloads.started,
        "UserPromptSubmit": _prompted,
        "PreToolUse": payloads.starting,
        "PostToolUse": partial(payloads.call_ended, result=_result),
        "PostToolUseFailure": payloads.failed,
        "Stop": partial(payloads.answered, _said),
        "PreCompact": payloads.compacted,
        "SessionEnd": payloads.ended,
    },
    context=lambda _, text: {"additionalContext": text},
    windows_shell="powershell key",
    worker='COPILOT_ALLOW_ALL=true copilot --allow-all-tools --no-ask-user --prompt="$(cat)"',
    settings_file=_settings_file,
    after_install="Copilot runs a project's hooks only in a folder that you have trusted.",
    instructions=lambda root, _: map(text_in, existing(root, *_INSTRUCTIONS)),
    later_instructions=("*/**/AGENTS.md", ".github/instructions/", ".claude/rules/", "~/.copilot/"),
    model="copilot-cli",
    blocks_on_fault=True,
    transcripts=lambda root: [(_home(), "session-state/*/events.jsonl")],
    conversations=lambda path: [_records(path)],
    said=_said,
)
