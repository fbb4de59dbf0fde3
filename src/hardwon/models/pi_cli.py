"""The user's signed-in pi, as a model with no tools, extensions or instructions of theirs."""

from hardwon.core.errors import ModelError
from hardwon.core.records import Usage
from hardwon.models.programs import SYSTEM_PROMPT, empty_folder, run_cli
from hardwon.models.request import Reply, Request

_FLAGS = (
    *("--print", "--mode", "json", "--no-session", "--no-tools", "--no-extensions"),
    *("--no-skills", "--no-prompt-templates", "--no-context-files"),
    *("--system-prompt", SYSTEM_PROMPT),
)


class PiCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        with empty_folder() as folder:
            events = run_cli(["pi", *_FLAGS, *self._model], request.whole, timeout, folder)
        messages = (event["message"] for event in events if event.get("type") == "message_end")
        answers = [message for message in messages if message["role"] == "assistant"]
        last = answers[-1] if answers else {}
        said = "".join(part["text"] for part in last.get("content", ()) if part["type"] == "text")
        if not said:
            raise ModelError(f"pi gave no answer: {last.get('errorMessage') or events[-1:]}")
        tokens = last.get("usage") or {}
        read = sum(tokens.get(key, 0) for key in ("input", "cacheRead", "cacheWrite"))
        cost = tokens.get("cost", {}).get("total") or None
        return Reply(said, Usage(1, read, tokens.get("output", 0), cost))
