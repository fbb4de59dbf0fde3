"""Make one entry of experiences that agree, and put a later report before what it overturns."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from hardwon.authors import AGENT, person_of, role_of
from hardwon.recall.judged import Judged
from hardwon.records import Experience, Lesson
from hardwon.text.agreement import in_dispute, overturns, same_fact

# Further down, a match could not reach the card even if all above it were one entry.
_COMPARED = 24


def reconcile(matches: Sequence[Judged], others: Sequence[Experience], most: int) -> list[Judged]:
    """The best `most` entries. `others` did not match, but may overturn something that did."""
    # What an agent wrote by itself comes after all that people said.
    matches = sorted(matches, key=lambda match: role_of(match.experience.author) == AGENT)
    entries: list[Judged] = []
    for entry in _merged(matches[:_COMPARED]):
        if len(entries) >= most:
            break
        if not any(covers(placed, entry.experience) for placed in entries):
            entries += _with_its_rival(entry, matches[:_COMPARED], others, entries)
    # One side of a dispute is never shown as if it stood alone.
    disputing = {entry.disputed_by for entry in entries[:most]}
    return [e for at, e in enumerate(entries) if at < most or e.experience.id in disputing]


def covers(entry: Judged, experience: Experience) -> bool:
    return entry.experience == experience or _belongs(entry.experience, experience)


def _merged(matches: Sequence[Judged]) -> list[Judged]:
    """Each group stands where its best stood, and is told by its lesson or else its newest."""
    groups: list[list[Judged]] = []
    for match in matches:
        group = next((g for g in groups if _belongs(match.experience, g[0].experience)), None)
        if group is None:
            groups.append([match])
        else:
            group.append(match)
    return [
        replace(
            max(group, key=lambda match: _standing(match.experience)), repeats=_reports(group) - 1
        )
        for group in groups
    ]


def _reports(group: Sequence[Judged]) -> int:
    """A lesson stands for the episodes that it was built on, and a rule quotes one of them."""
    every = [match.experience for match in group]
    told = [e for e in every if not (isinstance(e, Lesson) and e.sayings)] or every
    return len({id for e in told for id in (isinstance(e, Lesson) and e.episodes) or [e.id]})


def _belongs(one: Experience, other: Experience) -> bool:
    return _is_built_on(one, other) or _is_built_on(other, one) or same_fact(one, other)


def _is_built_on(lesson: Experience, episode: Experience) -> bool:
    return isinstance(lesson, Lesson) and episode.id in lesson.episodes


def _standing(experience: Experience) -> tuple[bool, bool, str]:
    is_consolidated = isinstance(experience, Lesson) and bool(experience.episodes)
    return is_consolidated, role_of(experience.author) != AGENT, experience.created


def _with_its_rival(
    entry: Judged, matches: Sequence[Judged], others: Sequence[Experience], placed: list[Judged]
) -> list[Judged]:
    """The entry alone, behind the latest report that overturns it, or beside one that disagrees."""
    judged = {match.experience: match for match in matches}
    around = {*judged, *others}
    if disputed := _disputed(entry, around, judged, placed):
        return disputed
    later = [e for e in around if overturns(e, entry.experience)]
    if not later:
        return [entry]
    latest = max(later, key=lambda experience: experience.created)
    for at, leader in enumerate(placed):
        if covers(leader, latest):
            placed[at] = replace(leader, overturns=(*leader.overturns, entry.experience.id))
            return [replace(entry, overturned_by=leader.experience.id)]
    leader = judged.get(latest) or Judged(latest, "consider", "it is a later report on a match")
    return [
        replace(leader, overturns=(entry.experience.id,)),
        replace(entry, overturned_by=latest.id),
    ]


def _disputed(
    entry: Judged,
    around: Set[Experience],
    judged: Mapping[Experience, Judged],
    placed: Sequence[Judged],
) -> list[Judged]:
    """Both sides, if anyone whom the entry speaks for disagrees with another person."""
    if len({person_of(experience.author) for experience in around}) == 1:
        return []
    agreeing = {experience for experience in judged if covers(entry, experience)}
    disputes = [(a, b) for a in agreeing for b in around - agreeing if in_dispute(a, b)]
    if not disputes:
        return []
    own, rival = max(disputes, key=lambda pair: (pair[1].created, _standing(pair[0])))
    entry = replace(judged[own], repeats=entry.repeats)
    if shown := next((other for other in placed if covers(other, rival)), None):
        return [replace(entry, disputed_by=shown.experience.id)]
    other = judged.get(rival) or Judged(rival, "consider", "it disagrees with a match")
    return [replace(entry, disputed_by=rival.id), replace(other, disputed_by=own.id)]
