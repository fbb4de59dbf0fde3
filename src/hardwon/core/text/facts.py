"""Tell an episode that holds a lasting fact from one that only steered the task at hand."""

import functools
import re

from hardwon.core.ids import content_id
from hardwon.core.records import CONSOLIDATION, Episode, Experience, role_of
from hardwon.core.text import words
from hardwon.core.text.identity import plain_form
from hardwon.core.text.names import Form, find_names, numbers
from hardwon.core.text.passages import sentences
from hardwon.core.text.pastes import surely_typed
from hardwon.core.text.reading import read
from hardwon.core.text.words import spellings

# These say how it went, or that it was said before, and nothing about the fact itself.
_VERDICT_TERMS = frozenset(
    words.terms(
        "wrong right correct incorrect nope yep yeah yup confirmed checked exactly actually works "
        "fixed good great perfect thank told remember keep time spot true indeed really sorry stop"
    )
)
_VERDICT = re.compile(
    r"^(?:(?:no+|nope|nah|not quite|ok(?:ay)?|yes|yeah|yep|hm+|u+m+|oh|ah|and|but|so|well|actually"
    r"|sorry|wait|ugh|(?:that'?s |that is |you'?re )?(?:wrong|incorrect|not right)(?: again)?"
    r"|i told you|remember|close|almost)\b[\s,.:!–—-]*)+"
)
# A request, or talk of the speaker, the agent or the plan.
_NO_STATEMENT = re.compile(
    r"(?:i|i'[a-z]+|you|you'[a-z]+|he|she|let'?s|please|pls|just|now|then|maybe|here|there|can|could"
    r"|would|why|what|how|where|do|don'?t|we (?:need|should|can|could|want|have to|will)"
    r"|before|after"
    r"|make|add|remove|delete|change|rename|move|put|keep|leave|revert|undo|try|fix|check|look|run"
    r"|commit|push|open|create|write|update|show|give|go|take|stop|continue|ignore|skip|call|set"
    r"|(?:use|not) (?:the|that|this|an?|option)|that|this|these|those)\b"
)
_OF_THE_MOMENT = re.compile(
    r"\b(?:should|shouldn'?t|yet|still|already|again|for now|right now|this time|i think|i guess"
    r"|i want|i mean[t]?|let'?s|seems?|looks?|please|we'?re \w+ing"
    r"|not (?:\w+ )?(?:correct|accurate|good|right|what)"
    r"|(?:does|did|is)(?: ?n[o']?t)? work\w*"
    r"|too (?:big|small|long|short|dark|light|wide|much|many))\b"
)
_STATES = re.compile(
    r"\b(?:is|are|was|were|has|have|had|isn'?t|aren'?t|can'?t|doesn'?t|must|only|always|never|not|use"
    r"|avoid|[a-z]{2,}(?:s|ed))\b|'[sr]|\d"
)
_A_PROBLEM = re.compile(
    r"^(?:why|how|what|which|where)\b|\b(?:fails?|failing|errors?|broken?|crash\w*|hangs?|dies|slow"
    r"|wrong|flaky|stuck|tim\w+ out)\b|\?"
)
_A_REQUEST = re.compile(r"\b(?:(?:can|could|would|will|should) (?:you|we)|let'?s|please)\b")
_POINTS_BACK = re.compile(r"(?:it|its|they|their|the)\b")
_LIST_OR_QUOTE = re.compile(r"^\s*(?:>|[-*] |\w[.)] )| ->|:\s*\n", re.MULTILINE)
_ACCOUNT_OF_WORK = re.compile(
    r"\A(?:\(|\W*(?:Done|Perfect|Good|Great|All|[A-Z][a-z]+ed)\b)|\n|\*\*|\b[Ll]et me\b"
    r"|\bI(?:'ve|'ll| have| will| [a-z]+ed)\b|\?$"
)
_PATH = re.compile(r"\S*/\S*|@\S+")
# A fact takes a few sentences. More than this is a review, or the next piece of work.
_REPORT_CHARS = 400
_ANSWER_CHARS = 600
_FACT_SHARE = 0.5
_VERDICT_WORDS = 6
# With fewer words, a message leans on what was said before it.
_MATTER_WORDS = 8


