"""Say in plain words whether hardwon has helped, and what that cost."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from hardwon.core.results import Observed, RuleEffect
from hardwon.core.text.render import counted
from hardwon.rules.intervals import share_interval

Verdict = Literal["yes", "no", "too early"]

_OPENINGS = {"yes": "Yes, it has helped", "no": "No, it has not helped"}
# With fewer, one talkative afternoon decides the rates.
_FEWEST_PROMPTS, _FEWEST_CONVERSATIONS, _FEWEST_EVENTS = 100, 10, 10


class _Share(NamedTuple):
    some: int
    of: int

    def __str__(self) -> str:
        return f"{100 * self.some / (self.of or 1):.1f}"


def verdict_on(seen: Observed) -> tuple[Verdict, str]:
    """Return the verdict and its sentence, from the first kind of evidence that settles it."""
    for verdict, why in (*_on_breaks(seen), *_on_stops(seen), *_on_repeats(seen)):
        if verdict != "too early":
            return verdict, f"{_OPENINGS[verdict]}: {why}."
    so_far = f"{counted(seen.since.prompts, 'prompt')} and {counted(seen.stopped, 'stop')}"
    has_no_past = not seen.before.prompts and not any(x.before for x in seen.rules)
    lack = ", and no earlier conversations to compare with" * has_no_past
    return "too early", f"It is too early to tell: there have been {so_far}{lack}."


def in_plain_words(seen: Observed) -> Iterator[str]:
    after = [repeat for repeat in seen.repeats if repeat.was_learned]
    shown = sum(repeat.was_shown for repeat in after)
    if seen.repeats:
        yield (
            f"You had to say something again {counted(len(seen.repeats), 'time')}: "
            f"{len(seen.repeats) - len(after)} before it was learned, and {len(after)} after"
            + (f", {shown} of them when the agent had been shown it." if after else ".")
        )
    if seen.failures_back:
        yield f"A command that had been fixed failed again {counted(seen.failures_back, 'time')}."
    yield _on_cost(seen)
    yield (
        "This is observed, and is no experiment: your work changes, and only the breaks and "
        "repeats that hardwon noticed count."
    )


def describe_effect(effect: RuleEffect) -> str:
    if not effect.is_guarded:
        before, after = counted(effect.repeats_before, "time"), effect.repeats_after
        return f"You repeated it {before} before it was learned, and {after} since."
    told = "No earlier conversation was found."
    if (past := effect.before) and past.conversations:
        times = counted(past.broken, "time")
        times = times if past.applied is None else f"{past.broken} of {past.applied} times"
        told = f"Broken {times} before, in {counted(past.conversations, 'conversation')}."
    if not effect.tried:
        return f"{told} Not tried since."
    low, high = effect.interval
    return (
        f"{told} Tried {counted(effect.tried, 'time')} since, and {effect.got_through} got through "
        f"({low:.0%} to {high:.0%})."
    )


def _on_breaks(seen: Observed) -> Iterator[tuple[Verdict, str]]:
    """Compare how often a guarded rule is broken in a conversation."""
    rules = [
        (x.before, x)
        for x in seen.rules
        if x.before and min(x.before.conversations, x.conversations) >= _FEWEST_CONVERSATIONS
    ]
    before = _Share(sum(x.broken_in for x, _ in rules), sum(x.conversations for x, _ in rules))
    since = _Share(sum(x.broken_in for _, x in rules), sum(x.conversations for _, x in rules))
    why = f"a guarded rule was broken in {before}% of conversations before, and in {since}% since"
    yield _compared(before, since), why


def _on_stops(seen: Observed) -> Iterator[tuple[Verdict, str]]:
    """With nothing to compare with, see what becomes of the calls that are stopped."""
    low, high = share_interval(seen.heeded, answered := seen.heeded + seen.overridden)
    if answered >= _FEWEST_EVENTS and low > 0.5:
        yield "yes", f"the agent kept the rule after {seen.heeded} of {answered} stops"
    elif answered >= _FEWEST_EVENTS and high < 0.5:
        yield "no", f"the agent overrode {seen.overridden} of {answered} stops"


def _on_repeats(seen: Observed) -> Iterator[tuple[Verdict, str]]:
    before, since = (
        _Share(min(x.repeats, x.prompts), x.prompts) for x in (seen.before, seen.since)
    )
    why = f"in 100 prompts you repeated yourself {before} times before hardwon, and {since} since"
    if min(before.of, since.of) >= _FEWEST_PROMPTS:
        yield _compared(before, since), why


def _compared(before: _Share, since: _Share) -> Verdict:
    """It is a yes only if the two 95% intervals are apart, and a no if the rate has not fallen."""
    if before.some + since.some < _FEWEST_EVENTS:
        return "too early"
    if share_interval(*since)[1] < share_interval(*before)[0]:
        return "yes"
    return "no" if since.some * before.of >= before.some * since.of else "too early"


def _on_cost(seen: Observed) -> str:
    used, prompts = seen.distilling, seen.since.prompts
    each = f", or {seen.tokens_added / prompts:,.0f} a prompt" if prompts else ""
    told = (
        f"It cost {counted(seen.stopped - seen.sent_back, 'stopped call')}, "
        f"{counted(seen.sent_back, 'turn')} sent back, and about {seen.tokens_added:,} tokens "
        f"added to your prompts{each}."
    )
    price = "an unknown cost" if used.cost is None else f"${used.cost:.2f}"
    tokens = used.input_tokens + used.output_tokens
    model = f" Distilling took {counted(used.calls, 'call')} and {tokens:,} tokens, at {price}."
    return told + model * bool(used.calls)
