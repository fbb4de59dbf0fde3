"""Read an experience once, into what the index and the local judge compare."""

import functools
import re
from collections import Counter
from dataclasses import dataclass, replace

from hardwon.core.records import DISTILLED, Episode, Experience, Lesson
from hardwon.core.text import words
from hardwon.core.text.names import Form, Name, find_names
from hardwon.core.text.passages import passages, sentences
from hardwon.core.text.words import spellings, typo_keys

# The embedder was trained on passages of about this length.
PASSAGE_CHARS = 600
# Beyond this many passages, a very long experience is found by its words and names alone.
_MOST_PASSAGES = 48
# A lesson is about the names in its cue and its opening.
_OPENING_CHARS = 300
# The other names of a task that pastes thousands are indexed as words.
_MOST_SUBJECTS = 100
_CLAUSE_END = re.compile(r"[,.;:!?](?:\s|$)|[\n(]| [-–—] ")


@dataclass(frozen=True)
class Reading:
    terms: frozenset[str]
    topic: str
    """The text's first term."""
    english: bool
    subjects: tuple[Name, ...]
    """What it is about, the likeliest first."""
    mentions: tuple[Name, ...]
    """Names that only come up along the way."""
    spellings: frozenset[str]
    """Whatever a name in a message could be, in the part that says what it is about."""
    is_focused: bool
    """False for a long lesson, whose first name may be only an example."""
    is_a_task: bool
    """Whether the text opens with what someone asked."""

    @functools.cached_property
    def coined(self) -> set[str]:
        return {name.key for name in self.subjects if name.form is Form.COINED}

    @functools.cached_property
    def system(self) -> Name | None:
        return self.subjects[0] if self.subjects and self.subjects[0].is_system else None

    def without(self, keys: frozenset[str]) -> "Reading":
        """Return the reading as if these words were no names."""
        if not keys:
            return self
        subjects, mentions = (
            tuple(name for name in names if name.key not in keys)
            for names in (self.subjects, self.mentions)
        )
        return replace(self, subjects=subjects, mentions=mentions)

    @property
    def name_keys(self) -> dict[str, int]:
        """Return the keys under which it is indexed by name, each with how surely it is a name."""
        subjects = self.subjects[:_MOST_SUBJECTS]
        typos = {key: 0 for name in subjects if name.is_system for key in typo_keys(name.key)}
        return typos | {key: int(n.form) for n in reversed(subjects) for key in (n.key, *n.short)}


@functools.lru_cache(maxsize=4096)
def read(experience: Experience) -> Reading:
    text = "\n".join(experience.parts)
    found = find_names(text)
    asides = _in_passing(experience, found)
    found = [name for name in found if name.key not in asides]
    terms = words.terms(text)
    counts = Counter(name.key for name in found)
    # A name is taken at its most telling: "Harbor lists…" is a name if "in Harbor" follows.
    names: dict[str, Name] = {}
    for name in sorted(found, key=lambda name: -name.form):
        names.setdefault(name.key, name)
    if isinstance(experience, Lesson) and experience.source == DISTILLED and experience.cue:
        # The distiller has said which system it is about, so no other word is taken for one.
        key = "".join(words.atoms(experience.cue))
        form = max(names[key].form, Form.PROPER) if key in names else Form.PROPER
        names, counts = {key: Name(key, form, experience.cue)}, Counter([key])
    about = _about(experience, names)
    about_keys = spellings(about) - asides
    subjects = [names[key] for key in counts if key in about_keys]
    subjects.sort(key=lambda name: -_rank(name, counts[name.key]))
    return Reading(
        terms=frozenset(terms),
        topic=terms[0] if terms else "",
        english=words.is_english(text),
        subjects=tuple(subjects),
        mentions=tuple(names[key] for key in counts if key not in about_keys),
        spellings=frozenset(about_keys),
        is_a_task=isinstance(experience, Episode),
        is_focused=isinstance(experience, Episode)
        or len(text) <= _OPENING_CHARS
        or any(counts[name.key] > 2 for name in subjects[:1]),
    )


