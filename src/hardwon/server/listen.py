"""Open the port, and serve on it until the process is told to stop."""

import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn

from hardwon.core.errors import InputError
from hardwon.models.embedder import NoEmbedderError
from hardwon.server.app import make_app
from hardwon.server.policy import Policy
from hardwon.store.workspace import Workspace

_SHUTDOWN_SECONDS = 10


def serve(
    home: Workspace,
    policy: Policy,
    port: int,
    tls: tuple[Path, Path] | None,
    on_ready: Callable[[str], None],
) -> None:
    """Serve until the process is stopped.

    `tls` is a certificate and its key. `on_ready` is given the server's address.
    """
    tokens = home.store.tokens.all()
    if policy.is_exposed and all(token.revoked for token in tokens):
        raise InputError(
            "Other machines could reach this server, so it needs tokens. "
            "Make one with `hardwon tokens create NAME`, on the same store."
        )
    config = uvicorn.Config(
        make_app(home, policy),
        log_level="warning",
        access_log=False,
        server_header=False,
        ws="none",
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
        ssl_certfile=tls[0] if tls else None,
        ssl_keyfile=tls[1] if tls else None,
    )
    try:
        config.load()
    except (ssl.SSLError, OSError) as error:
        raise InputError(f"The certificate and its key can't be used: {error}") from error
    with suppress(NoEmbedderError):  # each lookup will say so
        home.embedder.embed(["Load it now, so that the first lookup doesn't wait."])
    with _listener(policy.host, port) as listener, suppress(KeyboardInterrupt):
        name = f"[{policy.host}]" if ":" in policy.host else policy.host
        on_ready(f"{'https' if tls else 'http'}://{name}:{listener.getsockname()[1]}")
        uvicorn.Server(config).run([listener])


def _listener(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise InputError(f"It can't listen on {host}, port {port}: {error.strerror}.") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
