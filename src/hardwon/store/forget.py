"""Erase an experience's text from everywhere that hardwon put it."""

import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hardwon.core.clock import now
from hardwon.core.errors import InputError, NotFoundError
from hardwon.core.ids import random_id
from hardwon.core.records import Cause, Episode, Experience, Lesson, Tombstone, person_of
from hardwon.core.results import Forgotten
from hardwon.core.text.identity import ids_of_quotes
from hardwon.core.text.names import specifics
from hardwon.store import Store
from hardwon.store.authority import may_change
from hardwon.store.find import find
from hardwon.store.journal import observe
from hardwon.store.local_erasure import erase_traces
from hardwon.store.mirror import changing_lessons, evidence_folder, keep_reflection
from hardwon.store.traces import Traces, without_lessons
from hardwon.store.workspace import Workspace


def forget(space: Workspace, ids: Sequence[str]) -> Forgotten:
    """Erase experiences, with all their versions and all that they have replaced."""
    doomed = with_replaced(space.store, [find(space, id) for id in ids])
    doomed += _proposals_on(space, doomed)
    total = Forgotten(())
    for namespace in dict.fromkeys(experience.namespace for experience in doomed):
        own = [experience for experience in doomed if experience.namespace == namespace]
        total += _erase(space.within(namespace), own, Traces(own))
    return total


def forget_author(space: Workspace, person: str) -> Forgotten:
    """Erase all that a person, or a role that worked for them, wrote in the namespace."""
    catalogue = space.store.catalogue
    authors = [a for a in catalogue.authors(space.namespace) if person_of(a) == person]
    _erase_versions(space, person)
    doomed = catalogue.written_by(space.namespace, authors)
    own = (row for row in space.store.ledger.everything(space.namespace) if row.person == person)
    conversations = {row.conversation for row in own}
    if not doomed and not conversations:
        raise NotFoundError(f"Nothing in the namespace {space.namespace} is by {person!r}.")
    return _erase(space, doomed, Traces(doomed, person, conversations - {None}))


def forget_capture(space: Workspace, captured: Experience) -> Forgotten:
    """Erase a capture and all else that came of the same words. What it replaced comes back."""
    doomed = list(dict.fromkeys([captured, *_from_the_same_words(space, captured)]))
    doomed += _proposals_on(space, doomed)
    return _erase(space.within(captured.namespace), doomed, Traces(doomed))


def with_replaced(store: Store, experiences: Sequence[Experience]) -> list[Experience]:
    """Return some experiences, and then all that they have replaced or taken in."""
    found = list(dict.fromkeys(experiences))
    for experience in found:
        earlier = (store.experiences.get(experience.namespace, id) for id in experience.replaces)
        found += [one for one in earlier if one and one not in found]
    return found


def forget_run(space: Workspace, id: str, read_from: Path | None) -> Forgotten:
    """Erase a run and its evidence. The lessons that were reflected from it remain."""
    store = space.store
    if read_from and not read_from.is_relative_to(space.settings.folder):
        raise InputError(f"{id} would be read from {read_from} again. Move or delete that first.")
    if not read_from and not store.runs.get(space.namespace, id):
        raise NotFoundError(f"There is no run {id!r} in the namespace {space.namespace}.")
    evidence = [one for one in store.reflections.everything(space.namespace) if one.run == id]
    for folder in filter(None, (read_from, *(evidence_folder(space, one) for one in evidence))):
        with suppress(FileNotFoundError):
            shutil.rmtree(folder)
    with space.transaction():
        store.runs.erase(space.namespace, id)
        space.log("forget", run=id)
    store.scrub()
    lessons = store.experiences.lessons(space.namespace).values()
    return Forgotten((id,), tuple(x.id for x in lessons if x.origin and x.origin.run == id))


def forget_words(space: Workspace, conversation: str, message: str) -> None:
    """Erase the episode and the rules that rest on one message alone."""
    episodes = space.store.experiences.in_conversation(space.namespace, conversation)
    doomed: list[Experience] = [episode for episode in episodes if episode.feedback == message]
    if doomed := [*doomed, *_rules_from(space, conversation, message)]:
        _erase(space, doomed, Traces(doomed))


def _from_the_same_words(space: Workspace, captured: Experience) -> Sequence[Experience]:
    """Find what else came from the same words: a correction may be an episode and a rule."""
    if isinstance(captured, Episode):
        return _rules_from(space, captured.conversation, captured.feedback)
    return [
        episode
        for saying in captured.sayings
        for episode in space.store.experiences.in_conversation(
            captured.namespace, saying.conversation
        )
        if saying.quote in episode.feedback
    ]


def _rules_from(space: Workspace, conversation: str, message: str) -> list[Lesson]:
    experiences, own = space.store.experiences, [space.namespace]
    return [
        rule
        for rule in (*experiences.rules(own), *experiences.rules(own, "candidate"))
        if rule.sayings
        and all(s.conversation == conversation and s.quote in message for s in rule.sayings)
        and may_change(space.store, rule, "capture")
    ]


