"""The transcripts that a lesson cites, cut into steps, with its quotes marked."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from hardwon.core.records import Lesson
from hardwon.core.runs import SUFFIXES
from hardwon.core.text.fence import unfenced
from hardwon.reflect.transcripts import read_events
from hardwon.store.workspace import Workspace

# Of a long step, this much is kept on each side of a quote, and at each end.
_CONTEXT_CHARS = 400
_MOST_FOLDED = 200
_SPEAKER = re.compile(r"^(?:says|result): ")  # a step's label tells as much
_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/nrt])+')


@dataclass(frozen=True)
class Line:
    label: str
    pieces: list[tuple[str, bool]]
    """Each text, and whether it is quoted."""

    @property
    def is_quoted(self) -> bool:
        return any(is_quoted for _, is_quoted in self.pieces)


@dataclass(frozen=True)
class Stretch:
    lines: list[Line]
    is_folded: bool
    left_out: int


@dataclass(frozen=True)
class Transcript:
    worker: str
    verdict: str
    file: str
    stretches: list[Stretch]
    is_stored: bool
    """Whether this store has the file. A lesson from another store has only its quotes."""


def cited(space: Workspace, lesson: Lesson) -> tuple[str, list[Transcript]]:
    """Return the brief, and each file that the lesson quotes."""
    files: dict[str, str] = {}
    verdicts: dict[str, str] = {}
    if origin := lesson.origin:
        earlier = space.store.reflections.of_step(lesson.namespace, origin.run, origin.step)
        for reflection in sorted(earlier, key=lambda r: r.material == origin.digest):
            files |= {name: unfenced(text) for name, text in reflection.files.items()}
        runs = (run for run in space.store.runs.outlines(lesson.namespace) if run.id == origin.run)
        steps = (step for run in runs for step in run.steps if step.id == origin.step)
        verdicts = {a.worker: a.verdict for step in steps for a in step.attempts}
    transcripts = []
    for worker, file in dict.fromkeys((c.worker, c.file) for c in lesson.evidence):
        quotes = [c.quote for c in lesson.evidence if c.file == file and c.quote]
        lines = list(_lines(files.get(file) or "\n".join(quotes), file, quotes))
        verdict = verdicts.get(worker, "unknown")
        transcripts.append(Transcript(worker, verdict, file, _stretches(lines), file in files))
    return files.get("brief.md", ""), transcripts


def _lines(text: str, file: str, quotes: Sequence[str]) -> Iterator[Line]:
    """Split a cited file into lines: by steps if each quote fits in one, and else as it is."""
    events = read_events(text) if file.endswith(SUFFIXES["transcript"]) else []
    if events and all(any(quote in _SPEAKER.sub("", e.text) for e in events) for quote in quotes):
        for event in events:
            pieces = _marked(_SPEAKER.sub("", event.text), quotes)
            yield Line(event.label.lower(), [(_unescaped(t), is_quoted) for t, is_quoted in pieces])
    else:
        yield Line("", _marked(text, quotes))


def _marked(text: str, quotes: Sequence[str]) -> list[tuple[str, bool]]:
    spans = sorted((at, at + len(quote)) for quote in quotes if (at := text.find(quote)) >= 0)
    pieces, done = [], 0
    for start, end in spans:
        start = max(start, done)
        pieces += [(_shortened(text[done:start]), False), (text[start:end], True)]
        done = max(done, end)
    return [piece for piece in (*pieces, (_shortened(text[done:]), False)) if piece[0]]


def _shortened(text: str) -> str:
    if len(text) <= 3 * _CONTEXT_CHARS:
        return text
    return f"{text[:_CONTEXT_CHARS]} […] {text[-_CONTEXT_CHARS:]}"


def _unescaped(text: str) -> str:
    def plain(found: re.Match[str]) -> str:
        with suppress(ValueError):
            return str(json.loads(f'"{found[0]}"'))
        return found[0]

    return _ESCAPES.sub(plain, text)


def _stretches(lines: list[Line]) -> list[Stretch]:
    """Group lines into stretches, folding those that are more than a step from every quote."""
    near = {at + d for at, line in enumerate(lines) if line.is_quoted for d in (-1, 0, 1)}
    stretches = []
    for is_near, group in groupby(enumerate(lines), lambda item: item[0] in near):
        own = [line for _, line in group]
        is_folded = not is_near and len(own) > 1
        stretches.append(Stretch(own[:_MOST_FOLDED], is_folded, len(own[_MOST_FOLDED:])))
    return stretches
