"""Lay out a step's evidence for a model, ask it, and give it one chance to mend its answer."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import zip_longest

from hardwon.core.errors import ModelError
from hardwon.core.redact import redact
from hardwon.core.runs import INDEX_FILE, Attempt
from hardwon.core.text.fence import UNTRUSTED, fence
from hardwon.core.text.render import divide
from hardwon.core.text.words import estimate_tokens
from hardwon.models.chain import Meter
from hardwon.models.request import Request, instructions
from hardwon.reflect import divergence
from hardwon.reflect.evidence import Evidence, fingerprint_lines, verdict_line
from hardwon.reflect.gates import Answer, Asked, failed_gates, read_answer
from hardwon.reflect.transcripts import Event
from hardwon.store.workspace import Workspace

# Transcripts are full of ids and JSON, which take more tokens than prose.
_CHARS_IN_A_TOKEN = 3
_MOST_WORKERS = 8
_ROOM_FOR_A_WORKER = 4000
_LESSONS_SHOWN = 30
_FRAME_CHARS = 60


@dataclass(frozen=True)
class Prompt:
    text: str
    left_out: tuple[str, ...]


@dataclass(frozen=True)
class _Section:
    title: str
    weight: float
    text: str = ""
    events: list[Event] = field(default_factory=list)
    point: int = 0
    is_ranked: bool = False
    """Whether its first lines matter most."""

    @property
    def need(self) -> int:
        return len(self.text) + divergence.size(self.events)

    def shown(self, room: int) -> divergence.Shown:
        if self.events:
            return divergence.around(self.events, self.point, room)
        if len(self.text) <= room:
            return divergence.Shown(self.text)
        if self.is_ranked:
            return divergence.Shown(self.text[:room].rpartition("\n")[0], "its last lines")
        return divergence.Shown(divergence.clipped(self.text, room), "its middle")


def write_prompt(evidence: Evidence, tokens: int) -> Prompt:
    room = tokens * _CHARS_IN_A_TOKEN
    attempts = _chosen(evidence.step.attempts, min(room // _ROOM_FOR_A_WORKER, _MOST_WORKERS))
    sections = [section for section in _sections(evidence, attempts) if section.need]
    room -= sum(len(section.title) + _FRAME_CHARS for section in sections)
    shares = divide(max(room, 0), [s.need for s in sections], [s.weight for s in sections])
    left_out = [f"worker {a.worker}: all" for a in evidence.step.attempts if a not in attempts]
    blocks = []
    for section, share in zip(sections, shares, strict=True):
        shown = section.shown(share)
        blocks.append(fence(UNTRUSTED, f"# {section.title}\n{shown.text}"))
        left_out += [f"{section.title}: {shown.left_out}"] if shown.left_out else []
    if left_out:
        blocks.append(fence(UNTRUSTED, "\n".join(["# Left out for lack of room", *left_out])))
    return Prompt("\n\n".join(blocks), tuple(left_out))


def _chosen(attempts: tuple[Attempt, ...], most: int) -> list[Attempt]:
    """Choose up to `most` attempts, a passed and a failed one by turns."""
    sides = ([a for a in attempts if a.verdict == verdict] for verdict in ("passed", "failed"))
    return [a for pair in zip_longest(*sides) for a in pair if a][: max(most, 2)]


def _sections(evidence: Evidence, attempts: list[Attempt]) -> list[_Section]:
    events = {attempt.worker: evidence.events(attempt.worker) for attempt in attempts}
    shared = divergence.shared_length(list(events.values()))
    lessons = "\n".join(evidence.text(INDEX_FILE).split("\n")[1 : _LESSONS_SHOWN + 1])
    opening = events[attempts[0].worker][:shared]
    sections = [
        _Section("Brief", 2, evidence.step.brief),
        _Section("Verified by", 0.5, evidence.step.verify or "unknown"),
        _Section("Harness fingerprints", 0.5, fingerprint_lines(attempts, digits=15)),
        _Section("Nearest lessons in the library", 1, lessons or "None.", is_ranked=True),
        _Section("How every attempt begins", 2, events=opening, point=shared - 1),
    ]
    for attempt in attempts:
        worker = attempt.worker
        opposed = [events[a.worker] for a in attempts if a.verdict != attempt.verdict]
        point = max(divergence.divergence_point(events[worker], opposed) - shared, 0)
        first, *others = evidence.citable(worker)
        citable = ", ".join([first, *others])
        sections += [
            _Section(verdict_line(attempt), 1, f"It may be cited in: {citable}\n{attempt.basis}"),
            _Section(f"Worker {worker}, file {first}", 6, "", events[worker][shared:], point),
            *(_Section(f"Worker {worker}, file {o}", 1, evidence.text(o)) for o in others),
            _Section(f"Worker {worker}, its diff (not to be cited)", 2, attempt.diff),
        ]
    return sections


_TOO_LONG = re.compile(
    r"context[ _](?:length|size|window)|too (?:long|large)|too many tokens|token (?:limit|count)"
    r"|HTTP 413",
    re.IGNORECASE,
)
_FEWEST_TOKENS = 1000
_ANSWER_CHARS = 12_000


@dataclass(frozen=True)
class Checked:
    answer: Answer
    failed: dict[str, str]
    left_out: tuple[str, ...]


def ask(
    space: Workspace,
    evidence: Evidence,
    has_lesson: Callable[[str], bool],
    meter: Meter,
    repeat: int,
) -> Checked:
    def say(request: Request) -> str:
        request = replace(request, repeat=repeat)
        return space.models.chain("reflect").say(request, space.settings.model_timeout, meter)

    def checked(said: str) -> Checked:
        answer = read_answer(said)
        return Checked(answer, failed_gates(answer, evidence, has_lesson), left_out)

    request, said, left_out = _within_context(say, evidence, space.settings.evidence_tokens)
    first = checked(said)
    # A second try at a guarded subject would only teach the model to avoid the word.
    if not first.failed or "safety" in first.failed:
        return first
    try:
        return checked(say(replace(request, prompt=_mending(request, said, first))))
    except ModelError:
        return first


def _within_context(
    say: Callable[[Request], str], evidence: Evidence, tokens: int
) -> tuple[Request, str, tuple[str, ...]]:
    """Ask the model, and halve the evidence for as long as it says that the prompt is too long."""
    while True:
        prompt = write_prompt(evidence, tokens)
        request = Request(
            instructions=instructions(__file__, "reflect.md"),
            prompt=prompt.text,
            schema=Asked.model_json_schema(),
        )
        try:
            return request, say(request), prompt.left_out
        except ModelError as error:
            tokens = min(tokens, estimate_tokens(prompt.text)) // 2
            if tokens < _FEWEST_TOKENS or not _TOO_LONG.search(str(error)):
                raise


def _mending(request: Request, said: str, first: Checked) -> str:
    problems = "\n".join(f"- {gate}: {problem}" for gate, problem in first.failed.items())
    return "\n\n".join(
        [
            request.prompt,
            fence(UNTRUSTED, f"# Your last answer\n{redact(said)[-_ANSWER_CHARS:]}"),
            fence(UNTRUSTED, f"# The checks that it failed\n{problems}"),
            "Give the whole answer again, mended. If the evidence can't bear it, give NO_ENTRY.",
        ]
    )
