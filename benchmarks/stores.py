"""Fill stores with the corpus, once. Embedding 100,000 experiences takes about half an hour."""

import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks import corpus
from benchmarks.vector_cache import CachedEmbedder
from hardwon.cli.progress import lines
from hardwon.config.settings import load_settings
from hardwon.upkeep.transfer import restore
from hardwon.upkeep.vectors import catch_up
from hardwon.workspace import Workspace

SCRATCH = Path(".benchmarks")


def filled(store: Path | str, size: int, scratch: Path) -> Path | str:
    """If it is stopped, it goes on from there."""
    scratch.mkdir(parents=True, exist_ok=True)
    space = Workspace.open(load_settings(store, "none", "default"))
    with closing(space.store), lines() as progress:
        if sum(space.store.experiences.counts("default").values()) < size:
            print(f"Filling a store with {size:,} experiences", file=sys.stderr)
            restore(space, corpus.experiences(size), None, progress)
        catch_up(replace(space, embedder=CachedEmbedder(scratch)), progress)
    return store