@functools.lru_cache(maxsize=4096)
def is_self_contained(experience: Experience) -> bool:
    """Whether an experience was stored on purpose or is a whole exchange, not overheard."""
    if not isinstance(experience, Episode):
        return role_of(experience.author) != CONSOLIDATION
    alone = content_id(*map(words.normalize, experience.parts))
    is_settled = experience.outcome != "failed" and _is_short(experience.feedback)
    return (
        experience.outcome_given
        or experience.conversation == alone
        or (is_settled and not experience.task and not experience.answer)
        or (is_settled and is_question_and_answer(experience.task, experience.answer))
    )


def is_question_and_answer(task: str, answer: str) -> bool:
    """Whether a short matter about a named system got a short reply, and no account of work."""
    if len(answer) > _REPORT_CHARS or not answer or _ACCOUNT_OF_WORK.search(answer):
        return False
    if not _is_short(task) or len(task.split()) < _MATTER_WORDS:
        return False
    return any(
        name.is_system or (name.form is Form.OPENING and not words.is_common(name.key))
        for name in find_names(_PATH.sub(" ", task))
    )


@functools.lru_cache(maxsize=4096)
def is_worth_recalling(experience: Experience) -> bool:
    """Whether an experience holds a lasting fact.

    A steer doesn't, nor a lesson made from steers.
    """
    if not isinstance(experience, Episode):
        if experience.fix:  # it acts through its guard
            return experience.is_rule
        is_judged = not (is_self_contained(experience) or experience.is_rule or experience.edited)
        return not is_judged or any(map(_is_a_fact, sentences(experience.text)[:3]))
    if experience.outcome_given:
        return True
    if experience.outcome == "corrected":
        says_one = facts_in if is_self_contained(experience) else _is_mostly_fact
        return any(map(says_one, _corrections(experience)))
    return is_self_contained(experience) or (
        experience.outcome == "worked" and _is_a_find(experience)
    )


@functools.lru_cache(maxsize=4096)
def subject_keys(experience: Experience) -> frozenset[str]:
    """Return the names that an experience's fact is about, and not those that only came up."""
    if isinstance(experience, Episode):
        facts = [fact for report in _corrections(experience) for fact in facts_in(report)]
        asked = experience.task if len(experience.task) <= _REPORT_CHARS else ""
    else:
        facts, asked = list(filter(_is_a_fact, sentences(experience.text))), experience.cue
    stated = " ".join(facts)
    is_about_the_task = not facts or any(_POINTS_BACK.match(_plain(fact)) for fact in facts)
    is_about_the_task |= isinstance(experience, Episode) and experience.outcome == "worked"
    in_task, in_facts = (find_names(_PATH.sub(" ", text)) for text in (asked, stated))
    spelled = spellings(stated)
    names = [
        *(name for name in in_facts if name.form >= Form.PROPER or name.key in spellings(asked)),
        *(name for name in in_task if name.key in spelled),
        *(name for name in in_task if is_about_the_task and name.form >= Form.PROPER),
        # Whatever a fact opens with is its subject, even in lower case.
        *(name for fact in facts for name in find_names(_plain(fact).partition(" ")[0])),
    ]
    return frozenset(name.key for name in names if not words.is_common(name.key))


def fact_terms(experience: Experience) -> set[str]:
    """Return the terms of an experience's fact: a correction's own, or a finding's question."""
    if not isinstance(experience, Episode):
        return set(words.terms(experience.text))
    facts = (fact for report in _corrections(experience) for fact in facts_in(report))
    return set(words.terms(experience.task if experience.outcome == "worked" else " ".join(facts)))


