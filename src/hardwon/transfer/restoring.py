"""Move everything out of a store, and into another, with nothing lost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, cast

from hardwon.core.choices import Status
from hardwon.core.clock import now, seconds_at, stamp_at
from hardwon.core.ids import content_id, random_id
from hardwon.core.json_files import redact_record
from hardwon.core.records import (
    Cause,
    Draw,
    Episode,
    Experience,
    Lesson,
    Modes,
    Observation,
    Progress,
    Tombstone,
    Version,
    role_of,
    signed,
)
from hardwon.core.results import Imported
from hardwon.core.runs import Reflection, Run, attempted
from hardwon.core.text.identity import wording_id
from hardwon.guards.triggers import with_sound_guards
from hardwon.rules.library import revise
from hardwon.rules.proposals import propose
from hardwon.store import Store
from hardwon.store.authority import may_change
from hardwon.store.events import LedgerRow
from hardwon.store.export import Record
from hardwon.store.journal import recount
from hardwon.store.mirror import changing_lessons, mirror_evidence
from hardwon.store.traces import without_lessons
from hardwon.store.workspace import Workspace

_SOURCE, _WHY = "import", "an import has changed it, and only you can change a person's lesson"
_KEPT = "an import may not change it"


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
    namespaces = set()
    journalled: dict[tuple[str, str], tuple[Lesson, bool]] = {}
    with changing_lessons(space) as mirrored:
        # They may have been edited by hand, or written by a version that knew fewer secrets.
        for done, record in enumerate(map(redact_record, records), 1):
            if not isinstance(record, Modes):
                record = _moved(record, namespace or record.namespace)
                namespaces.add(record.namespace)
            if isinstance(record, Episode | Lesson):
                tally[_admit(space, record)] += 1
            else:
                if isinstance(record, Observation):
                    _note_before(store, record, journalled)
                _restore(store, record)
            progress("Reading", done, None)
        for before, may_follow in journalled.values():
            _recount(space, before, may_follow)
        mirrored |= namespaces
    for reflection in (r for name in namespaces for r in store.reflections.everything(name)):
        mirror_evidence(space, reflection)
    notes = (f"Namespaces: {', '.join(sorted(namespaces))}.",) if namespaces else ()
    return Imported.tallied(tally, notes)


def _admit(space: Workspace, experience: Experience) -> str:
    """Add an imported experience unless it was forgotten here, and say which count it goes in."""
    experiences, namespace = space.store.experiences, experience.namespace
    known = experiences.get(namespace, experience.id)
    if experiences.was_forgotten(experience) and not (known and known.text == experience.text):
        return "forgotten"
    experience = with_sound_guards(experience)
    if isinstance(experience, Episode):
        kept = (
            s for s in experience.setbacks if not experiences.is_forgotten(namespace, s.episode)
        )
        is_new = experiences.add(replace(experience, setbacks=tuple(kept)))
    elif isinstance(known, Lesson):
        _take_edit(space, known, experience)
        is_new = False
    else:
        is_new = _add(space, experience)
    return "added" if is_new else "duplicates"


def _add(space: Workspace, lesson: Lesson) -> bool:
    """Add a lesson. If it would take the place of a person's, that is only proposed."""
    if guarded := _guarded_among(space, lesson.namespace, lesson.replaces):
        if lesson.status == "active":
            propose(space, guarded[0], lesson.content, _SOURCE, _WHY)
        return False
    is_new = space.store.experiences.add(_without_forgotten(space, lesson))
    space.store.experiences.set_custody(lesson, "import")
    return is_new


def _take_edit(space: Workspace, ours: Lesson, theirs: Lesson) -> None:
    """Take a later change to a lesson that both stores have, or propose it."""
    is_later = theirs.edited > ours.edited or theirs.text not in ours.wordings
    if not is_later or (theirs.edited < ours.edited and theirs.versions):
        return
    taken_in = [id for id in theirs.replaces if id not in ours.replaces]
    if not may_change(space.store, ours, "import") or _guarded_among(
        space, ours.namespace, taken_in
    ):
        if theirs.content != ours.content:
            propose(space, ours, theirs.content, _SOURCE, _WHY)
    elif theirs.version > ours.version and theirs.wordings[: ours.version] == ours.wordings:
        here = {name: getattr(ours, name) for name in ("status", "folders", "created")}
        space.store.experiences.update(_without_forgotten(space, replace(theirs, **here)))
    else:
        changed = replace(ours.with_content(theirs.content), stepped_down=theirs.stepped_down)
        revise(space, ours, changed, "import")


def _guarded_among(space: Workspace, namespace: str, ids: Iterable[str]) -> list[Lesson]:
    """Return those of these lessons that are in force, and that no import may change."""
    found = (space.store.experiences.get(namespace, id) for id in ids)
    in_force = (x for x in found if isinstance(x, Lesson) and x.status != "retired")
    return [lesson for lesson in in_force if not may_change(space.store, lesson, "import")]


def _without_forgotten(space: Workspace, lesson: Lesson) -> Lesson:
    """Return a lesson with its present words in place of any earlier ones that were forgotten."""

    def left_of(version: Version) -> Version:
        if space.store.experiences.is_forgotten(lesson.namespace, wording_id(version.content.text)):
            return replace(version, content=replace(version.content, text=lesson.text), quotes=())
        return version

    return replace(lesson, versions=tuple(map(left_of, lesson.versions)))


def _note_before(
    store: Store, line: Observation, known: dict[tuple[str, str], tuple[Lesson, bool]]
) -> None:
    """Note a lesson as it is before its first imported line, and whether it may follow those."""
    key = (line.namespace, line.lesson)
    if key not in known and isinstance(lesson := store.experiences.get(*key), Lesson):
        known[key] = lesson, may_change(store, lesson, "import")


def _recount(space: Workspace, before: Lesson, may_follow: bool) -> None:
    """Count an imported journal. If it changes the status of a person's lesson, that is undone."""
    experiences, key = space.store.experiences, (before.namespace, before.id)
    lines = [line for line in experiences.observations(*key) if line.was]
    if not may_follow and lines and lines[-1].assessment != before.status:
        later = max(now(), stamp_at(seconds_at(lines[-1].time) + 1))
        kept = replace(lines[-1], id=random_id(), time=later, author=space.signature)
        was = cast(Status, lines[-1].assessment)
        experiences.observe(replace(kept, was=was, assessment=before.status, reason=_KEPT))
        if was == "retired" and lines[-1].cause is not Cause.SUPERSEDED:
            propose(space, before, None, _SOURCE, _WHY)
    recount(space.store, *key)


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
