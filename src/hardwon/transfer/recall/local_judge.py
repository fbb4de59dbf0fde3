"""Judge candidates with no model: by named systems, shared words and nearness in meaning."""

import math
import re
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace

from hardwon.core.records import AGENT, DISTILLED, Episode, Experience, Lesson, role_of
from hardwon.core.text import words
from hardwon.core.text.facts import fact_terms, is_self_contained, subject_keys
from hardwon.core.text.names import Form, Name
from hardwon.core.text.passages import sentences
from hardwon.core.text.pastes import surely_typed
from hardwon.core.text.reading import Reading, read
from hardwon.core.text.words import share, spellings
from hardwon.store.workspace import Workspace
from hardwon.transfer.recall import thresholds
from hardwon.transfer.recall.card import Judged
from hardwon.transfer.recall.naming import Naming, Strength, compare
from hardwon.transfer.recall.query import Query
from hardwon.transfer.recall.shortlist import Candidate

_LOOKUPS = 300
_EVERYDAY_SHARE, _FAMILIAR_SHARE = 0.1, 0.03
# With fewer prompts than this, or in fewer conversations, it is only the topic of the day.
_FEWEST_PROMPTS, _FEWEST_CONVERSATIONS = 40, 4


@dataclass(frozen=True)
class ProjectWords:
    """The keys of names that say less here than they seem to."""

    everyday: frozenset[str] = frozenset()
    """The project's own name, and the words in every tenth prompt. They name nothing."""
    familiar: frozenset[str] = frozenset()
    """The everyday words, and any that come up so often that a passing remark on one is no news."""


def project_words(space: Workspace, keys: Set[str]) -> ProjectWords:
    """Find which of these names the project's prompts use too often to single anything out."""
    own = frozenset(keys & spellings(space.settings.project_name))
    prompts = space.store.ledger.recent_prompts(space.namespace, _LOOKUPS) if keys - own else []
    if len(prompts) < _FEWEST_PROMPTS:
        return ProjectWords(own, own)
    squeezed = [(within, text, "".join(words.atoms(text))) for within, text in prompts]

    def share(key: str) -> float:
        # Most prompts are ruled out by their letters, which is quicker than spelling them.
        using = [c for c, text, letters in squeezed if key in letters and key in spellings(text)]
        return len(using) / len(prompts) if len(set(using)) >= _FEWEST_CONVERSATIONS else 0.0

    shares = {key: share(key) for key in keys}
    return ProjectWords(
        everyday=own | {key for key in keys if shares[key] >= _EVERYDAY_SHARE},
        familiar=own | {key for key in keys if shares[key] >= _FAMILIAR_SHARE},
    )


_HOLDS_GENERALLY = re.compile(
    r"\b(?:any(?:thing|one|body|where)?|every(?:thing|one|body|where)?|wh(?:o|at|ich|en)ever"
    r"|always|no matter|regardless|across the|house rule|policy|general(?:ly)?|not (?:just|only)"
    r"|all (?:of )?our)\b",
    re.IGNORECASE,
)
_OF_ONE_SYSTEM = re.compile(r"\b(?:every|any)\w* (?:\w+ )?(?:they|it|of (?:its|their))\b")
_UNCHECKED = "no precondition was checked"


@dataclass(frozen=True)
class _Evidence:
    experience: Experience
    reading: Reading
    naming: Naming
    likeness: float
    is_enough: bool
    """Whether the likeness is enough for a match, unless another is far better."""


def judge_locally(
    query: Query, candidates: Sequence[Candidate], usual: ProjectWords
) -> list[Judged]:
    """Give a verdict on every candidate, the best first."""
    candidates = [one for one in candidates if not is_passed_over(one.experience)]
    query = replace(query, everyday=usual.everyday) if usual.everyday else query
    stored = {name.key for c in candidates for name in read(c.experience).subjects}
    evidence = [_evidence(query, candidate, stored, usual) for candidate in candidates]
    people = [e for e in evidence if role_of(e.experience.author) != AGENT]
    # An agent's own notes are judged beside what people said, but can't push that aside.
    verdicts = _verdicts(query, people, people)
    agents = [e for e in evidence if role_of(e.experience.author) == AGENT]
    verdicts += _verdicts(query, agents, evidence)
    return sorted(verdicts, key=lambda judged: -judged.score)


def is_passed_over(experience: Experience) -> bool:
    return isinstance(experience, Episode) and experience.is_passed_over


