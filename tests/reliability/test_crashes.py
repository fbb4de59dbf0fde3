import json
import os
import subprocess
import sys
from collections import Counter

import pytest

from hardwon import Hardwon
from tests.support.outside import ROOT

WRITER = """
import sys
from hardwon import Hardwon

hw, me = Hardwon(sys.argv[1]), sys.argv[2]
print(flush=True)
input()
for n in range(6):
    for owner in (me, "all"):
        given = {"outcome": "corrected", "conversation": f"{owner} {n}"}
        print(hw.learn("Which port?", "80.", f"No, {n}.", **given).episode.id)
    print(hw.teach(f"Writer {me} has rule {n}.").id)
"""


@pytest.mark.conformance
def test_sixteen_processes_write_at_once_and_each_write_is_there_once(address):
    environment = {**os.environ, "HARDWON_EMBEDDER": "none"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": environment}
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER, address, str(n)], **pipes)
        for n in range(16)
    ]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    acknowledged = {id for writer in writers for id in writer.communicate()[0].split()}

    assert [writer.returncode for writer in writers] == [0] * 16
    with Hardwon(address) as hw:
        stored = Counter(x.id for x in (*hw.episodes(), *hw.lessons()))
        logged = Counter(row["stored"] for row in hw.log() if "stored" in row)
    assert stored == logged == Counter(acknowledged) and len(stored) == 16 * 12 + 6


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.parametrize("work", ["learn", "import_", "reflect", "consolidate", "migrate"])
def test_forty_kills_lose_nothing_that_was_acknowledged(work):
    done = subprocess.run(
        [sys.executable, "-m", "tests.support.crashes", work, "40"],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONPATH": str(ROOT)},
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["before the end"] >= 10
