"""Gather the experiences worth judging: by name, by words and by meaning."""

import heapq
from dataclasses import dataclass

from hardwon.models.embedder import NoEmbedderError
from hardwon.recall.query import Query
from hardwon.records import Experience, Status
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


def shortlist(
    space: Workspace, query: Query, standing: Status = "active", restated: str = ""
) -> Shortlist:
    """`restated` is the problem with no domain words, which finds abstractions."""

    def of(seqs: list[int], scores: dict[int, float], degraded: str | None) -> Shortlist:
        found = space.store.experiences.at(seqs, space.searched)
        ordered = (seq for seq in dict.fromkeys(seqs) if seq in found)
        return Shortlist([Candidate(found[seq], scores.get(seq)) for seq in ordered], degraded)

    index, searched = space.store.index, space.searched
    named = index.named(query.name_keys(), searched, standing, _NAMESAKES)
    worded = index.search(query.term_keys(), searched, standing, _EACH_WAY)
    if restated:
        worded += index.search(Query(restated).term_keys(), searched, standing, _EACH_WAY)
    texts = passages(query.text, PASSAGE_CHARS, _MOST_PASSAGES)
    try:
        vectors = space.embedder.embed([*texts, restated] if restated else texts)
    except NoEmbedderError as error:
        return of([*named[: 2 * _EACH_WAY], *worded], {}, str(error))
    degraded = catch_up(space, seconds=_CATCH_UP_SECONDS)
    most, embedder = _EACH_WAY * (3 if restated else 1), space.embedder.name
    near = index.roughly_nearest(vectors, embedder, searched, standing, most, among=named)
    cosines = index.cosines(vectors, embedder, {*near, *named[:_EACH_WAY], *worded})
    namesakes = heapq.nlargest(_EACH_WAY, cosines.keys() & named, key=cosines.__getitem__)
    nearest = heapq.nlargest(most, cosines, key=cosines.__getitem__)
    return of([*namesakes, *named[:_EACH_WAY], *worded, *nearest], cosines, degraded)
