"""Build a step's evidence, with the nearest lessons: each file redacted and fenced."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from hardwon.core.ids import content_id
from hardwon.core.records import Lesson
from hardwon.core.redact import redact
from hardwon.core.runs import (
    INDEX_FILE,
    SUFFIXES,
    Attempt,
    Reflection,
    Step,
    attempt_stem,
    safe_name,
)
from hardwon.core.text import words
from hardwon.core.text.fence import UNTRUSTED, fence, unfenced
from hardwon.core.text.passages import passages
from hardwon.core.text.reading import PASSAGE_CHARS
from hardwon.core.text.words import share
from hardwon.models.embedder import NoEmbedderError
from hardwon.reflect.transcripts import Event, read_events
from hardwon.store.workspace import Workspace

# Each step keeps a copy, so that of a large library is cut.
_MOST_LISTED = 200
_MOST_PASSAGES = 8
_TEXT_CHARS = 600


def nearest_lessons(space: Workspace, about: str) -> str:
    """List the lessons nearest to a text, a line each, the nearest first."""
    lessons = space.store.experiences.lessons(space.namespace)
    if not lessons:
        return "The library is empty."
    texts = passages(about, PASSAGE_CHARS, _MOST_PASSAGES) or [""]
    try:
        vectors = space.embedder.embed(texts)
        cosines = space.store.index.cosines(vectors, space.embedder.name, lessons)
    except NoEmbedderError:
        cosines = {}
    terms = set(words.terms(" ".join(texts)))

    def nearness(seq: int) -> float:
        return cosines.get(seq, 0.0) + share(set(words.terms(lessons[seq].cue)), terms)

    listed = sorted(lessons, key=nearness, reverse=True)[:_MOST_LISTED]
    heading = f"The nearest {len(listed)} of the library's {len(lessons)} lessons:"
    return "\n".join([heading, *(_line(lessons[seq]) for seq in listed)])


def _line(lesson: Lesson) -> str:
    cue, text = (" ".join(part.split())[:_TEXT_CHARS] for part in (lesson.cue, lesson.text))
    return f"- {lesson.id} ({lesson.status}) cue: {cue or '(none)'} | lesson: {text}"


_CITABLE = ("transcript", "output")


@dataclass(frozen=True)
class Evidence:
    step: Step
    reflection: Reflection

    def text(self, name: str) -> str:
        return unfenced(self.reflection.files.get(name, ""))

    def verdict(self, worker: str) -> str | None:
        return next((a.verdict for a in self.step.attempts if a.worker == worker), None)

    def file(self, worker: str, kind: str) -> str:
        return attempt_stem(self.step.id, worker) + SUFFIXES[kind]

    def citable(self, worker: str) -> list[str]:
        """Return the names of a worker's transcript and output, of those that it has."""
        names = (self.file(worker, kind) for kind in _CITABLE if self.verdict(worker))
        return [name for name in names if name in self.reflection.files]

    def events(self, worker: str) -> list[Event]:
        """Return a worker's events, from its transcript or else from its output."""
        return read_events(self.text(self.citable(worker)[0]))


def build(namespace: str, run: str, step: Step, index: str, times_done: int) -> Evidence:
    """Build a step's evidence. The same attempts and lesson index always make the same folder."""
    unique = content_id(run, step.digest, index, str(times_done))[:8]
    reflection = Reflection(
        id=f"{safe_name(run)}-{safe_name(step.id)}-{unique}",
        namespace=namespace,
        run=run,
        step=step.id,
        material=step.digest,
        times_done=times_done,
        files=_fenced(dict(_files(step, index))),
    )
    evidence = Evidence(step, reflection)
    trajectories = {
        f"{attempt_stem(step.id, a.worker)}.trajectory.txt": redact(
            "\n".join(map(str, evidence.events(a.worker)))
        )
        for a in step.attempts
    }
    return Evidence(step, replace(reflection, files={**reflection.files, **_fenced(trajectories)}))


def missing_fingerprints(step: Step) -> tuple[str, ...]:
    """Return each worker that has none, and each input that only other workers have one of."""
    inputs = _inputs(step.attempts)
    return tuple(
        missing
        for a in step.attempts
        for missing in (
            [f"{a.worker}: {name}" for name in inputs if name not in a.harness]
            if a.harness
            else [a.worker]
        )
    )


def verdict_line(attempt: Attempt) -> str:
    facts = {
        "verify exit code": attempt.exit_code,
        "model": attempt.model,
        "lessons injected": ", ".join(attempt.injected) or "none recorded",
    }
    facts |= (
        {"its diff changes the tests": ", ".join(attempt.changed_tests)}
        if attempt.changed_tests
        else {}
    )
    facts |= {"a second try, with a note, after": attempt.repair_of} if attempt.repair_of else {}
    told = (f"{name}: {'unknown' if fact is None else fact}" for name, fact in facts.items())
    return f"Worker {attempt.worker} {attempt.verdict} ({'; '.join(told)})"


def fingerprint_lines(attempts: Sequence[Attempt], digits: int | None = None) -> str:
    def line(name: str) -> str:
        hashes = [a.harness[name][:digits] if name in a.harness else "unknown" for a in attempts]
        each = ", ".join(f"{a.worker} {hash}" for a, hash in zip(attempts, hashes, strict=True))
        known = [a.harness[name] for a in attempts if name in a.harness]
        if len(set(known)) > 1:
            return f"{name} differs: {each}"
        return (
            f"{name} is {'the same' if len(known) == len(attempts) else 'partly unknown'}: {each}"
        )

    return "\n".join(map(line, _inputs(attempts))) or "No fingerprints: the harnesses are unknown."


def _files(step: Step, index: str) -> Iterator[tuple[str, str]]:
    verdicts = (f"{verdict_line(a)}\n{a.basis}".strip() for a in step.attempts)
    yield "brief.md", step.brief
    yield "verdicts.md", "\n\n".join([f"Verified by: {step.verify or 'unknown'}", *verdicts])
    yield "fingerprints.md", fingerprint_lines(step.attempts)
    yield INDEX_FILE, index
    for attempt in step.attempts:
        for kind, suffix in SUFFIXES.items():
            if (text := getattr(attempt, kind)).strip():
                yield attempt_stem(step.id, attempt.worker) + suffix, text.removesuffix("\n")


def _fenced(texts: Mapping[str, str]) -> dict[str, str]:
    return {name: fence(UNTRUSTED, text) + "\n" for name, text in texts.items()}


def _inputs(attempts: Sequence[Attempt]) -> list[str]:
    return sorted({name for attempt in attempts for name in attempt.harness})
