"""Put things in, and look them up."""

from dataclasses import replace

from hardwon.core.choices import Action
from hardwon.core.errors import NotFoundError
from hardwon.core.records import Episode, Lesson, Outcome, Progress, Target, no_progress
from hardwon.core.results import Consolidated, Enriched, Learned
from hardwon.rules import editing, trials
from hardwon.store.backend import CATCH_UP_SECONDS, check_choice, conversation_id, operation
from hardwon.store.events import Captured, Lookup, Skip
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import LOCAL, Caller, Workspace
from hardwon.transfer import consolidation
from hardwon.transfer.capture import enrichment
from hardwon.transfer.capture import learn as capture


@operation("POST /v1/learn", may_wait=True)
def learn(
    space: Workspace,
    task: str,
    answer: str,
    feedback: str,
    outcome: Outcome | None = None,
    conversation: str | None = None,
    caller: Caller = LOCAL,
) -> Learned:
    """Store `feedback` as an episode if it reports how `answer` turned out.

    With an `outcome` it is always stored.
    """
    said = capture.FollowUp(
        task, answer, feedback, outcome, conversation_id(conversation), caller=caller
    )
    learned = capture.learn(space, said)
    if learned.episode and not learned.episode.structure and space.models.has("capture"):
        learned = _enriched(space, learned, learned.episode)
    if learned.outcome == "none":
        return learned
    if not space.is_served:  # a server does this in the background
        consolidation.consolidate_if_due(space)
    unindexed = catch_up(space, seconds=CATCH_UP_SECONDS)
    return replace(learned, degraded=learned.degraded or unindexed)


@operation("POST /v1/report", may_wait=True)
def report(space: Workspace, lookup_id: str, outcome: Outcome, caller: Caller = LOCAL) -> None:
    """Record how the answer that followed a lookup turned out, for the trials."""
    check_choice("outcome", outcome or "", Outcome)
    row = space.store.ledger.get(space.namespace, lookup_id)
    if row is None or not isinstance(row.entry, Lookup | Skip):
        raise NotFoundError(f"There is no lookup {lookup_id!r} in {space.namespace}.")
    trials.report(space, row, outcome, caller)


@operation("POST /v1/lessons")
def teach(
    space: Workspace,
    text: str,
    cue: str = "",
    pin: bool = False,
    target: Target | None = None,
    paths: tuple[str, ...] = (),
    on: tuple[str, ...] = (),
    action: Action | None = None,
    if_: tuple[str, ...] = (),
    needs: tuple[str, ...] = (),
    agents_only: bool = False,
) -> Lesson:
    """Add an active lesson. A rule or a pin is in every conversation's briefing.

    With `paths`, it is a rule for the files that match those globs. With triggers `on` a call or
    a moment, it has a guard, which applies `if` its conditions hold, and forbids or `needs` things.
    """
    check_choice("target", target or None, Target)
    check_choice("action", action or None, Action)
    guard = editing.GuardOptions(on or None, action)
    if on or if_ or needs or agents_only:
        guard = editing.GuardOptions(on or None, action, if_, needs, agents_only)
    lesson, is_new = editing.teach(space, text, cue, pin, target, paths, guard)
    if is_new:
        space.log(Captured(stored=lesson.id, kind=lesson.kind))
    catch_up(space, seconds=CATCH_UP_SECONDS)
    return lesson


@operation("POST /v1/enrich")
def enrich(space: Workspace, redo: bool = False, progress: Progress = no_progress) -> Enriched:
    """Have a model write the abstraction of each experience that lacks one, or of all."""

    space.models.chain("capture")
    active = space.store.experiences.active([space.namespace])
    enriched = enrichment.enrich(space, [e for e in active if redo or not e.structure], progress)
    catch_up(space, progress)
    return enriched


@operation("POST /v1/consolidate")
def consolidate(space: Workspace, progress: Progress = no_progress) -> Consolidated:
    """Promote episodes that agree to active lessons, and show those that conflict."""
    result = consolidation.consolidate(space, progress)
    catch_up(space, progress)
    return result


def _enriched(space: Workspace, learned: Learned, episode: Episode) -> Learned:

    fault = enrichment.enrich(space, [episode]).failed.get(episode.id)
    stored = space.store.experiences.get(space.namespace, episode.id)
    if not isinstance(stored, Episode):
        return learned
    return replace(learned, episode=stored, degraded=fault or learned.degraded)
