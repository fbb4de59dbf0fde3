"""The user's signed-in Codex, as a model with no tools, servers or instructions of theirs."""

import json
import os
import time
import tomllib
from contextlib import suppress
from pathlib import Path

from hardwon.core.errors import ModelError
from hardwon.core.records import Usage
from hardwon.models.programs import SYSTEM_PROMPT, Event, empty_folder, link_files, run_cli
from hardwon.models.request import Reply, Request

_FEATURES_OFF = (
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
# An unknown feature is an error with --disable, and is ignored with -c.
_SETTINGS = (
    *(f"features.{name}=false" for name in _FEATURES_OFF),
    "web_search=disabled",
    "agents.enabled=false",
    "tools.update_plan.enabled=false",
    "tools.experimental_request_user_input.enabled=false",
    "skills.include_instructions=false",
    "include_permissions_instructions=false",
    "include_environment_context=false",
    "include_collaboration_mode_instructions=false",
)
# A model's entry in the catalog brings tools of its own, which no setting turns off.
_NO_TOOLS: dict[str, object] = {
    "tool_mode": None,
    "apply_patch_tool_type": None,
    "experimental_supported_tools": [],
}
_GLOBAL_INSTRUCTIONS = ("AGENTS.md", "AGENTS.override.md")


class CodexCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        deadline = time.monotonic() + timeout
        home = Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").absolute()
        with empty_folder() as folder, empty_folder() as own:
            settings = [*_SETTINGS, _servers_off(home), *_files_for(own, timeout)]
            command = [
                *("codex", "exec", "--json", "--ephemeral", "--skip-git-repo-check"),
                *(part for setting in settings for part in ("-c", setting)),
                *("--sandbox", "read-only", *self._model, "-"),
            ]
            environment = _without_instructions(home, own / "home")
            left = deadline - time.monotonic()
            events = run_cli(command, request.whole, left, folder, environment, _cause)
        items = [event["item"] for event in events if event.get("type") == "item.completed"]
        said = [item["text"] for item in items if item.get("type") == "agent_message"]
        if not said:
            raise ModelError(f"codex gave no answer: {events[-1:]}")
        tokens = events[-1].get("usage") or {}
        usage = Usage(1, tokens.get("input_tokens", 0), tokens.get("output_tokens", 0), None)
        return Reply(said[-1], usage)


def _cause(event: Event) -> object:
    return event.get("type") == "turn.failed" and event["error"]["message"]


def _servers_off(home: Path) -> str:
    """Return the Codex setting that turns off each of the user's MCP servers, by its name."""
    names = []
    with suppress(OSError, ValueError, TypeError):  # codex says what is wrong with its own file
        names = list(
            tomllib.loads((home / "config.toml").read_text("utf-8")).get("mcp_servers", ())
        )
    return (
        "mcp_servers={" + ",".join(f"{json.dumps(name)}={{enabled=false}}" for name in names) + "}"
    )


def _files_for(folder: Path, timeout: float) -> list[str]:
    """Write a short system prompt and a catalog with no tools, and give the settings for them."""
    [catalog, *_] = run_cli(["codex", "debug", "models"], "", timeout, folder) or [{}]
    models = [{**model, **_NO_TOOLS} for model in catalog.get("models", ())]
    texts = {
        "model_instructions_file": SYSTEM_PROMPT,
        "model_catalog_json": json.dumps({"models": models}),
    }
    for setting, text in texts.items():
        (folder / setting).write_text(text, encoding="utf-8")
    return [f"{setting}={json.dumps(str(folder / setting))}" for setting in texts]


def _without_instructions(home: Path, stand_in: Path) -> dict[str, str]:
    """Return an environment whose Codex home links to the sign-in, but has no global AGENTS.md."""
    if not any((home / name).is_file() for name in _GLOBAL_INSTRUCTIONS):
        return {}
    link_files(home, stand_in, ("auth.json", "config.toml", ".env"))
    return {"CODEX_HOME": str(stand_in)}
