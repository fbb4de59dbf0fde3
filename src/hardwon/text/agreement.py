"""Tell when two experiences say the same thing, and when the later one overturns the earlier."""

import re

from hardwon.records import OPERATOR, Episode, Experience
from hardwon.text import words
from hardwon.text.claims import Claim, claim_of, share, values_differ
from hardwon.text.reading import read

# Shares of wording in common, with rare words counting for more.
_NEARLY_ALL = 0.8
_MOST = 0.6
_MUCH = 0.4

_CHANGED = re.compile(
    r"\b(?:moved?|changed?|switched|migrated|renamed|replaced|no longer|any ?more|these days"
    r"|now|updated|recalibrated|repaired|outdated|out of date|used to)\b",
    re.IGNORECASE,
)
_DENIED = re.compile(r"\b(?:not|never|no longer|don'?t use|instead of|rather than) (?:\w+ )?\w+")


def same_system(one: Experience, other: Experience) -> bool:
    """False if each is about a system that the other doesn't name."""
    a, b = read(one), read(other)
    if not a.system or not b.system:
        return True
    return a.system.key in b.spellings or b.system.key in a.spellings


def same_fact(one: Experience, other: Experience) -> bool:
    a, b = claim_of(one), claim_of(other)
    if not same_system(one, other) or _is_failure(one) != _is_failure(other):
        return False
    if values_differ(a, b) or (a.systems - b.systems and b.systems - a.systems):
        return False
    if _denied(one) & b.terms - _denied(other) and _denied(other) & a.terms - _denied(one):
        return False  # "tabs, not spaces" and "spaces, not tabs"
    less, more = sorted((share(a.terms, b.terms), share(b.terms, a.terms)))
    if a.values and a.values == b.values:
        is_anchored = bool(read(one).system and read(other).system)
        return less >= _MOST or (is_anchored and more >= _MUCH) or _same_task(one, other)
    if a.values != b.values:
        return _same_task(one, other) and bool(a.values & b.values) and more >= _MOST
    return less >= _NEARLY_ALL or (_same_task(one, other) and more >= _MOST)


def overturns(later: Experience, earlier: Experience) -> bool:
    """Whether a person's later word replaces what the earlier experience claims."""
    if later.created <= earlier.created or later.author != OPERATOR or _is_failure(earlier):
        return False
    if not same_system(later, earlier) or same_fact(later, earlier):
        return False
    return _rejects(later, earlier) or _gives_another_value(later, earlier)


def _rejects(later: Experience, earlier: Experience) -> bool:
    """The answer that the operator turned down was the earlier claim."""
    if not isinstance(later, Episode):
        return False
    old = claim_of(earlier)
    turned_down = [setback.answer for setback in later.setbacks]
    turned_down += [later.answer] if later.outcome != "worked" else []
    on_topic = share(old.terms, read(later).terms) >= _MUCH or _same_task(later, earlier)
    for answer in map(Claim.of_text, turned_down):
        repeats_value = old.values & answer.values - _task_values(later)
        if (
            on_topic
            and repeats_value
            and not old.values >= claim_of(later).values - answer.values > set()
        ):
            return True
        if not old.values and share(old.terms, answer.terms) >= _MOST:
            return True
    return False


def _gives_another_value(later: Experience, earlier: Experience) -> bool:
    new, old = claim_of(later), claim_of(earlier)
    if _is_failure(later):
        return False
    alike = max(share(new.terms, old.terms), share(old.terms, new.terms))
    said = later.feedback if isinstance(later, Episode) else later.text
    if _denied(later) & old.terms - _denied(earlier) and alike >= _MOST:
        return True
    if _task_values(later) != _task_values(earlier) and _is_worked(later):
        return False  # another sum has another answer
    if not old.values or not new.values - old.values:
        return False
    if _CHANGED.search(said):
        return share(new.terms, read(earlier).terms) >= _MUCH or _same_task(later, earlier)
    both_ways = min(share(new.terms, old.terms), share(old.terms, new.terms))
    return values_differ(new, old) and (
        both_ways >= _NEARLY_ALL or (_same_task(later, earlier) and alike >= _MUCH)
    )


def _same_task(one: Experience, other: Experience) -> bool:
    if not isinstance(one, Episode) or not isinstance(other, Episode):
        return False
    a, b = Claim.of_text(one.task), Claim.of_text(other.task)
    return min(share(a.terms, b.terms), share(b.terms, a.terms)) >= _MOST


def _task_values(experience: Experience) -> frozenset[str]:
    return Claim.of_text(experience.task).values if isinstance(experience, Episode) else frozenset()


def _denied(experience: Experience) -> set[str]:
    """The terms that follow a "not"."""
    said = experience.feedback if isinstance(experience, Episode) else experience.text
    return {term for found in _DENIED.findall(said.lower()) for term in words.terms(found)[:1]}


def _is_failure(experience: Experience) -> bool:
    return isinstance(experience, Episode) and experience.outcome == "failed"


def _is_worked(experience: Experience) -> bool:
    return isinstance(experience, Episode) and experience.outcome == "worked"
