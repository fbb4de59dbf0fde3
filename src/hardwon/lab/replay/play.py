"""Play each turn at its own time in a scratch store, and keep each result, so as to resume."""

import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass, field, replace
from datetime import timedelta
from pathlib import Path

import platformdirs

from hardwon.core import clock
from hardwon.core.choices import Action, Status
from hardwon.core.config.settings import Settings
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.json_files import json_lines, validated
from hardwon.core.records import (
    Episode,
    Experience,
    Kind,
    Lesson,
    Outcome,
    Progress,
    Target,
    Trigger,
    Usage,
)
from hardwon.guards.checking import Decision
from hardwon.guards.recorded import RecordedWork
from hardwon.guards.state import Work
from hardwon.hosts import events
from hardwon.hosts.recordings import RecordedTurn
from hardwon.lab.replay.script import Scene
from hardwon.models.batch import batch_folder
from hardwon.slow_path import handle_directly
from hardwon.store.backend import Local
from hardwon.store.find import find_a
from hardwon.store.inbox import Inbox
from hardwon.store.workspace import Workspace
from hardwon.worker import Worker


@dataclass(frozen=True, kw_only=True)
class Stored:
    id: str
    kind: Kind
    outcome: Outcome | None = None
    target: Target | None = None
    status: Status | None = None
    quotes: tuple[str, ...]
    """The operator's words that it rests on."""
    text: str | None = None
    """A lesson's, as the triggers are."""
    triggers: tuple[Trigger, ...] = ()
    action: Action | None = None
    conditions: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()


@dataclass(frozen=True)
class FailureCard:
    """What the error of a failed call brought."""

    card: str
    shown: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ReplayedTurn:
    conversation: str
    turn: int
    briefing: str | None = None
    briefed: tuple[str, ...] = ()
    card: str | None = None
    shown: tuple[str, ...] = ()
    after_failures: tuple[FailureCard, ...] = ()
    stopped: tuple[Mapping[str, int | str], ...] = ()
    """Each `call` by its place in the turn, the guard's `id`, and what that was learned `from`."""
    sent_back: tuple[str, ...] = ()
    """The guards that would have sent the agent back from the turn's end."""
    calls: int = 0
    stored: tuple[Stored, ...] = ()
    """What is new or has changed, by this turn or by the background work after it."""
    usage: Usage = field(default=Usage())
    """What distilling took after this turn."""


STORE = "store"
_JOURNAL = "played.jsonl"
_WORK_DELAY = timedelta(milliseconds=100)


def scratch_settings(settings: Settings, folder: Path, with_model: bool) -> Settings:
    """Return the user's tuning, with a store in `folder` and at most a model for distilling."""
    return replace(
        settings.within("default"),
        store=folder / STORE,
        also_recall=(),
        chains={"distill": settings.chains["distill"]} if with_model else {},
    )


def play(settings: Settings, scenes: Sequence[Scene], progress: Progress) -> list[ReplayedTurn]:
    """Play the scenes, going on after the last turn that was played in this store.

    Background work is done after each turn, so what it learns can't help the turn that started it.
    """
    journal = settings.folder.with_name(_JOURNAL)
    played = _read_journal(journal)
    with _open(settings) as player, journal.open("a", encoding="utf-8") as file:

        def keep(at: int, result: ReplayedTurn) -> None:
            if played.get(at) != result:
                played[at] = result
                print(json.dumps([at, asdict(result)]), file=file, flush=True)

        for at in range(max(played, default=0), len(scenes)):
            with clock.set_to(scenes[at].turn.time):
                keep(at, played.get(at) or player.play(scenes[at]))
            with clock.set_to(scenes[at].turn.time, _WORK_DELAY):
                keep(at, player.work(played[at]))
            progress("Replaying", at + 1, len(scenes))
    return list(played.values())


