"""What the hook finds by its keys, and what is made of a system that is mentioned in passing.

python -m benchmarks.hook_recall SUITE ...
"""

import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

from hardwon import Hardwon
from hardwon.core.text.names import find_names

ASIDES = (
    "I noticed while I was waiting for the {} export.",
    "Nothing like that ever happens with {}.",
    "(Unrelated, but we start with {} next week.)",
)
SECOND, UNSEEN = "Drovanek", "Plimsorra"


def measure(suite: Path) -> dict[str, float]:
    """Tell each episode to the hook, and ask each item in a conversation of its own."""
    given = json.loads(suite.read_text(encoding="utf-8"))
    families = given["families"]
    told = [
        (family["id"], {"prompt": prompt, "answer": answer})
        for family in families
        for episode in [family["episode"]]
        for prompt, answer in (
            (episode["task"], episode["answer"]),
            (episode["feedback"], "Noted."),
        )
    ]
    items = [(f["id"], i["link"], i["prompt"]) for f in families for i in f["items"] if "link" in i]
    items += [(None, "unrelated", prompt) for prompt in given["unrelated"]]
    asked = [(f"item {at}", {"prompt": item[2]}) for at, item in enumerate(items)]
    played = _replayed([*told, *asked])
    stored = defaultdict(set)
    for turn in played[: len(told)]:
        stored[turn["conversation"]].update(one["id"] for one in turn["stored"])
    hits = defaultdict(list)
    for (family, link, _), turn in zip(items, played[len(told) :], strict=True):
        hits[link].append(bool(stored[family] & {*turn["shown"]} if family else turn["card"]))
    return {link: round(mean(each), 3) for link, each in hits.items()}


def in_passing(suite: Path) -> dict[str, float]:
    """Add an aside on a second system to each report, and ask the same of that and of a third."""
    hits = defaultdict(list)
    for at, family in enumerate(json.loads(suite.read_text(encoding="utf-8"))["families"]):
        episode = family["episode"]
        systems = (name.written for name in find_names(episode["task"]) if name.is_system)
        named = [item["prompt"] for item in family["items"] if item.get("link") == "named"]
        if not (system := next((one for one in systems if all(one in p for p in named[:1])), None)):
            continue
        feedback = f"{episode['feedback']} {ASIDES[at % len(ASIDES)].format(SECOND)}"
        for outcome in ("worked", "corrected"):
            with tempfile.TemporaryDirectory() as store, Hardwon(store, "none") as hardwon:
                hardwon.learn(episode["task"], episode["answer"], feedback, outcome=outcome)
                for prompt in (prompt for prompt in named if system in prompt):
                    for kind, name in (("own", system), ("second", SECOND), ("unseen", UNSEEN)):
                        hits[kind].append(
                            bool(hardwon.recall(prompt.replace(system, name)).matches)
                        )
    return {"asked": len(hits["own"])} | {kind: round(mean(x), 3) for kind, x in hits.items()}


def _replayed(turns: list[tuple[str, dict]]) -> list[dict]:
    lines = (
        json.dumps(
            {"conversation": within, "time": f"2026-01-05T{at // 60:02}:{at % 60:02}Z", **turn}
        )
        for at, (within, turn) in enumerate(turns)
    )
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "turns.jsonl")).write_text("\n".join(lines), encoding="utf-8")
        command = [sys.executable, "-m", "hardwon", "replay", file, "--json"]
        done = subprocess.run(command, check=True, capture_output=True)
    return list(map(json.loads, done.stdout.splitlines()))


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        print(path.name, measure(path), in_passing(path))
