"""`Hardwon`: the one object that every door uses."""

import os
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar, get_args

from hardwon.attempts import Reflected, ReflectedStep, Run
from hardwon.capture.learn import FollowUp, learn
from hardwon.config.settings import load_settings
from hardwon.errors import InputError, StoreError
from hardwon.lessons import consolidation, library
from hardwon.lessons.statistics import library_stats
from hardwon.lessons.sync import sync
from hardwon.lessons.trials import report
from hardwon.limits import checked_text
from hardwon.recall.lookup import recall
from hardwon.records import (
    CaptureMode,
    Episode,
    Experience,
    Lesson,
    Modes,
    Outcome,
    Progress,
    RecallMode,
    Target,
    TrialMode,
    no_progress,
)
from hardwon.results import (
    Consolidated,
    Enriched,
    Forgotten,
    Imported,
    Learned,
    LessonStats,
    Recall,
    Stats,
    Synced,
)
from hardwon.upkeep import aging, forget, mirror
from hardwon.upkeep.find import find, find_a
from hardwon.upkeep.vectors import catch_up
from hardwon.workspace import Workspace

if TYPE_CHECKING:
    from pydantic_ai.models import Model

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# After a write, what else lacks vectors is embedded for at most this long.
_CATCH_UP_SECONDS = 2.0


