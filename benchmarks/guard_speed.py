"""Time the hook with 1,000 guards in a checkout of 50,000 files, and `audit` on 1 GB.

python -m benchmarks.guard_speed [FOLDER]

FOLDER has Claude Code's transcripts of the project that this is run in. They are read as many
times as makes 1 GB, for that project's own guards.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import chdir
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import timing
from benchmarks.hook_speed import COMMAND, FLOOR, ROUNDS, Runs, add_lessons, report
from hardwon import Hardwon

GUARDS, FILES, AUDITED_BYTES = 1000, 50_000, 10**9
GIT = ["git", "-c", "user.name=a", "-c", "user.email=a@localhost", "-c", "gc.auto=0"]


def make_checkout() -> None:
    for number in range(FILES):
        (folder := Path(f"module{number // 100}")).mkdir(exist_ok=True)
        (folder / f"file{number}.go").write_text(f"package p{number}\n")
    time.sleep(1)  # git reads a file again if it is as new as the index
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "All"]):
        subprocess.run([*GIT, *arguments], check=True)
    Path("module1/file100.go").write_text("package changed\n")


def add_guards(store: Path) -> None:
    add_lessons(store, GUARDS - 1, GUARDS - 1, "brief-note")
    with Hardwon(store, "none") as hardwon:
        hardwon.teach("Lint.", on=["commit"], if_=["changed:*.go"], needs=["ran:make lint"])


def time_calls(store: Path) -> None:
    runs: Runs = defaultdict(list)
    statuses = []
    timing.hook(store, "SessionStart", "first", waits=True)
    for at in range(ROUNDS):
        call = partial(timing.hook, store, "PreToolUse", f"conversation {at}", tool_name="Bash")
        runs["bare"].append(timing.process("-c", FLOOR, store / "hardwon.db"))
        runs["a call that needs no git"].append(call(tool_input=COMMAND))
        runs["a stopped commit"].append(call(tool_input={"command": "git commit -am x"}))
        began = time.perf_counter()
        subprocess.run(["git", "status"], check=True, capture_output=True)
        statuses.append(1000 * (time.perf_counter() - began))
    report(runs)
    print(f"git status: {median(statuses):.0f} ms")


def time_audit(transcripts: Path, home: Path) -> None:
    folder = home / "projects" / re.sub(r"[^A-Za-z0-9]", "-", str(Path.cwd()))
    folder.mkdir(parents=True)
    size = copies = 0
    while size < AUDITED_BYTES:
        copies += 1
        for path in transcripts.glob("*.jsonl"):
            # With ids of its own, a copy is not taken for a fork.
            text = path.read_bytes().replace(b"toolu_", b"tool%d_" % copies)
            size += (folder / f"{copies}-{path.name}").write_bytes(text)
    os.environ["CLAUDE_CONFIG_DIR"] = str(home)
    took = timing.process("-m", "hardwon", "audit", "--json", may_warn=True)
    print(f"audit of {size / 1e9:.2f} GB: {took.ms / 1000:.0f} s, {took.megabytes:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:]:
            time_audit(Path(sys.argv[1]), Path(scratch))
        else:
            (checkout := Path(scratch, "checkout")).mkdir()
            with chdir(checkout):
                make_checkout()
                add_guards(store := Path(scratch, "store"))
                time_calls(store)
