"""Move everything out of a store, and into another, with nothing lost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace
from typing import Any

from hardwon.formats.export import Record
from hardwon.records import (
    Episode,
    Experience,
    Imported,
    LedgerRow,
    Lesson,
    Modes,
    Observation,
    Progress,
    Tombstone,
    content_id,
)
from hardwon.redact import redact
from hardwon.store import Store


def everything(live: Store, namespace: str | None) -> Iterator[Record]:
    """All the records of one namespace, or of the whole store. Vectors can be made again."""
    with live.snapshot() as store:
        if namespace is None and (modes := store.switches.get()) != Modes():
            yield modes
        yield from store.experiences.tombstones(namespace)
        yield from store.experiences.everything(namespace)
        yield from store.experiences.observations(namespace)
        yield from store.ledger.everything(namespace)


def restore(
    store: Store, records: Iterable[Record], namespace: str | None, progress: Progress
) -> Imported:
    """Add all of the records or none, each to its own namespace unless one is given."""
    tally: Counter[str] = Counter()
    namespaces = set()
    with store.transaction():
        for done, record in enumerate(map(_redacted, records), 1):
            if not isinstance(record, Modes):
                record = _moved(record, namespace or record.namespace)
                namespaces.add(record.namespace)
            if isinstance(record, Episode | Lesson):
                tally[admit(store, record)] += 1
            else:
                _restore(store, record)
            progress("Reading", done, None)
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
    return "added" if store.experiences.add(experience) else "duplicates"


def imported(tally: Counter[str], notes: Iterable[str]) -> Imported:
    return Imported(
        added=tally["added"],
        duplicates=tally["duplicates"],
        forgotten=tally["forgotten"],
        notes=tuple(notes),
    )


def _restore(store: Store, record: Observation | Tombstone | LedgerRow | Modes) -> None:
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


def _moved(record: Any, namespace: str) -> Any:
    if isinstance(record, LedgerRow) and namespace != record.namespace:
        record = replace(record, id=content_id(record.id, namespace))
    return replace(record, namespace=namespace)


def _redacted(value: Any) -> Any:
    """An export may have been edited by hand, or made by a version that knew fewer secrets."""
    if isinstance(value, str):
        return redact(value)
    if isinstance(value, tuple | list):
        return type(value)(map(_redacted, value))
    if isinstance(value, dict):
        return {key: _redacted(item) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{f.name: _redacted(getattr(value, f.name)) for f in fields(value)})
    return value
