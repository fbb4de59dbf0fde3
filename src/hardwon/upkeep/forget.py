"""Erase an experience's text from everywhere that hardwon put it."""

from collections.abc import Sequence
from dataclasses import replace

from hardwon.errors import InputError
from hardwon.records import Episode, Experience, Lesson, Tombstone
from hardwon.results import Forgotten
from hardwon.upkeep.find import find
from hardwon.upkeep.mirror import changing_lessons, keep_reflection
from hardwon.upkeep.traces import Traces, without_lessons
from hardwon.workspace import Workspace


def forget(space: Workspace, id: str) -> Forgotten:
    """Erase an experience, and the earlier versions of it, which hold the same text."""
    experience = find(space, id)
    earlier = (space.store.experiences.get(experience.namespace, id) for id in experience.replaces)
    return _erase(space.within(experience.namespace), [experience, *filter(None, earlier)])


def undo(space: Workspace) -> Forgotten:
    """Take back the last capture. Whatever it replaced is recalled again."""
    experiences = space.store.experiences
    for row in space.store.ledger.latest(space.namespace, None, "capture"):
        if captured := experiences.get(space.namespace, str(row.details.get("stored"))):
            if captured.replaces and (
                last := experiences.get(space.namespace, captured.replaces[-1])
            ):
                experiences.update(last, revive=True)
            return _erase(space, [captured])
    raise InputError(f"Nothing that was captured is left to undo in {space.namespace}.")


def _erase(space: Workspace, doomed: Sequence[Experience]) -> Forgotten:
    store, ids = space.store, tuple(experience.id for experience in doomed)
    traces = Traces(doomed)
    built_on_it = []
    with changing_lessons(space):
        for id in ids:
            store.experiences.erase(Tombstone(namespace=space.namespace, id=id))
            for reflection in store.reflections.naming(space.namespace, id):
                keep_reflection(store, without_lessons(reflection, ids))
        for other in {e for id in ids for e in store.experiences.referring_to(space.namespace, id)}:
            if isinstance(other, Lesson):
                built_on_it.append(other.id)
            elif set(other.replaces) & set(ids):
                store.experiences.update(_without_setbacks(other, ids))
        store.ledger.erase_text(traces.in_row)
        store.turns.erase(traces.in_turn)
        space.log("forget", forgotten=ids)
    store.scrub()
    return Forgotten(ids, tuple(sorted(built_on_it)))


def _without_setbacks(episode: Episode, ids: Sequence[str]) -> Episode:
    kept = replace(episode, setbacks=tuple(s for s in episode.setbacks if s.episode not in ids))
    specifics = tuple(item for item in kept.specifics if item in kept.text)
    return replace(kept, specifics=specifics, structure=None)
