"""Every weight and threshold of the judge that needs no model.

A *likeness* is about a cosine: the embedder's, raised by the rare words that two texts share.
Unless a comment says otherwise, each number was chosen with `bench --recall-only` on the suites in
benchmarks/data/, and with benchmarks/rule_recall.py. tests/test_quality.py holds their floors.
"""

from typing import NamedTuple

from hardwon.transfer.recall.naming import Strength


class Weights(NamedTuple):
    """What each measure of shared words adds to a likeness."""

    coverage: float
    cosine: float


WITH_VECTORS = Weights(coverage=0.1, cosine=0.55)
WORDS_ALONE = Weights(coverage=0.55, cosine=0.5)
# Below this mass of shared words, coverage is scaled down: one common word in common is chance.
TELLING_MASS = 2
# A long text has something near everything, so each e-fold of length over a short text costs this.
LENGTH_PENALTY, SHORT_TEXT_MASS, MOST_TIMES_LONGER = 0.065, 10, 20
# With only words to go by, the word that a short text opens with counts for this much more.
SAME_TOPIC = 0.17

# The likeness that a match needs, by the strength of any name that it shares.
NEEDED = {
    Strength.SURE: -1.0,
    Strength.STRONG: 0.12,
    Strength.GOOD: 0.22,
    Strength.FAIR: 0.48,
    Strength.WEAK: 0.48,
    None: 0.48,
}
# For a GOOD name that is an ordinary word. The name is confirmed if the message uses it outright,
# or shares this mass of the experience's other words.
NEEDED_ORDINARY, NEEDED_CONFIRMED, CONFIRMING_MASS = 0.385, 0.29, 0.5
NEEDED_HOUSE_RULE = 0.36
NEEDED_UNNAMED = 0.55  # for a fact about a system that the message doesn't name
NEEDED_NEAR_MISS = 0.55
# A match by likeness alone is dropped if it is this far behind the best.
FAR_BEHIND = 0.2

# For what was picked out of a conversation. In one project all talk is somewhat alike, so these
# were chosen by reading the cards on real conversations.
NEEDED_OVERHEARD = {Strength.SURE: -1.0, Strength.STRONG: 0.3, Strength.GOOD: 0.45}
NEEDED_DISTILLED = 0.58
SHARE_OF_THE_FACT = 0.35
TYPED_MASS = 1