class _Player:
    def __init__(self, space: Workspace, inbox: Inbox) -> None:
        self._space, self._worker = space, Worker(Local(space), inbox)
        self._work: dict[str, Work] = defaultdict(RecordedWork)
        self._told = {experience.id: self._stored(experience) for experience in self._all()}

    def play(self, scene: Scene) -> ReplayedTurn:
        result = ReplayedTurn(conversation=scene.turn.conversation, turn=scene.turn.number)
        for event in scene.events:
            reply = handle_directly(self._worker, event, self._work[result.conversation])
            self._leave_out_answers()
            if reply.needs_worker or event is scene.events[-1]:
                self._worker.drain(0)
            found = reply.found
            shown = (*found.shown, *filter(None, [found.near_miss]))
            if text := reply.briefing:
                briefing = "\n".join(filter(None, (result.briefing, text)))
                briefed = (*result.briefed, *(reply.briefed.shown if reply.briefed else ()))
                result = replace(result, briefing=briefing, briefed=briefed)
            if isinstance(event, events.CallStarting):
                stops = [self._stop(result.calls, reply.decision)] if reply.decision.denied else []
                result = replace(result, stopped=(*result.stopped, *stops), calls=result.calls + 1)
            elif reply.decision.denied:
                result = replace(result, sent_back=reply.decision.lessons)
            elif found.card and isinstance(event, events.CallEnded):
                cards = (*result.after_failures, FailureCard(found.card, shown))
                result = replace(result, after_failures=cards)
            elif found.card:
                result = replace(result, card=found.card, shown=shown)
        return replace(result, stored=self._changes(result.conversation))

    def work(self, result: ReplayedTurn) -> ReplayedTurn:
        """Do the worker's slow jobs that are due, and add what they stored to a turn's result."""
        usage = self._worker.distill_if_due().usage
        self._worker.maintain_if_due()
        self._worker.inbox.local.expire()
        stored = {one.id: one for one in (*result.stored, *self._changes(result.conversation))}
        return replace(result, stored=tuple(stored.values()), usage=result.usage + usage)

    def _leave_out_answers(self) -> None:
        """A recorded agent can't heed a stop, so that must not count against the guard."""
        calls = self._worker.inbox.local.calls
        firings = calls.unsent().items()
        if moot := [at for at, firing in firings if firing.kind in ("unmet", "overridden")]:
            calls.mark_sent(moot)

    def _stop(self, call: int, decision: Decision) -> Mapping[str, int | str]:
        if not decision.lessons:
            return {"call": call, "id": "", "from": "hardwon"}
        guard = find_a(Lesson, self._space, decision.lessons[0])
        return {"call": call, "id": guard.id, "from": "failure" if guard.fix else "words"}

    def _changes(self, conversation: str) -> tuple[Stored, ...]:
        experiences, namespace = self._space.store.experiences, self._space.namespace
        lessons = experiences.lessons(namespace, replaced_too=True).values()
        found: list[Experience] = [*experiences.in_conversation(namespace, conversation), *lessons]
        now = map(self._stored, found)
        changed = {one.id: one for one in now if self._told.get(one.id) != one}
        self._told |= changed
        return tuple(changed.values())

    def _all(self) -> Iterator[Experience]:
        return self._space.store.experiences.everything(self._space.namespace)

    def _stored(self, experience: Experience) -> Stored:
        if isinstance(experience, Episode):
            quotes = (*(setback.feedback for setback in experience.setbacks), experience.feedback)
            return Stored(
                id=experience.id, kind="episode", outcome=experience.outcome, quotes=quotes
            )
        return Stored(
            id=experience.id,
            kind="lesson",
            target=experience.target,
            status=experience.status,
            quotes=self._quotes(experience),
            text=experience.text,
            triggers=experience.triggers,
            action=experience.action if experience.triggers else None,
            conditions=experience.conditions,
            needs=experience.needs,
        )

    def _quotes(self, lesson: Lesson) -> tuple[str, ...]:
        found = (self._space.store.experiences.get(lesson.namespace, id) for id in lesson.episodes)
        reports = (episode.feedback for episode in found if isinstance(episode, Episode))
        return (*(saying.quote for saying in lesson.sayings), *reports)


@contextmanager
def _open(settings: Settings) -> Iterator[_Player]:
    space = Workspace.open(settings)
    with closing(space.store), closing(Inbox(settings)) as inbox:
        space.store.create()
        yield _Player(space, inbox)


def _read_journal(path: Path) -> dict[int, ReplayedTurn]:
    lines = json_lines(path) if path.exists() else ()
    return dict(validated(place, tuple[int, ReplayedTurn], line) for place, line in lines)


@contextmanager
def scratch_folder(
    settings: Settings, turns: Sequence[RecordedTurn], with_model: bool
) -> Iterator[Path]:
    """Yield a folder for a replay.

    One that uses a model keeps it until it has finished, to resume.
    """
    if not with_model:
        with tempfile.TemporaryDirectory(prefix="hardwon-") as name:
            yield Path(name)
        return
    spec = settings.chains["distill"][0].spec
    if spec.startswith("batch:"):
        home = batch_folder(spec.removeprefix("batch:"))[0].absolute()
    else:
        home = platformdirs.user_cache_path("hardwon", appauthor=False)
    same_replay = content_id(repr(turns), repr(replace(settings, store=Path(), namespace="")))
    folder = home / f"replay-{same_replay}"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    yield folder
    shutil.rmtree(folder)


def check_is_empty(keep: Path) -> None:
    if keep.exists() and (not keep.is_dir() or any(keep.iterdir())):
        raise InputError(f"{keep} is not an empty folder. Name a new one for --keep.")


def keep_store(folder: Path, keep: Path) -> None:
    shutil.copytree(folder / STORE, keep, dirs_exist_ok=True)
