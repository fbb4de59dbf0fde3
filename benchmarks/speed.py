"""Speed and recall quality at each size, beside mem0 and the floor, in one run.

python -m benchmarks.speed SUITE [SIZE ...]
"""

import json
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks import corpus, floor, mem0_store, timing
from benchmarks.stores import SCRATCH, copied, filled, filled_mem0
from benchmarks.vector_cache import CachedEmbedder
from hardwon import Hardwon
from hardwon.core.text.reading import index_passages
from hardwon.lab.bench.memories.plain import LEAST_COSINE
from hardwon.lab.bench.suite import Exchange, Suite, read_suite

_PROCESSES, _LOOKUPS = 21, 400
# mem0 takes seconds for each, at the largest size.
_MEM0_PROCESSES, _MEM0_LOOKUPS = 3, 40


def measure(suite: Suite, size: int) -> dict[str, object]:
    folder, messages = timing.embedder_folder(), corpus.questions(size, _LOOKUPS)
    embed = floor.embedder(str(folder))
    with (
        copied(filled(SCRATCH / f"sqlite-{size}", size)) as ours,
        copied(filled_mem0(SCRATCH / f"mem0-{size}", size)) as theirs,
    ):
        with Hardwon(ours, "none") as hardwon:
            hardwon.mode(recall="on")  # any write builds the hook's index
        figures = _processes(ours, theirs, folder, messages)
        figures["embedding alone"] = timing.percentiles(embed, messages)
        with Hardwon(ours, "none") as hardwon:
            figures["recall"] = timing.percentiles(hardwon.recall, messages)
            figures["hardwon"] = _quality(
                suite,
                lambda episode: hardwon.learn(*episode.parts, outcome="worked").episode.id,
                lambda message: [match.id for match in hardwon.recall(message).matches],
            )
        figures["nearest"] = _nearest(suite, size, embed)
        memory = mem0_store.opened(str(theirs), embed)
        with closing(memory.vector_store.client):

            def search(message: str) -> list[str]:
                return mem0_store.search(memory, message)

            figures["mem0 search"] = timing.percentiles(search, messages[:_MEM0_LOOKUPS])
            figures["mem0"] = _quality(suite, lambda e: mem0_store.add(memory, _text(e)), search)
    return figures


def _processes(ours: Path, theirs: Path, embedder: Path, messages: list[str]) -> dict[str, object]:
    """In turns, so that a slow minute slows each alike."""
    runs = {"floor": [], "hook": [], "hook, skipped": [], "mem0 process": []}
    for at, message in enumerate(messages[:_PROCESSES]):
        runs["floor"].append(timing.process(timing.HERE / "floor.py", embedder, message))
        runs["hook"].append(timing.prompt(ours, message))
        runs["hook, skipped"].append(
            timing.hook(ours, "UserPromptSubmit", "s", prompt="ok", waits=True)
        )
        if at < _MEM0_PROCESSES:
            script = timing.HERE / "mem0_store.py"
            runs["mem0 process"].append(timing.process(script, theirs, embedder, message))
    return {name: timing.typical(taken) for name, taken in runs.items()}


def _nearest(suite: Suite, size: int, embed: Callable) -> dict[str, str]:
    texts = [index_passages(experience)[0] for experience in corpus.experiences(size)]
    rows = [CachedEmbedder(SCRATCH).embed(texts)]

    def add(episode: Exchange) -> int:
        rows[0] = np.vstack([rows[0], embed(_text(episode))])
        return len(rows[0]) - 1

    def look_up(message: str) -> list[int]:
        cosines = rows[0] @ embed(message)
        return [at for at in np.argsort(-cosines)[:3] if cosines[at] >= LEAST_COSINE]

    return _quality(suite, add, look_up)


def _quality(suite: Suite, add: Callable, look_up: Callable) -> dict[str, str]:
    ids = {family.id: add(family.episode) for family in suite.families}
    asked, counted = Counter(), Counter()

    def count(name: str, holds: object) -> None:
        asked[name] += 1
        counted[name] += bool(holds)

    for family in suite.families:
        for item in family.targets:
            count(f"hit, {item.link}", ids[family.id] in look_up(item.prompt))
    for found in map(look_up, suite.unrelated):
        count("false card", set(found) & set(ids.values()))
        count("any match", found)
    return {name: f"{counted[name]}/{asked[name]}" for name in asked}


def _text(episode: Exchange) -> str:
    return "\n".join(episode.parts)


if __name__ == "__main__":
    for size in map(int, sys.argv[2:] or (1000, 10_000, 100_000)):
        print(
            json.dumps({"size": size, **measure(read_suite(Path(sys.argv[1])), size)}), flush=True
        )
