"""Any provider that pydantic-ai knows, and any server that speaks chat completions."""

import asyncio
import functools
import os
import threading
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any

from hardwon.core.config.file import ModelEntry
from hardwon.core.errors import ModelError
from hardwon.core.records import Usage
from hardwon.models.request import BusyError, Reply, Request

if TYPE_CHECKING:
    from pydantic_ai import ModelMessage, ModelResponse
    from pydantic_ai.models import Model, ModelRequestParameters

_COMPATIBLE = "openai-compatible"
_WORTH_RETRYING = {408, 409, 429, 500, 502, 503, 504, 529}


class Provider:
    def __init__(self, model: "ModelEntry | Model") -> None:
        self._model = model

    def send(self, request: Request, timeout: float) -> Reply:
        # Off this thread, so that the deadline covers the imports too, and so that a caller may
        # itself be inside an event loop.
        reply: Future[Reply] = asyncio.run_coroutine_threadsafe(
            self._send(request), _event_loop(os.getpid())
        )
        try:
            return reply.result(timeout)
        except TimeoutError:
            reply.cancel()
            raise ModelError(f"timed out after {timeout:.1f} s") from None

    async def _send(self, request: Request) -> Reply:
        from pydantic_ai.direct import model_request
        from pydantic_ai.exceptions import ModelAPIError, ModelHTTPError

        try:
            if isinstance(self._model, ModelEntry):
                self._model = _build(self._model)
            response = await model_request(
                self._model,
                _messages(request),
                model_settings={"max_retries": 0, "max_tokens": request.output_tokens},
                model_request_parameters=_structured(self._model, request),
            )
        except ModelHTTPError as error:
            message = f"HTTP {error.status_code}: {error.body}"
            if error.status_code in _WORTH_RETRYING:
                raise BusyError(message, error.retry_after) from error
            raise ModelError(message) from error
        except ModelAPIError as error:
            raise BusyError(str(error)) from error
        except Exception as error:  # each provider's client has errors of its own
            raise ModelError(str(error) or type(error).__name__) from error
        calls = response.tool_calls
        return Reply(
            calls[0].args_as_json_str() if calls else response.text or "", _usage(response)
        )


@functools.cache
def _event_loop(process: int) -> asyncio.AbstractEventLoop:
    """Return this process's one event loop.

    A client's connections belong to the loop that made them.
    """
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="hardwon-models", daemon=True).start()
    return loop


def _build(entry: ModelEntry) -> "Model":
    from pydantic_ai.models import infer_model
    from pydantic_ai.providers import infer_provider_class

    scheme, _, name = entry.spec.partition(":")
    options: dict[str, Any] = {"base_url": entry.base_url} if entry.base_url else {}
    if entry.api_key_env:
        if not os.environ.get(entry.api_key_env):
            raise ModelError(f"the variable {entry.api_key_env} is not set")
        options["api_key"] = os.environ[entry.api_key_env]
    if scheme == _COMPATIBLE:
        return _compatible(name, options)
    if scheme == "ollama" and not os.environ.get("OLLAMA_BASE_URL"):
        options.setdefault("base_url", "http://localhost:11434/v1")
    if not options:
        return infer_model(entry.spec)
    return infer_model(entry.spec, lambda kind: infer_provider_class(kind)(**options))


def _compatible(name: str, options: dict[str, Any]) -> "Model":
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.providers.openai import OpenAIProvider

    base_url = options.get("base_url") or os.environ.get("HARDWON_BASE_URL")
    if not base_url:
        raise ModelError("set HARDWON_BASE_URL to the server, such as http://127.0.0.1:8080/v1")
    # Always a key, or the client would send OPENAI_API_KEY to a server that is not OpenAI's.
    key = options.get("api_key") or os.environ.get("HARDWON_API_KEY") or "none"
    return OpenAIChatModel(name, provider=OpenAIProvider(base_url=base_url, api_key=key))


def _messages(request: Request) -> "list[ModelMessage]":
    import pydantic_ai as ai

    parts: list[ai.ModelRequestPart] = (
        [ai.SystemPromptPart(request.system)] if request.system else []
    )
    messages: list[ModelMessage] = []
    for said, answered in request.history:
        messages.append(ai.ModelRequest([*parts, ai.UserPromptPart(said)]))
        messages.append(ai.ModelResponse([ai.TextPart(answered)]))
        parts = []
    cached: list[ai.UserContent] = [*request.prefix, ai.CachePoint(), request.prompt]
    last = ai.UserPromptPart(cached if request.prefix else request.prompt)
    return [*messages, ai.ModelRequest([*parts, last])]


def _structured(model: "Model", request: Request) -> "ModelRequestParameters":
    """Hold the model to the schema natively where it can be, and else through a tool."""
    from pydantic_ai import ToolDefinition
    from pydantic_ai.models import ModelRequestParameters
    from pydantic_ai.output import OutputObjectDefinition

    if request.schema is None:
        return ModelRequestParameters()
    schema = dict(request.schema)
    if model.profile.get("supports_json_schema_output"):
        shape = OutputObjectDefinition(schema, name="answer")
        return ModelRequestParameters(output_mode="native", output_object=shape)
    tool = ToolDefinition(name="answer", parameters_json_schema=schema, kind="output")
    return ModelRequestParameters(output_mode="tool", output_tools=[tool], allow_text_output=False)


def _usage(response: "ModelResponse") -> Usage:
    cost = response.usage.cost
    if cost is None and response.model_name:
        try:
            cost = response.cost().total_price
        except LookupError:
            cost = None
    tokens = response.usage
    return Usage(
        1, tokens.input_tokens, tokens.output_tokens, None if cost is None else float(cost)
    )
