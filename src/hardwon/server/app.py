"""Put the routes, the page, the middleware and the thread for maintenance together."""

import logging
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from mcp.server.mcpserver.exceptions import ToolError
from mcp.server.transport_security import TransportSecuritySettings
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException

from hardwon.core import limits
from hardwon.core.errors import HardwonError
from hardwon.core.records import OPERATOR, Access
from hardwon.server import page
from hardwon.server.auth import identity_of
from hardwon.server.error_responses import refusal
from hardwon.server.mcp import make_server
from hardwon.server.middleware import MetricsMiddleware, RequestChecks
from hardwon.server.page import actions, ledger, reference, trying, views
from hardwon.server.policy import Policy
from hardwon.server.routes import api_routes
from hardwon.store.backend import Local
from hardwon.store.workspace import Workspace
from hardwon.transfer import maintenance

_PAUSE_SECONDS = 1.0
_TURN_SECONDS = 60.0

_log = logging.getLogger("uvicorn.error")


class Worker:
    """What is left when it stops is still in the store, for the next request to any server."""

    def __init__(self) -> None:
        self._touched: dict[str, Workspace] = {}
        self._stopping = threading.Event()

    def note(self, space: Workspace) -> None:
        self._touched[space.namespace] = space

    def start(self) -> None:
        threading.Thread(target=self._work, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()

    def _work(self) -> None:
        while not self._stopping.wait(_PAUSE_SECONDS):
            for namespace in list(self._touched):
                space = self._touched.pop(namespace)
                _do(replace(space, settings=replace(space.settings, author=OPERATOR)))


def _do(space: Workspace) -> None:
    try:
        if maintenance.are_due(space):
            maintenance.do(space, time.monotonic() + _TURN_SECONDS)
    except Exception as error:
        _log.error("Maintenance failed: %s", error, exc_info=not isinstance(error, HardwonError))


def make_app(home: Workspace, policy: Policy) -> FastAPI:
    worker, registry = Worker(), CollectorRegistry()
    tools = _mcp_app(worker)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        worker.start()
        async with tools.router.lifespan_context(tools):
            yield
        worker.stop()

    app = FastAPI(
        title="hardwon",
        version=version("hardwon"),
        summary="Lets AI agents learn from how their work turned out.",
        lifespan=lifespan,
        docs_url=None,  # FastAPI's own pages come from a CDN
        redoc_url=None,
    )
    app.state.home = home
    app.include_router(api_routes(worker.note))

    @app.get("/health", tags=["Server"], operation_id="health")
    def health() -> dict[str, str]:
        """200 if the store answers, and 503 if not. It needs no token."""
        home.store.switches.get()
        return {"status": "ok"}

    @app.get("/metrics", tags=["Server"], operation_id="metrics", response_class=Response)
    def metrics() -> Response:
        """This process's requests and their times, for Prometheus."""
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

    for pages in (actions, views, ledger, trying, reference):
        app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(directory=Path(page.__file__).with_name("static")))
    app.router.routes += tools.routes
    for kind in (HardwonError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, refusal)
    app.add_middleware(RequestChecks, home=home, policy=policy)
    app.add_middleware(MetricsMiddleware, registry=registry)
    return app


def _mcp_app(worker: Worker) -> Starlette:
    def backend_for(request: Request, needed: Access) -> Local:
        try:
            space = identity_of(request).space(needed)
        except HTTPException as error:
            raise ToolError(error.detail) from error
        worker.note(space)
        return Local(space)

    return make_server(backend_for).streamable_http_app(
        json_response=True,
        stateless_http=True,
        max_request_body_size=limits.BODY_BYTES,
        # The guard checks Host and Origin, for every route alike.
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),
    )
