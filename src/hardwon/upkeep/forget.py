"""Erase an experience's text from everywhere that hardwon put it."""

import json
from collections.abc import Sequence
from dataclasses import replace

from hardwon.errors import InputError
from hardwon.records import Episode, Experience, Forgotten, LedgerRow, Lesson, Tombstone, Turn
from hardwon.text import words
from hardwon.upkeep.find import find
from hardwon.workspace import Workspace

# A shorter text, such as "yes", is in other messages by chance.
_QUOTE_CHARS = 12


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
    traces = _Traces(doomed)
    built_on_it = []
    with store.transaction():
        for id in ids:
            store.experiences.erase(Tombstone(namespace=space.namespace, id=id))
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


class _Traces:
    """Recognises what may quote the experiences: by id, by conversation or by their text."""

    def __init__(self, doomed: Sequence[Experience]) -> None:
        self._ids = [experience.id for experience in doomed]
        self._conversations = {e.conversation for e in doomed if isinstance(e, Episode)}
        self._parts = [words.normalize(part) for e in doomed for part in e.parts if part.strip()]

    def in_row(self, row: LedgerRow) -> bool:
        details = json.dumps([row.details, row.text])
        return (
            any(id in details for id in self._ids)
            or row.conversation in self._conversations
            or any(self._quotes(text) for text in row.text.values() if isinstance(text, str))
        )

    def in_turn(self, conversation: str, turn: Turn) -> bool:
        said = (turn.task, turn.answer or "")
        return conversation in self._conversations or any(map(self._quotes, said))

    def _quotes(self, text: str) -> bool:
        # The ledger keeps only the start of a long message.
        text = words.normalize(text)
        pairs = (sorted((part[:100], text), key=len) for part in self._parts)
        return any(
            short == long or (len(short) >= _QUOTE_CHARS and short in long) for short, long in pairs
        ) or any(len(text) >= _QUOTE_CHARS and text[:100] in part for part in self._parts)
