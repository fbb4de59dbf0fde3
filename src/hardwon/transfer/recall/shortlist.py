"""Gather the experiences worth judging: by name, by words and by meaning."""

import heapq
from dataclasses import dataclass

from hardwon.core.choices import Status
from hardwon.core.errors import StoreError
from hardwon.core.records import Experience
from hardwon.core.text.facts import is_worth_recalling
from hardwon.core.text.names import Form
from hardwon.core.text.passages import passages
from hardwon.core.text.reading import PASSAGE_CHARS
from hardwon.models.embedder import NoEmbedderError
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall.query import Query

# Each costs the local judge a quarter of a millisecond. No suite gains from more.
_EACH_WAY, _BY_NAME, _FOR_A_MODEL = 6, 12, 24
# Many experiences may share a name. The nearest of this many go on the shortlist.
_NAMESAKES = 1000
_MOST_PASSAGES = 8
_CATCH_UP_SECONDS = 2.0


@dataclass(frozen=True)
class Candidate:
    experience: Experience
    similarity: float | None
    """The cosine with the message, or None when there are no vectors to compare."""


@dataclass(frozen=True)
class Shortlist:
    candidates: list[Candidate]
    degraded: str | None


def shortlist(
    space: Workspace, query: Query, status: Status = "active", restated: str = ""
) -> Shortlist:
    """Gather the candidates for a message: by name, by words and by meaning.

    `restated` is the problem with no domain words, which finds abstractions.
    """

    index, searched, embedder = space.store.index, space.searched, space.embedder
    texts = passages(query.text, PASSAGE_CHARS, _MOST_PASSAGES)
    embedding = embedder.start([*texts, restated] if restated else texts)
    # While the message is embedded, on another core.
    named = index.named(query.name_keys(), searched, status, _NAMESAKES)
    most = _FOR_A_MODEL if restated else _EACH_WAY
    worded = index.search(query.term_keys(), searched, status, most)
    if restated:
        worded += index.search(Query(restated).term_keys(), searched, status, most)
    newest = [seq for seq, weight in named.items() if weight >= Form.CODE][:most]
    try:
        vectors = embedding.result()
    except NoEmbedderError as error:
        return _of(space, [*list(named)[: 2 * _BY_NAME], *worded], {}, str(error))
    try:
        degraded = catch_up(space, seconds=_CATCH_UP_SECONDS)
    except StoreError as error:  # a store that can only be read still gives its card
        degraded = str(error)
    near = index.roughly_nearest(vectors, embedder.name, searched, status, most, among=named)
    cosines = index.cosines(vectors, embedder.name, {*near, *newest, *worded})
    namesakes = heapq.nlargest(
        _BY_NAME if newest else most, cosines.keys() & named, key=cosines.__getitem__
    )
    nearest = heapq.nlargest(most, cosines, key=cosines.__getitem__)
    return _of(space, [*namesakes, *newest, *worded, *nearest], cosines, degraded)


def may_show(space: Workspace, experience: Experience) -> bool:
    """Whether an experience may go on a card here: a lasting fact, from this project."""
    return space.sees(experience) and is_worth_recalling(experience)


def _of(
    space: Workspace,
    seqs: list[int],
    cosines: dict[int, float],
    degraded: str | None,
) -> Shortlist:
    found = space.store.experiences.at(seqs, space.searched)
    ordered = (seq for seq in dict.fromkeys(seqs) if seq in found and may_show(space, found[seq]))
    return Shortlist([Candidate(found[seq], cosines.get(seq)) for seq in ordered], degraded)
