"""Gemini CLI."""

import hashlib
import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from hardwon.agents.host import Host, Record, Said
from hardwon.agents.transcript import last_records, step, text_of
from hardwon.formats.json_files import json_document
from hardwon.records import content_id

_FAILED = re.compile(r"^Exit Code: -?[1-9]", re.MULTILINE)
_FRAMING = re.compile(r"^(?:</?untrusted_context>|Process Group PGID: .*|Output: )", re.MULTILINE)
_SUMMARY = re.compile(r"<state_snapshot>.*?</state_snapshot>")


def _home() -> Path:
    return Path(os.environ.get("GEMINI_CLI_HOME") or Path.home()) / ".gemini"


def _failure(event: Record) -> str | None:
    response = event.get("tool_response")
    if not isinstance(response, dict):
        return None
    if error := response.get("error"):
        return text_of(error.get("message") if isinstance(error, dict) else error)
    output = text_of(response.get("llmContent"))
    is_shell = event.get("tool_name") == "run_shell_command"
    return _FRAMING.sub("", output) if is_shell and _FAILED.search(output) else None


def _summary_mark(event: Record) -> str | None:
    """Its PreCompress event comes before every request, whether or not it then compresses."""
    lines = map(json.dumps, last_records(event.get("transcript_path")))
    return next((content_id(found[0]) for found in map(_SUMMARY.search, lines) if found), None)


def _transcripts(root: Path) -> Iterator[Path]:
    """A project's folder is named in `projects.json`, or in older versions by its path's hash."""
    file = _home() / "projects.json"
    listing = json_document(file) if file.exists() else None
    projects = listing.get("projects", {}) if isinstance(listing, dict) else {}
    names = {name for path, name in projects.items() if Path(path).is_relative_to(root)}
    for name in {*names, hashlib.sha256(os.fsencode(root)).hexdigest()}:
        yield from (_home() / "tmp" / str(name) / "chats").glob("*.json*")


def _said(record: Record) -> Iterator[Said]:
    if record["type"] == "user":
        # The content has the card, and any file that was named with @, beside what was typed.
        if text := text_of(record.get("displayContent") or record["content"]):
            yield Said("operator", text)
    elif record["type"] == "gemini":
        yield Said("agent", text_of(record["content"]))
        yield from (step(call["name"], call["args"]) for call in record.get("toolCalls") or ())
    elif "cancelled" in text_of(record["content"]):
        yield Said("interruption")


GEMINI = Host(
    name="gemini",
    prompt_event="BeforeAgent",
    answer_event="AfterAgent",
    answer_key="prompt_response",
    tool_event="AfterTool",
    compact_event=None,
    timeout=30_000,
    settings_file=lambda root: (root / ".gemini" if root else _home()) / "settings.json",
    after_install="Gemini runs a project's hooks only in a folder that you have trusted.",
    failure=_failure,
    summary_mark=_summary_mark,
    transcripts=_transcripts,
    said=_said,
)
