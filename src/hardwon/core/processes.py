"""Run another program so that neither it nor its children outlive the call."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, TypeVar

Result = TypeVar("Result")

WAKE_SECONDS = 0.2
"""The longest that the main thread should wait on other threads without waking.

The system may give Ctrl-C to any thread, and Python acts on it only when the main one next runs.
"""
_END_BYTES = 2**22
_running: set["subprocess.Popen[bytes]"] = set()
_lock = threading.Lock()


@dataclass(frozen=True)
class Finished:
    code: int | None
    """The exit code, or None if the program ran out of time."""
    output: str
    errors: str


def run(
    command: str | Sequence[str],
    given: str,
    timeout: float,
    *,
    folder: Path | None = None,
    environment: Mapping[str, str | None] | None = None,
) -> Finished:
    """Run a shell line or a list of arguments, with `given` on its standard input.

    `environment` adds to this process's, and a variable that it gives as None is removed.
    """
    variables = {**os.environ, **(environment or {})}
    # Files, not pipes: a child may ignore its input, or leave a grandchild holding its output.
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(given.encode(errors="replace"))
        stdin.seek(0)
        process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env={name: value for name, value in variables.items() if value is not None},
            start_new_session=True,
        )
        with _ending_with_us(process):
            code = _wait(process, timeout)
        return Finished(
            code, *(both_ends(out).decode(errors="replace") for out in (stdout, stderr))
        )


def run_within(seconds: float, work: Callable[[], Result]) -> Result:
    """Work in a thread. If it takes too long, leave it behind and end the programs that it runs."""
    done = Future[Result]()

    def run() -> None:
        try:
            done.set_result(work())
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    if not wait([done], seconds).done:
        end_all()
        raise TimeoutError(f"stopped after {seconds:.0f} s")
    return done.result()


def both_ends(file: IO[bytes]) -> bytes:
    """Return what a program wrote to a file, without its middle if it is very long."""
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    if size <= 2 * _END_BYTES:
        return file.read()
    start = file.read(_END_BYTES)
    file.seek(size - _END_BYTES)
    return b"%b\n[%d bytes are left out]\n%b" % (
        start,
        size - 2 * _END_BYTES,
        file.read(_END_BYTES),
    )


def end_all() -> None:
    """End every program that is still running, before this process leaves in a hurry."""
    with _lock:
        for process in _running:
            _end(process)


@contextmanager
def _ending_with_us(process: "subprocess.Popen[bytes]") -> Iterator[None]:
    """End a program's whole group if this process dies, even by SIGKILL.

    A small shell waits on a pipe that only this process holds open.
    """
    if sys.platform == "win32":
        yield
        return
    script = f"read -r done || kill -s KILL -- -{process.pid}"
    with subprocess.Popen(
        ["/bin/sh", "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as watcher:
        try:
            yield
        finally:
            watcher.kill()


def _wait(process: "subprocess.Popen[bytes]", timeout: float) -> int | None:
    try:
        with _lock:
            _running.add(process)
        return process.wait(timeout)
    except subprocess.TimeoutExpired:
        return None
    finally:
        _end(process)
        process.wait()
        with _lock:
            _running.discard(process)


def _end(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
