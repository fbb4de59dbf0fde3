"""The user's signed-in Gemini CLI, as a model with no tools, servers or instructions of theirs."""

import json
import os
import re
from pathlib import Path

from hardwon.core.errors import ModelError
from hardwon.core.files import whole
from hardwon.core.json_edits import parse_commented
from hardwon.core.records import Usage
from hardwon.models.programs import SYSTEM_PROMPT, Event, empty_folder, link_files, run_cli
from hardwon.models.request import Reply, Request

_SIGN_IN = ("oauth_creds.json", "gemini-credentials.json", "google_accounts.json", ".env")
_KEPT_SETTINGS = ("security", "model", "privacy", "billing")
_NO_TOOLS = {
    "tools": {"core": []},
    "skills": {"enabled": False},
    "experimental": {"enableAgents": False},
    "context": {"includeDirectoryTree": False},
}
_MENTION = re.compile(r"(?<!\\)@")


class GeminiCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        command = ["gemini", "--output-format", "stream-json", "--skip-trust", *self._model]
        # It would read the file after an `@`, unless a backslash stands before it.
        given = _MENTION.sub(r"\\@", request.whole)
        with empty_folder() as folder, empty_folder() as home:
            events = run_cli(command, given, timeout, folder, _set_up(home), _cause)
        said = "".join(str(e.get("content")) for e in events if e.get("role") == "assistant")
        if not said:
            raise ModelError(f"gemini gave no answer: {events[-1:]}")
        tokens = events[-1].get("stats") or {}
        usage = Usage(1, tokens.get("input_tokens", 0), tokens.get("output_tokens", 0), None)
        return Reply(re.sub(r"\\+@", "@", said), usage)


def _cause(event: Event) -> object:
    return event.get("type") == "result" and event.get("error", {}).get("message")


def _set_up(stand_in: Path) -> dict[str, str]:
    """Make a Gemini home with the sign-in but no GEMINI.md, and return its environment."""
    home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
    link_files(home / ".gemini", stand_in / ".gemini", _SIGN_IN)
    link_files(home, stand_in, [".env"])
    file = home / ".gemini/settings.json"
    own = parse_commented(whole(file), file) if file.exists() else {}
    settings = {key: own[key] for key in _KEPT_SETTINGS if key in own} | _NO_TOOLS
    (stand_in / ".gemini/settings.json").write_text(json.dumps(settings), encoding="utf-8")
    (system := stand_in / "system.md").write_text(SYSTEM_PROMPT, encoding="utf-8")
    return {"GEMINI_CLI_HOME": str(stand_in), "GEMINI_SYSTEM_MD": str(system)}
