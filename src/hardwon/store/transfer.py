"""Move everything out of a store, and into another, with nothing lost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from hardwon.core.ids import content_id
from hardwon.core.json_files import redact_record
from hardwon.core.records import (
    Draw,
    Episode,
    Experience,
    Lesson,
    Modes,
    Observation,
    Progress,
    Tombstone,
    role_of,
    signed,
)
from hardwon.core.results import Imported
from hardwon.core.runs import Reflection, Run, attempted
from hardwon.guards.triggers import with_sound_triggers
from hardwon.store import Store
from hardwon.store.events import LedgerRow
from hardwon.store.export import Record
from hardwon.store.journal import recount
from hardwon.store.mirror import changing_lessons, mirror_evidence
from hardwon.store.traces import without_lessons
from hardwon.store.workspace import Workspace

_EDITED_IN_PLACE = (
    "cue",
    "pinned",
    "target",
    "paths",
    "triggers",
    "action",
    "stepped_down",
    "edited",
)


def everything(live: Store, namespace: str | None) -> Iterator[Record]:
    """Yield all the records of one namespace, or of the whole store. Vectors can be made again."""
    with live.snapshot() as store:
        if namespace is None and (modes := store.switches.get()) != Modes():
            yield modes
        yield from store.experiences.tombstones(namespace)
        yield from store.experiences.everything(namespace)
        yield from store.experiences.observations(namespace)
        yield from store.draws.everything(namespace)
        yield from store.runs.everything(namespace)
        yield from store.reflections.everything(namespace)
        yield from store.ledger.everything(namespace)


def restore(
    space: Workspace, records: Iterable[Record], namespace: str | None, progress: Progress
) -> Imported:
    """Add all of the records or none, each to its own namespace unless one is given."""
    store = space.store
    tally: Counter[str] = Counter()
    namespaces, lessons = set(), set()
    with changing_lessons(space) as mirrored:
        # They may have been edited by hand, or written by a version that knew fewer secrets.
        for done, record in enumerate(map(redact_record, records), 1):
            if not isinstance(record, Modes):
                record = _moved(record, namespace or record.namespace)
                namespaces.add(record.namespace)
            if isinstance(record, Episode | Lesson):
                tally[admit(store, record)] += 1
            else:
                _restore(store, record)
            if isinstance(record, Observation):
                lessons.add((record.namespace, record.lesson))
            progress("Reading", done, None)
        for key in lessons:
            recount(store, *key)
        mirrored |= namespaces
    for reflection in (r for name in namespaces for r in store.reflections.everything(name)):
        mirror_evidence(space, reflection)
    notes = (f"Namespaces: {', '.join(sorted(namespaces))}.",) if namespaces else ()
    return imported(tally, notes)


def admit(store: Store, experience: Experience) -> str:
    """Add an imported experience unless it was forgotten here, and say which count it goes in."""
    if store.experiences.is_forgotten(experience.namespace, experience.id):
        return "forgotten"
    if isinstance(experience, Episode):
        is_gone = store.experiences.is_forgotten
        kept = (s for s in experience.setbacks if not is_gone(experience.namespace, s.episode))
        experience = replace(experience, setbacks=tuple(kept))
    if store.experiences.add(experience := with_sound_triggers(experience)):
        return "added"
    if isinstance(experience, Lesson) and experience.edited:
        _take_edit(store, experience)
    return "duplicates"


def _take_edit(store: Store, theirs: Lesson) -> None:
    ours = store.experiences.get(theirs.namespace, theirs.id)
    if isinstance(ours, Lesson) and ours.edited < theirs.edited:
        changed = {key: getattr(theirs, key) for key in _EDITED_IN_PLACE}
        store.experiences.update(replace(ours, **changed))


def imported(tally: Counter[str], notes: Iterable[str]) -> Imported:
    return Imported(
        added=tally["added"],
        duplicates=tally["duplicates"],
        forgotten=tally["forgotten"],
        mended=tally["mended"],
        notes=tuple(notes),
    )


def _restore(store: Store, record: Record) -> None:
    experiences = store.experiences
    match record:
        case Modes():
            store.switches.set(record)
        case LedgerRow():
            store.ledger.append(record)
        case Tombstone() if not experiences.get(record.namespace, record.id):
            experiences.erase(record)
        case Observation() if experiences.get(record.namespace, record.lesson):
            experiences.observe(record)
        case Draw() if experiences.get(record.namespace, record.lesson):
            store.draws.add(record)
        case Run() if _adds_to(record, store.runs.get(record.namespace, record.id)):
            store.runs.put(record)
        case Reflection():
            known = store.reflections.of_step(record.namespace, record.run, record.step)
            if all(other.id != record.id or other.state != "done" for other in known):
                gone = [tombstone.id for tombstone in experiences.tombstones(record.namespace)]
                store.reflections.put(without_lessons(record, gone))


def _adds_to(run: Run, stored: Run | None) -> bool:
    """Whether an imported run is new, or is the rest of one that was still being made."""
    return not stored or (
        any(s.status == "running" for s in stored.steps) and attempted(stored) <= attempted(run)
    )


def _moved(record: Any, namespace: str) -> Any:
    if isinstance(record, LedgerRow) and namespace != record.namespace:
        record = replace(record, id=content_id(record.id, namespace))
    return replace(record, namespace=namespace)


def signed_by(record: Record, person: str) -> Record:
    """Return a record as written by this person, since a token's holder can't write as another."""
    if isinstance(record, Episode | Lesson):
        return replace(record, author=signed(role_of(record.author), person))
    if isinstance(record, LedgerRow):
        return replace(record, details={**record.details, "author": person})
    return replace(record, author=person) if isinstance(record, Observation) else record
