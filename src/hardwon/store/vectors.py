"""Keep every experience's vectors in step with the embedder in use."""

import time

from hardwon.core.records import Progress, no_progress
from hardwon.core.text.reading import index_passages
from hardwon.models.embedder import NoEmbedderError
from hardwon.store.workspace import Workspace

_BATCH = 16


def catch_up(
    space: Workspace,
    progress: Progress = no_progress,
    seconds: float | None = None,
    *,
    everywhere: bool = False,
) -> str | None:
    """Embed what lacks this embedder's vectors. If some still do, say why.

    Each batch is committed, so the work goes on from where it was stopped.
    """
    index, name = space.store.index, space.embedder.name
    scope = None if everywhere else space.scope
    started, done = time.monotonic(), 0
    total = index.count_unembedded(name, scope)
    while total and (batch := index.unembedded(name, scope, _BATCH)):
        if seconds is not None and time.monotonic() - started > seconds:
            return f"{total - done} experiences have no vectors yet"
        try:
            vectors = {
                seq: space.embedder.embed(index_passages(e), keep=True) for seq, e in batch.items()
            }
        except NoEmbedderError as error:
            return str(error)
        with space.store.transaction(*{e.namespace for e in batch.values()}):
            for seq, embedded in vectors.items():
                index.put_vectors(seq, name, embedded)
        done += len(batch)
        progress("Indexing", done, max(done, total))
    return None
