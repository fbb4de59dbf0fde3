"""Have a model read the review comments that are new since the last time, a batch at a time."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from hardwon.core.clock import stamp
from hardwon.core.config.repository import namespace_of, project_root
from hardwon.core.files import write_whole
from hardwon.core.ids import content_id
from hardwon.core.records import Lesson, Message, Progress, RuleChange
from hardwon.core.results import Distilled
from hardwon.core.text.fence import fence
from hardwon.core.text.passages import excerpt
from hardwon.hosts.instructions import without_comments
from hardwon.models.chain import Chain, Meter
from hardwon.models.request import Request
from hardwon.rules.distill.checks import RefusedError, checked, said_around
from hardwon.rules.distill.guard_checks import guard_in
from hardwon.rules.distill.project import Project, project_of
from hardwon.rules.distill.request import Answer, Proposal, with_guard_terms
from hardwon.rules.distill.schedule import check_capture, to_keep
from hardwon.rules.operations import rules
from hardwon.store.backend import Backend
from hardwon.store.inbox import local_state
from hardwon.transfer.reviews.github import Comment, GitHub

_BATCH, _MOST_CALLS, _MOST_LISTED, _RULE_CHARS = 50, 20, 150, 200
_GUESSED = "GitHub would not say who may push, so owners, members and collaborators were taken to."


def import_reviews(
    backend: Backend, chain: Chain, since: datetime | None, progress: Progress
) -> tuple[Distilled, list[str]]:
    """Return the candidates that are new or were asked for again, and notes for the user."""
    check_capture(backend)
    github, mark, total, notes = GitHub(), _mark_file(backend), Distilled(), []
    with local_state(backend.settings) as local:
        project = project_of(backend.settings, local.calls)
    for batch, last in _batches(github, *_start(mark, since)):
        if total.usage.calls >= _MOST_CALLS:
            notes.append("There are more comments. Run this again to go on, or give --since.")
            break
        total += _distill(backend, chain, project, batch)
        write_whole(mark, [json.dumps([last.id, _as_github_writes(last.created_at)])])
        progress("Reading review comments", total.messages, None)
    lessons = {lesson.id: lesson for lesson in total.lessons}
    return replace(total, lessons=tuple(lessons.values())), notes + [_GUESSED] * github.has_guessed


def _mark_file(backend: Backend) -> Path:
    """Return the file that has the id and the time of the last comment that was read."""
    name = content_id(backend.settings.destination, namespace_of(project_root()))
    return backend.settings.folder / "reviews" / f"{name}.json"


def _start(mark: Path, since: datetime | None) -> tuple[int, str]:
    id, time = 0, ""
    with suppress(OSError, ValueError, TypeError):
        id, time = json.loads(mark.read_bytes())
    return id, max(time, _as_github_writes(since) if since else "")


def _as_github_writes(time: datetime) -> str:
    return f"{time.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"


def _batches(github: GitHub, after: int, since: str) -> Iterator[tuple[list[Comment], Comment]]:
    """Yield the team's new comments, each batch with the last comment that it accounts for."""
    for page in github.pages(since):
        new = sorted((x for x in page if x.id > after), key=lambda comment: comment.id)
        batch: list[Comment] = []
        for comment in new:
            batch += [comment] * github.is_by_a_writer(comment)
            if len(batch) == _BATCH or comment is new[-1]:
                yield batch, comment
                batch = []


def _distill(
    backend: Backend, chain: Chain, project: Project, batch: Sequence[Comment]
) -> Distilled:
    kept = (
        (x, to_keep(backend.settings, x.html_url, without_comments(x.body), x.path)) for x in batch
    )
    messages = [replace(message, time=stamp(x.created_at)) for x, message in kept if message]
    if not messages:
        return Distilled()
    known, meter = backend.call(rules.for_reviews)[-_MOST_LISTED:], Meter()
    request = _request(known, messages, project)
    changes, refused = [], []
    for proposal in chain.ask(request, Answer, backend.settings.model_timeout, meter).changes:
        try:
            changes.append(change := _checked(proposal, known, messages))
            given = said_around(change.sayings, messages)
            guard = guard_in(proposal, given, f"{change.sayings[0].quote}\n{change.text}", project)
            changes[-1] = replace(change, guard=guard)
        except RefusedError as error:
            refused.append(f"{proposal.text[:80] or proposal.action}: {error}")
    backend.call(rules.change_rules, [], *vars(meter.usage).values())
    lessons = tuple(backend.call(rules.take_reviewed, changes))
    return Distilled(
        messages=len(messages), lessons=lessons, refused=tuple(refused), usage=meter.usage
    )


def _checked(
    proposal: Proposal, known: Sequence[Lesson], messages: Sequence[Message]
) -> RuleChange:
    if proposal.action not in ("add", "repeat"):
        raise RefusedError("a comment can only ask for a rule")
    return checked(proposal, known, messages)


def _request(known: Sequence[Lesson], messages: Sequence[Message], project: Project) -> Request:
    listed = (
        f"{n}. {excerpt(' '.join(x.text.split()), _RULE_CHARS)}" for n, x in enumerate(known, 1)
    )
    comments = (
        json.dumps(
            {"message": number, "file": one.follows, "comment": one.text}, ensure_ascii=False
        )
        for number, one in enumerate(messages, 1)
    )
    return Request(
        instructions=with_guard_terms(__file__, "reviews.md"),
        prefix=(
            fence("hardwon-rules", "\n".join(listed) or "None yet."),
            project.for_a_prompt(),
        ),
        prompt=fence("hardwon-messages", "\n".join(comments)),
    )
