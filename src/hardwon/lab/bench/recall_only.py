"""Measure lookups alone, with no subject."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median

from hardwon.lab.bench.invented import Names, renamed
from hardwon.lab.bench.lab import Lab
from hardwon.lab.bench.memories import Lookup, ScratchStore
from hardwon.lab.bench.suite import Exchange, Family, Item, Suite
from hardwon.models.budget import work_through

MEASURES = (
    *("hit", "hit_named", "hit_structural", "hit_B1", "hit_B2", "hit_B3", "hit_B4", "hit_B5"),
    *("apply_named", "false_card", "any_card", "placebo_card", "foil_matched", "foil_applied"),
    *("leads_in_crowd", "wrong_system"),
)
_MORE_IS_BETTER = ("hit", "apply", "leads", "top")
_LOOK_ALIKES = 20
# A store is made without each family in turn, or in a larger suite without a tenth of them.
_FOLDS = 10


@dataclass(frozen=True)
class Probe:
    store: ScratchStore
    message: str
    measures: Callable[[Lookup], Mapping[str, object]]


@dataclass
class Tally:
    counted: dict[str, list[bool]] = field(default_factory=lambda: defaultdict(list))
    misses: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    times: list[float] = field(default_factory=list)

    def add(self, probe: Probe, lookup: Lookup) -> None:
        self.times.append(lookup.ms)
        for name, counts in {**probe.measures(lookup), "degraded": lookup.degraded}.items():
            self.counted[name].append(bool(counts))
            if bool(counts) != name.startswith(_MORE_IS_BETTER) and not name.startswith("hit_"):
                self.misses[name].append(probe.message)

    @property
    def counts(self) -> dict[str, tuple[int, int]]:
        names = (*MEASURES, *sorted(self.counted.keys() - set(MEASURES)))
        return {n: (sum(self.counted[n]), len(self.counted[n])) for n in names if n in self.counted}

    @property
    def rates(self) -> dict[str, float | None]:
        return dict.fromkeys(MEASURES) | {name: n / of for name, (n, of) in self.counts.items()}

    @property
    def ms(self) -> float:
        return median(self.times or [0.0])


def measure(lab: Lab, probes: Sequence[Probe], seed: int) -> tuple[dict[str, Tally], int]:
    """Return each memory's tally, and how many lookups the cost cap left out."""
    order = random.Random(seed).sample(range(len(probes)), len(probes))
    found = {}
    work = work_through(order, lambda at: probes[at].store.look_up(probes[at].message), lab.budget)
    for at, lookup in work:
        found[at] = lookup
        lab.progress("Looking up", len(found), len(probes))
    tallies = {probe.store.memory: Tally() for probe in probes}
    for at, probe in enumerate(probes):
        if lookup := found.get(at):
            tallies[probe.store.memory].add(probe, lookup)
    return tallies, len(probes) - len(found)


def suite_probes(
    lab: Lab, memory: str, suite: Suite, families: Sequence[Family], seed: int
) -> Iterator[Probe]:
    def store(name: str, episodes: Mapping[str, Exchange]) -> ScratchStore:
        return ScratchStore(lab, memory, name, episodes, is_sure=True)

    episodes = {family.id: family.episode for family in suite.families}
    whole = store("all", episodes)
    for family in families:
        yield from (Probe(whole, item.prompt, _on_item(family, item)) for item in family.items)
    for message in suite.unrelated:
        yield Probe(whole, message, lambda x: {"false_card": any(x.matches), "any_card": x.card})
    for fold in range(min(_FOLDS, len(families))):
        absent = {family.id: family for family in families[fold::_FOLDS]}
        rest = store(f"without-{fold + 1}", {k: v for k, v in episodes.items() if k not in absent})
        for item in (item for family in absent.values() for item in family.targets):
            yield Probe(rest, item.prompt, lambda x: {"placebo_card": any(x.matches)})
    yield from _in_a_crowd(store, families, Names(random.Random(f"look-alikes {seed}")))


def cluster_probes(lab: Lab, memory: str, clusters: Mapping[str, Sequence[str]]) -> Iterator[Probe]:
    """Store the first sentence of each cluster, and yield a probe for each of the others."""
    stored = {
        id: Exchange(task="", answer="", feedback=first) for id, (first, *_) in clusters.items()
    }
    store = ScratchStore(lab, memory, "clusters", stored, is_sure=True)
    for id, (_, *others) in clusters.items():
        yield from (Probe(store, sentence, _on_sentence(id)) for sentence in others)


def _on_sentence(own: str) -> Callable[[Lookup], Mapping[str, object]]:
    return lambda lookup: {"hit": own in lookup.matches, "top_1": _leads(own, lookup)}


def _on_item(family: Family, item: Item) -> Callable[[Lookup], Mapping[str, object]]:
    def measures(lookup: Lookup) -> Mapping[str, object]:
        verdict = lookup.matches.get(family.id)
        if item.band == "foil":
            return {"foil_matched": verdict, "foil_applied": verdict == "apply"}
        hits = dict.fromkeys(["hit", *(f"hit_{x}" for x in (item.band, item.link) if x)], verdict)
        return {**hits, "apply_named": verdict == "apply"} if item.link == "named" else hits

    return measures


def _in_a_crowd(
    store: Callable[[str, Mapping[str, Exchange]], ScratchStore],
    families: Sequence[Family],
    names: Names,
) -> Iterator[Probe]:
    chance = random.Random(0)
    named = [
        (f, f.system) for f in families if f.system and all(t.link == "named" for t in f.targets)
    ]
    episodes = [(family.id, family.episode) for family, _ in named]
    for family, system in named * _LOOK_ALIKES:
        name = names.invent()
        task, answer, feedback = (renamed(part, system, name) for part in family.episode.parts)
        if (task, answer, feedback) != family.episode.parts:
            episodes.append((name, Exchange(task=task, answer=answer, feedback=feedback)))
    # Shuffled, so that being the first or the newest is no help.
    crowd = store("crowd", dict(chance.sample(episodes, len(episodes))))
    for family, system in named:
        for item in family.targets:
            yield Probe(crowd, item.prompt, _on_namesake(family.id))
            if (unseen := renamed(item.prompt, system, names.invent())) != item.prompt:
                yield Probe(crowd, unseen, lambda x: {"wrong_system": x.matches})


def _on_namesake(own: str) -> Callable[[Lookup], Mapping[str, object]]:
    return lambda lookup: {"leads_in_crowd": _leads(own, lookup)}


def _leads(own: str, lookup: Lookup) -> bool:
    return next(iter(lookup.matches), None) == own
