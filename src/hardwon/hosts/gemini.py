"""Gemini CLI."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from functools import partial
from itertools import islice
from os.path import join, realpath

from hardwon.core.checksum import checksum
from hardwon.hosts import payloads
from hardwon.hosts.events import Compacted, Event
from hardwon.hosts.host import Host, Record, Said, home_folder
from hardwon.hosts.instructions import down_to, existing, text_in, with_imports
from hardwon.hosts.payloads import Result
from hardwon.hosts.transcript import last_records, parsed, result, step, text_of

_IMPORT_DEPTH = 5
_SUMMARY = r"<state_snapshot>.*?</state_snapshot>"


def _home() -> str:
    return join(home_folder("GEMINI_CLI_HOME", ""), ".gemini")


def _prompted(payload: Record) -> Iterator[Event]:
    """Yield the events for a Gemini prompt, after any compaction.

    Its PreCompress event comes before every request, so only the transcript shows compaction.
    """
    lines = map(json.dumps, last_records(payload.get("transcript_path")))
    if summary := next(filter(None, map(re.compile(_SUMMARY).search, lines)), None):
        yield Compacted(payloads.place(payload), str(checksum(summary[0])))
    yield from (event._replace(is_provisional=True) for event in payloads.prompted(_said, payload))


def _answered(payload: Record) -> Iterator[Event]:
    """Yield the events for a Gemini answer, and retract a prompt that the operator did not type.

    Another hook's denial comes back as a prompt, and only the answer to it says so. A custom
    command comes as its text, and only the transcript then shows what was typed.
    """
    task = text_of(payload.get("prompt")) if payload.get("stop_hook_active") else _command(payload)
    for answer in payloads.answered(_said, payload, "prompt_response"):
        yield answer._replace(resumed_task=task)


def _command(payload: Record) -> str | None:
    """Return what the operator typed, if the last prompt was a custom command's text."""
    prompts = (r for r in last_records(payload.get("transcript_path")) if r.get("displayContent"))
    for record in islice(prompts, 1):
        typed, prompt = text_of(record["displayContent"]), text_of(payload.get("prompt"))
        is_this_one = text_of(record.get("content")).strip()[:100] in prompt
        if typed.startswith("/") and typed not in prompt and is_this_one:
            return typed
    return None


def _instructions(root: str, here: str) -> Iterator[str]:
    files = (path for folder in down_to(here, root) for path in existing(folder, "GEMINI.md"))
    return with_imports(files, _IMPORT_DEPTH, within=realpath(root))


def _transcripts(root: str) -> Iterator[tuple[str, str]]:
    """A project's folder is named in `projects.json`, or in older versions by its path's hash."""
    listings = [*parsed([text_in(join(_home(), "projects.json")).encode()]), {}]
    projects = listings[0].get("projects", {})
    names = {name for path, name in projects.items() if join(path, "").startswith(join(root, ""))}
    for name in {*names, hashlib.sha256(os.fsencode(root)).hexdigest()}:
        yield join(_home(), "tmp", str(name), "chats"), "**/*.json*"


def _said(record: Record) -> Iterator[Said]:
    if record["type"] == "user":
        # The content has the card, and any file that was named with @, beside what was typed.
        content, typed = text_of(record["content"]), text_of(record.get("displayContent"))
        # After another hook's denial, what is displayed is still the prompt before it.
        is_denial = typed and content and not _shares_its_start(content, typed)
        if (text := typed or content) and not is_denial:
            yield Said("operator", text)
    elif record["type"] == "gemini":
        yield Said("agent", text_of(record["content"]))
        for call in record.get("toolCalls") or ():
            yield step(call["name"], call["args"], call.get("id"))
            output = json.dumps(call.get("result"))
            has_failed = call.get("status") != "success" or re.search(
                r"\\nExit Code: -?[1-9]", output
            )
            yield result(call.get("id"), not has_failed, text_of(call.get("resultDisplay")))
    elif "cancelled" in text_of(record["content"]):
        yield Said("interruption")


def _shares_its_start(content: str, typed: str) -> bool:
    """Whether a message in the transcript could be the prompt that was typed.

    A command is expanded, and a file's name may be written another way.
    """
    return typed.startswith("/") or typed.partition("@")[0].strip() in content


def _result(payload: Record) -> Result:
    response = payload.get("tool_response")
    if not isinstance(response, dict):
        return "unknown", ""
    if error := response.get("error"):
        return "failed", text_of(error.get("message") if isinstance(error, dict) else error)
    output = text_of(response.get("llmContent"))
    is_shell = payload.get("tool_name") == "run_shell_command"
    if not (is_shell and re.search(r"(?m)^Exit Code: -?[1-9]", output)):
        return "worked", ""
    framing = r"(?m)^(?:</?untrusted_context>|Process Group PGID: .*|Output: )"
    return "failed", re.sub(framing, "", output)


HOST = Host(
    name="gemini",
    hooks={
        "SessionStart": payloads.started,
        "BeforeAgent": _prompted,
        "BeforeTool": partial(payloads.starting, takes_context=False),
        "AfterTool": partial(payloads.call_ended, result=_result, reminds=True),
        "AfterAgent": _answered,
        "SessionEnd": payloads.ended,
    },
    denial=lambda _, reason: {"decision": "deny", "reason": reason},
    model="gemini-cli",
    timeout=30_000,
    worker="GEMINI_CLI_TRUST_WORKSPACE=true gemini --yolo --output-format stream-json",
    settings_file=lambda root: join(join(root, ".gemini") if root else _home(), "settings.json"),
    after_install="Gemini runs a project's hooks only in a folder that you have trusted.",
    instructions=_instructions,
    later_instructions=("*/**/GEMINI.md", "~/.gemini/GEMINI.md"),
    blocks_on_fault=True,
    transcripts=_transcripts,
    said=_said,
)
