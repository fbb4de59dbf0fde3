"""Find the experience that a user means by an id."""

from typing import TypeVar

from hardwon.errors import InputError, NotFoundError
from hardwon.records import Episode, Experience, Lesson
from hardwon.workspace import Workspace

Found = TypeVar("Found", Episode, Lesson)


def find(space: Workspace, id: str) -> Experience:
    """Look wherever recall looks, so that any id on a card can be used."""
    for namespace in space.searched:
        if experience := space.store.experiences.get(namespace, id):
            return experience
        if space.store.experiences.is_forgotten(namespace, id):
            raise NotFoundError(f"{id} was forgotten.")
    raise NotFoundError(f"There is no {id!r} in the namespace {space.namespace}.")


def find_a(kind: type[Found], space: Workspace, id: str) -> Found:
    experience = find(space, id)
    if not isinstance(experience, kind):
        raise InputError(f"{id} is among the {experience.kind}s, not the {kind.kind}s.")
    return experience
