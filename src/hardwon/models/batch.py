"""Requests and results as files in OpenAI's Batch format, for any model to answer later."""

import json
import threading
from pathlib import Path
from typing import Any

from filelock import FileLock

from hardwon.errors import BatchPendingError, InputError, ModelError
from hardwon.formats.json_files import json_lines
from hardwon.models.request import Reply, Request
from hardwon.records import Usage, content_id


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

    def append(self, record: dict[str, Any]) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.write(json.dumps(record) + "\n")
        self._records[record["custom_id"]] = record
        self._stamp = self._stamp_now()

    def _stamp_now(self) -> tuple[int, int] | None:
        stat = self.path.stat() if self.path.exists() else None
        return (stat.st_mtime_ns, stat.st_size) if stat else None


class Batch:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._requests = _Lines(folder / "requests.jsonl")
        self._results = _Lines(folder / "results.jsonl")
        self._lock = threading.Lock()

    def send(self, request: Request, timeout: float) -> Reply:
        body = _body(request)
        custom_id = content_id(json.dumps(body, sort_keys=True), str(request.repeat))
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with self._lock, FileLock(self._folder / ".lock"):
            if result := self._results.get(custom_id):
                return _reply(result)
            if not self._requests.get(custom_id):
                route = {"method": "POST", "url": "/v1/chat/completions"}
                self._requests.append({"custom_id": custom_id, **route, "body": body})
        raise BatchPendingError(
            f"Requests wait in {self._requests.path}. "
            f"Put their results in {self._results.path}, and run this again."
        )


def _body(request: Request) -> dict[str, object]:
    system = [{"role": "system", "content": request.system}] if request.system else []
    turns = [
        {"role": role, "content": text}
        for turn in request.history
        for role, text in zip(("user", "assistant"), turn, strict=True)
    ]
    body: dict[str, object] = {
        "model": "any",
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
        cause = result.get("error") or "it has no response.body.choices[0].message.content"
        raise ModelError(f"result {result['custom_id']}: {cause}") from error
