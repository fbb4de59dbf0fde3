"""Measure recall of taught rules that name no system, with no model, beside any registers.

python benchmarks/rule_recall.py benchmarks/data/rules.json [REGISTER ...]
"""

import json
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from hardwon import Hardwon


def measure(path: Path, registers: list[str]) -> dict[str, list[bool]]:
    data = json.loads(path.read_text(encoding="utf-8"))
    counted = defaultdict(list)
    with tempfile.TemporaryDirectory() as store, Hardwon(store, "none") as hardwon:
        for register in registers:
            hardwon.import_(register)
        own = [hardwon.teach(rule["lesson"]).id for rule in data["rules"]]
        for id, rule in zip(own, data["rules"], strict=True):
            for kind, message in zip(("worded", "paraphrased"), rule["messages"], strict=True):
                matches = hardwon.recall(message).matches
                counted[f"hit_{kind}"].append(any(match.id == id for match in matches))
        counted["any_card"] = [bool(hardwon.recall(text).card) for text in data["unrelated"]]
    return counted


if __name__ == "__main__":
    for name, counted in measure(Path(sys.argv[1]), sys.argv[2:]).items():
        print(f"{name:16} {sum(counted)} of {len(counted)}")