def index_terms(experience: Experience) -> list[str]:
    abstraction = experience.structure.abstraction if experience.structure else ""
    reading = read(experience)
    names = (*reading.subjects[_MOST_SUBJECTS:], *reading.mentions)
    mentioned = (name.key for name in names if name.form >= Form.CODE)
    return [*words.terms("\n".join([*experience.parts, abstraction])), *mentioned]


def index_passages(experience: Experience) -> list[str]:
    """Return the texts to embed.

    The question alone is one, since a message is most like a question.
    """
    question = experience.task if isinstance(experience, Episode) else experience.cue
    abstraction = experience.structure.abstraction if experience.structure else ""
    whole = passages("\n".join(experience.parts), PASSAGE_CHARS, _MOST_PASSAGES)
    # A cue of a word or two is a topic, and would be near every message on that topic.
    short = (text[:PASSAGE_CHARS] for text in (question, abstraction) if len(text.split()) > 3)
    return list(dict.fromkeys([*whole, *short])) or [""]


def _in_passing(experience: Experience, found: list[Name]) -> set[str]:
    """Return the systems that a report only mentions, beside the one that it is about.

    That is its task's, unless a correction opens with another. With none, it is the first named.
    """
    if isinstance(experience, Episode):
        if instances := _instances(experience, found):
            return instances
        asked, report = f"{experience.task}\n{experience.answer}", experience.feedback
        task, may_turn = experience.task, experience.outcome == "corrected"
    elif experience.episodes:
        asked, report, task, may_turn = experience.cue, experience.text, experience.cue, True
    else:
        return set()
    named = [name for name in found if name.form >= Form.PROPER and name.written not in asked]
    if not (others := {name.key for name in named} - spellings(asked) if named else set()):
        return others
    clauses = [spellings(c) for c in _CLAUSE_END.split(report) if len(words.terms(c)) > 1]
    own = {name.key: name.form for name in find_names(task) if name.is_system or _opens(name)}
    if not own:
        return others - next((clause for clause in clauses if named[0].key in clause), others)
    may_turn |= max(own.values()) < Form.PROPER  # the task's may be only jargon
    has_turned = may_turn and clauses and spellings(report).isdisjoint(own)
    return others - clauses[0] if has_turned else others


def _instances(episode: Episode, found: list[Name]) -> set[str]:
    """Return the numbered things of a task, if its correction is about the system that has them.

    "Stripe amounts are in cents" is about Stripe, and not about "Stripe charge ch_1".
    """
    if episode.outcome != "corrected" or not any(name.series for name in found):
        return set()
    said = spellings(episode.feedback)
    subject = next((n for n in find_names(episode.feedback) if n.form is not Form.OPENING), None)
    owned = rf"\b{re.escape(subject.written)} ([a-z]+) (\S+)" if subject else "$^"
    pairs = re.findall(owned, episode.task)
    keys = {"".join(words.atoms(word)) for noun, word in pairs if not words.is_stop_word(noun)}
    return {name.key for name in found if name.series and name.key in keys - said}


def _opens(name: Name) -> bool:
    return name.form is Form.OPENING and not words.is_common(name.key)


def _about(experience: Experience, names: dict[str, Name]) -> str:
    """Return the part of an experience that names what it is about."""
    if not isinstance(experience, Episode):
        opening = sentences(experience.text[: 4 * _OPENING_CHARS])[:2]
        is_short = len(experience.text) <= _OPENING_CHARS
        return "\n".join([experience.cue, *([experience.text] if is_short else opening)])
    asked = experience.task
    if experience.outcome == "corrected":
        asked += f"\n{experience.feedback}"
    for about in (asked, f"{asked}\n{experience.feedback}"):
        if any(names[key].is_system for key in spellings(about) & names.keys()):
            return about
    return f"{asked}\n{experience.feedback}\n{experience.answer[:_OPENING_CHARS]}"


def _rank(name: Name, count: int) -> int:
    """Rank a name as a subject. Coming up twice lifts a system's name by a step."""
    return max(name.form, Form.PROPER) + 1 if name.is_system and count > 1 else name.form
