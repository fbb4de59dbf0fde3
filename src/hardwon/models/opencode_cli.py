"""The user's signed-in OpenCode, as a model with no tools, plugins or project instructions."""

import json
import os
from pathlib import Path
from typing import Any

from hardwon.core.errors import ModelError
from hardwon.core.json_edits import parse_commented
from hardwon.core.records import Usage
from hardwon.models.programs import SYSTEM_PROMPT, Event, empty_folder, run_cli
from hardwon.models.request import Reply, Request

_SETTINGS = "OPENCODE_CONFIG_CONTENT"
_AGENT = {"mode": "primary", "prompt": SYSTEM_PROMPT, "permission": {"*": "deny"}}
# With a title given, no call is spent on writing one.
_FLAGS = ("--pure", "--agent", "hardwon", "--format", "json", "--title", "hardwon")


class OpenCodeCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        with empty_folder() as folder:
            command = ["opencode", "run", *_FLAGS, *self._model]
            events = run_cli(command, request.whole, timeout, folder, _environment(folder), _cause)
        if not (said := "".join(e["part"]["text"] for e in events if e.get("type") == "text")):
            raise ModelError(f"opencode gave no answer: {events[-1:]}")
        step: dict[str, Any] = next(
            (e["part"] for e in events if e.get("type") == "step_finish"), {}
        )
        tokens = step.get("tokens", {})
        read = tokens.get("input", 0) + sum(tokens.get("cache", {}).values())
        return Reply(said, Usage(1, read, tokens.get("output", 0), step.get("cost") or None))


def _environment(folder: Path) -> dict[str, str]:
    own = parse_commented(os.environ.get(_SETTINGS) or "{}", _SETTINGS)
    settings = {**own, "agent": {**own.get("agent", {}), "hardwon": _AGENT}}
    return {
        _SETTINGS: json.dumps(settings),
        "OPENCODE_DISABLE_PROJECT_CONFIG": "1",
        "PWD": str(folder),  # it goes by this, and not by the folder that it is started in
    }


def _cause(event: Event) -> object:
    error = event.get("error", {}) if event.get("type") == "error" else {}
    return error.get("data", {}).get("message") or error.get("name")
