"""Episodes, lessons and their statistics as text for a terminal."""

from collections.abc import Container, Sequence
from contextlib import suppress

from hardwon import Episode, Forgotten, Lesson, LessonStats, Trial
from hardwon.cli.session import Session
from hardwon.core.config.settings import PERSONAL
from hardwon.core.errors import StoreError
from hardwon.core.records import Experience
from hardwon.core.results import Provenance
from hardwon.core.text.render import counted, render, rendered_size
from hardwon.guards.learning import Backtest, backtest
from hardwon.guards.sentences import describe_guard
from hardwon.rules.search import state_of
from hardwon.store.inbox import local_state

_SUMMARY_CHARS, _MESSAGE_CHARS = 80, 240


def tested_here(session: Session, lesson: Lesson) -> Backtest | None:
    triggers = lesson.triggers or ((lesson.fix.mistake,) if lesson.fix else ())
    is_testable = triggers and not (lesson.conditions or lesson.needs)
    with local_state(session.settings) as local, suppress(StoreError):
        return backtest(local.calls, triggers) if is_testable else None
    return None


def guard_lines(lesson: Lesson, tested: Backtest | None) -> list[str]:
    lines = [f"  {describe_guard(lesson)}"] if lesson.triggers else []
    lines += [f"  It stops no call, since {lesson.stepped_down}."] if lesson.stepped_down else []
    if tested and tested.calls:
        lines.append(
            f"  It would have stopped {tested.stopped} of {tested.calls:,} recent calls. "
            f"Of those, {tested.worked} worked and {tested.failed} failed."
        )
        lines += (f"    {shortened(example, _SUMMARY_CHARS)}" for example in tested.examples)
    return lines


def guard_record(stats: LessonStats) -> str:
    last = f", last on {stats.last_fired[:10]}" if stats.last_fired else ""
    times = "once" if stats.fired == 1 else f"{stats.fired} times"
    return f"  Fired {times}{last}: {stats.heeded} heeded, {stats.overridden} overridden."


def describe_stats(stats: LessonStats) -> list[str]:
    last = f", last on {stats.last_shown[:10]}" if stats.last_shown else ""
    times = counted(stats.times_shown, "time")
    lines = [f"  Shown {times}, in about {stats.card_tokens:,} tokens{last}."]
    lines.append(f"  Trial: {describe_trial(stats.trial)}")
    return lines + (
        [f"  Proof: {stats.proof['finding']} ({stats.proof['run']})."] if stats.proof else []
    )


def describe_trial(trial: Trial) -> str:
    sides = {"shown": trial.shown, "withheld": trial.withheld}
    if not any(count for side in sides.values() for count in vars(side).values()):
        return "none, so its effect has not been measured."
    told = "; ".join(
        f"{name}: {s.worked} worked, {s.failed} failed, {s.missing} missing"
        for name, s in sides.items()
    )
    gain = (
        ""
        if trial.gain is None
        else f" Gain {trial.gain:+.0%} ({trial.low:+.0%} to {trial.high:+.0%})."
    )
    more = f": about {trial.outcomes_needed:,} more outcomes" if trial.outcomes_needed else ""
    return f"{told}.{gain} {trial.finding.capitalize()}{more}."


def show_forgotten(session: Session, result: Forgotten) -> None:
    text = f"Forgot {', '.join(result.forgotten)}."
    if result.lessons_built_on_it:
        text += (
            f" These lessons were built on it, and remain: {', '.join(result.lessons_built_on_it)}."
        )
    commands = [
        f"  hardwon {other.kind}s forget {other.id}   # {_summary(other)}"
        for other in map(session.hardwon.get, result.still_said_by)
    ]
    if commands:
        text += "\n".join(["\nThese still say it. To erase them too:", *commands])
        text += "\n`hardwon forget --text` erases a text wherever it stands."
    session.show(result, text)


def table(experiences: Sequence[Experience], stale: Container[str] = ()) -> str:
    def state(one: Experience) -> str:
        if isinstance(one, Lesson) and one.id in stale and one.goes_stale:
            return "suspended" if one.stated else "stale"
        return state_of(one)

    return "\n".join(f"{e.id}  {e.created[:10]}  {state(e):9}  {_summary(e)}" for e in experiences)


def _summary(experience: Experience) -> str:
    if isinstance(experience, Lesson):
        counts = f"+{experience.support} -{experience.contradict}"
        return f"{counts}  {shortened(experience.text, _SUMMARY_CHARS)}"
    return " -> ".join(
        shortened(t, _SUMMARY_CHARS // 2) for t in (experience.task, experience.feedback)
    )


def shortened(text: str, size: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= size else f"{line[: size - 3]}..."


def in_full(experience: Experience) -> str:
    if isinstance(experience, Episode):
        facts = ["verified" if experience.verified else "not verified"]
    else:
        facts = [f"support {experience.support}", f"contradict {experience.contradict}"]
        facts += [f"source: {experience.source}", *(["pinned"] if experience.pinned else [])]
        facts += [f"version {experience.version}"] if experience.versions else []
        facts += ["a rule"] if experience.is_rule else []
        facts += ["personal"] if experience.namespace == PERSONAL and not experience.folders else []
    heading = ", ".join(
        [experience.created[:10], state_of(experience), *facts, f"by {experience.author}"]
    )
    lines = [
        f"{getattr(experience, 'noun', experience.kind)} {experience.id} ({heading})",
        render(experience, rendered_size(experience)),
    ]
    if experience.specifics:
        lines.append(f"  Specifics: {', '.join(experience.specifics)}")
    if isinstance(experience, Lesson):
        lines += _grounds(experience)
    return "\n".join(lines)


def said_lines(lesson: Lesson) -> list[str]:
    return [_said(one.time, one.quote, one.link) for one in lesson.sayings]


def _said(time: str, quote: str, link: str) -> str:
    return f"  Said on {time[:10]}: {' '.join(quote.split())}" + f" ({link})" * bool(link)


def stated_lines(lesson: Lesson) -> list[str]:
    stated = lesson.stated
    return (
        [f"  In {stated.place}: {' '.join(stated.quote.split())}"]
        if stated and stated.quote
        else []
    )


def version_lines(lesson: Lesson) -> list[str]:
    """Describe a lesson's earlier versions, the latest first."""
    lines = []
    for number, version in reversed(list(enumerate(lesson.versions, 1))):
        merged = f", when it took in {', '.join(version.merged)}" if version.merged else ""
        text = shortened(version.content.text, _MESSAGE_CHARS)
        lines.append(f"  Version {number}, until {version.until[:10]}{merged}: {text}")
    return lines


def provenance_lines(found: Provenance) -> list[str]:
    lines = [f"  Why: {found.summary}"]
    for one in found.occasions:
        lines.append(_said(one.time, one.quote, one.link))
        around = (("in the message", one.message), ("after asking", one.previous))
        lines += (
            f"    {label}: {shortened(text, _MESSAGE_CHARS)}" for label, text in around if text
        )
    return lines


def _grounds(lesson: Lesson) -> list[str]:
    lines = [f"  Episodes: {', '.join(lesson.episodes)}"] if lesson.episodes else []
    lines += [f"  Only for: {', '.join(lesson.paths)}"] if lesson.paths else []
    lines += stated_lines(lesson)
    lines += (
        [f"  Held back, since {lesson.held}"]
        if lesson.held and lesson.status == "candidate"
        else []
    )
    if lesson.confidence is not None:
        lines.append(f"  Target: {lesson.target}, with confidence {lesson.confidence:g}")
    return lines + [f"  Evidence, from {c.worker} in {c.file}: {c.quote}" for c in lesson.evidence]
