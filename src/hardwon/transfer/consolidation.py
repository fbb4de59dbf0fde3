"""Promote episodes that agree to an active lesson, in their own words."""

import time
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from datetime import timedelta
from itertools import count, islice

from hardwon.core.clock import ago, now
from hardwon.core.config.settings import Role
from hardwon.core.errors import BatchPendingError
from hardwon.core.ids import content_id
from hardwon.core.records import (
    CONSOLIDATION,
    OPERATOR,
    Episode,
    Lesson,
    Observation,
    Progress,
    no_progress,
    role_of,
    signed,
)
from hardwon.core.results import Conflict, Consolidated
from hardwon.core.text.facts import content_terms, is_worth_recalling, statement_of
from hardwon.core.text.names import numbers
from hardwon.core.text.passages import excerpt, sentences
from hardwon.core.text.reading import read
from hardwon.core.text.words import spellings
from hardwon.models.request import Quota
from hardwon.rules.distill.schedule import DailyCap
from hardwon.rules.library import identified, new_lesson, revise, with_words
from hardwon.store.authority import may_change
from hardwon.store.find import find_similar
from hardwon.store.inbox import Inbox
from hardwon.store.journal import observe
from hardwon.store.mirror import changing_lessons
from hardwon.store.timeline import Timeline
from hardwon.store.workspace import DailyCalls, Workspace
from hardwon.transfer.aging import is_routine
from hardwon.transfer.agreement import Group, Verdicts, grouped

_EVENT = "consolidate"
_INTERVAL = timedelta(days=1)
_CUE_CHARS = 300
_STATEMENT_CHARS = 1500
# A sentence with fewer terms of its own says the same in other words.
_NEW_TERMS = 3
_MOST_STATEMENTS = 4
# Each episode takes about 3 ms, and a hook's background process has a minute.
_FEW, _MOST_NEW, _ALIKE = 2000, 200, 16


# The daily run leaves most of the day's calls to distilling, and the rest of the pairs to tomorrow.
_DAILY_CALLS, _DAILY_SECONDS = 20, 30


def consolidate(space: Workspace, progress: Progress = no_progress) -> Consolidated:
    episodes = _evidence(space.store.experiences.episodes(space.namespace), progress)
    role = _comparing_role(space)
    verdicts = Verdicts(space, space.models.chain(role) if role else None)
    return _consolidate(space, episodes, verdicts, progress)


def consolidate_if_due(space: Workspace) -> None:
    """Do the daily run, if it is due. In a large store it reads only the new and the similar."""
    if not is_due(space):
        return
    settings, role = space.settings, _comparing_role(space)
    deadline, asked = time.monotonic() + _DAILY_SECONDS, count()
    with closing(Inbox(settings)) as inbox, suppress(BatchPendingError):
        quota: Quota = DailyCalls(space.store, settings.hook_daily_calls)
        quota = DailyCap(settings, inbox) if role == "distill" else quota

        def may_ask() -> bool:
            is_in_time = next(asked) < _DAILY_CALLS and time.monotonic() < deadline
            return is_in_time and not quota.exhausted_reason

        chain = space.models.within(quota).chain(role) if role else None
        episodes = _evidence(_new_and_alike(space), no_progress)
        _consolidate(space, episodes, Verdicts(space, chain, may_ask), no_progress)


def _comparing_role(space: Workspace) -> Role | None:
    roles: tuple[Role, ...] = ("reflect", "distill")
    return next(filter(space.models.is_named, roles), None)


def _consolidate(
    space: Workspace, episodes: list[Episode], verdicts: Verdicts, progress: Progress
) -> Consolidated:
    timeline = Timeline(space.store, episodes)
    groups, conflicts = grouped(timeline.sorted(episodes), verdicts, progress)
    if verdicts.pending:
        raise verdicts.pending
    if degraded := str(verdicts.fault or "") or None:
        space.log_fault(_EVENT, degraded)
    for group in groups:
        group.sort(key=timeline.position)
    disputes = [sorted(pair, key=lambda group: timeline.position(group[-1])) for pair in conflicts]
    held_back = {earlier[0].id for earlier, _ in disputes}
    # A person's later word replaces only their own.
    held_back |= {later[0].id for earlier, later in disputes if _people(earlier) - _people(later)}
    ready = [group for group in groups if _is_enough(group) and group[0].id not in held_back]
    result = _promote_all(space, ready) if ready else Consolidated()
    space.log(_EVENT, lessons=[x.id for x in result.lessons], conflicts=len(disputes))
    return replace(
        result, conflicts=tuple(_conflict(*pair) for pair in disputes), degraded=degraded
    )


def is_due(space: Workspace) -> bool:
    """Whether there are new captures, and a day has passed since the last consolidation."""
    ledger = space.store.ledger
    last = next((row.time for row in ledger.latest(space.namespace, 1, _EVENT)), None)
    if not any(row.time > (last or "") for row in ledger.latest(space.namespace, 1, "capture")):
        return False
    since = last or space.store.experiences.first_episode_time(space.namespace)
    return since is not None and since < ago(_INTERVAL)


def _new_and_alike(space: Workspace) -> Iterable[Episode]:
    store, namespace = space.store, space.namespace
    latest = list(islice(store.catalogue.browse(namespace, "episode", None, (), None), _FEW + 1))
    if len(latest) > _FEW:
        last = next((row.time for row in store.ledger.latest(namespace, 1, _EVENT)), "")
        latest = [episode for episode in latest if episode.created > last][:_MOST_NEW]
        for new in latest[:]:
            latest += find_similar(space, new, _ALIKE)
        built_on = {id for x in latest if isinstance(x, Lesson) for id in x.episodes}
        latest += filter(None, (store.experiences.get(namespace, id) for id in built_on))
    return {x.id: x for x in reversed(latest) if isinstance(x, Episode)}.values()


