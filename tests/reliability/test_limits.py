"""Each stated limit refuses by name, in a process that has too little memory to do otherwise."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.command import HARDWON

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's ulimit")

CAPPED = 'ulimit -d 200000 -t 20; exec "$@"'
LONG = "word " * 2**18


def sparse(name, size, start=""):
    Path(name).write_text(start)
    os.truncate(name, size)
    return name


def written(name, *pieces):
    with Path(name).open("w") as file:
        file.writelines(pieces)
    return name


def endless(name, start):
    """One line of 250 MB."""
    return written(name, start, *[LONG] * 200)


@pytest.mark.parametrize(
    ("arguments", "limit"),
    [
        (lambda: ["import", sparse("a.md", 2**30 + 1)], "1 GB"),
        (lambda: ["runs", "import", sparse("a.json", 2**30 + 1)], "1 GB"),
        (lambda: ["learn", sparse("a.jsonl", 2**30 + 1)], "1 GB"),
        (lambda: ["import", written("a.json", "[" * 10**6)], "100 deep"),
        (lambda: ["import", written("a.jsonl", json.dumps({"lesson": LONG}))], "1 MB"),
        (lambda: ["import", endless("a.md", "- ")], "1 MB"),
        (lambda: ["import", endless("a.csv", "lesson\n")], "1 MB"),
        (lambda: ["import", endless("a.jsonl", '{"lesson": "')], "1 MB"),
        (lambda: ["recall", "--each", endless("a.jsonl", '{"message": "')], "1 MB"),
        (lambda: ["recall", "-"], "1 MB"),
        (lambda: ["hook", "claude-code"], "1 MB"),
        (lambda: sparse("hardwon.toml", 2**30) and ["mode"], "64 kB"),
    ],
)
def test_input_over_a_limit_is_refused_unread(store, tmp_path, arguments, limit):
    given = arguments()
    with Path("/dev/zero").open() as without_end:
        command = ["bash", "-c", CAPPED, "-", *HARDWON, *given, "--store", store]
        done = subprocess.run(command, stdin=without_end, capture_output=True, text=True)
    for file in tmp_path.glob("*.*"):
        file.unlink()

    assert done.returncode == (given[0] != "hook")
    assert limit in done.stderr and "Traceback" not in done.stderr, done.stderr
