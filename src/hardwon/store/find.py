"""Find an experience by the id that a user gives, or by its likeness to another."""

import re
from typing import TypeVar

from hardwon.core.choices import Status
from hardwon.core.errors import InputError, NotFoundError
from hardwon.core.records import Episode, Experience, Lesson
from hardwon.core.text import words
from hardwon.core.text.reading import read
from hardwon.store.workspace import Workspace

Found = TypeVar("Found", Episode, Lesson)
# A briefing gives the first four digits of each rule's id.
_SHORT_ID = re.compile(r"[0-9a-f]{4,15}\Z")
_RAREST_TERMS = 16


def find(space: Workspace, id: str) -> Experience:
    """Look wherever recall looks, so that any id on a card or in a briefing can be used.

    The id of a lesson that was merged leads to the one that it is now part of.
    """
    for namespace in space.searched:
        if experience := space.store.experiences.get(namespace, id):
            return (
                space.store.experiences.keeper(experience)
                if isinstance(experience, Lesson)
                else experience
            )
        if space.store.experiences.is_forgotten(namespace, id):
            raise NotFoundError(f"{id} was forgotten.")
    matching = (
        space.store.experiences.ids_starting(space.searched, id) if _SHORT_ID.match(id) else []
    )
    if len(matching) > 1:
        raise InputError(f"{id} is the start of {', '.join(matching[:5])}. Give more of the id.")
    if matching:
        return find(space, matching[0])
    raise NotFoundError(f"There is no {id!r} in the namespace {space.namespace}.")


def find_a(kind: type[Found], space: Workspace, id: str) -> Found:
    experience = find(space, id)
    if not isinstance(experience, kind):
        raise InputError(f"{id} is among the {experience.kind}s, not the {kind.kind}s.")
    return experience


def find_similar(
    space: Workspace, experience: Experience, most: int, status: Status = "active"
) -> list[Experience]:
    """Return up to `most` experiences that share its rarest words, and as many with its names."""
    index, reading, own = space.store.index, read(experience), [experience.namespace]
    terms = sorted(reading.terms, key=lambda term: (-words.rarity(term), term))
    seqs = index.search(terms[:_RAREST_TERMS], own, status, most)
    seqs += index.named(reading.coined, own, status, most)
    return list(space.store.experiences.at(seqs, own).values())
