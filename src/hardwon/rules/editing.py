"""What a person does to a lesson: teach it, edit it, promote an episode to one, or move it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from hardwon.core.choices import Action
from hardwon.core.config.settings import PERSONAL
from hardwon.core.errors import InputError
from hardwon.core.limits import checked_paths
from hardwon.core.records import (
    OPERATOR,
    PROMOTED,
    TAUGHT,
    Cause,
    Episode,
    Experience,
    Guard,
    Lesson,
    Quote,
    Target,
    role_of,
)
from hardwon.guards.triggers import checked_guard, checked_triggers, parse_terms, parse_triggers
from hardwon.rules.library import (
    decide,
    identified,
    new_lesson,
    quotes_of,
    revise,
    stored,
    with_quotes,
    with_words,
)
from hardwon.store.find import find_a
from hardwon.store.forget import with_replaced
from hardwon.store.journal import recount
from hardwon.store.mirror import changing_lessons, unmirror
from hardwon.store.workspace import Workspace

_CUE_CHARS = 200


@dataclass(frozen=True)
class GuardOptions:
    """A guard as a person writes it. Whatever is None stays as it is."""

    on: Sequence[str] | None = None
    action: Action | None = None
    if_: Sequence[str] | None = None
    needs: Sequence[str] | None = None
    agents_only: bool | None = None


def teach(
    space: Workspace,
    text: str,
    cue: str,
    pin: bool,
    target: Target | None,
    paths: Sequence[str],
    guard: GuardOptions,
) -> tuple[Lesson, bool]:
    """Store a lesson, or reactivate and update a known one. Returns it, and whether it is new."""
    draft = replace(new_lesson(space.namespace, text, cue, TAUGHT), author=space.author)
    with changing_lessons(space):
        known = with_words(space, draft.text)
        old = decide(space, known, "active", Cause.TAUGHT) if known else identified(space, draft)
        new = replace(
            with_guard(old, guard),
            cue=draft.cue or old.cue,
            pinned=pin or old.pinned,
            target=target or ("rules" if paths else old.target),
            paths=checked_paths(paths) or old.paths,
            folders=(),
        )
        if not known:
            space.store.experiences.add(new)
            return new, True
        # Each teaching counts as a conversation of its own, and as the latest word.
        new = with_quotes(new, [*quotes_of(old), Quote(old.text, draft.created, draft.created)])
        return revise(space, old, new, "person"), False


def edit(
    space: Workspace,
    id: str,
    text: str | None,
    cue: str | None,
    pin: bool | None,
    target: Target | None,
    paths: Sequence[str] | None,
    guard: GuardOptions,
    version: int | None,
) -> Lesson:
    """Give a lesson a new version. `version` is the one that the person was looking at."""
    with changing_lessons(space):
        old = find_a(Lesson, space, id)
        draft = new_lesson(
            old.namespace, old.text if text is None else text, old.cue if cue is None else cue, ""
        )
        new = replace(
            with_guard(old, guard),
            text=draft.text,
            cue=draft.cue,
            pinned=old.pinned if pin is None else pin,
            target=target or old.target,
            paths=old.paths if paths is None else checked_paths(paths),
            author=old.author if draft.text == old.text else space.author,
        )
        if new.content != old.content:
            _check_is_current(space, old, version)
        if new.text != old.text:
            _check_words_are_free(space, new)
        return revise(space, old, new, "person")


def promote(space: Workspace, id: str, target: Target, text: str | None) -> Lesson:
    """Add an active lesson that rests on an episode. With no `text`, it has the episode's words."""
    with changing_lessons(space):
        episode = find_a(Episode, space, id)
        # A rule holds whatever the task.
        cue = "" if target == "rules" else " ".join(episode.task.split())[:_CUE_CHARS]
        draft = new_lesson(episode.namespace, text or suggested_text(episode), cue, PROMOTED)
        draft = replace(identified(space, draft), author=space.author, folders=episode.folders)
        known = stored(space, draft.id)
        old = decide(space, known, "active", Cause.PROMOTED) if known else draft
        is_operators = bool(episode.feedback) and role_of(episode.author) == OPERATOR
        quotes = [Quote(episode.feedback, episode.conversation, episode.created)] * is_operators
        episodes = tuple(dict.fromkeys([*old.episodes, episode.id]))
        lesson = replace(with_quotes(old, quotes), target=target, episodes=episodes)
        if not space.store.experiences.add(lesson):
            lesson = revise(space, old, lesson, "person")
        space.log("promote", lesson=lesson.id, episode=episode.id)
    return lesson


