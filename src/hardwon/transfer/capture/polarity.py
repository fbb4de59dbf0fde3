"""Whether a clause speaks well or ill of a result. An embedder can't tell: it ignores "not"."""

import re
from collections.abc import Iterator, Sequence

from hardwon.core.text import words


def _stems(listed: str) -> frozenset[str]:
    return frozenset(map(words.stem, listed.split()))


_GOOD = _stems(
    "work fixed solved resolved sorted green pass correct right confirm verified match agree "
    "perfect fine good succeed success successful help load accept approve clean stable better "
    "faster fast improve luck joy dice happy smooth solid healthy properly normal expected "
    "tally reconcile balance exact exactly accurate valid compile connect start boot render appear "
    "arrive trick nailed bingo spot charm instant instantly finally cured effect difference "
    "lovely brilliant great yes yep yup yeah indeed true ok okay quick respond open"
)
_BAD = _stems(
    "broken broke break fail failure error crash wrong incorrect bug worse stuck hang hung timeout "
    "reject refuse denied bounce missing blank empty leak slow slower warning complaint complain "
    "problem issue exception freeze froze frozen flaky flake flicker lag die dead trouble "
    "duplicate dupe mismatch invalid corrupt garbled glitch hitch hiccup noise drip fault throw "
    "useless nope nah drop lost spike alert regression conflict red stale"
)
# Each turns what follows it in the clause, or what stands just before it.
_TURNS_NEXT = re.compile(
    "no|not|never|nothing|none|without|nobody|neither|nor|zero|stopped|hardly|barely|cannot"
)
_TURNS_LAST = re.compile(r"\b(?:gone|disappeared|vanished|cleared|went away|stopped$|ceased)")
_UNCHANGED = re.compile(r"\b(?:still|same|unchanged|persists?|remains|identical|keeps)\b")
_HAS_ENDED = re.compile(
    r"\bno (?:more|longer)\b|\b(?:not|no|never|nothing|zero|none)\b.{0,60}\b(?:any ?more|since)\b"
)
_SCOPE = 5


def polarity(clause: Sequence[str]) -> int:
    """Return 1 for a clause that speaks well of a result, -1 for ill, and 0 for neither."""
    text = " ".join(clause)
    if _HAS_ENDED.search(text) or _TURNS_LAST.search(text):
        is_good_lost = any(words.stem(word) in ("work", "load", "start") for word in clause)
        is_denied = re.search(r"\bnot (?:\w+ )?(?:gone|disappeared|cleared|stopped)", text)
        return -1 if is_good_lost or is_denied or _UNCHANGED.search(text) else 1
    score = 0
    for word, is_turned in scoped(clause):
        lean = (words.stem(word) in _GOOD) - (words.stem(word) in _BAD)
        score += -lean if is_turned else lean
    score -= bool(_UNCHANGED.search(text)) and score <= 0
    return (score > 0) - (score < 0)


def scoped(clause: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """Yield each word, and whether a negation reaches it."""
    negated_words = 0
    for word in clause:
        yield word, negated_words > 0
        if _TURNS_NEXT.fullmatch(word):
            negated_words = _SCOPE
        else:
            negated_words = 0 if word in ("and", "so") else negated_words - 1
