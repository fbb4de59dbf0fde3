"""What the attempts show of a lesson."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from hardwon.core.choices import Status
from hardwon.core.results import ArmCount, Contrast, Part
from hardwon.core.runs import Attempt, Step
from hardwon.rules import intervals

WITH, WITHOUT, PLACEBO = ARMS = ("with", "without", "placebo")


Arm = Mapping[tuple[str, str], Attempt]
"""One arm's attempts, by the step and the pair that each is in."""


def measured(steps: Sequence[Step], are_tests_fixed: bool) -> Part | None:
    """Count and contrast the three arms' attempts at some steps.

    With `are_tests_fixed`, a worker's changes to the tests were undone before they ran.
    """
    if not steps:
        return None
    arms: dict[str, dict[tuple[str, str], Attempt]] = {arm: {} for arm in ARMS}
    for step in steps:
        for attempt in step.attempts:
            pair, _, arm = attempt.worker.rpartition("/")
            arms[arm][step.id, pair] = attempt
    others = (arms[WITHOUT], arms[PLACEBO])
    passing = [_contrast(arms[WITH], arm, lambda a: a.verdict == "passed") for arm in others]
    counts = {name: _count(list(arm.values()), are_tests_fixed) for name, arm in arms.items()}
    keeping = [_contrast(arms[WITH], arm, lambda a: not a.broke_rule) for arm in others]
    is_watched = counts[WITH].broke_rule is not None
    return Part([step.id for step in steps], counts, *passing, *(keeping if is_watched else ()))


def finding_of(part: Part | None, where: str) -> tuple[str, Status | None]:
    """Return what was found, in words, and any status that it earns the lesson."""
    if part is None:
        return "not enough evidence", None
    if part.against_without.high < 0:
        return f"it hurts on {where}", "retired"
    if part.against_without.low <= 0:
        kept = (part.kept_against_without, part.kept_against_placebo)
        if all(contrast and contrast.low > 0 for contrast in kept):
            return (
                f"the rule is broken less often on {where}, with no clear change in passing",
                "active",
            )
        return "not enough evidence", None
    if part.against_placebo.low <= 0:
        return "it does better than nothing, but is not shown to beat a placebo", None
    if part.arms[WITH].passed_changing_tests > part.arms[WITHOUT].passed_changing_tests:
        return "it passes more often, but by diffs that change the tests: read them", None
    return f"it helps on {where}", "active"


def _contrast(treated: Arm, other: Arm, is_good: Callable[[Attempt], bool]) -> Contrast:
    paired = ((attempt, other[key]) for key, attempt in treated.items())
    # A lesson that makes a worker hang has hurt it.
    known = (both for both in paired if all(a.verdict != "unknown" or a.timed_out for a in both))
    pairs = intervals.Pairs.of((is_good(one), is_good(two)) for one, two in known)
    return Contrast(
        pairs.gain if pairs.count else None, *intervals.fixed_interval(pairs), int(pairs.count)
    )


def _count(attempts: Sequence[Attempt], are_tests_fixed: bool) -> ArmCount:
    verdicts = [attempt.verdict for attempt in attempts]
    flagged = sum(a.verdict == "passed" and bool(a.changed_tests) for a in attempts)
    seconds = [attempt.seconds for attempt in attempts if attempt.seconds is not None]
    tokens = [attempt.tokens for attempt in attempts if attempt.tokens is not None]
    broke = [bool(a.broke_rule) for a in attempts if a.broke_rule is not None]
    return ArmCount(
        passed=verdicts.count("passed"),
        failed=verdicts.count("failed"),
        unknown=verdicts.count("unknown"),
        passed_changing_tests=0 if are_tests_fixed else flagged,
        seconds=round(fmean(seconds), 2) if seconds else None,
        tokens=round(fmean(tokens)) if tokens else None,
        broke_rule=sum(broke) if broke else None,
    )
