"""The rules: what they are, what a model made of the operator's words, and what waits."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from hardwon.core.clock import is_stamp
from hardwon.core.errors import InputError
from hardwon.core.ids import content_id
from hardwon.core.limits import checked_paths
from hardwon.core.records import (
    DISTILLED,
    SAID,
    Lesson,
    Quote,
    RuleChange,
    SharedChange,
    StatedRule,
    Statement,
    Usage,
)
from hardwon.core.results import Briefing, ForReview, Imported, Planned
from hardwon.hook.context import Context
from hardwon.rules import changes as stored
from hardwon.rules import reviewed, stated
from hardwon.rules.announced import announced_rules
from hardwon.rules.briefing import briefing_for
from hardwon.rules.review import for_review
from hardwon.rules.team import arrivals
from hardwon.store.backend import CATCH_UP_SECONDS, operation
from hardwon.store.events import ModelCalled
from hardwon.store.vectors import catch_up
from hardwon.store.workspace import Workspace


@operation("GET /v1/rules")
def rules(space: Workspace) -> list[Lesson]:
    """The active rules and pins, in the order in which the briefing gives them room."""
    return stored.rules(space)


@operation("POST /v1/briefing", "read")
def preview_briefing(
    space: Workspace, in_files: tuple[str, ...] = (), stale: tuple[str, ...] = ()
) -> Briefing:
    """The briefing that a new conversation would get. It is not logged, and draws no trial.

    No rule is `stale`.
    """
    if space.store.switches.get().recall != "on":
        return Briefing()
    return briefing_for(space, Context(), frozenset(in_files), unit=None)


@operation("POST /v1/shared")
def receive_shared(space: Workspace, changes: list[SharedChange]) -> list[Lesson]:
    """Take in changes to a repository's shared lessons. Gives each lesson that this changes."""
    changed = arrivals.receive(space, changes)
    catch_up(space, seconds=CATCH_UP_SECONDS)
    return changed


@operation("POST /v1/rules")
def change_rules(
    space: Workspace,
    changes: list[RuleChange],
    calls: int = 0,
    input_tokens: int = 0,
    output_tokens: int = 0,
    cost: float | None = None,
    passed_over: tuple[tuple[str, str], ...] = (),
) -> list[Lesson]:
    """Make the changes that distilling found, and log what its calls took.

    Gives each lesson that is new, or has a new status. `passed_over` has the conversation and the
    id of each overheard message from which nothing was kept.
    """
    _check(changes, is_merging=True)
    if calls:
        usage = Usage(calls, input_tokens, output_tokens, cost)
        space.log(ModelCalled("distill"), **asdict(usage))
    if space.store.switches.get().capture == "off":
        return []
    changed = stored.apply(space, changes, DISTILLED)
    _pass_over(space, passed_over)
    catch_up(space, seconds=CATCH_UP_SECONDS)
    return changed


@operation("POST /v1/rules/announced")
def learn_announced(space: Workspace, messages: list[Quote]) -> list[Lesson]:
    """Learn the rules that some messages announce, with no model. Gives those that are new."""
    if not all(is_stamp(message.time) for message in messages):
        raise InputError("Each message needs its time in UTC.")
    if space.store.switches.get().capture == "off":
        return []
    found = (stored.apply(space, announced_rules(space, one), SAID) for one in messages)
    return [lesson for lessons in found for lesson in lessons]


@operation("GET /v1/review")
def review(space: Workspace) -> list[ForReview]:
    """The lessons that wait for a person's decision, the most useful first, with the reason."""
    return for_review(space)


def _pass_over(space: Workspace, messages: Sequence[tuple[str, str]]) -> None:
    experiences, ids = space.store.experiences, {id for _, id in messages}
    with space.transaction():
        for conversation in dict(messages):
            for episode in experiences.in_conversation(space.namespace, conversation):
                if content_id(conversation, episode.feedback) in ids and not episode.outcome_given:
                    experiences.rewrite(replace(episode, is_passed_over=True))


@operation("GET /v1/rules/stated")
def stated_rules(space: Workspace) -> list[Lesson]:
    """The rules that instruction files state, of every status."""
    return stated.stated_rules(space)


@operation("POST /v1/rules/stated")
def take_stated(
    space: Workspace, rules: list[StatedRule], distilled: tuple[Statement, ...] = ()
) -> Imported:
    """Keep the rules that were read in instruction files. Their guards wait for a person."""
    taken = stated.take(space, rules, distilled)
    catch_up(space, seconds=CATCH_UP_SECONDS)
    planned = (Planned(rule.stated.place, *one) for rule, one in zip(rules, taken, strict=True))
    return Imported.of(tuple(planned))


@operation("POST /v1/rules/files")
def propose_for_files(space: Workspace, files: list[Statement]) -> None:
    """Propose to add each rule that was said in two conversations to one of these files."""
    stated.propose_for_files(space, files)


@operation("POST /v1/lessons/{id}/stated")
def restate(space: Workspace, id: str, place: Statement | None = None) -> Lesson:
    """Accept a proposal that a file now states. With no `place`, part a rule from its file."""
    return stated.accept_edit(space, id, place) if place else stated.detach(space, id)


@operation("GET /v1/rules/reviewed")
def for_reviews(space: Workspace) -> list[Lesson]:
    """The rules that a review comment may ask for again."""
    return reviewed.known(space)


@operation("POST /v1/rules/reviewed")
def take_reviewed(space: Workspace, changes: list[RuleChange]) -> list[Lesson]:
    """Keep what reviewers have asked for, as candidates. Gives those that this adds or supports."""
    _check(changes, is_merging=False)
    taken = list(reviewed.take(space, changes))
    catch_up(space, seconds=CATCH_UP_SECONDS)
    return taken


def _check(changes: Sequence[RuleChange], is_merging: bool) -> None:
    for change in changes:
        checked_paths(change.paths)
        is_quoted = change.sayings or (is_merging and change.action == "merge")
        if not is_quoted or not all(is_stamp(saying.time) for saying in change.sayings):
            raise InputError("Each change needs a saying, with its time in UTC.")
