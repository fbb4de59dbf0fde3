"""What every request must pass before any route sees it, and the counts for Prometheus.

No label of those tells of a namespace or an author.
"""

import math
import time
from collections import OrderedDict

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hardwon.core import limits
from hardwon.core.errors import HardwonError
from hardwon.core.json_files import parse_json
from hardwon.server.auth import TOKEN_COOKIE, identify
from hardwon.server.error_responses import is_for_programs, refusal
from hardwon.server.policy import Policy
from hardwon.store.workspace import Workspace

_BURST_SECONDS = 3
_MOST_CLIENTS = 10_000


class RateLimiter:
    """Each client's bucket fills at `rate` a second. Only the event loop's thread uses it."""

    def __init__(self, rate: float) -> None:
        self._rate = rate
        self._size = max(1.0, rate * _BURST_SECONDS)
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take_or_retry_after(self, client: str) -> float:
        """Take a request from the bucket and give 0, or else the seconds until it has one."""
        now = time.monotonic()
        level, then = self._buckets.pop(client, (self._size, now))
        level = min(self._size, level + (now - then) * self._rate)
        self._buckets[client] = (level - 1 if level >= 1 else level, now)
        if len(self._buckets) > _MOST_CLIENTS:
            self._buckets.popitem(last=False)
        return max(0.0, (1 - level) / self._rate)


_METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


class MetricsMiddleware:
    def __init__(self, app: ASGIApp, registry: CollectorRegistry) -> None:
        self._app = app
        self._requests = Counter(
            "hardwon_requests",
            "Requests answered.",
            ["method", "route", "status"],
            registry=registry,
        )
        self._seconds = Histogram(
            "hardwon_request_seconds", "Time to answer.", ["method", "route"], registry=registry
        )
        ProcessCollector(registry=registry)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started, status = time.perf_counter(), 500

        async def send_noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, receive, send_noting)
        finally:
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = getattr(scope.get("route"), "path", "other")
            self._requests.labels(method, route, status).inc()
            self._seconds.labels(method, route).observe(time.perf_counter() - started)


_OPEN = ("/health", "/openapi.json", "/docs", "/sign-in", "/sign-out")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; script-src 'self'; "
    "connect-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_TOO_LARGE = "The request is over the limit of 8 MB."


class RequestChecks:
    def __init__(self, app: ASGIApp, home: Workspace, policy: Policy) -> None:
        self._app = app
        self._home = home
        self._policy = policy
        self._buckets = RateLimiter(policy.rate)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        request = Request(scope, receive)
        try:
            self._check_site(request)
            await self._admit(request)
            body = await _body(request)
        except (HTTPException, HardwonError) as error:
            await refusal(request, error)(scope, receive, send_safely)
        except ClientDisconnect:
            pass
        else:
            await self._app(scope, _replaying(body, receive), send_safely)

    def _check_site(self, request: Request) -> None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        if not self._policy.answers_to(host):
            raise HTTPException(403, "It doesn't answer to this name. `--allow-host` adds one.")
        site = request.headers.get("sec-fetch-site", "none")
        is_link = request.method == "GET" and not is_for_programs(request)
        is_foreign = site not in ("none", "same-origin") and not is_link
        if is_foreign or (origin is not None and not self._policy.trusts(origin, host)):
            raise HTTPException(403, "The request comes from another site.")

    async def _admit(self, request: Request) -> None:
        path: str = request.scope["path"]
        is_open, identity = path in _OPEN or path.startswith("/static/"), None
        if not is_open:
            given = (self._home, request, _secret(request), self._policy.is_exposed)
            identity = request.state.identity = await run_in_threadpool(identify, *given)
        address = request.client.host if request.client else ""
        if wait := self._buckets.take_or_retry_after(
            identity.token.id if identity and identity.token else address
        ):
            raise HTTPException(429, "Too many requests.", {"Retry-After": str(math.ceil(wait))})
        if not (identity or is_open):
            cause = "This needs a token that has not been revoked. Clients read HARDWON_TOKEN."
            raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


def _secret(request: Request) -> str | None:
    """Return a request's token. The cookie counts only on the page, whose forms are protected."""
    scheme, _, secret = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return secret.strip()
    return None if is_for_programs(request) else request.cookies.get(TOKEN_COOKIE)


async def _body(request: Request) -> bytes:
    if int(request.headers.get("content-length", 0)) > limits.BODY_BYTES:
        raise HTTPException(413, _TOO_LARGE)
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.BODY_BYTES:
            raise HTTPException(413, _TOO_LARGE)
    if body and is_for_programs(request):
        if not request.headers.get("content-type", "").lower().startswith("application/json"):
            raise HTTPException(415, "Send JSON, with Content-Type: application/json.")
        await run_in_threadpool(parse_json, body.decode("utf-8-sig", "replace"), "The body,")
    return bytes(body)


def _replaying(body: bytes, receive: Receive) -> Receive:
    unread: list[Message] = [{"type": "http.request", "body": body}]

    async def replay() -> Message:
        return unread.pop() if unread else await receive()

    return replay
