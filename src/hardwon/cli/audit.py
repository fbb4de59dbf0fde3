"""`hardwon audit`: which rules the agent has broken, and the offer to make them hold."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.describe import shortened
from hardwon.cli.review import go_through
from hardwon.cli.session import Session, command
from hardwon.core.config.repository import project_root
from hardwon.core.records import Lesson
from hardwon.core.results import Audit, AuditedRule
from hardwon.core.text.render import counted
from hardwon.guards.sentences import describe_guard
from hardwon.hook.quotes import comparable
from hardwon.models.roles import Roles
from hardwon.rules import audit as auditing
from hardwon.rules import overview
from hardwon.rules.instruction_files import discover, followed
from hardwon.rules.operations import rules
from hardwon.rules.stated import draft_of
from hardwon.transfer.instructions import following
from hardwon.transfer.instructions.distilling import Reading

app = typer.Typer()

_TEXT_CHARS, _CALL_CHARS, _MOST_CASES, _MOST_UNCHECKED = 70, 90, 2, 10
# Of the prompt, the project's summary and the answer, as the real files took.
_TOKENS_A_CALL = 3000


@command(app)
def audit(
    session: Session,
    file: Annotated[Path | None, typer.Argument(help="JSONL, with a turn on each line.")] = None,
    history: Annotated[
        str | None, typer.Option(metavar="AGENT", help="Only this agent's conversations.")
    ] = None,
    distill: Annotated[
        bool, typer.Option("--distill", help="Send instruction files to the model without asking.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="That, and turn the guards on.")] = False,
) -> None:
    """Count how often your agent broke each rule in past conversations.

    Example: hardwon audit --history claude-code
    """
    if file and history:
        raise typer.BadParameter("Give a FILE or --history AGENT, not both.")
    run_audit(session, file, history, may_distill=distill or yes, turns_on=yes)


def run_audit(
    session: Session,
    file: Path | None,
    history: str | None,
    may_distill: bool,
    turns_on: bool,
    reads_files: bool = True,
) -> None:
    """Audit the stored rules with those of the project's files. Only a yes stores any."""
    backend = session.backend
    names = (followed(session.settings) or discover(project_root())) if reads_files else []
    found = following.survey(backend, names)
    has_model = found.unread and session.settings.chains["distill"]
    may_ask = has_model and (may_distill or confirm(session, _sending(session, found)))
    with session.progress() as progress:
        models = Roles(session.settings) if may_ask else None
        reading = following.read(backend, found, models, progress)
        lessons = _with_reading(session, auditing.rules_here(backend), reading)
        auditor = auditing.audit(lessons, auditing.past(file, history, progress))
    offered = {x.id: x for x in lessons if x.status == "candidate" and x.guards}
    notes = [x for x in reading.notes if not (has_model and x == following.WITH_A_MODEL)]
    session.show(result := auditor.result, "\n".join([*_report(result, offered), *notes]))
    answer = "y" if turns_on else "n"
    if offered and not turns_on:
        these = "this guard" if len(offered) == 1 else f"these {len(offered)} guards"
        if (answer := _ask(session, f"Turn {these} on? [Y/n/review]")) not in ("y", "r"):
            session.warn("Nothing was changed. `hardwon audit --yes` turns them on.")
    if answer in ("y", "r"):
        if offered:
            following.store(backend, found, reading)
            _turn_on(session, one_by_one=answer == "r")
        auditing.note_baselines(backend, auditor)


def _turn_on(session: Session, one_by_one: bool) -> None:
    items = [item for item in overview.waiting(session.backend) if item.is_a_files_guard]
    if one_by_one:
        go_through(session, items)
    else:
        kept = overview.keep(session.backend, [item.lesson.id for item in items])
        session.warn(
            f"{counted(len(kept), 'guard')} turned on. `hardwon drop ID` as a prompt drops one."
        )


def confirm(session: Session, question: str) -> bool:
    """Ask a question, to which Enter is a yes. With --json, or no one to answer, that is a no."""
    return _ask(session, f"{question} [Y/n]") == "y"


def _ask(session: Session, question: str) -> str:
    with suppress(typer.Abort):
        if not session.as_json:
            answer = typer.prompt(question, "y", show_default=False, prompt_suffix=" ", err=True)
            return str(answer).strip().lower()[:1]
    print(file=sys.stderr, end="" if session.as_json else "\n")
    return "n"


def _sending(session: Session, found: following.Survey) -> str:
    names = ", ".join(dict.fromkeys(passage.file.name for passage in found.unread))
    model = session.settings.chains["distill"][0].spec.partition(":")[0]
    return f"Send {names} to {model}, to find the rules? That is {cost_of(found)}."


def cost_of(found: following.Survey) -> str:
    tokens = sum(len(passage.text) for passage in found.unread) // 3 + found.calls * _TOKENS_A_CALL
    return f"{counted(found.calls, 'call')}, of about {round(tokens, -3):,} tokens"


def _with_reading(session: Session, stored: Sequence[Lesson], reading: Reading) -> list[Lesson]:
    """Return the rules as they would be once a reading is stored."""
    read = " ".join(comparable(passage.text) for passage in reading.distilled)
    listed = {
        x.id for x in stored if x.stated and x.is_unaccepted and comparable(x.stated.quote) in read
    }
    kept = [lesson for lesson in stored if lesson.id not in listed]
    decided = session.backend.call(rules.stated_rules)
    known = {text for x in (*kept, *decided) if x.id not in listed for text in x.wordings}
    drafts = (draft_of(session.settings.namespace, rule) for rule in reading.rules)
    new = {x.id: x for x in drafts if x.text not in known and x.status != "retired"}
    return [*kept, *new.values()]


def _report(result: Audit, offered: dict[str, Lesson]) -> Iterator[str]:
    every = [rule.source for rule in result.rules] + [rule.source for rule in result.unchecked]
    if not every:
        yield "There are no rules yet. Write some in CLAUDE.md or AGENTS.md, or teach one."
        return
    files = {source.rpartition(":")[0] for source in every}
    owner = f"{min(files)} has" if len(files) == 1 and all(files) else "You have"
    opening = (
        f"{owner} {counted(len(every), 'rule')}, and {len(result.rules)} of them can be checked."
    )
    past = f"In your last {counted(result.conversations, 'conversation')}:"
    yield f"{opening} {past if result.conversations else 'No past conversation was found.'}"
    if result.rules:
        yield f"\n  {'broken':10} rule"
    for rule in result.rules:
        text = shortened(rule.text, _TEXT_CHARS)
        yield f"  {_times(rule):>10} {text:{_TEXT_CHARS}} {rule.source}"
        yield from [f"{'':15}{describe_guard(offered[rule.id])}"] if rule.id in offered else ()
        for case in rule.breaks[:_MOST_CASES]:
            when = f"{case.time[:16].replace('T', ' ')} in {case.conversation[:8]}"
            yield f"{'':15}{when}: {shortened(case.call, _CALL_CHARS)}"
            yield from [f"{'':17}{case.why}"] if case.why else ()
    if result.unchecked:
        yield "\nNo guard can check these:"
    for other in result.unchecked[:_MOST_UNCHECKED]:
        text = shortened(other.text, _TEXT_CHARS)
        yield f"  {other.id[:4]} {text:{_TEXT_CHARS + 6}} {other.source}"
    if more := len(result.unchecked[_MOST_UNCHECKED:]):
        yield f"  and {more} more, which --json lists."
    yield ""


def _times(rule: AuditedRule) -> str:
    return (
        counted(rule.broken, "time") if rule.applied is None else f"{rule.broken} of {rule.applied}"
    )
