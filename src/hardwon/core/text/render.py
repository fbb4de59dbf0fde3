"""An experience as labelled lines: in full for a person or a prompt, and in brief for a card."""

from collections.abc import Sequence, Set
from dataclasses import dataclass

from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import AGENT, Episode, Experience, role_of
from hardwon.core.text import words
from hardwon.core.text.facts import content_terms
from hardwon.core.text.passages import excerpt, sentences
from hardwon.core.text.reading import read
from hardwon.core.text.words import spellings

_MOST_SETBACKS = 3
_INDENT = "\n    "
_SHORTEST_PART = 40


@dataclass(frozen=True)
class Part:
    label: str
    text: str
    weight: float

    @staticmethod
    def of(label: str, text: str, weight: float) -> "Part":
        """Make a part with indented lines, so that stored text can't pass for a label."""
        return Part(label, _INDENT.join(filter(str.strip, text.splitlines())), weight)

    @property
    def size(self) -> int:
        return self.overhead + len(self.text)

    @property
    def overhead(self) -> int:
        return len(f"  {self.label}: \n")


def render(experience: Experience, size: int, wanted: Set[str] = frozenset()) -> str:
    """Render an experience in at most `size` characters. Long parts keep what is `wanted`."""
    return render_parts(parts_of(experience), size, wanted)


def render_parts(parts: list[Part], size: int, wanted: Set[str]) -> str:
    while len(parts) > 1 and size < sum(p.overhead + len(p.text[:_SHORTEST_PART]) for p in parts):
        parts.remove(min(parts, key=lambda part: part.weight))
    room = size - sum(part.overhead for part in parts)
    shares = divide(room, [len(part.text) for part in parts], [part.weight for part in parts])
    return "\n".join(
        f"  {part.label}: {excerpt(part.text, share, wanted)}"
        for part, share in zip(parts, shares, strict=True)
    )


def rendered_size(experience: Experience) -> int:
    """Return the size at which nothing is cut."""
    return sum(part.size for part in parts_of(experience))


def divide(room: int, needs: Sequence[int], weights: Sequence[float]) -> list[int]:
    """Share out `room` by weight. What one doesn't need goes to the others."""
    shares = [0] * len(needs)
    weight_left = sum(weights)
    for at in sorted(range(len(needs)), key=lambda at: needs[at] / weights[at]):
        shares[at] = min(needs[at], round(room * weights[at] / weight_left))
        room -= shares[at]
        weight_left -= weights[at]
    return shares


def parts_of(experience: Experience) -> list[Part]:
    """Split an experience into labelled parts, each weighted. The operator's words weigh most."""
    if isinstance(experience, Episode):
        reporter = "Agent's own report" if role_of(experience.author) == AGENT else "Operator"
        parts = [("Task", experience.task, 2.0)]
        for setback in experience.setbacks[-_MOST_SETBACKS:]:
            parts += [("Tried first", setback.answer, 1.0), ("Operator", setback.feedback, 2.0)]
        answer_label = "Answer that failed" if experience.outcome == "failed" else "Answer"
        answer_weight = 3.0 if experience.outcome == "worked" else 1.0
        parts += [
            (answer_label, experience.answer, answer_weight),
            (reporter, experience.feedback, 5.0),
        ]
    else:
        cue = experience.cue if len(experience.parts) > 1 else ""
        parts = [("Cue", cue, 1.0), ("Text", experience.text, 8.0)]
    if structure := experience.structure:
        parts += [
            ("In general", structure.abstraction, 1.0),
            ("Holds if", "; ".join(structure.preconditions), 1.0),
            ("Not if", "; ".join(structure.not_if), 1.5),
        ]
    return [Part.of(*part) for part in parts if part[1].strip()]


# The labelled lines of an episode. A lesson was written to be read, and may have LESSON_CHARS.
_EPISODE_CHARS = 380
_LABEL_CHARS = 40
_TASK_CHARS, _FAILED_CHARS = 100, 80
# A report with fewer terms doesn't say by itself what it is about.
_OWN_TERMS = 4


def gist(experience: Experience, size: int, wanted: Set[str], is_far: bool = False) -> str:
    """Tell an experience in at most `size` characters. With `is_far`, its abstraction is added."""
    if isinstance(experience, Episode):
        wanted = {*wanted, *words.terms(experience.feedback[:LESSON_CHARS])}
    return render_parts(
        _parts(experience, is_far), min(size, gist_size(experience, is_far)), wanted
    )


def gist_size(experience: Experience, is_far: bool = False) -> int:
    """Return the size past which more room adds nothing."""
    parts = _parts(experience, is_far)
    most = _EPISODE_CHARS if isinstance(experience, Episode) else LESSON_CHARS + _LABEL_CHARS
    conditions = sum(part.size for part in parts if part.label in ("In general", "Not if"))
    return min(sum(part.size for part in parts), most + min(conditions, _EPISODE_CHARS))


def _parts(experience: Experience, is_far: bool) -> list[Part]:
    shown = {"Cue", "Text", "Not if", *(["In general"] if is_far else [])}
    kept = [part for part in parts_of(experience) if part.label in shown]
    return [*_told(experience), *kept] if isinstance(experience, Episode) else kept


def _told(episode: Episode) -> list[Part]:
    """Choose the parts of an episode to show.

    Its answer comes only if confirmed, or briefly if failed.
    """
    reporter = "Agent's own report" if role_of(episode.author) == AGENT else "Operator"
    earlier = (s.feedback for s in episode.setbacks if len(content_terms(s.feedback)) > 1)
    report = " ".join([*list(earlier)[-1:], episode.feedback])
    found = _in_sentences(episode.answer) if episode.outcome == "worked" else ""
    failed = [setback.answer for setback in episode.setbacks[-1:] if found]
    failed += [episode.answer] if episode.outcome == "failed" else []
    task = "" if _stands_alone(episode, f"{found}\n{report}") else episode.task
    parts = [
        Part.of("Task", excerpt(task, _TASK_CHARS, read(episode).coined), 1.5),
        *(
            Part.of("Did not work", excerpt(_in_sentences(answer), _FAILED_CHARS), 1.0)
            for answer in failed
        ),
        Part.of("Found", found, 4.0),
        Part.of(reporter, report, 4.0),
    ]
    return [part for part in parts if part.text]


def _in_sentences(answer: str) -> str:
    """Strip a long answer of its headings, list numbers and other scraps."""
    if len(answer) <= _EPISODE_CHARS:
        return answer
    plain = (sentence.strip("-*# ").replace("**", "") for sentence in sentences(answer))
    return " ".join(text for text in plain if len(text.split()) >= _OWN_TERMS) or answer


def _stands_alone(episode: Episode, said: str) -> bool:
    """Whether an episode's words name their own subject, so that the task need not be told."""
    if episode.outcome == "failed":
        return False
    if system := read(episode).system:
        return system.key in spellings(said[: 2 * LESSON_CHARS])
    return episode.outcome == "corrected" and len(content_terms(said)) >= _OWN_TERMS


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