def statement_of(experience: Experience) -> str:
    """Return what an experience asserts: a correction, a confirmed answer or a lesson's text."""
    if not isinstance(experience, Episode):
        return experience.text
    if experience.outcome == "corrected":
        return experience.feedback
    corrections = (setback.feedback for setback in experience.setbacks)
    return "\n".join([*corrections, experience.answer, experience.feedback])


@functools.lru_cache(maxsize=1024)
def content_terms(text: str) -> frozenset[str]:
    """Return a text's terms, without its numbers and its words of verdict."""
    return frozenset(term for term in words.terms(text) if not term[0].isdigit()) - _VERDICT_TERMS


def are_equal(one: Experience, other: Experience) -> bool:
    """Whether two experiences say the same words of the same thing."""
    return equality_key(one) == equality_key(other)


@functools.lru_cache(maxsize=4096)
def equality_key(experience: Experience) -> tuple[object, ...]:
    """Return an experience's words and what they are said of.

    "No, it's 5433" is said of its task. Words that name their own system are said of that.
    """
    said = plain_form(statement_of(experience))
    if not isinstance(experience, Episode):
        return said, plain_form(experience.cue), experience.paths
    system = read(experience).system
    stands_alone = system and system.key in spellings(said) and experience.outcome != "failed"
    return said, "" if stands_alone else plain_form(experience.task), experience.outcome


@functools.lru_cache(maxsize=1024)
def facts_in(report: str) -> list[str]:
    """Return the sentences that state facts, if a report is short and has nothing pasted."""
    return list(filter(_is_a_fact, sentences(report))) if _is_short(report) else []


def systems_stated(report: str) -> set[str]:
    """Return the invented names, in any case, that a report states a fact about."""
    names = find_names(_PATH.sub(" ", " ".join(facts_in(report))))
    return {name.key for name in names if name.form in (Form.COINED, Form.UNKNOWN)}


def _is_mostly_fact(report: str) -> bool:
    """Whether most of a report states facts.

    One among plans, quotes or lists means little alone.
    """
    stated = sum(map(len, facts_in(report)))
    return not _LIST_OR_QUOTE.search(report) and stated > _FACT_SHARE * len(_plain(report))


def _is_short(message: str) -> bool:
    return len(message) <= _REPORT_CHARS and surely_typed(message).split() == message.split()


def _corrections(episode: Episode) -> list[str]:
    return [*(setback.feedback for setback in episode.setbacks), episode.feedback]


def _plain(sentence: str) -> str:
    return _VERDICT.sub("", words.fold(sentence).replace("’", "'"))


def _is_a_fact(sentence: str) -> bool:
    if not words.is_english(sentence):
        return True
    verdict, _, rest = sentence.partition(": ")
    if rest and len(verdict.split()) <= _VERDICT_WORDS and _VERDICT.match(words.fold(verdict)):
        sentence = rest  # as in "No, that failed: it needs a region"
    plain = _plain(sentence)
    if "?" in plain or _NO_STATEMENT.match(plain) or _OF_THE_MOMENT.search(plain):
        return False
    terms = content_terms(plain)
    is_specific = bool(numbers(plain) or find_names(sentence)) or len(terms) > 2
    return bool(terms) and is_specific and _STATES.search(plain) is not None


def _is_a_find(episode: Episode) -> bool:
    """Whether a success settled a problem or a question that was put in a few words."""
    task = words.fold(episode.task)
    is_asked = _A_PROBLEM.search(task) and not _A_REQUEST.search(task)
    is_short = _is_short(episode.task) and _is_short(episode.feedback)
    # A long answer is an account of a day's work, unless it is about a system that was named.
    is_pointed = len(episode.answer) <= _ANSWER_CHARS or bool(
        subject_keys(episode) & read(episode).coined
    )
    return is_short and is_pointed and bool(is_asked or len(facts_in(episode.feedback)) > 1)
