"""Sort episodes into groups that agree: by equal words, or by a model's verdict, which is kept."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import asdict, replace
from typing import Literal

from pydantic import BaseModel

from hardwon.core.errors import BatchPendingError, ModelError
from hardwon.core.ids import content_id
from hardwon.core.records import Episode, Experience, Progress
from hardwon.core.text.facts import content_terms, equality_key, statement_of
from hardwon.core.text.fence import fence
from hardwon.core.text.names import numbers
from hardwon.core.text.reading import Reading, read
from hardwon.core.text.render import render
from hardwon.core.text.words import share
from hardwon.models.chain import Chain, Meter
from hardwon.models.request import Request, instructions
from hardwon.store.events import EVENTS, Compared
from hardwon.store.workspace import Workspace

Group = list[Episode]

# These keep the work in proportion to the number of episodes.
_GROUPS_TRIED, _LATEST_FOR_A_KEY, _PAIRS_FOR_A_GROUP = 20, 50, 3
_EPISODE_CHARS = 2000
# A pair that names no system, and has less of its wording in common, is not worth a call.
_WORTH_ASKING = 0.25
_SYSTEM_WEIGHT = 5


class Agreement(BaseModel):
    why: str
    relation: Literal["same", "conflict", "different"]


class Verdicts:
    """What a model has said of pairs of episodes. It is asked once about each pair."""

    def __init__(
        self, space: Workspace, chain: Chain | None, may_ask: Callable[[], bool] = lambda: True
    ) -> None:
        self._space, self._chain, self._may_ask = space, chain, may_ask
        rows = space.store.ledger.browse(space.namespace, EVENTS[Compared])
        self._known = {e.pair: e for row in rows if isinstance(e := row.entry, Compared)}
        self.fault: ModelError | None = None
        self.pending: BatchPendingError | None = None

    def __bool__(self) -> bool:
        return bool(self._chain or self._known)

    def on(self, earlier: Episode, later: Episode) -> Compared:
        """Return the verdict on a pair. With none to be had, they neither agree nor conflict."""
        pair = f"{earlier.id} {later.id}"
        if pair not in self._known and self._chain and not self.fault and self._may_ask():
            try:
                self._known[pair] = self._ask(self._chain, earlier, later)
            except BatchPendingError as pending:
                self.pending = pending
            except ModelError as error:
                self.fault = error
        return self._known.get(pair, Compared(pair))

    def _ask(self, chain: Chain, earlier: Episode, later: Episode) -> Compared:
        fenced = (fence("hardwon-episode", render(e, _EPISODE_CHARS)) for e in (earlier, later))
        request = Request(
            instructions=instructions(__file__, "agreement.md"), prompt="\n\n".join(fenced)
        )
        space, meter = self._space, Meter()
        relation = chain.ask(request, Agreement, space.settings.model_timeout, meter).relation
        verdict = Compared(f"{earlier.id} {later.id}", relation == "same", relation == "conflict")
        row = space.row(verdict, None, **asdict(meter.usage))
        space.store.ledger.append(replace(row, id=_row_id(earlier, later)))
        return verdict


def stored_verdicts(
    space: Workspace, pairs: Iterable[tuple[Experience, Experience]]
) -> dict[tuple[Experience, Experience], Compared]:
    """Return the verdicts that are kept on these pairs, whichever way round each was asked."""
    if not any(space.store.ledger.latest(name, 1, EVENTS[Compared]) for name in space.searched):
        return {}
    by_id = {_row_id(*pair): pair for pair in pairs}
    rows = space.store.ledger.with_ids(list(by_id))
    return {by_id[row.id]: e for row in rows if isinstance(e := row.entry, Compared)}


def grouped(
    episodes: Iterable[Episode], verdicts: Verdicts, progress: Progress
) -> tuple[list[Group], list[tuple[Group, Group]]]:
    """Return the groups of episodes that agree, and the pairs of groups that conflict.

    Give the episodes oldest first. Each is compared with a group's first, so agreement can't drift.
    """
    equal: dict[object, Group] = defaultdict(list)
    for episode in episodes:
        equal[equality_key(episode)].append(episode)
    if not verdicts:
        return list(equal.values()), []
    neighbours, conflicts = Neighbours(), []
    for done, group in enumerate(equal.values(), 1):
        likely = [other for other in neighbours.of(group[0]) if _is_worth_asking(other, group)]
        said = [(other, verdicts.on(other[0], group[0])) for other in likely[:_PAIRS_FOR_A_GROUP]]
        if home := next((other for other, verdict in said if verdict.agree), None):
            home += group
        else:
            neighbours.add(home := group)
        conflicts += [(other, home) for other, verdict in said if verdict.conflict]
        progress("Comparing", done, len(equal))
    return neighbours.groups, list({(a[0].id, b[0].id): (a, b) for a, b in conflicts}.values())


class Neighbours:
    """Finds the groups that have most in common with an episode, and name the same systems."""

    def __init__(self) -> None:
        self.groups: list[Group] = []
        # Kept here, since a large store has more groups than `read` remembers.
        self._readings: list[Reading] = []
        self._by_key: dict[str, list[int]] = defaultdict(list)

    def add(self, group: Group) -> None:
        for key in _keys(group[0]):
            self._by_key[key].append(len(self.groups))
        self.groups.append(group)
        self._readings.append(read(group[0]))

    def of(self, episode: Episode) -> list[Group]:
        shared: Counter[int] = Counter()
        for key, weight in _keys(episode).items():
            shared.update(self._by_key[key][-_LATEST_FOR_A_KEY:] * weight)
        reading, nearest = read(episode), shared.most_common(_GROUPS_TRIED)
        return [self.groups[at] for at, _ in nearest if _names_alike(reading, self._readings[at])]


def _names_alike(a: Reading, b: Reading) -> bool:
    """Whether two episodes name the same systems. A fact about one needs support that names it."""
    if a.coined and b.coined:
        return a.coined <= b.spellings or b.coined <= a.spellings
    return a.coined <= b.spellings and b.coined <= a.spellings


def _is_worth_asking(one: Group, other: Group) -> bool:
    ours, theirs = (content_terms(statement_of(group[0])) for group in (one, other))
    is_alike = max(share(ours, theirs), share(theirs, ours)) >= _WORTH_ASKING
    return is_alike or not read(one[0]).coined.isdisjoint(read(other[0]).coined)


def _keys(episode: Episode) -> dict[str, int]:
    """Return an episode's weighted search keys, in a fixed order so that ties fall the same way."""
    said, system = statement_of(episode), read(episode).system
    keys = dict.fromkeys(sorted(content_terms(said) | numbers(said)), 1)
    return keys | ({system.key: _SYSTEM_WEIGHT} if system else {})


def _row_id(one: Experience, other: Experience) -> str:
    return content_id(EVENTS[Compared], one.namespace, *sorted((one.id, other.id)))
