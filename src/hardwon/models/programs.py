"""Models that are programs: any command, and the user's signed-in agent CLIs."""

import json
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from hardwon import processes
from hardwon.config.settings import HOOK_SWITCH
from hardwon.errors import ModelError
from hardwon.models.request import Reply, Request
from hardwon.records import Usage

_CODEX_FEATURES_OFF = (
    "hooks",
    "shell_tool",
    "unified_exec",
    "apps",
    "plugins",
    "multi_agent",
    "view_image",
    "image_generation",
    "goals",
    "sleep_tool",
    "browser_use",
    "computer_use",
    "tool_suggest",
)


class Command:
    """The prompt on standard input, and the answer on standard output."""

    def __init__(
        self, command: str, folder: Path | None = None, environment: Mapping[str, str] | None = None
    ) -> None:
        self._command = command
        self._folder = folder
        self._environment = environment

    def send(self, request: Request, timeout: float) -> Reply:
        return Reply(_run(self._command, request.whole, timeout, self._folder, self._environment))


class ClaudeCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        # --safe-mode turns off hooks, skills and CLAUDE.md. --bare would sign the user out too.
        arguments = [
            *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config"),
            *("--no-session-persistence", "--output-format", "json", *self._model),
            *("--system-prompt", "Do as the message says."),
        ]
        events = _run_cli("claude", arguments, request.whole, timeout)
        result = next((event for event in events if event.get("type") == "result"), {})
        if result.get("is_error") or "result" not in result:
            raise ModelError(f"claude gave no answer: {result.get('result') or result}")
        tokens = result.get("usage") or {}
        read = sum(count for key, count in tokens.items() if key.endswith("input_tokens"))
        usage = Usage(1, read, tokens.get("output_tokens", 0), result.get("total_cost_usd"))
        return Reply(str(result["result"]), usage)


class CodexCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        # An unknown feature is an error with --disable, and is ignored with -c.
        settings = [
            *(f"features.{name}=false" for name in _CODEX_FEATURES_OFF),
            "web_search=disabled",
        ]
        arguments = [
            *("exec", "--json", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only"),
            *(part for setting in settings for part in ("-c", setting)),
            *(*self._model, "-"),
        ]
        events = _run_cli("codex", arguments, request.whole, timeout)
        items = [event["item"] for event in events if event.get("type") == "item.completed"]
        said = [item["text"] for item in items if item.get("type") == "agent_message"]
        if not said:
            raise ModelError(f"codex gave no answer: {events[-1:]}")
        tokens = events[-1].get("usage") or {}
        usage = Usage(1, tokens.get("input_tokens", 0), tokens.get("output_tokens", 0), None)
        return Reply(said[-1], usage)


def _run_cli(name: str, arguments: list[str], given: str, timeout: float) -> list[dict[str, Any]]:
    """The JSON events of a CLI, run in an empty folder so that it reads no project's files."""
    if not (program := shutil.which(name)):
        raise ModelError(f"{name} is not on PATH")
    with tempfile.TemporaryDirectory(prefix="hardwon-") as folder:
        output = _run([program, *arguments], given, timeout, Path(folder))
    try:
        parsed = [json.loads(line) for line in output.split("\n") if line.startswith(("{", "["))]
    except ValueError as error:
        raise ModelError(f"{name} printed broken JSON: {error}") from error
    return [event for item in parsed for event in (item if isinstance(item, list) else [item])]


def _run(
    command: str | Sequence[str],
    given: str,
    timeout: float,
    folder: Path | None,
    environment: Mapping[str, str] | None = None,
) -> str:
    environment = {**(environment or {}), HOOK_SWITCH: "off"}
    try:
        done = processes.run(command, given, timeout, folder=folder, environment=environment)
    except OSError as error:
        raise ModelError(f"could not start: {error}") from error
    if done.code is None:
        raise ModelError(f"timed out after {timeout:.1f} s")
    if done.code:
        raise ModelError(f"exit code {done.code}: {(done.errors or done.output).strip()[-300:]}")
    return done.output
