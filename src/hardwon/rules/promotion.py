"""Make a lesson of one episode, because a person asks."""

from dataclasses import replace

from hardwon.core.records import OPERATOR, Episode, Lesson, Quote, Target, role_of
from hardwon.rules.library import change_status, identified, new_lesson, stored, with_quotes
from hardwon.store.find import find_a
from hardwon.store.mirror import changing_lessons
from hardwon.store.workspace import Workspace

PROMOTED = "promoted"
_CUE_CHARS = 200


def promote(space: Workspace, id: str, target: Target, text: str | None) -> Lesson:
    """Add an active lesson that rests on an episode. With no `text`, it has the episode's words."""
    with changing_lessons(space):
        episode = find_a(Episode, space, id)
        # A rule holds whatever the task.
        cue = "" if target == "rules" else " ".join(episode.task.split())[:_CUE_CHARS]
        draft = new_lesson(episode.namespace, text or suggested_text(episode), cue, PROMOTED)
        draft = replace(identified(space, draft), author=space.author, folders=episode.folders)
        known = stored(space, draft.id)
        lesson = change_status(space, known, "active", PROMOTED) if known else draft
        episodes = tuple(dict.fromkeys([*lesson.episodes, episode.id]))
        lesson = replace(with_quotes(lesson, _sayings(episode)), target=target, episodes=episodes)
        if not space.store.experiences.add(lesson):
            space.store.experiences.update(lesson, revive=True)
        space.log("promote", lesson=lesson.id, episode=episode.id)
    return lesson


def suggested_text(episode: Episode) -> str:
    """Return the words in which an episode holds its lesson."""
    if episode.outcome == "corrected" or not episode.answer:
        return episode.feedback
    return f"This {episode.outcome}: {episode.answer}\n{episode.feedback}".strip()


def _sayings(episode: Episode) -> list[Quote]:
    is_operators = bool(episode.feedback) and role_of(episode.author) == OPERATOR
    return [Quote(episode.feedback, episode.conversation, episode.created)] if is_operators else []