def _verdicts(
    query: Query, judged: Sequence[_Evidence], evidence: Sequence[_Evidence]
) -> list[Judged]:
    named = [e for e in evidence if (e.naming.strength or 0) >= Strength.FAIR and e.is_enough]
    best = max((e.likeness for e in evidence if e.is_enough), default=0.0)
    return [_verdict(query, e, named, best) for e in judged]


def _evidence(
    query: Query, candidate: Candidate, stored: set[str], usual: ProjectWords
) -> _Evidence:
    reading = _reading(candidate.experience, usual)
    naming = compare(query, reading, stored)
    name_terms = set(words.terms(naming.shared.written)) if naming.shared else set()
    # The embedder knows English. It finds any two texts in another language alike.
    similarity = candidate.similarity if query.english or reading.english else None
    likeness = _likeness(query.terms - name_terms, reading.terms - name_terms, similarity)
    if similarity is None and reading.is_focused and reading.topic in query.terms - name_terms:
        likeness += thresholds.SAME_TOPIC * words.rarity(reading.topic)
    if _is_same_task(query, candidate.experience):
        likeness = max(likeness, thresholds.NEEDED_UNNAMED)
    if naming.rival:
        is_enough = False
    elif _is_distilled(candidate.experience):
        is_enough = _is_enough_distilled(query, reading, naming, likeness)
    elif is_self_contained(candidate.experience):
        is_enough = _is_enough(query, candidate.experience, reading, naming, likeness)
    else:
        is_enough = _is_enough_overheard(query, candidate.experience, naming, likeness)
    return _Evidence(candidate.experience, reading, naming, likeness, is_enough)


def _is_distilled(experience: Experience) -> bool:
    return isinstance(experience, Lesson) and experience.source == DISTILLED


def _reading(experience: Experience, usual: ProjectWords) -> Reading:
    """Read an experience, keeping only the names that can single it out in this project."""
    reading = read(experience)
    if is_self_contained(experience):
        return reading.without(usual.everyday)
    names = {name.key for name in (*reading.subjects, *reading.mentions)}
    return reading.without(usual.familiar | (names - subject_keys(experience)))


def _is_enough_overheard(
    query: Query, experience: Experience, naming: Naming, likeness: float
) -> bool:
    """Whether an experience that was picked out of a conversation is like enough to match.

    With no telling name, the message must share the fact's own words, not just its task's.
    """
    if naming.strength in thresholds.NEEDED_OVERHEARD:
        return likeness >= thresholds.NEEDED_OVERHEARD[naming.strength]
    return _shares_the_facts_words(query, experience) and likeness >= thresholds.NEEDED_UNNAMED


def _shares_the_facts_words(query: Query, experience: Experience) -> bool:
    terms = fact_terms(experience)
    return min(share(terms, query.terms), share(query.terms, terms)) >= thresholds.SHARE_OF_THE_FACT


def _shares_typed_words(query: Query, reading: Reading) -> bool:
    """Whether the part of a message that was not pasted has telling words of an experience."""
    return (
        words.mass({*words.terms(surely_typed(query.text))} & reading.terms) > thresholds.TYPED_MASS
    )


def _is_enough_distilled(query: Query, reading: Reading, naming: Naming, likeness: float) -> bool:
    """Whether a distilled lesson is like enough to match.

    It needs more, being like many prompts.
    """
    typed = surely_typed(query.text)
    if naming.strength is Strength.SURE and naming.shared:
        return naming.shared.key in spellings(typed) or likeness >= thresholds.NEEDED_DISTILLED
    return likeness >= thresholds.NEEDED_DISTILLED and _shares_typed_words(query, reading)


def _is_same_task(query: Query, experience: Experience) -> bool:
    """Whether a message repeats an episode's task. One word, as in "fix it", is no task."""
    return (
        isinstance(experience, Episode)
        and len(query.terms) > 1
        and words.normalize(query.text) == words.normalize(experience.task)
    )


def _likeness(asked: frozenset[str], known: frozenset[str], similarity: float | None) -> float:
    """Score how alike two texts are: any similarity, raised by the rare words in common."""
    shared, in_message, in_text = map(words.mass, (asked & known, asked, known))
    cosine = shared / math.sqrt(in_message * in_text) if shared else 0.0
    covered = shared / min(in_message, in_text) if shared else 0.0
    coverage = math.sqrt(covered * min(shared / thresholds.TELLING_MASS, 1.0))
    times_longer = min(max(in_text / thresholds.SHORT_TEXT_MASS, 1), thresholds.MOST_TIMES_LONGER)
    weights = thresholds.WORDS_ALONE if similarity is None else thresholds.WITH_VECTORS
    by_words = weights.coverage * coverage + weights.cosine * cosine
    return (similarity or 0.0) + by_words - thresholds.LENGTH_PENALTY * math.log(times_longer)


