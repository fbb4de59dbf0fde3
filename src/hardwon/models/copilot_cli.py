"""The user's signed-in Copilot CLI, as a model with no tools, servers or instructions of theirs."""

from hardwon.core.errors import ModelError
from hardwon.models.programs import Event, empty_folder, run_cli
from hardwon.models.request import Reply, Request

# With no value, --available-tools keeps every tool. So it names one that doesn't exist.
_FLAGS = (
    *("--available-tools", "none", "--no-custom-instructions", "--disable-builtin-mcps"),
    *("--no-ask-user", "--no-auto-update", "--output-format", "json"),
)


class CopilotCli:
    def __init__(self, model: str | None) -> None:
        self._model = ["--model", model] if model else []

    def send(self, request: Request, timeout: float) -> Reply:
        with empty_folder() as folder:
            command = ["copilot", *_FLAGS, *self._model]
            events = run_cli(command, request.whole, timeout, folder, cause_in=_cause)
        said = [e["data"]["content"] for e in events if e.get("type") == "assistant.message"]
        if not any(said):
            raise ModelError(f"copilot gave no answer: {events[-1:]}")
        return Reply(said[-1])


def _cause(event: Event) -> object:
    return event.get("type") == "session.error" and event["data"]["message"]
