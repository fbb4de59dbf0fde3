"""Find what a project's past conversations would add to its store."""

import tempfile
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from hardwon.core.records import SAID, Episode, Experience, Lesson, Modes, Progress
from hardwon.core.text.facts import is_worth_recalling
from hardwon.hosts.recordings import RecordedTurn
from hardwon.lab.replay.play import play, scratch_settings
from hardwon.lab.replay.script import script
from hardwon.rules.proposals import was_taken_back
from hardwon.store.workspace import Workspace
from hardwon.transfer.aging import is_routine


def unheard(space: Workspace, turns: Sequence[RecordedTurn]) -> list[RecordedTurn]:
    """Keep the turns from before the hook began to hear their conversation."""

    @cache
    def first_heard(conversation: str) -> str | None:
        rows = space.store.ledger.in_conversation(space.namespace, conversation)
        return rows[0].time if rows else None

    return [turn for turn in turns if turn.time < (first_heard(turn.conversation) or "~")]


def findings(
    space: Workspace, turns: Sequence[RecordedTurn], with_rules: bool, progress: Progress
) -> list[Experience]:
    """Return the episodes and rules that `space` lacks, oldest first. Nothing is stored or sent."""
    with tempfile.TemporaryDirectory(prefix="hardwon-") as folder:
        settings = scratch_settings(space.settings, Path(folder), with_model=False)
        scratch = Workspace.open(settings)
        with closing(scratch.store):
            scratch.store.switches.set(Modes(recall="off"))
            typed = [replace(x, calls=tuple(c for c in x.calls if c.refusal)) for x in turns]
            play(settings, script(typed), progress)
            stored = scratch.store.experiences
            lessons = stored.lessons(scratch.namespace).values() if with_rules else ()
            found: list[Experience] = [*stored.episodes(scratch.namespace), *lessons]
    moved = (replace(e, namespace=space.namespace, folders=space.folders) for e in found)
    return sorted((e for e in moved if _is_worth_keeping(space, e)), key=lambda e: e.created)


def _is_worth_keeping(space: Workspace, found: Experience) -> bool:
    stored, key = space.store.experiences, (space.namespace, found.id)
    if stored.get(*key) or stored.is_forgotten(*key):
        return False
    if isinstance(found, Lesson):
        is_rule = found.source == SAID and (found.status == "active" or bool(found.held))
        return is_rule and not was_taken_back(space, found)
    return is_worth_recalling(found) and not is_routine(found) and not _was_heard(space, found)


def _was_heard(space: Workspace, found: Episode) -> bool:
    heard = space.store.experiences.in_conversation(space.namespace, found.conversation)
    return any(other.feedback == found.feedback for other in heard)
