"""Turn recorded conversations into the events that a host would have sent."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

from hardwon.core import clock
from hardwon.core.config.settings import Settings
from hardwon.core.records import Message
from hardwon.guards.call import OUTCOMES
from hardwon.hosts import events
from hardwon.hosts.recordings import RecordedTurn
from hardwon.rules.distill import schedule
from hardwon.store.inbox import Inbox


@dataclass(frozen=True)
class Scene:
    """One turn, as events."""

    turn: RecordedTurn
    events: tuple[events.Event, ...]


def script(turns: Sequence[RecordedTurn]) -> list[Scene]:
    """Turn recorded turns into scenes of events, starting and ending each conversation."""
    last = {turn.conversation: at for at, turn in enumerate(turns)}
    before: dict[str, RecordedTurn] = {}
    scenes = []
    for at, turn in enumerate(turns):
        happened = _events(turn, before.get(turn.conversation), last[turn.conversation] == at)
        scenes.append(Scene(turn, tuple(happened)))
        before[turn.conversation] = turn
    return scenes


def messages_in(settings: Settings, turns: Sequence[RecordedTurn]) -> list[Message]:
    """Return what the hook would have kept for distilling."""
    answers: dict[str, str] = {}
    kept = []
    for turn in turns:
        kept += _typed_in(settings, turn, answers.get(turn.conversation, ""))
        answers[turn.conversation] = turn.answer or turn.unfinished
    return kept


def count_calls(settings: Settings, scenes: Sequence[Scene]) -> int:
    """Return how many calls distilling will take.

    When it is due doesn't depend on a model's answers.
    """
    calls = 0
    with (
        tempfile.TemporaryDirectory(prefix="hardwon-") as folder,
        closing(Inbox(replace(settings, store=Path(folder)))) as inbox,
    ):
        cap = schedule.DailyCap(settings, inbox)
        for scene in scenes:
            with clock.set_to(scene.turn.time):
                inbox.add(_typed_in(settings, scene.turn, ""))
                if isinstance(scene.events[-1], events.Ended):
                    schedule.note_ending(inbox, scene.turn.conversation)
                if schedule.is_due(waiting := inbox.waiting()) and not cap.exhausted_reason:
                    cap.take()
                    inbox.mark_distilled(waiting[: schedule.BATCH], [])
                    calls += 1
    return calls


def _events(
    turn: RecordedTurn, before: RecordedTurn | None, is_last: bool
) -> Iterator[events.Event]:
    place = events.Place(turn.conversation)
    if before is None:
        yield events.Started(place)
    yield events.Prompted(place, turn.prompt, unfinished=before.unfinished if before else "")
    for recorded in turn.calls:
        yield events.CallStarting(place, call := recorded.call)
        if recorded.refusal:
            yield events.CallEnded(
                place, call, "refused", refusal=recorded.refusal, step=recorded.step
            )
        else:
            yield events.CallEnded(place, call, OUTCOMES[recorded.ok], recorded.error)
    if turn.answer is not None:
        yield events.Answered(place, turn.answer)
    if is_last:
        yield events.Ended(place)


def _typed_in(settings: Settings, turn: RecordedTurn, answer: str) -> list[Message]:
    said = [(turn.prompt, answer, False)]
    said += [(call.refusal, call.step, True) for call in turn.calls if call.refusal]
    with clock.set_to(turn.time):
        kept = [schedule.to_keep(settings, turn.conversation, *one) for one in said]
    return [message for message in kept if message]
