"""Erase an experience's text from everywhere that hardwon put it."""

from collections.abc import Sequence
from dataclasses import replace

from hardwon.authors import person_of
from hardwon.errors import InputError, NotFoundError
from hardwon.records import Episode, Experience, Lesson, Tombstone, now, random_id
from hardwon.results import Forgotten
from hardwon.upkeep.find import find
from hardwon.upkeep.journal import observe
from hardwon.upkeep.mirror import changing_lessons, keep_reflection
from hardwon.upkeep.traces import Traces, without_lessons
from hardwon.workspace import Workspace


def forget(space: Workspace, id: str) -> Forgotten:
    """Erase an experience, and the earlier versions of it, which hold the same text."""
    experience = find(space, id)
    earlier = (space.store.experiences.get(experience.namespace, id) for id in experience.replaces)
    doomed = [experience, *filter(None, earlier)]
    return _erase(space.within(experience.namespace), doomed, Traces(doomed))


def forget_author(space: Workspace, person: str) -> Forgotten:
    """Erase all that a person, or a role that worked for them, wrote in the namespace."""
    catalogue = space.store.catalogue
    authors = [a for a in catalogue.authors(space.namespace) if person_of(a) == person]
    doomed = catalogue.written_by(space.namespace, authors)
    own = (row for row in space.store.ledger.everything(space.namespace) if row.person == person)
    conversations = {row.conversation for row in own}
    if not doomed and not conversations:
        raise NotFoundError(f"Nothing in the namespace {space.namespace} is by {person!r}.")
    return _erase(space, doomed, Traces(doomed, person, conversations - {None}))


def undo(space: Workspace) -> Forgotten:
    """Take back this author's last capture. Whatever it replaced is recalled again."""
    for row in space.store.ledger.browse(space.namespace, "capture"):
        captured = space.store.experiences.get(space.namespace, str(row.details.get("stored")))
        if captured and row.person == space.author:
            return _erase(space, [captured], Traces([captured]))
    raise InputError(f"Nothing that was captured is left to undo in {space.namespace}.")


def _erase(space: Workspace, doomed: Sequence[Experience], traces: Traces) -> Forgotten:
    store, ids = space.store, tuple(experience.id for experience in doomed)
    gone, built_on_it = set(ids), []
    with changing_lessons(space):
        for experience in doomed:
            store.experiences.erase(Tombstone(namespace=space.namespace, id=experience.id))
            for reflection in store.reflections.naming(space.namespace, experience.id):
                keep_reflection(space, without_lessons(reflection, ids))
        replaced: set[str] = set()
        for other in store.experiences.everything(space.namespace):
            replaced.update(other.replaces)
            if isinstance(other, Lesson) and gone & {*other.episodes, *other.replaces}:
                built_on_it.append(other.id)
            elif isinstance(other, Episode) and gone & {*other.replaces}:
                store.experiences.update(_without_setbacks(other, ids))
        _revive_earlier(space, doomed, replaced)
        store.ledger.erase_text(space.reach, traces.in_row)
        store.turns.erase(space.reach, traces.in_turn)
        space.log("forget", forgotten=ids)
    store.scrub()
    return Forgotten(ids, tuple(sorted(built_on_it)))


def _revive_earlier(space: Workspace, gone: Sequence[Experience], replaced: set[str]) -> None:
    """The last version that is left of each, unless something else stands in its place."""
    experiences = space.store.experiences
    for experience in gone:
        left = (experiences.get(space.namespace, id) for id in reversed(experience.replaces))
        if (last := next(filter(None, left), None)) and last.id not in replaced:
            experiences.update(last, revive=True)
            if isinstance(last, Lesson):
                _restore_status(space, last)


def _restore_status(space: Workspace, lesson: Lesson) -> None:
    """To what it was before it was superseded."""
    for last in space.store.experiences.observations(space.namespace, lesson.id)[-1:]:
        if last.was and last.reason.startswith("superseded"):
            undone = replace(last, id=random_id(), time=now(), author=space.signature)
            reason = "its later version was forgotten"
            observe(space.store, replace(undone, assessment=last.was, was="retired", reason=reason))


def _without_setbacks(episode: Episode, ids: Sequence[str]) -> Episode:
    kept = replace(episode, setbacks=tuple(s for s in episode.setbacks if s.episode not in ids))
    specifics = tuple(item for item in kept.specifics if item in kept.text)
    return replace(kept, specifics=specifics, structure=None)
