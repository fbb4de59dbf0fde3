"""`Hardwon`: the Python API, which the command line uses too."""

import asyncio
import os
from collections.abc import Callable, Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar

from hardwon.core.choices import Action, CaptureMode, RecallMode, TrialMode
from hardwon.core.config.repository import project_root
from hardwon.core.config.settings import load_settings
from hardwon.core.errors import StoreError, UnreachableError
from hardwon.core.ids import content_id
from hardwon.core.limits import checked_paths
from hardwon.core.records import (
    Episode,
    Experience,
    Lesson,
    Modes,
    Outcome,
    Progress,
    Target,
    no_progress,
)
from hardwon.core.results import (
    Audit,
    Checked,
    Consolidated,
    Distilled,
    Enriched,
    Erased,
    Forgotten,
    Imported,
    Learned,
    LessonStats,
    Recall,
    Stats,
    Synced,
)
from hardwon.core.runs import Reflected, ReflectedStep, Run
from hardwon.guards.call import OUTCOMES
from hardwon.guards.triggers import checked_written
from hardwon.models.roles import Roles
from hardwon.reflect import operations
from hardwon.reflect.formats import read_runs
from hardwon.rules import audit as auditing
from hardwon.rules import overview
from hardwon.rules.checker import Checker
from hardwon.rules.distill.run import distill
from hardwon.rules.distill.schedule import keep_feedback
from hardwon.rules.instruction_files import instruction_files_at
from hardwon.rules.operations import library
from hardwon.rules.operations.guards import call_of
from hardwon.rules.stale import note_files
from hardwon.rules.sync import sync
from hardwon.rules.team.receiving import receive_quietly
from hardwon.store import mirror, modes
from hardwon.store.backend import all_pages
from hardwon.store.inbox import Inbox
from hardwon.transfer import bulk, forgetting
from hardwon.transfer.checkout import recall_here
from hardwon.transfer.importing import preview
from hardwon.transfer.instructions.following import import_files
from hardwon.transfer.operations import erasure, memory, store
from hardwon.worker import followed_backend

