"""Measure the comparison, with no model, on labelled pairs of things that a person typed.

python benchmarks/comparison_quality.py benchmarks/data/pairs-1.jsonl [--misses]
"""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import get_args

from hardwon.lessons.library import new_lesson
from hardwon.text.comparison import Relation, compare


def answers(path: Path) -> list[tuple[dict, str]]:
    def answer(pair: dict) -> str:
        return compare(*(new_lesson("", pair[key], "", "") for key in ("first", "then")))

    pairs = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [(pair, answer(pair)) for pair in pairs]


if __name__ == "__main__":
    answered, relations = answers(Path(sys.argv[1])), get_args(Relation)
    counts = Counter((pair["label"], answer) for pair, answer in answered)
    print(f"{'label':10}", *(f"{answer:>9}" for answer in relations))
    for label in relations:
        print(f"{label:10}", *(f"{counts[label, answer]:9}" for answer in relations))
    for pair, answer in answered if "--misses" in sys.argv else ():
        if answer != pair["label"] and {answer, pair["label"]} & {"same", "replaces"}:
            print(f"{pair['label']} as {answer}: {pair['first']} || {pair['then']}")
