"""Kill a piece of work at seeded points, and check what it leaves. It forks, so it runs apart.

python -m tests.support.crashes WORK KILLS
"""

import json
import os
import random
import shutil
import signal
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from hardwon import Hardwon
from tests.support.episodes import BUILD, METER
from tests.support.outside import ROOT
from tests.support.runs import proposal, write_run

OLDEST = ROOT / "tests" / "reliability" / "released" / "1"
WRITES = {"execute", "commit", "open", "writelines", "replace", "unlink", "mkdir", "close"}


def learn(hw):
    for report in (METER, BUILD, {**METER, "feedback": "remember: Zephra deploys need --slow"}):
        learned = hw.learn(**report)
        yield (learned.episode or learned.lesson).id


def import_(hw):
    hw.import_("rules.md")
    yield from (lesson.id for lesson in hw.lessons())


def reflect(hw):
    for run in hw.runs():
        yield hw.reflect(run.id).steps[0].lesson_id


def consolidate(hw):
    yield from (lesson.id for lesson in hw.consolidate().lessons)


def migrate(hw):
    yield from (episode.id for episode in hw.episodes())


def prepare(work):
    """The store that each try starts from, and the files that the work reads."""
    Path("rules.md").write_text("".join(f"- Rack {n} holds node-{n}.\n" for n in range(20)))
    Path("answer.json").write_text(json.dumps(proposal()))
    if work is migrate:
        Path("start").mkdir()
        shutil.copy(OLDEST / "hardwon.db", "start")
    with Hardwon("start") as hw:
        for name in ("r1", "r2") if work is reflect else ():
            hw.import_runs(write_run(Path(name), files={"csv__ann.diff": name}))
        for conversation in "ab" if work is consolidate else ():
            for report in (METER, BUILD):
                hw.learn(**report, conversation=conversation)
    Path("start").mkdir(exist_ok=True)


def opened(work):
    return Hardwon("store", "command:cat answer.json" if work is reflect else None)


def afresh():
    shutil.rmtree("store", ignore_errors=True)
    shutil.copytree("start", "store")


def run(work, on_write, acknowledge):
    sys.setprofile(lambda _, event, f: event == "c_call" and f.__name__ in WRITES and on_write())
    with opened(work) as hw:
        for id in work(hw):
            acknowledge(id)
    sys.setprofile(None)


def killed_at(work, point, delay):
    """What was acknowledged. The signal is not caught, and may land inside SQLite."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        points = iter(range(point, -(2**32), -1))
        try:
            run(
                work,
                lambda: next(points) == 0 and signal.setitimer(signal.ITIMER_REAL, delay),
                lambda id: os.write(writing, f"{id} ".encode()),
            )
            os.kill(os.getpid(), signal.SIGALRM)
        finally:
            os._exit(1)
    os.close(writing)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGALRM
    with os.fdopen(reading) as acknowledged:
        return acknowledged.read().split()


def state(hw):
    return {x.id: getattr(x, "support", 0) for x in (*hw.episodes(), *hw.lessons())}


def check(work, acknowledged, whole):
    with opened(work) as hw:
        left = state(hw)
        assert set(acknowledged) <= left.keys() <= whole.keys()
        assert work in (learn, reflect) or left in (whole, {id: 0 for id in whole if not whole[id]})
        list(work(hw))
        assert state(hw) == whole
        last = hw.teach("One more write mends the mirror.")
        files = {path.stem for path in Path("store/lessons").iterdir()}
        assert files >= {lesson.id for lesson in hw.lessons()} and last.id in files
    with closing(sqlite3.connect("store/hardwon.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert database.execute("PRAGMA foreign_key_check").fetchall() == []
        database.execute("INSERT INTO words (words) VALUES ('integrity-check')")
        indexed = "SELECT seq FROM experiences WHERE standing NOT IN ('replaced', 'faded')"
        for table in ("rowid FROM words", "seq FROM vectors"):
            assert sorted(database.execute(f"SELECT {table}")) == sorted(database.execute(indexed))


def main(work, kills):
    prepare(work)
    for _ in range(2):  # the first time loads what is loaded once
        writes = []
        afresh()
        run(work, lambda: writes.append(None), len)  # noqa: B023
    with opened(work) as hw:
        whole = state(hw)
    chance, cut_short = random.Random(work.__name__), 0
    for _ in range(kills):
        afresh()
        point = chance.randrange(len(writes))
        acknowledged = killed_at(work, point, chance.uniform(1e-6, 5e-4))
        check(work, acknowledged, whole)
        cut_short += len(set(acknowledged)) < len(whole)
    print(json.dumps({"kills": kills, "before the end": cut_short, "points": len(writes)}))


if __name__ == "__main__":
    main(globals()[sys.argv[1]], int(sys.argv[2]))
