"""Time and memory of whole commands, at a usual size and at ten times that. No embedder is used.

`mode` does next to nothing, so its time is the start-up.

python -m benchmarks.growth
"""

import csv
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from benchmarks import corpus, timing
from hardwon import Episode
from hardwon.store.export import export_lines

_EXPERIENCES, _MESSAGE_CHARS, _STEPS = 2000, 90_000, 100


def _write_inputs(times: int) -> None:
    experiences = list(corpus.experiences(_EXPERIENCES * times))
    texts = [" ".join(experience.text.split()) for experience in experiences]
    Path("rules.md").write_text("".join(f"- {text}\n" for text in texts), encoding="utf-8")
    with Path("rules.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([text] for text in ("lesson", *texts))
    # One report in ten is repeated, so that there is something to consolidate.
    episodes = [x for x in experiences if isinstance(x, Episode)][::10]
    again = (replace(x, id=f"again-{x.id}", conversation=x.id) for x in episodes)
    Path("all.jsonl").write_text("\n".join(export_lines([*experiences, *again])), encoding="utf-8")
    long = "\n".join(texts)[: _MESSAGE_CHARS * times]
    said = {"message": long, "task": "Why?", "answer": "So.", "feedback": long, "outcome": "failed"}
    Path("long.jsonl").write_text(json.dumps(said))
    tries = [{"worker": "a", "exit_code": 0}, {"worker": "b", "exit_code": 1}]
    steps = [{"id": f"s{n}", "brief": texts[n], "attempts": tries} for n in range(_STEPS * times)]
    Path("run").mkdir()
    Path("run/run.json").write_text(json.dumps({"steps": steps}))
    for step in steps:
        for worker in "ab":
            Path(f"run/{step['id']}__{worker}.output").write_text(long[:5000], encoding="utf-8")


def measure(times: int) -> Iterator[tuple[str, timing.Took]]:
    commands = (
        ("import rules.md", "a"),
        ("import rules.csv", "b"),
        *(
            (c, "c")
            for c in ("import all.jsonl", "export out.jsonl", "consolidate", "stats", "mode")
        ),
        *((c, "c") for c in ("recall --each long.jsonl", "learn long.jsonl", "undo")),
        ("runs import run", "d"),
        ("lessons reflect run --dry-run", "d"),
    )
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        _write_inputs(times)
        for command, store in commands:
            arguments = ("-m", "hardwon", *command.split(), "--store", store)
            yield command, timing.process(*arguments, may_warn=True)


if __name__ == "__main__":
    os.environ["HARDWON_EMBEDDER"] = "none"
    usual = dict(measure(1))
    for command, large in measure(10):
        both = (usual[command], large)
        seconds, megabytes = (
            [round(x.ms / 1e3, 2) for x in both],
            [round(x.megabytes) for x in both],
        )
        print(json.dumps({"command": command, "s": seconds, "MB": megabytes}), flush=True)
