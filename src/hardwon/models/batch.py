"""Requests and results as files in OpenAI's Batch format, for any model to answer later."""

import json
import threading
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock

from hardwon.core.errors import BatchPendingError, InputError, ModelError
from hardwon.core.ids import content_id
from hardwon.core.json_files import json_lines
from hardwon.core.records import Usage
from hardwon.models.request import Reply, Request

# The most that OpenAI takes in one file.
_MOST_REQUESTS, _MOST_BYTES = 50_000, 200_000_000


class _Lines:
    """A JSONL file's records by `custom_id`, read again only when the file has changed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._stamp: tuple[int, int] | None = None
        self._records: dict[str, dict[str, Any]] = {}

    def get(self, custom_id: str) -> dict[str, Any] | None:
        if self._stamp != (stamp := self._stamp_now()):
            self._records = {}
            for place, record in json_lines(self.path) if stamp else ():
                if not isinstance(record, dict) or not isinstance(record.get("custom_id"), str):
                    raise InputError(f"{place}: no custom_id. Expected OpenAI's Batch format.")
                self._records[record["custom_id"]] = record
            self._stamp = stamp
        return self._records.get(custom_id)

    def has_room_for(self, record: dict[str, Any]) -> bool:
        size = (self._stamp[1] if self._stamp else 0) + len(json.dumps(record)) + 1
        return not self._records or (len(self._records) < _MOST_REQUESTS and size <= _MOST_BYTES)

    def append(self, record: dict[str, Any]) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")
        self._records[record["custom_id"]] = record
        self._stamp = self._stamp_now()

    def _stamp_now(self) -> tuple[int, int] | None:
        stat = self.path.stat() if self.path.exists() else None
        return (stat.st_mtime_ns, stat.st_size) if stat else None


def batch_folder(given: str) -> tuple[Path, str]:
    """Return the folder and the model's name, from `DIR` or `DIR#MODEL`."""
    folder, mark, model = given.rpartition("#")
    if not mark or Path(given).expanduser().is_dir():
        folder, model = given, ""
    return Path(folder).expanduser(), model or "any"


class Batch:
    def __init__(self, folder: Path, model: str) -> None:
        self._folder = folder
        self._model = model
        self._requests = [_Lines(folder / "requests.jsonl")]
        self._results = _Lines(folder / "results.jsonl")
        self._lock = threading.Lock()

    def send(self, request: Request, timeout: float) -> Reply:
        body = _body(request, self._model)
        custom_id = content_id(json.dumps(body, sort_keys=True), str(request.repeat))
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._lock, FileLock(self._folder / ".lock"):
            if result := self._results.get(custom_id):
                return _reply(result)
            route = {"method": "POST", "url": "/v1/chat/completions"}
            self._add({"custom_id": custom_id, **route, "body": body})
        more = " and the files numbered after it" if len(self._requests) > 1 else ""
        raise BatchPendingError(
            f"Requests wait in {self._requests[0].path}{more}. "
            f"Put their results in {self._results.path}, and run this again."
        )

    def _add(self, record: dict[str, Any]) -> None:
        """Add a request to the first file that has room, unless some file has it already."""
        for number in count(1):
            if number > len(self._requests):
                self._requests.append(_Lines(self._folder / f"requests-{number}.jsonl"))
            file, following = self._requests[number - 1], f"requests-{number + 1}.jsonl"
            if file.get(record["custom_id"]):
                return
            if not (self._folder / following).exists() and file.has_room_for(record):
                file.append(record)
                return


def _body(request: Request, model: str) -> dict[str, object]:
    system = [{"role": "system", "content": request.system}] if request.system else []
    turns = [
        {"role": role, "content": text}
        for turn in request.history
        for role, text in zip(("user", "assistant"), turn, strict=True)
    ]
    body: dict[str, object] = {
        "model": model,
        "messages": [*system, *turns, {"role": "user", "content": request.user}],
    }
    if request.schema:
        shape = {"name": "answer", "schema": request.schema}
        body["response_format"] = {"type": "json_schema", "json_schema": shape}
    return body


def _reply(result: dict[str, Any]) -> Reply:
    try:
        body = result["response"]["body"]
        tokens = body.get("usage") or {}
        usage = Usage(
            1, int(tokens.get("prompt_tokens", 0)), int(tokens.get("completion_tokens", 0)), None
        )
        content = body["choices"][0]["message"]["content"]
        return Reply(content if isinstance(content, str) else json.dumps(content), usage)
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise ModelError(f"result {result['custom_id']}: {_cause(result)}") from error


def _cause(result: dict[str, Any]) -> str:
    """Describe why a batch request failed, whether it was refused or expired."""
    with suppress(LookupError, TypeError, AttributeError):
        response = result["response"]
        return f"HTTP {response.get('status_code')}: {response['body']['error']['message']}"
    return str(result.get("error") or "it has no response.body.choices[0].message.content")
