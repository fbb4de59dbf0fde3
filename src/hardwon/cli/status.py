"""`hardwon` with no command, and `hardwon stats`: the project's state, and what it gained."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Annotated

import typer

from hardwon.cli.describe import describe_stats, describe_trial, shortened
from hardwon.cli.doctor import unconnected
from hardwon.cli.session import Session, command
from hardwon.core.config.repository import project_root
from hardwon.core.results import Observed, Side, Week
from hardwon.rules.overview import left_behind, overview, unsynced
from hardwon.rules.team import receiving
from hardwon.rules.verdict import describe_effect

app = typer.Typer()

_FIRST_STEPS = (
    "`hardwon install` sets it up, and `hardwon teach TEXT --target rules` adds a rule now."
)


@command(app)
def status(session: Session) -> None:
    """Show your rules as an agent gets them, and what waits for you. This is the default.

    Example: hardwon status
    """
    problems = receiving.problems(session.backend)
    session.receive_shared(already_told=problems)
    found, problems = (
        overview(session.backend),
        [*problems, *left_behind(session.backend), *unsynced(session.backend)],
    )
    lines = [f"{found.briefing}\n"] if found.briefing else []
    lines += [
        found.size,
        *(unconnected(session.settings, project_root()) if found.rules else [_FIRST_STEPS]),
    ]
    hint = " `hardwon review` goes through them." if found.waiting else ""
    lines.append(found.what_waits + hint)
    lines += problems
    why = "`hardwon lessons show ID` says where a rule came from. " if found.briefing else ""
    lines.append(f"{why}`hardwon --help` lists the commands.")
    shown = {"namespace": session.settings.namespace, **vars(found), "problems": problems}
    session.show(shown, "\n".join(lines))


_BAR_CHARS, _MOST_RULES, _TEXT_CHARS = 30, 20, 80


@command(app)
def stats(
    session: Session,
    details: Annotated[
        bool, typer.Option("--details", help="Add the counts of messages, lookups and episodes.")
    ] = False,
) -> None:
    """Say whether it has helped, which rules need you, and what it cost.

    Example: hardwon stats
    """
    with session.progress() as progress:
        found = session.hardwon.stats(progress=progress)
    statuses = ", ".join(f"{count} {status}" for status, count in found.statuses.items())
    used = found.model_usage
    tokens = used.input_tokens + used.output_tokens
    cost = "an unknown cost" if used.cost is None else f"${used.cost:.2f}"
    stages = ("messages", "lookups", "cards", "reports", "episodes")
    funnel = {**{name: getattr(found, name) for name in stages}, "lessons": len(found.lessons)}
    counts = [
        " -> ".join(f"{count:,} {name}" for name, count in funnel.items()),
        f"Lessons: {statuses or 'none'}. They were shown {found.times_shown} times.",
        f"Cards took about {found.card_tokens:,} tokens.",
        f"Model calls: {used.calls}, of {tokens:,} tokens, at {cost}.",
    ]
    lines = [*(_answer(found.observed) if found.observed else ()), *(counts if details else ())]
    if details or (found.trial.shown, found.trial.withheld) != (Side(), Side()):
        lines.append(f"All trials: {describe_trial(found.trial)}")
    for one in found.lessons:
        if one.proof or (one.trial.shown, one.trial.withheld) != (Side(), Side()):
            lines += [f"{one.id} ({one.status})", *describe_stats(one)]
    session.show({**vars(found), "funnel": funnel}, "\n".join(lines).rstrip())


def _answer(seen: Observed) -> Iterator[str]:
    yield from seen.answer
    yield from ["\nThese need you:"] if seen.attention else ()
    for one in seen.attention[:_MOST_RULES]:
        yield f"  {shortened(one.text, _TEXT_CHARS)}\n    {one.why.capitalize()}: {one.remedy}"
    yield from ["\nRule by rule:"] if seen.rules else ()
    for rule in seen.rules[:_MOST_RULES]:
        dropped = " (dropped)" * (rule.status == "retired")
        yield f"  {shortened(rule.text, _TEXT_CHARS)}{dropped}\n    {describe_effect(rule)}"
    if more := len(seen.rules[_MOST_RULES:]):
        yield f"  and {more} more, which --json lists."
    if seen.weeks:
        yield "\nweek of     prompts  stops  repeats: # after it was learned, . before"
        yield from _plot(seen.weeks)
    yield ""


def _plot(weeks: Sequence[Week]) -> Iterator[str]:
    most = max(week.repeats for week in weeks)
    scale = min(1, _BAR_CHARS / (most or 1))
    for week in weeks:
        bar = "#" * ceil(week.repeats_after * scale) + "." * ceil(week.repeats_before * scale)
        yield f"{week.monday}  {week.prompts:7,}  {week.stopped:5}  {week.repeats:3} {bar}".rstrip()
