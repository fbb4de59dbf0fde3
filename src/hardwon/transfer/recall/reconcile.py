"""Make one entry of experiences that agree, and keep the latest word on the card.

They agree if their words are equal, or a model has said so. Nothing else is taken to say the same
as another, or to replace it: both are shown, with their dates.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain, combinations, product

from hardwon.core.records import (
    AGENT,
    CONSOLIDATION,
    Episode,
    Experience,
    Lesson,
    person_of,
    role_of,
)
from hardwon.core.text.facts import are_equal, statement_of
from hardwon.core.text.passages import sentences
from hardwon.core.text.reading import read
from hardwon.core.text.words import spellings
from hardwon.store.events import Compared
from hardwon.store.timeline import Timeline
from hardwon.store.workspace import Workspace
from hardwon.transfer.agreement import stored_verdicts
from hardwon.transfer.recall.card import Judged

# Further down, a match could not reach the card even if all above it were one entry.
_COMPARED = 24

Verdicts = Mapping[tuple[Experience, Experience], Compared]


def reconcile(
    space: Workspace, matches: Sequence[Judged], others: Sequence[Experience], most: int
) -> list[Judged]:
    """Merge the matches into the best `most` entries. `others` were not matches."""
    # What an agent wrote by itself comes after all that people said.
    matches = sorted(matches, key=lambda match: _is_an_agents(match.experience))[:_COMPARED]
    if not matches:
        return []
    best = matches[0].experience
    corrections = [other for other in others if _is_a_correction_on(other, best)]
    matched = [match.experience for match in matches]
    verdicts = stored_verdicts(space, chain(combinations(matched, 2), product(matched, others)))
    timeline = Timeline(space.store, {*matched, *corrections, *chain(*verdicts)})
    entries = [_entry(group, timeline) for group in _groups(matches, verdicts)]
    if (latest := timeline.sorted([best, *corrections])[-1]) is not best:
        entries.append(_added(latest, "it is a later correction on the same subject", timeline))
    kept = _with_latest(entries, most)
    for pair in (pair for pair, verdict in verdicts.items() if verdict.conflict):
        earlier, later = timeline.sorted(pair)
        kept = _with_conflict(kept, earlier, later, timeline)
    return kept


def _groups(matches: Sequence[Judged], verdicts: Verdicts) -> list[list[Judged]]:
    def agree(one: Experience, other: Experience) -> bool:
        if verdict := verdicts.get((one, other)):
            return verdict.agree
        return are_equal(one, other) or _tells(one, other) or _tells(other, one)

    groups: list[list[Judged]] = []
    for match in matches:
        homes = [g for g in groups if any(agree(m.experience, match.experience) for m in g)]
        if not homes:
            groups.append([match])
            continue
        homes[0] += [*chain(*homes[1:]), match]
        groups = [group for group in groups if group not in homes[1:]]
    return groups


def _tells(lesson: Experience, episode: Experience) -> bool:
    """Whether a lesson was made from an episode, and so stands for it."""
    if not (isinstance(lesson, Lesson) and isinstance(episode, Episode)):
        return False
    if episode.id in lesson.episodes and role_of(lesson.author) == CONSOLIDATION:
        # Only if it has the episode's words: no one may have said that the others agree.
        return any(sentence in lesson.text for sentence in sentences(statement_of(episode)))
    return episode.id in lesson.episodes or any(s.quote == episode.feedback for s in lesson.sayings)


def _entry(group: Sequence[Judged], timeline: Timeline) -> Judged:
    """Merge matches that agree into one entry: their lesson, or the newest."""

    def rank(told: Experience) -> tuple[object, ...]:
        is_consolidated = isinstance(told, Lesson) and bool(told.episodes)
        return is_consolidated, not _is_an_agents(told), timeline.position(told)

    every = [match.experience for match in group]
    leader = max(group, key=lambda match: rank(match.experience))
    latest = timeline.sorted([e for e in every if not _is_an_agents(e)] or every)[-1]
    # A lesson stands for the episodes that it was built on, or quotes.
    told = [e for e in every if not (isinstance(e, Lesson) and e.sayings)] or every
    reports = {id for e in told for id in (isinstance(e, Lesson) and e.episodes) or [e.id]}
    merged = replace(
        leader,
        repeats=len(reports) - 1,
        stands_for=tuple(e.id for e in every),
        people=tuple(sorted({person_of(e.author) for e in every})),
    )
    return _dated(merged, latest, timeline)


def _dated(entry: Judged, latest: Experience, timeline: Timeline) -> Judged:
    # A lesson is dated by its last episode, and that episode's own words are the later.
    order = (not _is_an_agents(latest), *timeline.position(latest), isinstance(latest, Episode))
    return replace(entry, day=timeline.day(latest), recency=order)


def _added(experience: Experience, why: str, timeline: Timeline) -> Judged:
    entry = Judged(experience, "consider", why, stands_for=(experience.id,))
    return _dated(entry, experience, timeline)


def _is_a_correction_on(other: Experience, match: Experience) -> bool:
    """Whether a person's correction names a match's subject, and no system that the match lacks."""
    if not isinstance(other, Episode) or other.outcome != "corrected" or _is_an_agents(other):
        return False
    reading = read(match)
    is_on_it = any(name.key in spellings(other.feedback) for name in reading.subjects[:1])
    return is_on_it and not other.is_passed_over and read(other).coined <= reading.spellings


def _with_latest(entries: list[Judged], most: int) -> list[Judged]:
    """Keep the best entries, and the newest on the best one's subject, which may correct them."""
    subject = {name.key for name in read(entries[0].experience).subjects[:1]}
    on_it = [entry for entry in entries if subject & read(entry.experience).spellings]
    latest = max(on_it or entries[:1], key=lambda entry: entry.recency)
    return (
        entries[:most] if latest in entries[:most] or most == 1 else [*entries[: most - 1], latest]
    )


def _with_conflict(
    kept: list[Judged], earlier: Experience, later: Experience, timeline: Timeline
) -> list[Judged]:
    """Mark two experiences that a model found to conflict, adding the side that is missing.

    A person's later word overturns their own. Between two people, neither is settled.
    """
    old, new = (next((e for e in kept if x.id in e.stands_for), None) for x in (earlier, later))
    is_dispute = person_of(earlier.author) != person_of(later.author)
    if old is new or (old is None and not is_dispute):
        return kept

    why = "it disagrees with a match"
    pair = [old or _added(earlier, why, timeline), new or _added(later, why, timeline)]
    if not is_dispute:
        pair.sort(key=lambda entry: entry.recency)  # the earlier may have been said again since
    old, new = pair
    marked = {
        old.experience: replace(old, disputed_by=new.experience.id)
        if is_dispute
        else replace(old, overturned_by=new.experience.id),
        new.experience: replace(new, disputed_by=old.experience.id)
        if is_dispute
        else replace(new, overturns=tuple(dict.fromkeys((*new.overturns, old.experience.id)))),
    }
    entries = {entry.experience: entry for entry in kept} | marked
    return sorted(entries.values(), key=lambda entry: bool(entry.overturned_by))


def _is_an_agents(experience: Experience) -> bool:
    return role_of(experience.author) == AGENT
