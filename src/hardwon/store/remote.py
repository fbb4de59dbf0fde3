"""Have a hardwon server carry out operations. Its settings and models count, not these."""

import inspect
import json
import re
import ssl
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import httpx

from hardwon.core import limits
from hardwon.core.config.address import is_loopback, shown
from hardwon.core.config.settings import Settings
from hardwon.core.errors import (
    HTTP_STATUS,
    DeniedError,
    HardwonError,
    InputError,
    NotFoundError,
    UnreachableError,
)
from hardwon.core.ids import random_id
from hardwon.core.json_files import redact_record, serializable, validated
from hardwon.core.results import Learned
from hardwon.store.backend import NOT_SENT, Backend, Follower, Operation
from hardwon.store.outbox import Outbox, Request

_ERRORS = {status: kind for kind, status in HTTP_STATUS.items()}
_DOWN = (429, 502, 503, 504)
_BUSY_SECONDS = _SPARE_SECONDS = 10.0
_LONG_SECONDS = 3600.0
_SHUNNED_SECONDS = 60.0
_END_OF_EXPORT = '{"type": "end"}'


class Remote(Backend):
    def __init__(
        self, settings: Settings, client: "Client", follower: Follower | None = None
    ) -> None:
        super().__init__(settings, follower)
        self._client = client
        self._outbox = Outbox(settings)

    def under(self, settings: Settings, follower: Follower | None = None) -> "Remote":
        return Remote(settings, self._client, follower)

    def close(self) -> None:
        super().close()
        self._client.close()

    def _run(
        self, operation: Operation[Any, Any], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        signature, client = inspect.signature(operation.run), self._client
        given = signature.bind(None, *args, **kwargs).arguments
        request, gives = _request(self.settings, operation, given), signature.return_annotation
        try:
            if not self._outbox.deliver(client.ask, client.seconds / 4) and operation.may_wait:
                raise client.unreachable("earlier reports are still on their way")
            if gives == Iterator[str]:
                return client.lines(request)
            answer = client.ask(request, is_long="progress" in signature.parameters)
        except UnreachableError as error:
            if not operation.may_wait:
                raise
            for name, value in request.fields.items():  # no one would hear the server refuse it
                validated(name, signature.parameters[name].annotation, value)
            self._outbox.keep(request)
            reason = "it is kept, and will be delivered when the server is back"
            queued = Learned(outcome="none", reason=reason, degraded=str(error), queued=True)
            return queued if gives is Learned else None
        return validated("The server's answer", gives, answer)


class Client:
    """Sends a request, and turns a refusal back into the error that it was."""

    def __init__(self, settings: Settings, awaited_for: float | None = None) -> None:
        """A person may be waiting, for so many seconds.

        Then once the server has been slow to fail, no such client asks it for a minute.
        """
        self.seconds = awaited_for or settings.model_timeout + _SPARE_SECONDS
        self._mark = settings.folder / "unanswered" if awaited_for else None
        self._name = shown(settings.store)
        try:
            parts = urlsplit(self._name)
            is_valid = parts.hostname and parts.port != 0 and not (parts.query or parts.username)
            httpx.URL(self._name)
        except (ValueError, httpx.InvalidURL):
            is_valid = False
        if not is_valid:
            raise InputError(f"{self._name} is not a server's address, such as https://host:8600.")
        token = (settings.token or "").strip()
        if not (token.isascii() and token.isprintable()):
            raise InputError("The token has characters that no token has. Copy it again.")
        # It follows no redirect, which could carry the token elsewhere.
        self._http = httpx.Client(
            headers={"Authorization": f"Bearer {token}"} if token else {},
            verify=parts.scheme == "https" and ssl.create_default_context(),
            trust_env=not is_loopback(str(parts.hostname)),
        )

    def ask(self, asked: Request, is_long: bool = False) -> Any:
        with self._answer(asked, _LONG_SECONDS if is_long else self.seconds) as response:
            try:
                return json.loads(response.read())
            except ValueError as error:
                raise self.unreachable("its answer is not a hardwon server's") from error

    def lines(self, asked: Request) -> Iterator[str]:
        """Stream an export. Only a newline ends a line, whatever other breaks a text holds."""
        last, rest = "", ""
        with self._answer(asked, self.seconds) as response:
            for text in response.iter_text():
                *whole, rest = (rest + text).split("\n")
                yield from whole
                last = whole[-1] if whole else last
        if last != _END_OF_EXPORT:
            raise self.unreachable("the export was cut short")

    def unreachable(self, cause: object) -> UnreachableError:
        told = re.sub(r"^\[Errno -?\d+\] ", "", str(cause)) or type(cause).__name__
        return UnreachableError(f"The server {self._name} can't be used: {told.rstrip('.')}.")

    def close(self) -> None:
        self._http.close()

    @contextmanager
    def _answer(self, asked: Request, seconds: float) -> Iterator[httpx.Response]:
        with suppress(OSError):
            if self._mark and 0 <= time.time() - self._mark.stat().st_mtime < _SHUNNED_SECONDS:
                raise self.unreachable("it did not answer in time, less than a minute ago")
        prepared, started = self._prepared(asked, seconds), time.monotonic()
        try:
            while True:
                with closing(self._http.send(prepared, stream=True)) as response:
                    if response.status_code == 200:
                        yield response
                        return
                    is_late = time.monotonic() + 1 > started + min(seconds, _BUSY_SECONDS)
                    if response.status_code != 429 or is_late:
                        raise self._refusal(response)
                time.sleep(1)
        except httpx.HTTPError as error:
            if self._mark and time.monotonic() - started > seconds / 2:
                self._mark.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._mark.touch()
            raise self.unreachable(error) from error

    def _prepared(self, asked: Request, seconds: float) -> httpx.Request:
        has_body = asked.method not in ("GET", "DELETE")
        query = {"namespace": asked.namespace} if asked.namespace else {}
        query |= {} if has_body else {k: v for k, v in asked.fields.items() if v is not None}
        body = json.dumps(asked.fields, ensure_ascii=False).encode(errors="replace")
        if len(body) > limits.BODY_BYTES:
            raise InputError(f"The request is {len(body):,} bytes. A server's limit is 8 MB.")
        headers = {
            "Content-Type": "application/json",
            "Idempotency-Key": asked.key,
            "Hardwon-Author": quote(asked.author),
        }
        if asked.is_queued:
            # An age and not a time, so that the two clocks needn't agree.
            headers["Hardwon-Age"] = f"{max(0.0, time.time() - asked.made):.3f}"
        return self._http.build_request(
            asked.method,
            f"{self._name}{asked.path}?{urlencode(query, errors='replace')}",
            content=body if has_body else None,
            headers=headers,
            timeout=seconds,
        )

    def _refusal(self, response: httpx.Response) -> HardwonError:
        status = response.status_code
        try:
            cause = str(json.loads(next(response.iter_bytes(2**16), b""))["error"])
        except (ValueError, LookupError, TypeError):
            # A proxy's page, or another program's. The server itself has not had the request.
            return self.unreachable(f"it answered {status} {response.reason_phrase}")
        if status in _DOWN:
            return self.unreachable(cause)
        if status in (401, 403):
            return DeniedError(f"The server {self._name} refused: {cause}")
        return _ERRORS.get(status, InputError)(cause)


def _request(
    settings: Settings, operation: Operation[Any, Any], arguments: dict[str, Any]
) -> Request:
    """Build an operation's HTTP request, redacted so that no secret is sent or queued."""
    given = {k: v for k, v in arguments.items() if k not in NOT_SENT}
    for name, value in given.items():
        if isinstance(value, str):
            limits.checked_text(value, name)
    fields = json.loads(json.dumps(given, default=serializable))
    fields = redact_record(fields) if operation.is_redacted else fields
    path = operation.path
    for name in [name for name in fields if f"{{{name}}}" in path]:
        if not (value := str(fields.pop(name))).strip(".") or "/" in value:
            raise NotFoundError(f"There is no {value!r} on the server.")
        path = path.replace(f"{{{name}}}", quote(value, safe="", errors="replace"))
    namespace = settings.namespace if settings.is_namespace_named else None
    return Request(operation.method, path, fields, random_id(), namespace, settings.author)
