"""Codex CLI."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from os.path import join

from hardwon.hosts import payloads
from hardwon.hosts.host import Host, Record, Said, home_folder
from hardwon.hosts.instructions import down_to, existing, text_in
from hardwon.hosts.payloads import Result
from hardwon.hosts.transcript import last_records, result, step, text_of

# It reads no more than this of all a project's files together.
_INSTRUCTION_BYTES = 32_768


_EXIT_CODE = r'(?:exited with code|^Exit code:|"exit_code":) ?(-?\d+)'

_WITHOUT_A_CODE = {"Success. Updated": True, "blocked by PreToolUse hook": False}


def _home() -> str:
    return home_folder("CODEX_HOME", ".codex")


def _instructions(root: str, here: str) -> Iterator[str]:
    left = _INSTRUCTION_BYTES
    for folder in down_to(here, root):
        for file in existing(folder, "AGENTS.override.md", "AGENTS.md")[: 1 if left > 0 else 0]:
            yield text_in(file, left)
            left -= os.path.getsize(file)


def _said(record: Record) -> Iterator[Said]:
    payload = record["payload"]
    if payload["type"] == "turn_aborted":
        yield Said("interruption")
    elif payload["type"] in ("exec_command_end", "item_completed"):
        yield from _ran(payload.get("item") or {**payload, "id": payload["call_id"]})
    elif record["type"] != "response_item":
        return
    elif payload["type"] in ("function_call", "custom_tool_call"):
        given = payload.get("arguments") or payload.get("input")
        with suppress(ValueError):
            given = json.loads(given)
        yield step(payload["name"], given, payload.get("call_id"))
    elif payload["type"] in ("function_call_output", "custom_tool_call_output"):
        code = re.search(_EXIT_CODE, output := text_of(payload["output"]))
        told = (ok for words, ok in _WITHOUT_A_CODE.items() if words in output[:200])
        ok = code[1] == "0" if code else next(told, None)
        yield result(payload["call_id"], ok, output)
    elif payload["role"] in ("user", "assistant"):
        yield Said(
            "operator" if payload["role"] == "user" else "agent", text_of(payload["content"])
        )


def _ran(item: Record) -> Iterator[Said]:
    """Yield a command that has ended. One that a script of the model's ran is known only so."""
    given = {
        "command": item["command"],
        "workdir": str(item.get("cwd", "")).removeprefix("file://"),
    }
    yield step("shell", given, item["id"])._replace(text="")
    yield result(item["id"], item["status"] == "completed", text_of(item.get("aggregated_output")))


def _result(payload: Record) -> Result:
    """Return a Codex call's outcome and error. Only the transcript says that a command failed."""
    for record in last_records(payload.get("transcript_path")):
        with suppress(LookupError, TypeError):
            if (item := record["payload"]["item"])["id"] == payload["tool_use_id"]:
                if item["status"] != "failed":
                    return "worked", ""
                # Of a command that was polled, the event has only the last part.
                return "failed", text_of(item.get("aggregated_output") or payload["tool_response"])
    return "unknown" if payload.get("tool_name") == "Bash" else "worked", ""


HOST = Host(
    name="codex",
    hooks={
        "SessionStart": payloads.started,
        "SubagentStart": payloads.started,
        "UserPromptSubmit": partial(payloads.prompted, _said),
        "PreToolUse": payloads.starting,
        "PostToolUse": partial(payloads.call_ended, result=_result),
        "Stop": partial(payloads.answered, _said),
        "PostCompact": payloads.compacted,
        "SessionEnd": payloads.ended,
    },
    model="codex-cli",
    ending_timeout=3,
    loads_in_subagent=lambda kind: kind == "default",
    worker="codex exec --json --sandbox workspace-write --dangerously-bypass-hook-trust "
    '-c "projects={\\"$(git rev-parse --show-toplevel)\\"={trust_level=\\"trusted\\"}}" -',
    settings_file=lambda root: join(join(root, ".codex") if root else _home(), "hooks.json"),
    after_install="Codex skips a hook until you trust it: start codex here, and accept its review.",
    instructions=_instructions,
    later_instructions=("~/.codex/AGENTS.md",),
    transcripts=lambda root: [(_home(), "*sessions/**/rollout-*.jsonl")],
    said=_said,
)
