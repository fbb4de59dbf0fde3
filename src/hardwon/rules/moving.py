"""Move a lesson between a project and the user's personal lessons."""

from dataclasses import replace

from hardwon.core.config.settings import PERSONAL
from hardwon.core.errors import InputError
from hardwon.core.records import Lesson
from hardwon.rules.library import stored
from hardwon.store.find import find_a
from hardwon.store.journal import recount
from hardwon.store.mirror import changing_lessons, unmirror
from hardwon.store.workspace import Workspace


def set_personal(space: Workspace, id: str, is_personal: bool) -> Lesson:
    """Make a lesson hold in all the user's projects, or in this one alone."""
    if is_personal and PERSONAL not in space.searched:
        raise InputError("Personal lessons need the default store, and this one was named.")
    namespace = PERSONAL if is_personal else space.namespace
    folders = () if is_personal else space.folders
    with changing_lessons(space):
        lesson = find_a(Lesson, space, id)
        # Its earlier versions go too, so that forgetting it still erases them.
        earlier = filter(None, (stored(space, id) for id in lesson.replaces))
        for version in (*earlier, lesson):
            _move(space, replace(version, folders=folders), namespace)
        space.log("edit", lesson=lesson.id, was=lesson.id, personal=is_personal)
    return find_a(Lesson, space.within(namespace), lesson.id)


def _move(space: Workspace, lesson: Lesson, namespace: str) -> None:
    experiences = space.store.experiences
    journal = experiences.observations(lesson.namespace, lesson.id)
    experiences.remove(lesson.namespace, lesson.id)
    unmirror(space, lesson)
    if not experiences.add(moved := replace(lesson, namespace=namespace)):
        experiences.update(moved, revive=True)
    for line in journal:
        experiences.observe(replace(line, namespace=namespace))
    recount(space.store, namespace, lesson.id)
