"""The user's signed-in Claude Code, as a model with no tools."""

from hardwon.core.errors import ModelError
from hardwon.core.records import Usage
from hardwon.models.programs import SYSTEM_PROMPT, Event, empty_folder, run_cli
from hardwon.models.request import Reply, Request

# Otherwise an `@path` in stored text would have that file read and sent.
_ENVIRONMENT = {"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1"}


class ClaudeCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        # --safe-mode turns off hooks, skills and CLAUDE.md. --bare would sign the user out too.
        arguments = [
            *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config"),
            *("--no-session-persistence", "--output-format", "json", *self._model),
            *("--system-prompt", SYSTEM_PROMPT),
        ]
        with empty_folder() as folder:
            command = ["claude", *arguments]
            events = run_cli(command, request.whole, timeout, folder, _ENVIRONMENT, _cause)
        result = next((event for event in events if event.get("type") == "result"), {})
        if "result" not in result:
            raise ModelError(f"claude gave no answer: {result}")
        tokens = result.get("usage") or {}
        read = sum(count for key, count in tokens.items() if key.endswith("input_tokens"))
        usage = Usage(1, read, tokens.get("output_tokens", 0), result.get("total_cost_usd"))
        return Reply(str(result["result"]), usage)


def _cause(event: Event) -> object:
    return event.get("is_error") and (event.get("result") or event.get("subtype"))
