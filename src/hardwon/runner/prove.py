"""Replay briefs with a lesson, without it and with a placebo, and measure what it gains."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from hardwon.attempts import Run
from hardwon.authors import OPERATOR, role_of
from hardwon.backends.backend import Backend
from hardwon.errors import InputError
from hardwon.models.request import estimate_tokens
from hardwon.operations import runs
from hardwon.recall.card import write_card
from hardwon.records import Lesson, Progress, Structure, content_id
from hardwon.redact import redact
from hardwon.results import Proof
from hardwon.runner.attempt import Assignment, Workshop, make_attempt, work_on_each
from hardwon.runner.proof import ARMS, PLACEBO, WITH, WITHOUT, finding_of, measured
from hardwon.runner.recording import Recording, new_run
from hardwon.text import words
from hardwon.text.render import rendered_size

_ORIGIN, _NEW = "origin", "new"
_MOST_ORIGINS = 5


@dataclass(frozen=True)
class Replay:
    briefs: Mapping[str, str]
    repeats: int
    seed: int
    new_only: bool
    may_change_status: bool


def prove(
    backend: Backend, shop: Workshop, lesson: Lesson, replay: Replay, progress: Progress
) -> Proof:
    """If it is interrupted, the same call goes on from there."""
    briefs = _briefs(backend, lesson, replay)
    cards = {WITH: _card(backend, lesson), WITHOUT: "", PLACEBO: _card(backend, _placebo(lesson))}
    jobs = [
        (
            step,
            Assignment(
                worker=f"{pair}/{arm}",
                command=command,
                brief=briefs[step],
                card=cards[arm],
                injected=(lesson.id,) if arm == WITH else (),
                withheld=(lesson.text,),
            ),
        )
        for step, pair, command, arm in _shuffled(briefs, shop.workers, replay)
    ]
    recording = Recording(backend, _run(backend, shop, briefs, jobs), len(jobs), progress)
    done = {(step.id, a.worker) for step in recording.run.steps for a in step.attempts}
    todo = [(step, given) for step, given in jobs if (step, given.worker) not in done]
    work_on_each(shop, todo, lambda job: recording.add(job[0], make_attempt(shop, job[1])))
    run = recording.finish()
    attempts = [attempt for step in run.steps for attempt in step.attempts]
    if all(attempt.verdict == "unknown" for attempt in attempts):
        raise InputError(f"Nothing was measured. {attempts[0].basis}")

    origin, new = (
        measured([s for s in run.steps if s.id.startswith(kind)]) for kind in (_ORIGIN, _NEW)
    )
    finding, earned = finding_of(new or origin, "new briefs" if new else "the briefs it came from")
    # What a person wrote is theirs to retire, and what was retired is theirs to bring back.
    may_change = earned == "active" or role_of(lesson.author) != OPERATOR
    if not (may_change and replay.may_change_status) or lesson.status == "retired":
        earned = None
    costs = [attempt.cost for attempt in attempts if attempt.cost is not None]
    proof = Proof(
        lesson=lesson.id,
        run=run.id,
        origin=origin,
        new=new,
        finding=finding,
        status=earned or lesson.status,
        attempts=len(attempts),
        seconds=round(sum(attempt.seconds or 0 for attempt in attempts), 2),
        cost=sum(costs) if len(costs) == len(attempts) else None,
        card_tokens=estimate_tokens(cards[WITH]),
    )
    backend.call(runs.record_proof, proof, earned)
    return proof


def _briefs(backend: Backend, lesson: Lesson, replay: Replay) -> dict[str, str]:
    """Each by the id of its step. Of a stored run, only the brief's text is used."""
    from_runs, from_episodes = backend.call(runs.origins, lesson.id)
    known = {words.normalize(brief) for brief in (*from_runs, *from_episodes)}
    given = {words.normalize(redact(brief)): (name, brief) for name, brief in replay.briefs.items()}
    briefs = {
        f"{_ORIGIN if key in known else _NEW}-{name}": brief for key, (name, brief) in given.items()
    }
    # An episode's task is seldom a brief for this verify command, so it is a last resort.
    replayed = from_runs if given else from_runs or from_episodes
    others = [brief for brief in dict.fromkeys(replayed) if words.normalize(brief) not in given]
    if not replay.new_only:
        briefs |= {f"{_ORIGIN}.{n}": brief for n, brief in enumerate(others[:_MOST_ORIGINS], 1)}
    if not briefs:
        raise InputError(f"There is no brief to try {lesson.id} on. Give one with --brief FILE.")
    return briefs


def _card(backend: Backend, lesson: Lesson) -> str:
    """With the whole of the lesson, however long."""
    return (
        write_card(
            [], None, [lesson], set(), rendered_size(lesson) + backend.settings.card_chars
        ).text
        or ""
    )


def _placebo(lesson: Lesson) -> Lesson:
    """As long as the lesson in each of its parts, and saying nothing."""
    neutral = " ".join(Path(__file__).with_name("placebo.txt").read_text(encoding="utf-8").split())

    def like(text: str) -> str:
        filler = f"{neutral} " * (len(text) // len(neutral) + 1)
        return filler[: len(text)].rpartition(" ")[0].ljust(len(text), ".")

    structure = lesson.structure and Structure(
        like(lesson.structure.abstraction),
        tuple(map(like, lesson.structure.preconditions)),
        tuple(map(like, lesson.structure.not_if)),
    )
    cue = like(lesson.cue).lower() if len(lesson.parts) > 1 else ""
    return replace(
        lesson,
        id=content_id("placebo"),
        cue=cue,
        text=like(lesson.text),
        source=like(lesson.source),
        structure=structure,
    )


def _shuffled(
    briefs: Mapping[str, str], workers: Mapping[str, str], replay: Replay
) -> Iterator[tuple[str, str, str, str]]:
    """The three arms of a pair run one after another, so that drift touches them alike."""
    chance = random.Random(replay.seed)
    pairs = [
        (step, f"{name}-{n + 1}", command)
        for step in briefs
        for name, command in workers.items()
        for n in range(replay.repeats)
    ]
    for pair in chance.sample(pairs, len(pairs)):
        yield from ((*pair, arm) for arm in chance.sample(ARMS, len(ARMS)))


def _run(backend: Backend, shop: Workshop, briefs: Mapping[str, str], jobs: object) -> Run:
    """The unfinished run of these very attempts, or else a new one."""
    stem = f"prove-{content_id(repr(jobs), shop.verify, shop.repository.commit)[:8]}"
    earlier = [run for run in backend.call(runs.runs) if run.id.startswith(stem)]
    is_open = earlier and earlier[-1].steps[0].status == "running"
    stored = backend.call(runs.get_run, earlier[-1].id) if is_open else None
    return stored or new_run(backend, f"{stem}-{len(earlier) + 1}", "prove", briefs, shop.verify)
