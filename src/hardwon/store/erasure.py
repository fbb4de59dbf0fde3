"""Take a text, or every secret, out of whatever holds it, and leave the rest of that as it is."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from hardwon.core.records import Experience, Lesson, Progress, Tombstone
from hardwon.core.redact import REDACTED, secrets_in
from hardwon.core.results import Erased, Place
from hardwon.core.text import words
from hardwon.guards.triggers import with_sound_guards
from hardwon.store.erasers import Eraser, erased
from hardwon.store.mirror import changing_lessons, keep_reflection
from hardwon.store.workspace import Workspace

_Change = tuple[Place, Callable[[], object]]


def erase(space: Workspace, eraser: Eraser, dry_run: bool, progress: Progress) -> Erased:
    """Apply an eraser to every table, index, mirror and evidence folder of the store."""
    changes = list(_changes(space, eraser, progress))
    if changes and not dry_run:
        with changing_lessons(space) as mirrored:
            # Another writer may have come between.
            for place, write in (changes := list(_changes(space, eraser, progress))):
                write()
                mirrored.add(place.namespace)
            space.log("forget", places=len(changes))
        space.store.scrub()
    return Erased(tuple(place for place, _ in changes))


def secrets_met(search: Callable[[Eraser], object]) -> set[str]:
    """Return the secrets in the texts that `search` gives to its eraser, which changes none."""
    found: set[str] = set()

    def collect(text: str) -> str:
        found.update(secrets_in(text))
        return text

    search(collect)
    return found


def _changes(space: Workspace, eraser: Eraser, progress: Progress) -> Iterator[_Change]:
    store, scope = space.store, space.scope
    tables: list[tuple[str, Iterable[Any], Callable[[Any], object]]] = [
        ("journal line", store.experiences.observations(scope), store.experiences.rewrite_line),
        ("", store.experiences.everything(scope), partial(_rewrite, space)),
        ("run", store.runs.everything(scope), store.runs.put),
        ("evidence folder", store.reflections.everything(scope), partial(keep_reflection, space)),
        ("ledger row", store.ledger.everything(scope), store.ledger.rewrite),
    ]
    records = ((kind, record, write) for kind, rows, write in tables for record in rows)
    for done, (kind, record, write) in enumerate(records, 1):
        if (changed := erased(record, eraser)) != record:
            yield Place(kind or record.kind, record.id, record.namespace), partial(write, changed)
        progress("Searching", done, None)
    for namespace, conversation, turn in store.turns.everything(scope):
        if (changed := erased(turn, eraser)) != turn:
            write_turn = partial(store.turns.set, namespace, conversation, changed)
            yield Place("turn", conversation, namespace), write_turn


def _rewrite(space: Workspace, changed: Experience) -> None:
    """Store an erased experience. A lesson's old words stay forgotten through any import."""
    experiences = space.store.experiences
    given = (item for item in changed.specifics if item in changed.text and REDACTED not in item)
    changed = with_sound_guards(replace(changed, specifics=tuple(given)))
    old = experiences.get(changed.namespace, changed.id)
    experiences.update(changed)
    if isinstance(old, Lesson) and isinstance(changed, Lesson):
        if old.text != changed.text and not words.terms(changed.text.replace(REDACTED, "")):
            experiences.erase(Tombstone(namespace=old.namespace, id=old.id))
        experiences.forget_wordings(old.namespace, {*old.wordings} - {*changed.wordings})
