"""Fill stores with the corpus, once. Embedding 100,000 experiences takes about half an hour."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

from benchmarks import corpus, mem0_store
from benchmarks.vector_cache import CachedEmbedder
from hardwon.cli.session import lines
from hardwon.core.config.settings import load_settings
from hardwon.core.text.reading import index_passages
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace
from hardwon.transfer.restoring import restore

SCRATCH = Path(os.environ.get("HARDWON_BENCHMARKS", ".benchmarks")).absolute()


def filled(store: Path | str, size: int) -> Path | str:
    """If it is stopped, it goes on from there."""
    space = Workspace.open(load_settings(store, "none", "default"))
    with closing(space.store), lines() as progress:
        if sum(space.store.catalogue.counts("default").values()) < size:
            print(f"Filling a store with {size:,} experiences", file=sys.stderr)
            restore(space, corpus.experiences(size), None, progress)
        catch_up(replace(space, embedder=CachedEmbedder(SCRATCH)), progress)
    return store


def filled_mem0(folder: Path, size: int) -> Path:
    """One memory for each experience. It is made anew unless it was finished."""
    if not (folder / "finished").exists():
        print(f"Filling mem0 with {size:,} experiences", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        embedder = CachedEmbedder(SCRATCH)
        memory = mem0_store.opened(str(folder), lambda text: embedder.embed([text])[0])
        with closing(memory.vector_store.client), lines() as progress:
            for done, experience in enumerate(corpus.experiences(size), 1):
                mem0_store.add(memory, index_passages(experience)[0])
                progress("Adding", done, size)
        (folder / "finished").touch()
    return folder


@contextmanager
def copied(folder: Path) -> Iterator[Path]:
    """So that what is measured leaves the filled store as it was."""
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        ignored = shutil.ignore_patterns("lessons")
        copy = shutil.copytree(folder, Path(scratch, "copy"), ignore=ignored)
        os.sync()
        yield Path(copy)
