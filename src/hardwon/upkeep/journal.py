"""A lesson's counts and status follow from its journal, wherever the lines were written."""

from dataclasses import replace
from typing import cast, get_args

from hardwon.records import Lesson, Observation, Status, content_id
from hardwon.store import Store


def observe(store: Store, line: Observation) -> None:
    """Add a line, if it isn't there already, and settle its lesson."""
    store.experiences.observe(line)
    settle(store, line.namespace, line.lesson)


def settle(store: Store, namespace: str, id: str) -> None:
    lesson = store.experiences.get(namespace, id)
    if not isinstance(lesson, Lesson):
        return
    journal = store.experiences.observations(namespace, id)
    settled = _by_journal(lesson, journal)
    # Whoever activates a lesson in spite of its counts is heeded until it is contradicted again.
    is_fresh = journal and journal[-1].assessment == "contradict"
    if is_fresh and settled.status == "active" and settled.contradict > settled.support:
        store.experiences.observe(_retirement(journal[-1], settled))
        settled = replace(settled, status="retired")
    if settled.status != lesson.status:
        store.experiences.update(settled)
    elif settled != lesson:
        store.experiences.recount(settled)


def _by_journal(lesson: Lesson, journal: list[Observation]) -> Lesson:
    said = [line.assessment for line in journal if not line.episode]
    statuses = [cast(Status, word) for word in said if word in get_args(Status)]
    later = (line.episode for line in journal if line.episode)
    episodes = tuple(dict.fromkeys([*lesson.episodes, *later]))
    return replace(
        lesson,
        status=statuses[-1] if statuses else lesson.status,
        episodes=episodes,
        support=replace(lesson, episodes=episodes).first_support + said.count("support"),
        contradict=said.count("contradict"),
    )


def _retirement(last: Observation, lesson: Lesson) -> Observation:
    return Observation(
        id=content_id("retired", last.id),
        namespace=last.namespace,
        time=last.time,
        lesson=last.lesson,
        assessment="retired",
        was="active",
        reason=f"contradicted {lesson.contradict} times, and supported {lesson.support}",
    )
