"""Measure capture with no model on labelled follow-ups.

python benchmarks/capture_quality.py benchmarks/data/follow-ups.jsonl
"""

import json
import sys
import tempfile
from pathlib import Path

from hardwon import Hardwon


def measure(path: Path) -> dict[str, float]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    with tempfile.TemporaryDirectory() as store, Hardwon(store, "none") as hardwon:
        pairs = [
            (row["label"], hardwon.learn(row["task"], row["answer"], row["feedback"]).outcome)
            for row in rows
        ]
    reports = sum(truth != "none" for truth, _ in pairs)
    captured = sum(found != "none" for _, found in pairs)
    right = sum("none" not in pair for pair in pairs)
    return {
        "reports": reports,
        "captured": captured,
        "precision": right / captured,
        "recall": right / reports,
        "swapped": sum(set(pair) == {"worked", "failed"} for pair in pairs),
        "same_outcome": sum(truth == found != "none" for truth, found in pairs) / right,
    }


if __name__ == "__main__":
    for name, figure in measure(Path(sys.argv[1])).items():
        print(f"{name:14} {figure:.3g}")
