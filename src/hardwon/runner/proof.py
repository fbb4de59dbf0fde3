"""What a replay shows of a lesson."""

from collections.abc import Sequence

from hardwon import stats
from hardwon.attempts import Attempt, Step
from hardwon.records import Status
from hardwon.results import ArmCount, Contrast, Part

WITH, WITHOUT, PLACEBO = ARMS = ("with", "without", "placebo")


def measured(steps: Sequence[Step]) -> Part | None:
    if not steps:
        return None
    arms: dict[str, dict[tuple[str, str], Attempt]] = {arm: {} for arm in ARMS}
    for step in steps:
        for attempt in step.attempts:
            pair, _, arm = attempt.worker.rpartition("/")
            arms[arm][step.id, pair] = attempt

    def contrast(against: str) -> Contrast:
        paired = ((attempt, arms[against][key]) for key, attempt in arms[WITH].items())
        # A lesson that makes a worker hang has hurt it.
        known = (
            both for both in paired if all(a.verdict != "unknown" or a.timed_out for a in both)
        )
        pairs = stats.Pairs.of((a.verdict == "passed", b.verdict == "passed") for a, b in known)
        return Contrast(
            pairs.gain if pairs.count else None, *stats.fixed_interval(pairs), int(pairs.count)
        )

    counts = {arm: _count(list(attempts.values())) for arm, attempts in arms.items()}
    return Part([step.id for step in steps], counts, contrast(WITHOUT), contrast(PLACEBO))


def _count(attempts: Sequence[Attempt]) -> ArmCount:
    verdicts = [attempt.verdict for attempt in attempts]
    flagged = sum(a.verdict == "passed" and bool(a.changed_tests) for a in attempts)
    return ArmCount(
        verdicts.count("passed"), verdicts.count("failed"), verdicts.count("unknown"), flagged
    )


def finding_of(part: Part | None, where: str) -> tuple[str, Status | None]:
    if part and part.against_without.high < 0:
        return f"it hurts on {where}", "retired"
    if not part or part.against_without.low <= 0:
        return "not enough evidence", None
    if part.against_placebo.low <= 0:
        return "it does better than nothing, but is not shown to beat a placebo", None
    if part.arms[WITH].passed_changing_tests > part.arms[WITHOUT].passed_changing_tests:
        return "it passes more often, but by diffs that change the tests: read them", None
    return f"it helps on {where}", "active"
