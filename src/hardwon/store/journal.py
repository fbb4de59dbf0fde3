"""A lesson's counts and status follow from its journal, wherever the lines were written."""

from dataclasses import replace
from typing import cast, get_args

from hardwon.core.choices import Status
from hardwon.core.ids import content_id
from hardwon.core.records import Lesson, Observation
from hardwon.store import Store
from hardwon.store.authority import may_change


def observe(store: Store, line: Observation) -> None:
    """Add a line, if it isn't there already, and recount its lesson."""
    store.experiences.observe(line)
    recount(store, line.namespace, line.lesson)


def recount(store: Store, namespace: str, id: str) -> None:
    lesson = store.experiences.get(namespace, id)
    if not isinstance(lesson, Lesson):
        return
    journal = store.experiences.observations(namespace, id)
    merged_in = store.experiences.merged_into(lesson)
    merged = (store.experiences.observations(namespace, x.id) for x in merged_in)
    evidence = [line for lines in merged for line in lines if not line.was]
    counted = _by_journal(lesson, [*evidence, *journal])
    is_fresh = journal and journal[-1].assessment == "contradict"
    is_outweighed = counted.status == "active" and counted.contradict > counted.support
    if is_fresh and is_outweighed and may_change(store, lesson, "upkeep"):
        store.experiences.observe(_retirement(journal[-1], counted))
        counted = replace(counted, status="retired")
    if counted.status != lesson.status:
        store.experiences.update(counted)
    elif counted != lesson:
        store.experiences.rewrite(counted)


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
