"""Tell when two experiences say the same thing, and when the later one overturns the earlier."""

import re

from hardwon.authors import CONSOLIDATION, OPERATOR, person_of, role_of
from hardwon.records import Episode, Experience
from hardwon.text.claims import Claim, claim_of, share
from hardwon.text.differences import at_odds, denied, swaps_a_name, telling_values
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


def same_system(one: Experience, other: Experience) -> bool:
    """False if each is about a system that the other doesn't name."""
    a, b = read(one), read(other)
    if not a.system or not b.system:
        return True
    return a.system.key in b.spellings or b.system.key in a.spellings


def same_fact(one: Experience, other: Experience) -> bool:
    if not same_system(one, other) or _is_failure(one) != _is_failure(other):
        return False
    a, b = claim_of(one), claim_of(other)
    if not _say_as_much(one, other) or (a.systems - b.systems and b.systems - a.systems):
        return False
    return not (at_odds(one, other) or _denies(one, other) or _denies(other, one))


def _say_as_much(one: Experience, other: Experience) -> bool:
    a, b = claim_of(one), claim_of(other)
    if a.values != b.values and not a.values & b.values:
        return False
    less, more = sorted((share(a.terms, b.terms), share(b.terms, a.terms)))
    values, others = telling_values(one, other), telling_values(other, one)
    if values and values == others:
        is_anchored = bool(read(one).system and read(other).system)
        return less >= _MOST or (is_anchored and more >= _MUCH) or _same_task(one, other)
    if values != others:
        return bool(values & others) and more >= _MOST and _same_task(one, other)
    return less >= _NEARLY_ALL or (more >= _NEARLY_ALL and _same_task(one, other))


def in_conflict(one: Experience, other: Experience) -> bool:
    """Whether they are about the same thing, and say different things of it."""
    if not same_system(one, other) or _is_failure(one) or _is_failure(other):
        return False
    if overturns(one, other) or overturns(other, one):
        return True
    if _is_worked(one) and _is_worked(other) and _task_values(one) != _task_values(other):
        return False  # another sum has another answer
    differs = at_odds(one, other) or _denies(one, other) or _denies(other, one)
    is_anchored = read(one).system and read(other).system and swaps_a_name(one, other)
    return differs and bool(is_anchored or _is_alike(one, other, _MOST) or _same_task(one, other))


def overturns(later: Experience, earlier: Experience) -> bool:
    """Whether a person's later word replaces what the earlier experience claims."""
    if (
        later.created <= earlier.created
        or role_of(later.author) != OPERATOR
        or _is_failure(earlier)
    ):
        return False
    if not same_system(later, earlier):
        return False
    differs = _rejects(later, earlier) or _gives_another_value(later, earlier)
    return differs and not same_fact(later, earlier)


def in_dispute(one: Experience, other: Experience) -> bool:
    """Whether two people disagree, in which case neither one's word replaces the other's."""
    if person_of(one.author) == person_of(other.author):
        return False
    are_two = {role_of(one.author), role_of(other.author)} <= {OPERATOR, CONSOLIDATION}
    return are_two and (in_conflict(one, other) or overturns(one, other) or overturns(other, one))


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
    said = later.feedback if isinstance(later, Episode) else later.text
    if _is_alike(later, earlier, _MOST) and _denies(later, earlier):
        return True
    if not old.values:
        return False
    if _is_worked(later) and _task_values(later) != _task_values(earlier):
        return False  # another sum has another answer
    if _CHANGED.search(said):
        on_topic = share(new.terms, read(earlier).terms) >= _MUCH or _same_task(later, earlier)
        return on_topic and bool(new.values - old.values or at_odds(later, earlier))
    both_ways = min(share(new.terms, old.terms), share(old.terms, new.terms))
    is_like = both_ways >= _NEARLY_ALL or (
        _is_alike(later, earlier, _MUCH) and _same_task(later, earlier)
    )
    return is_like and at_odds(later, earlier)


def _denies(one: Experience, other: Experience) -> bool:
    """As "spaces, not tabs" does to "tabs"."""
    return bool(denied(one) & claim_of(other).terms - denied(other))


def _is_alike(one: Experience, other: Experience, least: float) -> bool:
    a, b = claim_of(one).terms, claim_of(other).terms
    return max(share(a, b), share(b, a)) >= least


def _same_task(one: Experience, other: Experience) -> bool:
    if not isinstance(one, Episode) or not isinstance(other, Episode):
        return False
    a, b = Claim.of_text(one.task), Claim.of_text(other.task)
    return min(share(a.terms, b.terms), share(b.terms, a.terms)) >= _MOST


def _task_values(experience: Experience) -> frozenset[str]:
    return Claim.of_text(experience.task).values if isinstance(experience, Episode) else frozenset()


def _is_failure(experience: Experience) -> bool:
    return isinstance(experience, Episode) and experience.outcome == "failed"


def _is_worked(experience: Experience) -> bool:
    return isinstance(experience, Episode) and experience.outcome == "worked"