def _proposals_on(space: Workspace, doomed: Sequence[Experience]) -> list[Experience]:
    """Return the proposed changes to some lessons, which quote them."""
    ids = {lesson.id for lesson in doomed if isinstance(lesson, Lesson)}
    spaces = {lesson.namespace for lesson in doomed if lesson.id in ids}
    lessons = (x for name in spaces for x in space.store.experiences.lessons(name).values())
    return [
        x for x in lessons if x.would_replace in ids and x.status != "active" and x not in doomed
    ]


def _erase_versions(space: Workspace, person: str) -> None:
    """Take a person's words out of each lesson that others have worded too."""
    with changing_lessons(space):
        for lesson in space.store.experiences.lessons(space.namespace).values():
            others = tuple(v for v in lesson.versions if person_of(v.author) != person)
            left = replace(lesson, versions=others)
            if others and person_of(lesson.author) == person:
                text, author = others[-1].content.text, others[-1].author
                left = replace(left, text=text, author=author, specifics=specifics(text))
                left = replace(left, versions=others[:-1], structure=None)
            if left != lesson:
                space.store.experiences.update(left)


def _erase(space: Workspace, doomed: Sequence[Experience], traces: Traces) -> Forgotten:
    store, ids = space.store, tuple(experience.id for experience in doomed)
    gone, built_on_it, still_saying = set(ids), [], []
    equal = traces.equals(space)
    with changing_lessons(space):
        for experience in doomed:
            store.experiences.erase(Tombstone(namespace=space.namespace, id=experience.id))
            for id in ids_of_quotes(experience) if isinstance(experience, Lesson) else ():
                store.experiences.erase(Tombstone(namespace=space.namespace, id=id))
            for reflection in store.reflections.naming(space.namespace, experience.id):
                keep_reflection(space, without_lessons(reflection, ids))
        lessons = (one for one in doomed if isinstance(one, Lesson))
        wordings = (text for lesson in lessons for text in lesson.wordings)
        store.experiences.forget_wordings(space.namespace, wordings)
        replaced: set[str] = set()
        for other in store.experiences.everything(space.namespace):
            replaced.update(other.replaces)
            still_saying += [other.id] if other.id in equal or traces.is_copied_in(other) else []
            if isinstance(other, Lesson) and _is_built_on(other, doomed, gone):
                built_on_it.append(other.id)
            elif isinstance(other, Episode) and gone & {*other.replaces}:
                store.experiences.update(_without_setbacks(other, ids))
        _revive_earlier(space, doomed, replaced)
        _erase_from_ledger(space, traces)
        space.log("forget", forgotten=ids)
    erase_traces(space.settings, traces)
    store.scrub()
    return Forgotten(ids, tuple(sorted(built_on_it)), tuple(still_saying))


def _erase_from_ledger(space: Workspace, traces: Traces) -> None:
    store, shown_in = space.store, set()
    for row in store.ledger.everything(space.scope):
        shown_in |= {row.conversation} if traces.was_shown(row) else set()
        if (text := traces.left_of(row)) != row.text:
            store.ledger.rewrite(replace(row, text=text))
    for namespace, conversation, turn in store.turns.everything(space.scope):
        if conversation in shown_in or traces.in_turn(conversation, turn):
            store.turns.erase(namespace, conversation)


def _is_built_on(lesson: Lesson, doomed: Sequence[Experience], gone: set[str]) -> bool:
    reports = (episode.feedback for episode in doomed if isinstance(episode, Episode))
    is_quoted = any(saying.quote in report for report in reports for saying in lesson.sayings)
    return is_quoted or not gone.isdisjoint([*lesson.episodes, *lesson.replaces])


def _revive_earlier(space: Workspace, gone: Sequence[Experience], replaced: set[str]) -> None:
    """Revive the last version left of each forgotten experience, unless it was replaced."""
    experiences = space.store.experiences
    for experience in gone:
        left = (experiences.get(space.namespace, id) for id in reversed(experience.replaces))
        if (last := next(filter(None, left), None)) and last.id not in replaced:
            experiences.update(last, revive=True)
            if isinstance(last, Lesson):
                restore_status(space, last, "what replaced it was forgotten")


def restore_status(space: Workspace, lesson: Lesson, reason: str) -> None:
    """Give a lesson back the status that it had before it was superseded."""
    for last in space.store.experiences.observations(space.namespace, lesson.id)[-1:]:
        if last.was and last.cause is Cause.SUPERSEDED:
            undone = replace(last, id=random_id(), time=now(), author=space.signature)
            observe(space.store, replace(undone, assessment=last.was, was="retired", reason=reason))


def _without_setbacks(episode: Episode, ids: Sequence[str]) -> Episode:
    kept = replace(episode, setbacks=tuple(s for s in episode.setbacks if s.episode not in ids))
    specifics = tuple(item for item in kept.specifics if item in kept.text)
    return replace(kept, specifics=specifics, structure=None)