def _is_enough(
    query: Query, experience: Experience, reading: Reading, naming: Naming, likeness: float
) -> bool:
    return likeness >= _needed(query, reading, naming) or (
        likeness >= thresholds.NEEDED_HOUSE_RULE and is_house_rule(experience, reading)
    )


def _needed(query: Query, reading: Reading, naming: Naming) -> float:
    """Return the likeness that an experience needs to match this message."""
    is_of_a_system = reading.system and reading.system.form >= Form.PROPER
    if is_of_a_system and not naming.shared and query.possible_names - reading.spellings:
        return math.inf  # the message may be about another, whose name is an ordinary word
    if _is_unnamed(reading, naming):
        return thresholds.NEEDED_UNNAMED
    shared = naming.shared
    if naming.strength is Strength.GOOD and shared and shared.form in (Form.OPENING, Form.PROPER):
        others = query.terms & reading.terms - {*words.terms(shared.written)}
        is_outright = any(map(query.names_outright, (shared.key, *shared.short)))
        is_confirmed = is_outright or words.mass(others) >= thresholds.CONFIRMING_MASS
        return thresholds.NEEDED_CONFIRMED if is_confirmed else thresholds.NEEDED_ORDINARY
    return thresholds.NEEDED[naming.strength]


def _is_unnamed(reading: Reading, naming: Naming) -> bool:
    """Whether an experience is about a coined system that the message doesn't name."""
    if naming.shared and naming.shared.key in reading.coined:
        return False
    return bool(reading.coined) and (naming.strength or 0) <= Strength.FAIR


def is_house_rule(experience: Experience, reading: Reading) -> bool:
    """Whether the operator said that a fact holds for any system.

    "All their files" is one system.
    """
    said = sentences(experience.feedback) if isinstance(experience, Episode) else []
    return any(
        _HOLDS_GENERALLY.search(sentence)
        and not _OF_ONE_SYSTEM.search(sentence)
        and not reading.coined & spellings(sentence)
        for sentence in said
    )


def _may_mislead(query: Query, experience: Experience, system: Name, rival: Name) -> bool:
    """Whether a fact about one system could be wrongly applied to the rival that a message names.

    A conversation is full of capitalised words, so a fact from one needs the same question too.
    """
    if is_self_contained(experience):
        return not _is_distilled(experience)
    asked = experience.task if isinstance(experience, Episode) else experience.cue
    names = {*words.terms(f"{system.written} {rival.written}")}
    then, now = {*words.terms(asked)} - names, query.terms - names
    is_the_same = min(share(then, now), share(now, then)) >= thresholds.SHARE_OF_THE_FACT
    return is_the_same and system.form is rival.form is Form.COINED


def _verdict(query: Query, evidence: _Evidence, named: list[_Evidence], best: float) -> Judged:
    experience, naming, system = (
        evidence.experience,
        evidence.naming,
        evidence.naming.system or evidence.reading.system,
    )
    is_named = any(evidence is other for other in named)
    # If the message is about one stored system, it is not about the others.
    rival = naming.rival or (named[0].naming.shared if named and not is_named else None)
    if system and rival:
        why = f"it is about {system.written}, and this message is about {rival.written}"
        is_near = evidence.likeness >= thresholds.NEEDED_NEAR_MISS and _may_mislead(
            query, experience, system, rival
        )
        is_by_name = evidence.likeness >= thresholds.NEEDED_HOUSE_RULE
        return Judged(experience, "reject", why, evidence.likeness - 1, is_near, is_by_name)
    if is_named and naming.shared:
        why = f"both name {naming.shared.written}; {_UNCHECKED}"
        score = (naming.strength or 0) / Strength.SURE + evidence.likeness
        return Judged(experience, "consider", why, score, is_by_name=True)
    if evidence.is_enough and evidence.likeness >= best - thresholds.FAR_BEHIND:
        unnamed = f", but doesn't name {system.written}" if system and not naming.shared else ""
        why = f"this message is like it in wording{unnamed}; {_UNCHECKED}"
        return Judged(
            experience, "consider", why, evidence.likeness, is_by_name=bool(naming.shared)
        )
    return Judged(experience, "reject", "too little in common", evidence.likeness - 1)