def _evidence(episodes: Iterable[Episode], progress: Progress) -> list[Episode]:
    found = []
    for done, episode in enumerate(episodes, 1):
        found += [episode] if _is_evidence(episode) else []
        progress("Reading", done, None)
    return found


def _is_evidence(episode: Episode) -> bool:
    """Whether an episode can support a lesson: a person's fact, which echoes no card."""
    is_witness = (
        role_of(episode.author) == OPERATOR and not episode.echoes and not is_routine(episode)
    )
    has_a_fact = episode.outcome != "failed" and is_worth_recalling(episode)
    return is_witness and has_a_fact and bool(_statement(episode))


def _people(group: Group) -> set[str]:
    return {episode.author for episode in group}


def _is_enough(group: Group) -> bool:
    return len({e.conversation for e in group}) > 1 and any(e.verified for e in group)


def _promote_all(space: Workspace, groups: Sequence[Group]) -> Consolidated:
    experiences = space.store.experiences
    made, supported = [], []
    with changing_lessons(space):
        lessons = experiences.lessons(space.namespace).values()
        built_on = {id: lesson for lesson in lessons if not lesson.held for id in lesson.episodes}
        for group in groups:
            lesson = identified(space, _lesson_of(group))
            known = next((built_on[e.id] for e in group if e.id in built_on), None)
            known = known or with_words(space, lesson.text, formerly=True)
            if experiences.was_forgotten(lesson):
                continue
            if not known:
                made += [lesson] if experiences.add(lesson) else []
            elif known.held or all(episode.id in built_on for episode in group):
                continue
            elif known.id != lesson.id and _is_its_own(space, known):
                made.append(_extended(space, known, lesson))
            else:
                _support(space, known, group)
                supported.append(known.id)
    return Consolidated(lessons=tuple(made), supported=tuple(supported))


def _is_its_own(space: Workspace, lesson: Lesson) -> bool:
    is_consolidated = role_of(lesson.author) == CONSOLIDATION and lesson.status == "active"
    return is_consolidated and may_change(space.store, lesson, "upkeep")


def _extended(space: Workspace, known: Lesson, fuller: Lesson) -> Lesson:
    """Give a consolidated lesson the words and the episodes of a larger group."""
    taken = ("text", "cue", "author", "episodes", "support", "folders")
    new = replace(known, **{name: getattr(fuller, name) for name in taken})
    return revise(space, known, new, "upkeep")


def _support(space: Workspace, lesson: Lesson, group: Group) -> None:
    for episode in (episode for episode in group if episode.id not in lesson.episodes):
        line = Observation(
            id=content_id(episode.id),
            namespace=lesson.namespace,
            time=now(),
            lesson=lesson.id,
            assessment="support",
            episode=episode.id,
        )
        observe(space.store, line)


def _lesson_of(group: Group) -> Lesson:
    first = next(episode for episode in group if episode.verified)
    cue = excerpt(" ".join(first.task.split()), _CUE_CHARS, content_terms(statement_of(first)))
    lesson = new_lesson(first.namespace, _text(first, group), cue, "consolidated")
    return replace(
        lesson,
        author=signed(CONSOLIDATION, first.author if len(_people(group)) == 1 else OPERATOR),
        specifics=tuple(dict.fromkeys(item for episode in group for item in episode.specifics)),
        structure=next((e.structure for e in (first, *group) if e.structure), None),
        episodes=tuple(episode.id for episode in group),
        support=len(group),
        folders=_folders(group),
    )


def _folders(group: Group) -> tuple[str, ...]:
    """Return the folders where a group's episodes hold, or none if any of them holds everywhere."""
    folders = dict.fromkeys(folder for episode in group for folder in episode.folders)
    return tuple(folders) if all(episode.folders for episode in group) else ()


def _text(first: Episode, group: Group) -> str:
    """Write a lesson's text from the first verified episode, and whatever another adds to it."""
    system = read(first).system
    said = _statement(first)
    lines = [excerpt(" ".join(said), _STATEMENT_CHARS, read(first).terms)]
    if system and system.key not in spellings(lines[0]):
        lines[0] = f"{system.written}: {lines[0]}"
    known = set(read(first).terms)
    for episode in group:
        new = [s for s in _statement(episode) if len(content_terms(s) - known) >= _NEW_TERMS]
        if new and len(lines) < _MOST_STATEMENTS:
            lines.append(f"Also reported: {excerpt(' '.join(new), _STATEMENT_CHARS // 3)}")
            known |= content_terms(statement_of(episode))
    return "\n".join(lines)


def _statement(episode: Episode) -> list[str]:
    """Return an episode's sentences, without those that only say "no" or "that was it"."""
    said = sentences(statement_of(episode), _STATEMENT_CHARS)
    return [sentence for sentence in said if content_terms(sentence) or numbers(sentence)]


def _conflict(earlier: Group, later: Group) -> Conflict:
    system = read(later[-1]).system or read(earlier[-1]).system
    episodes = (*earlier, *later)
    return Conflict(
        system.written if system else "",
        tuple(episode.id for episode in episodes),
        tuple(excerpt(" ".join(_statement(episode)), _CUE_CHARS) for episode in episodes),
    )