def suggested_text(episode: Episode) -> str:
    """Return the words in which an episode holds its lesson."""
    if episode.outcome == "corrected" or not episode.answer:
        return episode.feedback
    return f"This {episode.outcome}: {episode.answer}\n{episode.feedback}".strip()


def set_personal(space: Workspace, id: str, is_personal: bool) -> Lesson:
    """Make a lesson hold in all the user's projects, or in this one alone."""
    if is_personal and PERSONAL not in space.searched:
        raise InputError("Personal lessons need the default store, and this one was named.")
    there = space.within(PERSONAL if is_personal else space.namespace)
    folders = () if is_personal else space.folders
    with changing_lessons(space):
        lesson = find_a(Lesson, space, id)
        if lesson.namespace != there.namespace:
            _check_id_is_free(there, lesson)
        # What it replaced goes too, so that forgetting it still erases that.
        for one in reversed(with_replaced(space.store, [lesson])):
            _move(space, replace(one, folders=folders), there.namespace)
        moved = find_a(Lesson, there, lesson.id)
        space.store.experiences.set_custody(moved, "person")
        space.log("move", lesson=lesson.id, personal=is_personal)
    return moved


def _move(space: Workspace, lesson: Experience, namespace: str) -> None:
    experiences = space.store.experiences
    journal = experiences.observations(lesson.namespace, lesson.id)
    experiences.remove(lesson.namespace, lesson.id)
    unmirror(space, lesson)
    experiences.add(replace(lesson, namespace=namespace))
    for line in journal:
        experiences.observe(replace(line, namespace=namespace))
    recount(space.store, namespace, lesson.id)


def _check_id_is_free(there: Workspace, lesson: Lesson) -> None:
    other = there.store.experiences.get(there.namespace, lesson.id)
    if isinstance(other, Lesson) and (other.content, other.status) != (lesson.content, "active"):
        raise InputError(
            f"The namespace {there.namespace} has its own {lesson.id}, which is {other.status}: "
            f'"{other.text}" Edit or forget that one first.'
        )


def _check_is_current(space: Workspace, lesson: Lesson, version: int | None) -> None:
    later = space.store.experiences.successor(lesson) if lesson.status == "retired" else None
    if later or version not in (None, lesson.version):
        newer = later or lesson
        raise InputError(
            f"Nothing was changed, since lesson {lesson.id} has changed since that copy. "
            f'Version {newer.version} of {newer.id} says: "{newer.text}"'
        )


def _check_words_are_free(space: Workspace, lesson: Lesson) -> None:
    other = with_words(space.within(lesson.namespace), lesson.text)
    if other and other.id != lesson.id and not space.store.experiences.successor(other):
        raise InputError(
            f"Nothing was changed, since lesson {other.id} already has those words. "
            f"To make one lesson of the two: hardwon lessons merge {other.id} {lesson.id}"
        )


def with_guard(lesson: Lesson, options: GuardOptions) -> Lesson:
    """Return a lesson with the guard that a person set, which never steps down.

    New triggers take the place of all its guards. An action alone is for each of them, and the
    other options are for the first.
    """
    if options == GuardOptions():
        return lesson
    guards = [
        replace(guard, triggers=tuple(replace(t, learned_from=None) for t in guard.triggers))
        for guard in lesson.guards
    ]
    if options.on is not None:
        # A learned one may have exceptions, which it keeps if it is given again as it is shown.
        known = {str(trigger): trigger for guard in guards for trigger in guard.triggers}
        new = parse_triggers([one for one in options.on if one not in known])
        triggers = checked_triggers((*(known[one] for one in options.on if one in known), *new))
        guards = [replace(next(iter(guards), Guard()), triggers=triggers)] if triggers else []
    if options.action and not guards:
        raise InputError(f"The action {options.action} needs a trigger, such as command:yarn.")
    first = next(iter(guards), Guard())
    first = replace(
        first,
        conditions=first.conditions if options.if_ is None else parse_terms(options.if_),
        needs=first.needs if options.needs is None else parse_terms(options.needs),
        agents_only=first.agents_only if options.agents_only is None else options.agents_only,
    )
    guards = [one for one in (checked_guard(first), *guards[1:]) if one.triggers]
    guards = [replace(guard, action=options.action or guard.action) for guard in guards]
    return replace(lesson.with_guards(guards), stepped_down="")
