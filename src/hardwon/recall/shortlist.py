"""Gather the experiences worth judging: by name, by words and by meaning."""

from dataclasses import dataclass

from hardwon.models.embedder import NoEmbedderError
from hardwon.recall.query import Query
from hardwon.records import Experience
from hardwon.text.passages import passages
from hardwon.text.reading import PASSAGE_CHARS
from hardwon.upkeep.vectors import catch_up
from hardwon.workspace import Workspace

_EACH_WAY = 12
# Many experiences may share a name. The nearest of this many go on the shortlist.
_NAMESAKES = 1000
_MOST_PASSAGES = 8
_CATCH_UP_SECONDS = 2.0


@dataclass(frozen=True)
class Candidate:
    experience: Experience
    similarity: float | None
    """None when there are no vectors to compare."""


@dataclass(frozen=True)
class Shortlist:
    candidates: list[Candidate]
    degraded: str | None


def shortlist(space: Workspace, query: Query, restated: str = "") -> Shortlist:
    """`restated` is the problem with no domain words, which finds abstractions."""
    index, searched = space.store.index, space.searched
    named = index.named(query.name_keys(), searched, _NAMESAKES)
    worded = index.search(query.term_keys(), searched, _EACH_WAY)
    if restated:
        worded += index.search(Query(restated).term_keys(), searched, _EACH_WAY)
    texts = passages(query.text, PASSAGE_CHARS, _MOST_PASSAGES)
    try:
        vectors = space.embedder.embed([*texts, restated] if restated else texts)
    except NoEmbedderError as error:
        return _of(space, [*named[: 2 * _EACH_WAY], *worded], {}, str(error))
    degraded = catch_up(space, seconds=_CATCH_UP_SECONDS)
    near = index.similarities(vectors, space.embedder.name, searched)
    chosen = [
        *near.nearest(_EACH_WAY, among=named),
        *named[:_EACH_WAY],
        *worded,
        *near.nearest(_EACH_WAY * (3 if restated else 1)),
    ]
    return _of(space, chosen, near.nearest(len(chosen), among=chosen), degraded)


def _of(space: Workspace, seqs: list[int], scores: dict[int, float], why: str | None) -> Shortlist:
    found = space.store.experiences.at(seqs)
    ordered = (seq for seq in dict.fromkeys(seqs) if seq in found)
    return Shortlist([Candidate(found[seq], scores.get(seq)) for seq in ordered], why)
