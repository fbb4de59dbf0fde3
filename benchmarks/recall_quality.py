"""Measure recall with no model on a suite, stored beside any registers.

python benchmarks/recall_quality.py benchmarks/data/tuning-1.json [REGISTER ...] [--misses]
"""

import argparse
import json
import random
import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from hardwon import Hardwon, Recall

LOOK_ALIKES = 20


class Tally:
    """For each measure, whether each message counted toward it."""

    def __init__(self) -> None:
        self.counts: dict[str, list[tuple[bool, str]]] = defaultdict(list)

    def add(self, measure: str, counted: object, message: str) -> None:
        self.counts[measure].append((bool(counted), message))

    def rates(self) -> dict[str, float]:
        return {name: sum(c for c, _ in rows) / len(rows) for name, rows in self.counts.items()}


@contextmanager
def scratch(registers: Sequence[Path]) -> Iterator[Hardwon]:
    with tempfile.TemporaryDirectory() as store, Hardwon(store, "none") as hardwon:
        for register in registers:
            hardwon.import_(register)
        yield hardwon


def ids(found: Recall) -> list[str]:
    return [match.id for match in found.matches]


def targets(family: dict) -> list[dict]:
    return [item for item in family["items"] if item["band"] != "foil"]


def store(hardwon: Hardwon, episode: dict) -> str:
    return hardwon.learn(**episode, outcome="worked").episode.id


def renamed(text: str, system: str, name: str) -> str:
    """`text` with `system`, however it is written, replaced by `name` in the same case."""
    first, *rest = re.split(r"[-_ ]", system)
    whole = r"[-_ ]?".join(map(re.escape, [first, *rest]))
    pattern = whole if any(map(str.isdigit, system)) else f"{whole}|{re.escape(first)}"
    return re.sub(
        rf"(?<![a-z])(?i:{pattern})", lambda m: name.lower() if m[0].islower() else name, text
    )


def invented(chance: random.Random) -> str:
    syllables = (chance.choice("bdfgklmnprstvz") + chance.choice("aeiou") for _ in range(3))
    return ("".join(syllables) + chance.choice("lnrsx")).title()


def measure_suite(suite: dict, registers: Sequence[Path], tally: Tally) -> None:
    with scratch(registers) as hardwon:
        own = {family["id"]: store(hardwon, family["episode"]) for family in suite["families"]}
        for family in suite["families"]:
            for item in targets(family):
                found = ids(hardwon.recall(item["prompt"]))
                tally.add(f"hit_{item['link']}", own[family["id"]] in found, item["prompt"])
        for message in suite["unrelated"]:
            found = hardwon.recall(message)
            tally.add("false_card", set(ids(found)) & set(own.values()), message)
            tally.add("any_card", found.card, message)


def measure_crowd(suite: dict, registers: Sequence[Path], tally: Tally) -> None:
    chance = random.Random(0)
    families = [f for f in suite["families"] if all(t["link"] == "named" for t in targets(f))]
    with scratch(registers) as hardwon:
        own = {family["id"]: store(hardwon, family["episode"]) for family in families}
        for family in families * LOOK_ALIKES:
            name = invented(chance)
            store(
                hardwon,
                {k: renamed(v, family["system"], name) for k, v in family["episode"].items()},
            )
        for family in families:
            for prompt in (item["prompt"] for item in targets(family)):
                leads = ids(hardwon.recall(prompt))[:1] == [own[family["id"]]]
                tally.add("leads_in_crowd", leads, prompt)
                if (unseen := renamed(prompt, family["system"], invented(chance))) != prompt:
                    tally.add("wrong_system", hardwon.recall(unseen).matches, unseen)


def measure_rules(rules: dict, registers: Sequence[Path], tally: Tally) -> None:
    with scratch(registers) as hardwon:
        own = [hardwon.teach(rule["lesson"]).id for rule in rules["rules"]]
        for id, rule in zip(own, rules["rules"], strict=True):
            for kind, message in zip(("worded", "paraphrased"), rule["messages"], strict=True):
                tally.add(f"hit_{kind}", id in ids(hardwon.recall(message)), message)
        for message in rules["unrelated"]:
            tally.add("any_card", hardwon.recall(message).card, message)


def measure(path: Path, registers: Sequence[Path] = ()) -> Tally:
    data, tally = json.loads(path.read_text(encoding="utf-8")), Tally()
    for step in (measure_rules,) if "rules" in data else (measure_suite, measure_crowd):
        step(data, registers, tally)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", type=Path)
    parser.add_argument("registers", type=Path, nargs="*")
    parser.add_argument("--misses", action="store_true", help="list what went wrong")
    arguments = parser.parse_args()
    tally = measure(arguments.suite, arguments.registers)
    for name, rate in tally.rates().items():
        rows = tally.counts[name]
        print(f"{name:16} {rate:6.1%}  {sum(counted for counted, _ in rows)} of {len(rows)}")
        is_good = name.startswith(("hit", "leads"))
        for message in (m for counted, m in rows if arguments.misses and counted != is_good):
            print(f"    {message}")


if __name__ == "__main__":
    main()
