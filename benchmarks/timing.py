"""Time whole processes and calls."""

import json
import os
import secrets
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from huggingface_hub import hf_hub_download

from hardwon.core.config.settings import DEFAULT_EMBEDDER

HERE = Path(__file__).parent
# A process starts with its parent's peak memory as its own, so a small one stands between.
_METER = """
import ctypes, os, resource, subprocess, sys, time
ctypes.CDLL(None).prctl(36, 1)  # PR_SET_CHILD_SUBREAPER: a detached worker becomes a child of this
started = time.perf_counter()
subprocess.run(sys.argv[2:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
try:
    print(sum(os.wait3(0)[2][:2]) if sys.argv[1] == "True" else 0)
except ChildProcessError:
    print(0)
"""


@dataclass(frozen=True)
class Took:
    ms: float
    megabytes: float
    worker_ms: float = 0
    """The CPU time of the worker that it started, if that was waited for."""


def process(
    *arguments: object, given: str = "", may_warn: bool = False, waits: bool = False
) -> Took:
    """Of this Python, with these arguments. A hook that warns has not done its work."""
    command = [sys.executable, "-c", _METER, str(waits), sys.executable, *map(str, arguments)]
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    done = subprocess.run(command, input=given, capture_output=True, text=True, env=environment)
    if done.returncode or ("hardwon:" in done.stderr and not may_warn):
        raise RuntimeError(done.stderr)
    seconds, kilobytes, worked = map(float, done.stdout.split())
    return Took(seconds * 1e3, kilobytes / 1024, worked * 1e3)


def typical(runs: Sequence[Took]) -> dict[str, int]:
    return {"ms": round(median(r.ms for r in runs)), "MB": round(max(r.megabytes for r in runs))}


def hook(store: Path, event: str, session: str, *, waits: bool = False, **fields: object) -> Took:
    payload = json.dumps({"hook_event_name": event, "session_id": session, **fields})
    return process(
        "-P", "-m", "hardwon", "hook", "claude-code", "--store", store, given=payload, waits=waits
    )


def prompt(store: Path, message: str, **fields: object) -> Took:
    """A prompt in the middle of a conversation, which is checked as a report and looked up."""
    session = secrets.token_hex(4)
    hook(store, "UserPromptSubmit", session, prompt="continue", waits=True, **fields)
    hook(store, "Stop", session, last_assistant_message="I changed the setting.", **fields)
    return hook(
        store, "UserPromptSubmit", session, prompt=f"Next thing. {message}", waits=True, **fields
    )


def embedder_folder() -> Path:
    repository, _, revision = DEFAULT_EMBEDDER.partition("@")
    hf_hub_download(repository, "onnx/model_quantized.onnx", revision=revision)
    return Path(hf_hub_download(repository, "tokenizer.json", revision=revision)).parent


def percentiles(call: Callable[[str], object], messages: Iterable[str]) -> dict[str, float]:
    """In a warm process: after one call that isn't counted."""
    call("Load whatever is loaded once.")
    times = []
    for message in messages:
        started = time.perf_counter()
        call(message)
        times.append((time.perf_counter() - started) * 1e3)
    times.sort()
    return {"p50": round(median(times), 1), "p95": round(times[int(0.95 * len(times))], 1)}