if TYPE_CHECKING:
    from pydantic_ai.models import Model

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _twin(
    method: Callable[Concatenate["Hardwon", Arguments], Result],
) -> Callable[Concatenate["Hardwon", Arguments], Coroutine[Any, Any, Result]]:
    async def twin(self: "Hardwon", /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:

        return await asyncio.to_thread(method, self, *args, **kwargs)

    twin.__doc__ = f"`{method.__name__}`, in a thread, so that it never blocks the event loop."
    return twin


class Hardwon:
    """A store of experiences and the models that work on it. Threads may share one.

    `store` is a folder, a PostgreSQL address or a server's, and `model` a spec or a pydantic-ai
    model. Whatever is not given comes from the environment and the settings files.
    """

    def __init__(
        self,
        store: str | os.PathLike[str] | None = None,
        model: "str | Model | None" = None,
        namespace: str | None = None,
        *,
        author: str | None = None,
    ) -> None:
        spec, instance = (model, None) if isinstance(model, str) else (None, model)
        self._backend = followed_backend(load_settings(store, spec, namespace, author), instance)
        self._models = Roles(self._backend.settings, instance)
        self._checker = Checker()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._backend.close()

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

        With an `outcome` it is always stored. With none, an announced rule is kept as one too.
        With a model, the episode gets its abstraction, and the words wait for `distill`.
        """
        backend = self._backend.within(namespace)
        learned = backend.call(memory.learn, task, answer, feedback, outcome, conversation)
        if outcome is None and self._models.is_named("distill"):
            keep_feedback(backend, conversation or content_id(task, answer), feedback, answer)
        return learned

    def distill(
        self, *, progress: Progress = no_progress, namespace: str | None = None
    ) -> Distilled:
        """Have a model read the messages that wait on this machine, and write the rules in them."""

        backend = self._backend.within(namespace)
        self._models.chain("distill")
        with closing(Inbox(backend.settings)) as inbox:
            return distill(backend, inbox, self._models, progress)

    def teach(
        self,
        text: str,
        *,
        cue: str = "",
        pin: bool = False,
        target: Target | None = None,
        paths: Sequence[str] = (),
        on: Sequence[str] = (),
        if_: Sequence[str] = (),
        needs: Sequence[str] = (),
        agents_only: bool = False,
        action: Action | None = None,
        namespace: str | None = None,
    ) -> Lesson:
        """Add an active lesson. A rule or a pin is in every conversation's briefing.

        With `paths`, it is a rule for the files that match those globs. With triggers `on` a call
        or a moment, it has a guard. That applies `if_` its conditions hold, and forbids the call
        unless it has `needs`. Its `action` is `stop` unless another is given.
        """
        backend = self._backend.within(namespace)
        scope, triggers = checked_paths(paths), checked_written(on)
        terms = (checked_written(if_), checked_written(needs), agents_only)
        lesson = backend.call(memory.teach, text, cue, pin, target, scope, triggers, action, *terms)
        return note_files(backend.settings, lesson)

    def check(
        self,
        *,
        command: str = "",
        path: str | os.PathLike[str] = "",
        text: str = "",
        tool: str = "",
        input: Mapping[str, Any] | None = None,
        finish: bool = False,
        conversation: str | None = None,
        namespace: str | None = None,
    ) -> Checked:
        """Check a tool call just before it is made, or with `finish`, a turn before it ends.

        A call is a `command`, the `text` for a `path`, or a `tool` and its `input`. If the result
        is `denied`, don't make the call, or don't finish. Give the agent any `reason`.
        """
        call = call_of(command, os.fspath(path), text, tool, input, finish)
        backend = self._backend.within(namespace)
        receive_quietly(self._backend)
        try:
            return self._checker.check(backend, None if finish else call, conversation)
        except StoreError as error:
            return Checked(degraded=str(error))

    def report_call(
        self,
        *,
        command: str = "",
        path: str | os.PathLike[str] = "",
        tool: str = "",
        input: Mapping[str, Any] | None = None,
        ok: bool | None = True,
        conversation: str | None = None,
        namespace: str | None = None,
    ) -> None:
        """Tell the guards of a call that was made, and whether it worked. None is for unknown."""
        call, backend = call_of(command, os.fspath(path), "", tool, input, False), self._backend
        self._checker.report(backend.within(namespace), call, OUTCOMES[ok], conversation)

    def recall(
        self,
        message: str,
        *,
        conversation: str | None = None,
        explain: bool = False,
        namespace: str | None = None,
    ) -> Recall:
        """Find what bears on `message`. The result's `card` is the text to give the agent.

        In a `conversation`, the card opens with the rules that it has not been given.
        """
        receive_quietly(self._backend)
        try:
            return recall_here(
                self._backend.within(namespace), message, conversation, explain=explain
            )
        except UnreachableError as error:
            return Recall(lookup_id="", degraded=str(error))

    def report(self, lookup_id: str, outcome: Outcome, *, namespace: str | None = None) -> None:
        """Record how the answer that followed a lookup turned out, for the trials."""
        if lookup_id != "":
            self._backend.within(namespace).call(memory.report, lookup_id, outcome)

    def enrich(
        self, *, redo: bool = False, progress: Progress = no_progress, namespace: str | None = None
    ) -> Enriched:
        """Have a model write the abstraction of each experience that lacks one, or of all."""
        return self._backend.within(namespace).call(memory.enrich, redo, progress)

    def consolidate(
        self, *, progress: Progress = no_progress, namespace: str | None = None
    ) -> Consolidated:
        """Promote episodes that agree to active lessons, and show those that conflict."""
        return self._backend.within(namespace).call(memory.consolidate, progress)

    def import_runs(
        self,
        path: str | os.PathLike[str],
        *,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> list[Run]:
        """Add the recorded attempts in a file or folder. Gives the runs as `runs` does."""

        return self._backend.within(namespace).call(
            operations.add_runs, list(read_runs(Path(path))), progress
        )

    def runs(self, *, namespace: str | None = None) -> list[Run]:
        """Return the runs, oldest first, without their transcripts, outputs and diffs."""
        return self._backend.within(namespace).call(operations.runs)

    def get_run(self, id: str, *, namespace: str | None = None) -> Run:
        return self._backend.within(namespace).call(operations.get_run, id)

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
        backend = self._backend.within(namespace)
        return backend.call(operations.reflect, run, step, dry_run, concurrency, max_cost, progress)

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
        rows = [dict(row) if isinstance(row, Mapping) else row for row in outcomes]
        return self._backend.within(namespace).call(
            operations.reflect_outcomes, brief, grader, rows, dry_run
        )

    def episodes(self, *, namespace: str | None = None) -> list[Episode]:
        """Return the episodes, oldest first, without those that a later one took in."""
        call = self._backend.within(namespace).call
        return all_pages(lambda id, n: call(library.episodes, before=id, limit=n), lambda x: x.id)

    def lessons(self, *, namespace: str | None = None) -> list[Lesson]:
        """Return the lessons of every status, oldest first, without superseded or merged ones."""
        call = self._backend.within(namespace).call
        return all_pages(lambda id, n: call(library.lessons, before=id, limit=n), lambda x: x.id)

    def get(self, id: str, *, namespace: str | None = None) -> Experience:
        return self._backend.within(namespace).call(library.get, id)

    def edit(
        self,
        id: str,
        *,
        text: str | None = None,
        cue: str | None = None,
        pin: bool | None = None,
        target: Target | None = None,
        paths: Sequence[str] | None = None,
        on: Sequence[str] | None = None,
        if_: Sequence[str] | None = None,
        needs: Sequence[str] | None = None,
        agents_only: bool | None = None,
        action: Action | None = None,
        version: int | None = None,
        namespace: str | None = None,
    ) -> Lesson:
        """Change a lesson. It keeps its id, and `undo` takes the change back.

        If `version` is given, and the lesson has a later one, the edit is refused.
        """
        globs = None if paths is None else checked_paths(paths)
        backend = self._backend.within(namespace)
        on, if_, needs = (None if x is None else checked_written(x) for x in (on, if_, needs))
        lesson = backend.call(
            library.edit,
            id,
            text,
            cue,
            pin,
            target,
            globs,
            on,
            action,
            version,
            if_,
            needs,
            agents_only,
        )
        return note_files(backend.settings, lesson)

    def merge(self, keep: str, *others: str, namespace: str | None = None) -> Lesson:
        """Make one lesson of several, with the first's words and all quotes, counts and guards."""
        return self._backend.within(namespace).call(library.merge, keep, list(others))

    def activate(self, id: str, *, namespace: str | None = None) -> Lesson:
        return overview.keep(self._backend.within(namespace), [id])[0]

    def retire(self, id: str, *, namespace: str | None = None) -> Lesson:
        return self._backend.within(namespace).call(library.retire, id)

    def revert(self, id: str, *, namespace: str | None = None) -> Lesson:
        """Undo a lesson's last change: of its status, or an edit."""
        return overview.revert(self._backend.within(namespace), id)

    def promote(
        self,
        id: str,
        *,
        target: Target = "brief-note",
        text: str | None = None,
        namespace: str | None = None,
    ) -> Lesson:
        """Make an active lesson of an episode, in its own words or with this `text`."""
        return self._backend.within(namespace).call(library.promote, id, target, text)

    def sync(
        self,
        project: str | os.PathLike[str],
        *,
        dry_run: bool = False,
        to: Mapping[str, str] | None = None,
        namespace: str | None = None,
    ) -> Synced:
        """Write the active rules and skills into a project's files, and take the others out.

        `to` moves some rules to another instruction file, such as CLAUDE.local.md, by their ids.
        """
        backend = self._backend.within(namespace)
        moves = {backend.call(library.lesson, id).id: file for id, file in (to or {}).items()}
        synced = sync(backend.call(library.to_sync), Path(project), dry_run, moves)
        if synced.files and not dry_run:
            backend.call(store.note_sync, synced.lessons)
        return synced

    def stats(self, *, progress: Progress = no_progress, namespace: str | None = None) -> Stats:
        """Return whether hardwon has helped, and what each lesson has cost and gained.

        For a new guard, this first counts its breaks in the project's past conversations.
        """
        auditing.count_new_baselines(backend := self._backend.within(namespace), progress)
        return backend.call(library.stats)

    def lesson_stats(self, id: str, *, namespace: str | None = None) -> LessonStats:
        return self._backend.within(namespace).call(library.lesson_stats, id)

    def forget(self, id: str, *, namespace: str | None = None) -> Forgotten:
        """Erase an experience's text everywhere. An import doesn't bring it back."""
        return forgetting.forget(self._backend.within(namespace), [id])

    def forget_text(
        self,
        text: str,
        *,
        dry_run: bool = False,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> Erased:
        """Erase a text from every record and file that holds it. The rest of each stays."""
        return forgetting.forget_text(self._backend.within(namespace), text, dry_run, progress)

    def forget_secrets(
        self,
        *,
        dry_run: bool = False,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> Erased:
        """Erase the secrets that an earlier version did not know, and stored."""
        return forgetting.forget_secrets(self._backend.within(namespace), dry_run, progress)

    def forget_run(self, id: str, *, namespace: str | None = None) -> Forgotten:
        """Erase a run and its evidence. The lessons that were reflected from it remain."""
        return self._backend.within(namespace).call(erasure.forget_run, id)

    def authors(self, *, namespace: str | None = None) -> dict[str, int]:
        """Return how many experiences each person has written, with those of their agents."""
        return self._backend.within(namespace).call(library.authors)

    def forget_author(self, author: str, *, namespace: str | None = None) -> Forgotten:
        """Erase all that one person, and their agents, wrote in the namespace."""
        return forgetting.forget_author(self._backend.within(namespace), author)

    def undo(self, id: str | None = None, *, namespace: str | None = None) -> Forgotten:
        """Take back your last edit or capture, or the last of this `id`."""
        with overview.taking_back(backend := self._backend.within(namespace), id):
            return forgetting.undo(backend, id)

    def import_(
        self,
        path: str | os.PathLike[str],
        *,
        dry_run: bool = False,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> Imported:
        """Add a register, a folder of them, a lesson folder or an export, whole or not at all.

        An instruction file, such as CLAUDE.md, is followed from now on.
        An export's records keep their own namespaces, unless `namespace` is given here.
        """

        backend = self._backend.within(namespace)
        if names := instruction_files_at(Path(path), project_root()):
            models = self._models if self._models.is_named("distill") else None
            return import_files(backend, names, models, dry_run, progress)
        if not dry_run:
            return bulk.import_path(backend, Path(path), namespace, progress)
        with bulk.readable(backend) as space:
            return preview(space, Path(path), namespace)

    def audit(
        self,
        file: str | os.PathLike[str] | None = None,
        *,
        history: str | None = None,
        progress: Progress = no_progress,
        namespace: str | None = None,
    ) -> Audit:
        """Count how often past conversations broke each stored rule. Nothing is changed.

        They are those in a `file` of turns, or one agent's `history`, or else every agent's.
        """
        lessons = auditing.rules_here(self._backend.within(namespace))
        conversations = auditing.past(Path(file) if file else None, history, progress)
        return auditing.audit(lessons, conversations).result

    def export(self, *, namespace: str | None = None) -> Iterator[str]:
        """Return everything in the store, or in one namespace, as lines of JSON.

        A server gives only the one namespace.
        """
        return bulk.export(self._backend, namespace)

    def export_folder(self, folder: str | os.PathLike[str], *, namespace: str | None = None) -> int:
        """Write the lessons as a folder to commit and import elsewhere. Gives their number."""
        with bulk.readable(self._backend.within(namespace)) as space:
            return mirror.export_folder(space, Path(folder))

    def mode(
        self,
        *,
        capture: CaptureMode | None = None,
        recall: RecallMode | None = None,
        trials: TrialMode | None = None,
    ) -> Modes:
        """Set whichever switches are given, for the whole store, and give them all."""
        if capture is None and recall is None and trials is None:
            return self._backend.call(modes.mode)
        return self._backend.call(modes.set_mode, capture, recall, trials)

    def log(
        self, *, last: int | None = None, namespace: str | None = None
    ) -> Iterator[dict[str, object]]:
        """Return the ledger's rows, oldest first: all of them, or the `last` so many."""
        backend = self._backend.within(namespace)
        is_whole = not last or last < 0
        return bulk.whole_ledger(backend) if is_whole else iter(bulk.last_rows(backend, last))

    alearn = _twin(learn)
    ateach = _twin(teach)
    arecall = _twin(recall)
    acheck = _twin(check)
    areport_call = _twin(report_call)
    areport = _twin(report)
    adistill = _twin(distill)
    aenrich = _twin(enrich)
    aconsolidate = _twin(consolidate)
    areflect = _twin(reflect)
    areflect_outcomes = _twin(reflect_outcomes)
    aforget = _twin(forget)
