"""Time the hook's events beside a bare Python, with the worker running as it would.

python -m benchmarks.hook_speed CONVERSATIONS.jsonl ...

The first table is for 10,000 experiences and 500 rules, of which 100 are guards. The second is for
the last turns of each history, in a store that its earlier turns filled.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import stores, timing
from hardwon import Hardwon
from hardwon.core.records import Target
from hardwon.guards.triggers import parse_triggers
from hardwon.rules.library import new_lesson
from hardwon.store.export import export_lines

EXPERIENCES, RULES, ROUNDS, TIMED_TURNS = 10_000, 500, 30, 12
FLOOR = "import json, sqlite3, sys; sqlite3.connect(sys.argv[1]).execute('SELECT * FROM switches')"
TRIGGERS = ("command:tool{n} deploy", "path:**/generated{n}/**", r"text:legacy_{n}\(\w+")
COMMAND = {"command": "cd web && git status --short && npm test 2>&1 | tail -20"}
EDIT = {"file_path": "src/app.py", "content": "total = add(total, row)\n" * 400}
ANSWER = "I moved the button into the header, and updated the two tests that looked for it. " * 8

Runs = dict[str, list[timing.Took]]


def add_lessons(store: Path, count: int, guarded: int, target: Target) -> None:
    lessons = (
        replace(
            new_lesson("default", f"Keep module {n} free of calls to tool{n}.", "", "taught"),
            target=target,
            triggers=parse_triggers([TRIGGERS[n % 3].format(n=n)] if n < guarded else []),
        )
        for n in range(count)
    )
    (file := store.with_name("lessons.jsonl")).write_text("\n".join(export_lines(lessons)))
    with Hardwon(store, "none") as hardwon:
        hardwon.import_(file)


def time_events(store: Path, prompts: list[str]) -> Runs:
    """The worker of each prompt runs beside the calls that follow it, and half the floors."""
    runs: Runs = defaultdict(list)

    def floor() -> None:
        runs["bare"].append(timing.process("-c", FLOOR, store / "hardwon.db"))

    for at, prompt in enumerate(prompts):
        event = partial(timing.hook, store, session=f"conversation {at}")
        floor()
        runs["conversation's start"].append(event("SessionStart"))
        took = event("UserPromptSubmit", prompt=prompt)
        for name, tool, given in (("command", "Bash", COMMAND), ("edit", "Write", EDIT)):
            runs[f"before a {name}"].append(event("PreToolUse", tool_name=tool, tool_input=given))
            runs[f"after a {name}"].append(event("PostToolUse", tool_name=tool, tool_input=given))
        stopped = {"tool_name": "Bash", "tool_input": {"command": "tool3 deploy"}}
        runs["stopped call"].append(event("PreToolUse", **stopped))
        wait_for_worker(store)
        floor()
        runs["turn's end"].append(event("Stop", last_assistant_message=ANSWER))
        wait_for_worker(store)
        runs[kind_of_last_prompt(store)].append(took)
    return runs


def time_turns(turns: list[dict], store: Path, runs: Runs) -> None:
    embedder = timing.embedder_folder()
    with Hardwon(store, "none") as hardwon:
        hardwon.teach("The Velmora meter reads 37.5 kWh high.")
    timing.hook(store, "SessionStart", "first", waits=True)
    for turn in turns:
        event = partial(timing.hook, store, session=turn["conversation"])
        runs["bare"].append(timing.process("-c", FLOOR, store / "hardwon.db"))
        took = event("UserPromptSubmit", prompt=turn["prompt"], waits=True)
        ended = event("Stop", last_assistant_message=turn.get("answer", ""), waits=True)
        runs["worker's CPU for a turn"].append(timing.Took(took.worker_ms + ended.worker_ms, 0))
        runs[kind_of_last_prompt(store)].append(took)
        # Few real prompts match a key, so each is sent again with a name that does.
        message = f"What does Velmora read? {turn['prompt'][:500]}"
        runs["embedder"].append(timing.process(timing.HERE / "floor.py", embedder, message))
        fresh = partial(timing.hook, store, session=f"named {len(runs['embedder'])}", waits=True)
        fresh("SessionStart")
        runs["full lookup, named"].append(fresh("UserPromptSubmit", prompt=message))


def filled(turns: list[dict], folder: Path) -> Path:
    history, store = folder / "history.jsonl", folder / "store"
    history.write_text("\n".join(map(json.dumps, turns)), encoding="utf-8")
    command = [sys.executable, "-m", "hardwon", "replay", history, "--keep", store]
    subprocess.run(command, check=True, capture_output=True)
    return store


def kind_of_last_prompt(store: Path) -> str:
    with Hardwon(store, "none") as hardwon:
        *_, row = (row for row in hardwon.log(last=20) if row["event"] in ("lookup", "skip"))
    is_full = row["event"] == "lookup" and not row.get("by_words_alone")
    return "full lookup" if is_full else "prompt with no key"


def wait_for_worker(store: Path) -> None:
    while subprocess.run(["pgrep", "-f", f"hardwon.worker.*{store}"], capture_output=True).stdout:
        time.sleep(0.05)


def report(runs: Runs) -> None:
    for name, each in runs.items():
        ms, floor = median(x.ms for x in each), "embedder" if "full" in name else "bare"
        times = (
            f", {ms / median(x.ms for x in runs[floor]):.2f} times {floor}" if floor in runs else ""
        )
        print(f"{name} ({len(each)}): {ms:.0f} ms{times}, {max(x.megabytes for x in each):.0f} MB")


if __name__ == "__main__":
    histories = [
        sorted(map(json.loads, Path(name).read_bytes().splitlines()), key=lambda turn: turn["time"])
        for name in sys.argv[1:]
    ]
    stores.SCRATCH.mkdir(exist_ok=True)
    large = Path(stores.filled(stores.SCRATCH / f"sqlite-{EXPERIENCES}", EXPERIENCES))
    with stores.copied(large) as store:
        add_lessons(store, RULES, RULES // 5, "rules")
        timing.hook(store, "SessionStart", "first", waits=True)
        real = [turn["prompt"] for history in histories for turn in history]
        report(time_events(store, real[:: len(real) // ROUNDS][:ROUNDS]))
    print()
    runs: Runs = defaultdict(list)
    for history in histories:
        with tempfile.TemporaryDirectory() as folder:
            time_turns(history[-TIMED_TURNS:], filled(history[:-TIMED_TURNS], Path(folder)), runs)
    report(runs)