def _twin(
    method: Callable[Concatenate["Hardwon", Arguments], Result],
) -> Callable[Concatenate["Hardwon", Arguments], Coroutine[Any, Any, Result]]:
    async def twin(self: "Hardwon", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        import asyncio

        return await asyncio.to_thread(method, self, *args, **kwargs)

    twin.__doc__ = f"`{method.__name__}`, in a thread, so that it never blocks the event loop."
    return twin


class Hardwon:
    """A store of experiences and the models that work on it. Threads may share one.

    `store` is a folder, and `model` a spec or a pydantic-ai model. Whatever is not given comes
    from the environment and the settings files.
    """

    def __init__(
        self,
        store: str | os.PathLike[str] | None = None,
        model: "str | Model | None" = None,
        namespace: str | None = None,
    ) -> None:
        spec, instance = (model, None) if isinstance(model, str) else (None, model)
        self._space = Workspace.open(load_settings(store, spec, namespace), instance)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._space.store.close()

    def learn(
        self,
        task: str,
        answer: str,
        feedback: str,
        *,
        outcome: Outcome | None = None,
        conversation: str | None = None,
        namespace: str | None = None,
    ) -> Learned:
        """Store `feedback` as an episode if it reports how `answer` turned out.

        With an `outcome` it is always stored. With a model, the episode then gets its abstraction.
        """
        space = self._space.within(namespace)
        learned = learn(space, FollowUp(task, answer, feedback, outcome, _id(conversation)))
        if learned.episode and not learned.episode.structure and space.models.has("capture"):
            from hardwon.capture.enrich import enrich

            fault = enrich(space, [learned.episode]).failed.get(learned.episode.id)
            episode = space.store.experiences.get(space.namespace, learned.episode.id)
            if isinstance(episode, Episode):
                learned = replace(learned, episode=episode, degraded=fault or learned.degraded)
        if learned.outcome != "none":
            if consolidation.is_due(space):
                consolidation.consolidate(space)
            unindexed = catch_up(space, seconds=_CATCH_UP_SECONDS)
            learned = replace(learned, degraded=learned.degraded or unindexed)
        return learned

    def teach(
        self,
        text: str,
        *,
        cue: str = "",
        pin: bool = False,
        target: Target | None = None,
        namespace: str | None = None,
    ) -> Lesson:
        """Add an active lesson. A pinned one is shown once in every conversation."""
        space = self._space.within(namespace)
        _check_choice("target", target or "rules", Target)
        lesson, is_new = library.teach(space, text, cue, pin, target)
        if is_new:
            space.log("capture", stored=lesson.id, kind=lesson.kind)
        catch_up(space, seconds=_CATCH_UP_SECONDS)
        return lesson

    def recall(
        self,
        message: str,
        *,
        conversation: str | None = None,
        explain: bool = False,
        namespace: str | None = None,
    ) -> Recall:
        """Find what bears on `message`. The result's `card` is the text to give the agent."""
        space = self._space.within(namespace)
        if aging.is_due(space):
            with suppress(StoreError):  # a store that can only be read still gives its card
                aging.age(space)
        return recall(space, message, _id(conversation), explain=explain)

    def report(self, lookup_id: str, outcome: Outcome, *, namespace: str | None = None) -> None:
        """Record how the answer that followed a lookup turned out, for the trials."""
        space = self._space.within(namespace)
        _check_choice("outcome", outcome, Outcome)
        lookup = space.store.ledger.get(space.namespace, lookup_id)
        if lookup is None or lookup.event not in ("lookup", "skip"):
            raise InputError(f"There is no lookup {lookup_id!r} in {space.namespace}.")
        report(space, lookup, outcome)

    def enrich(
        self, *, redo: bool = False, progress: Progress = no_progress, namespace: str | None = None
    ) -> Enriched:
        """Have a model write the abstraction of each experience that lacks one, or of all."""
        from hardwon.capture.enrich import enrich

        space = self._space.within(namespace)
        space.models.chain("capture")
        active = space.store.experiences.active([space.namespace])
        enriched = enrich(space, [e for e in active if redo or not e.structure], progress)
        catch_up(space, progress)
        return enriched

    def consolidate(
        self, *, progress: Progress = no_progress, namespace: str | None = None
    ) -> Consolidated:
        """Promote episodes that agree to active lessons, and show those that conflict."""
        space = self._space.within(namespace)
        result = consolidation.consolidate(space, progress, with_model=space.models.has("reflect"))
        catch_up(space, progress)
        return result

    def import_runs(
        self,
        path: str | os.PathLike[str],
        *,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> list[Run]:
        """Add the recorded attempts in a file or folder. Gives the runs as `runs` does."""
        from hardwon.reflect.runs import import_runs

        return import_runs(self._space.within(namespace), Path(path), progress)

    def runs(self, *, namespace: str | None = None) -> list[Run]:
        """The runs, oldest first, without their transcripts, outputs and diffs."""
        from hardwon.reflect.runs import list_runs

        return list_runs(self._space.within(namespace))

    def get_run(self, id: str, *, namespace: str | None = None) -> Run:
        from hardwon.reflect.runs import find_run

        return find_run(self._space.within(namespace), id)

    def reflect(
        self,
        run: str,
        *,
        step: str | None = None,
        dry_run: bool = False,
        concurrency: int = 4,
        max_cost: float | None = None,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> Reflected:
        """Learn from each step of a run that has a pass and a fail, and is not yet done."""
        from hardwon.models.spending import Budget
        from hardwon.reflect.steps import reflect

        budget = Budget(concurrency, max_cost)
        found = self.get_run(run, namespace=namespace)
        return reflect(self._space.within(namespace), found, step, dry_run, budget, progress)

    def reflect_outcomes(
        self,
        brief: str,
        grader: str,
        outcomes: Iterable[Mapping[str, object]],
        *,
        dry_run: bool = False,
        namespace: str | None = None,
    ) -> ReflectedStep:
        """Learn from any grader's `{worker, outcome, basis, evidence}` rows on one brief."""
        from hardwon.formats.runs.outcomes import read_outcomes
        from hardwon.reflect.runs import cleaned, keep

        space = self._space.within(namespace)
        run = keep(space, cleaned(space, read_outcomes(brief, grader, outcomes)))
        return self.reflect(run.id, dry_run=dry_run, namespace=namespace).steps[0]

    def episodes(self, *, namespace: str | None = None) -> list[Episode]:
        """The episodes, oldest first, without those that a later one in their thread took in."""
        space = self._space.within(namespace)
        return list(space.store.experiences.episodes(space.namespace))

    def lessons(self, *, namespace: str | None = None) -> list[Lesson]:
        """The lessons of every status, oldest first, without those that an edit superseded."""
        space = self._space.within(namespace)
        return list(space.store.experiences.lessons(space.namespace).values())

    def get(self, id: str, *, namespace: str | None = None) -> Experience:
        return find(self._space.within(namespace), id)

    def edit(
        self,
        id: str,
        *,
        text: str | None = None,
        cue: str | None = None,
        pin: bool | None = None,
        target: Target | None = None,
        namespace: str | None = None,
    ) -> Lesson:
        """Change a lesson. With new text, the result has a new id and supersedes the old one."""
        _check_choice("target", target or "rules", Target)
        return library.edit(self._space.within(namespace), id, text, cue, pin, target)

    def activate(self, id: str, *, namespace: str | None = None) -> Lesson:
        return library.set_status(self._space.within(namespace), id, "active", "by hand")

    def retire(self, id: str, *, namespace: str | None = None) -> Lesson:
        return library.set_status(self._space.within(namespace), id, "retired", "by hand")

    def revert(self, id: str, *, namespace: str | None = None) -> Lesson:
        """Undo a lesson's last change of status."""
        return library.revert(self._space.within(namespace), id)

    def sync(
        self,
        project: str | os.PathLike[str],
        *,
        dry_run: bool = False,
        namespace: str | None = None,
    ) -> Synced:
        """Write the active rules and skills into a project's files, and take the others out."""
        return sync(self._space.within(namespace), Path(project), dry_run)

    def stats(self, *, namespace: str | None = None) -> Stats:
        """How often each lesson was shown, what that cost, and what it gained."""
        return library_stats(self._space.within(namespace), self.lessons(namespace=namespace))

    def lesson_stats(self, id: str, *, namespace: str | None = None) -> LessonStats:
        space = self._space.within(namespace)
        return library_stats(space, [find_a(Lesson, space, id)]).lessons[0]

    def forget(self, id: str, *, namespace: str | None = None) -> Forgotten:
        """Erase an experience's text everywhere. An import doesn't bring it back."""
        return forget.forget(self._space.within(namespace), id)

    def undo(self, *, namespace: str | None = None) -> Forgotten:
        """Take back the last capture."""
        return forget.undo(self._space.within(namespace))

    def import_(
        self,
        path: str | os.PathLike[str],
        *,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> Imported:
        """Add a register, a lesson folder or an export, whole or not at all.

        An export's records keep their own namespaces, unless `namespace` is given here.
        """
        from hardwon.lessons.importing import import_path

        space = self._space.within(namespace)
        imported = import_path(space, Path(path), namespace, progress)
        unindexed = catch_up(space, progress)
        return replace(imported, notes=(*imported.notes, unindexed)) if unindexed else imported

    def export(self, *, namespace: str | None = None) -> Iterator[str]:
        """Everything in the store, or in one namespace, as lines of JSON."""
        from hardwon.formats.export import export_lines
        from hardwon.upkeep.transfer import everything

        return export_lines(everything(self._space.store, namespace))

    def export_folder(self, folder: str | os.PathLike[str], *, namespace: str | None = None) -> int:
        """Write the lessons as a folder to commit and import elsewhere. Gives their number."""
        return mirror.export_folder(self._space.within(namespace), Path(folder))

    def mode(
        self,
        *,
        capture: CaptureMode | None = None,
        recall: RecallMode | None = None,
        trials: TrialMode | None = None,
    ) -> Modes:
        """Set whichever switches are given, for the whole store, and give them all."""
        store = self._space.store
        if capture is None and recall is None and trials is None:
            return store.switches.get()
        with store.transaction():
            before = store.switches.get()
            modes = Modes(
                capture or before.capture, recall or before.recall, trials or before.trials
            )
            _check_choice("capture mode", modes.capture, CaptureMode)
            _check_choice("recall mode", modes.recall, RecallMode)
            _check_choice("trials mode", modes.trials, TrialMode)
            store.switches.set(modes)
            self._space.log("mode", None, **asdict(modes))
        return modes

    def log(
        self, *, last: int | None = None, namespace: str | None = None
    ) -> Iterator[dict[str, object]]:
        """The ledger's rows, oldest first: all of them, or the `last` so many."""
        space = self._space.within(namespace)
        ledger = space.store.ledger
        rows = (
            ledger.latest(space.namespace, last)[::-1]
            if last
            else ledger.everything(space.namespace)
        )
        for row in rows:
            head = {"time": row.time, "event": row.event, "id": row.id}
            yield {**head, "conversation": row.conversation, **row.details, **row.text}

    alearn = _twin(learn)
    ateach = _twin(teach)
    arecall = _twin(recall)
    areport = _twin(report)
    aenrich = _twin(enrich)
    aconsolidate = _twin(consolidate)
    areflect = _twin(reflect)
    areflect_outcomes = _twin(reflect_outcomes)
    aforget = _twin(forget)


def _id(conversation: str | None) -> str | None:
    return checked_text(conversation, "conversation id") if conversation else None


def _check_choice(what: str, value: str, choices: object) -> None:
    if value not in get_args(choices):
        raise InputError(f"The {what} is one of {', '.join(get_args(choices))}, not {value!r}.")
