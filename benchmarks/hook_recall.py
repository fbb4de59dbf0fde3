"""What the hook finds by its keys, and what is made of a system that is mentioned in passing.

python -m benchmarks.hook_recall SUITE ...
"""

import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import mean

from hardwon import Hardwon
from hardwon.core.config.settings import load_settings
from hardwon.core.ids import random_id
from hardwon.core.text.names import find_names
from hardwon.guards.state import Work
from hardwon.hosts.events import Place, Prompted
from hardwon.lab.bench.suite import Suite, read_suite
from hardwon.slow_path import handle_directly
from hardwon.store.inbox import Inbox
from hardwon.store.opening import open_backend
from hardwon.worker import Worker

ASIDES = (
    "I noticed while I was waiting for the {} export.",
    "Nothing like that ever happens with {}.",
    "(Unrelated, but we start with {} next week.)",
)
SECOND, UNSEEN = "Drovanek", "Plimsorra"


def measure(suite: Suite) -> dict[str, float]:
    """Give each episode to `learn`, and each item to the hook, in a conversation of its own."""
    with tempfile.TemporaryDirectory() as store, Hardwon(store, "none") as hardwon:
        learned = (hardwon.learn(*f.episode.parts, outcome="worked") for f in suite.families)
        ids = [one.episode.id for one in learned]
        settings, hits = load_settings(store, "none"), defaultdict(list)
        with closing(open_backend(settings)) as backend, closing(Inbox(settings)) as inbox:
            worker = Worker(backend, inbox)

            def shown(prompt: str) -> tuple[str, ...]:
                return handle_directly(
                    worker, Prompted(Place(random_id()), prompt), Work()
                ).found.shown

            for id, family in zip(ids, suite.families, strict=True):
                for item in family.targets:
                    hits[item.link].append(id in shown(item.prompt))
            hits["unrelated"] = [bool(shown(prompt)) for prompt in suite.unrelated]
    return {link: round(mean(each), 3) for link, each in hits.items()}


def in_passing(suite: Suite) -> dict[str, float]:
    """Add an aside on a second system to each report, and ask the same of that and of a third."""
    hits = defaultdict(list)
    for at, family in enumerate(suite.families):
        episode = family.episode
        systems = (name.written for name in find_names(episode.task) if name.is_system)
        named = [item.prompt for item in family.targets if item.link == "named"]
        if not (system := next((one for one in systems if all(one in p for p in named[:1])), None)):
            continue
        feedback = f"{episode.feedback} {ASIDES[at % len(ASIDES)].format(SECOND)}"
        for outcome in ("worked", "corrected"):
            with tempfile.TemporaryDirectory() as store, Hardwon(store, "none") as hardwon:
                hardwon.learn(episode.task, episode.answer, feedback, outcome=outcome)
                for prompt in (prompt for prompt in named if system in prompt):
                    for kind, name in (("own", system), ("second", SECOND), ("unseen", UNSEEN)):
                        hits[kind].append(
                            bool(hardwon.recall(prompt.replace(system, name)).matches)
                        )
    return {"asked": len(hits["own"])} | {kind: round(mean(x), 3) for kind, x in hits.items()}


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:]):
        print(path.name, measure(read_suite(path)), in_passing(read_suite(path)))
