"""A hardwon server on loopback: in a thread, which is quick, or as the command itself."""

import json
import socket
import subprocess
import threading
from contextlib import closing, contextmanager

import uvicorn

from hardwon.core.config.settings import load_settings
from hardwon.server.app import make_app
from hardwon.server.policy import Policy
from hardwon.store.workspace import Workspace
from tests.support.command import HARDWON
from tests.support.outside import wait_until


@contextmanager
def serving(store, model=None, port=0, rate=10_000, names=()):
    home = Workspace.open(load_settings(store, model))
    app = make_app(home, Policy("127.0.0.1", names, rate))
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, ws="none"))
    with closing(home.store), socket.create_server(("127.0.0.1", port)) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        try:
            wait_until(lambda: server.started)
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def serve_command(store, *flags, port=0):
    """The process, with its `url`."""
    command = [*HARDWON, "serve", "--json", "--store", store, "--port", port, *flags]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        try:
            process.url = json.loads(process.stdout.readline())["url"]
            yield process
        finally:
            process.kill()
