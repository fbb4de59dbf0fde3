"""The commands that put things in and look them up: learn, teach, recall and their kin."""

import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from hardwon import BatchPendingError, InputError, Learned, Recall
from hardwon.cli.describe import guard_lines, tested_here
from hardwon.cli.session import FAILED, GuardFlags, Paths, Session, command
from hardwon.core import limits
from hardwon.core.files import encoding_of
from hardwon.core.json_files import json_records, text_fields
from hardwon.core.records import Outcome, Target
from hardwon.rules.briefing import overflow
from hardwon.rules.operations import rules
from hardwon.transfer.checkout import recall_here

app = typer.Typer()

Conversation = Annotated[str | None, typer.Option(metavar="ID", help="The conversation it is in.")]
Line = Mapping[str, str]


@command(app)
def learn(
    session: Session,
    file: Annotated[Path | None, typer.Argument(help="JSONL, with the options as keys.")] = None,
    task: Annotated[str | None, typer.Option(help="What was asked.")] = None,
    answer: Annotated[str | None, typer.Option(help="What the agent answered.")] = None,
    feedback: Annotated[str | None, typer.Option(help="What the operator said next.")] = None,
    outcome: Annotated[Outcome | None, typer.Option(help="Store it, with this outcome.")] = None,
    conversation: Conversation = None,
) -> None:
    """Capture an operator's report on an answer.

    Example: hardwon learn --task "How long?" --answer "45 s" --feedback "No, it is 4.5 s."
    """

    def learn_one(line: Line) -> None:
        learned = session.hardwon.learn(
            line["task"],
            line["answer"],
            line["feedback"],
            outcome=cast(Outcome | None, line.get("outcome") or outcome),
            conversation=line.get("conversation") or conversation,
        )
        session.warn(learned.degraded)
        session.show(learned, describe_learned(learned))

    if file and task is answer is feedback is None:
        _each(session, _reports(file), learn_one)
    elif not file and task is not None and answer is not None and feedback is not None:
        learn_one({"task": task, "answer": answer, "feedback": feedback})
    else:
        raise typer.BadParameter("Give a FILE, or all of --task, --answer and --feedback.")


@command(app)
def teach(
    session: Session,
    text: Annotated[str, typer.Argument(help="The rule, in a sentence.")],
    guard: GuardFlags,
    cue: Annotated[str, typer.Option(help="When it applies.")] = "",
    pin: Annotated[bool, typer.Option("--pin", help="Show it in every conversation.")] = False,
    target: Annotated[Target | None, typer.Option(help="How it reaches an agent.")] = None,
    path: Paths = None,
) -> None:
    """Add a rule, with a guard if you like. Without --target rules it comes only on cards.

    Example: hardwon teach "Test first." --target rules --on push --needs "ran:make test"
    """
    given = {name: value for name, value in vars(guard).items() if value}
    lesson = session.hardwon.teach(text, cue=cue, pin=pin, target=target, paths=path or (), **given)
    lines = guard_lines(lesson, tested_here(session, lesson))
    session.show(lesson, "\n".join([f"Stored {lesson.noun} {lesson.id}.", *lines]))
    if lesson.is_rule:
        session.warn(overflow(session.backend.call(rules.rules), session.settings.briefing_chars))


@command(app)
def recall(
    session: Session,
    message: Annotated[
        str | None, typer.Argument(help="A message, or - for standard input.")
    ] = None,
    each: Annotated[
        Path | None, typer.Option(metavar="FILE", help='JSONL, with {"message": …} on each line.')
    ] = None,
    conversation: Conversation = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Say why each candidate is on the card or not.")
    ] = False,
) -> None:
    """Look up a message, and print its card.

    Example: hardwon recall "sum the durations in calls.csv" --explain
    """

    def recall_one(line: Line) -> None:
        within = line.get("conversation") or conversation
        found = recall_here(session.backend, line["message"], within, explain=explain)
        session.warn(found.degraded and f"degraded: {found.degraded}")
        told = [found.card or (_why_no_card(found) if each else "")]
        told += [f"{c.kind} {c.id} {c.score:+.2f}: {c.fate} ({c.why})" for c in found.candidates]
        session.show(found, "\n".join(filter(None, told)))
        if not (found.card or each or session.as_json):
            session.warn(_why_no_card(found))

    session.receive_shared()
    if each and message is None:
        lines = [text_fields(*line, ("message",), ("conversation",)) for line in json_records(each)]
        _each(session, lines, recall_one)
    elif message is not None and not each:
        recall_one({"message": standard_input() if message == "-" else message})
    else:
        raise typer.BadParameter("Give a MESSAGE, or --each FILE.")


@command(app)
def enrich(
    session: Session,
    redo: Annotated[bool, typer.Option("--redo", help="Also those that have one.")] = False,
) -> None:
    """Have a model write the abstraction of each experience that lacks one.

    Example: hardwon enrich --model claude-cli
    """
    with session.progress() as progress:
        result = session.hardwon.enrich(redo=redo, progress=progress)
    for cause in dict.fromkeys(result.failed.values()):
        session.warn(cause)
    left = f" {len(result.failed)} are left: run this again." if result.failed else ""
    session.show(result, f"Enriched {result.enriched}.{left}")
    if result.failed:
        raise typer.Exit(FAILED)


@command(app)
def consolidate(session: Session) -> None:
    """Promote episodes that agree to lessons, and show those that conflict.

    Example: hardwon consolidate
    """
    with session.progress() as progress:
        result = session.hardwon.consolidate(progress=progress)
    session.warn(result.degraded and f"degraded: {result.degraded}")
    lines = [f"Lesson {x.id}, from {len(x.episodes)} episodes: {x.text}" for x in result.lessons]
    lines += [f"Lesson {id} has more support." for id in result.supported]
    for conflict in result.conflicts:
        lines.append(f"Conflict{conflict.system and f' on {conflict.system}'}, the latest last:")
        lines += [
            f"  {id}: {said}" for id, said in zip(conflict.episodes, conflict.said, strict=True)
        ]
    session.show(result, "\n".join(lines) or "Nothing new agrees.")


def describe_learned(learned: Learned) -> str:
    stored = learned.episode or learned.lesson
    if learned.queued:
        return "Kept on this machine, to be delivered when the server is back."
    if stored is None:
        return f"Nothing stored: {learned.reason}."
    outcome = f" ({learned.outcome})" if learned.episode else ""
    told = (
        f"{'Already have' if learned.duplicate else 'Stored'} {stored.kind} {stored.id}{outcome}."
    )
    return "\n".join([told, *(f"Rule {x.id} ({x.status}): {x.text}" for x in learned.rules)])


def _why_no_card(found: Recall) -> str:
    return f"Skipped: {found.skipped}." if found.skipped else "No card."


def _reports(file: Path) -> list[Line]:
    """Read a file of reports, checking every line before any is stored."""
    lines = []
    for place, record in json_records(file):
        line = text_fields(
            place, record, ("task", "answer", "feedback"), ("outcome", "conversation")
        )
        if line.get("outcome", "") not in ("", *get_args(Outcome)):
            raise InputError(f"{place}: the outcome is worked, failed or corrected.")
        lines.append(line)
    return lines


def _each(session: Session, lines: Sequence[Line], handle: Callable[[Line], None]) -> None:
    """Go through every line even if some wait on a batch, so that it gets all their requests."""
    pending = None
    with session.progress() as progress:
        for done, line in enumerate(lines, 1):
            try:
                handle(line)
            except BatchPendingError as error:
                pending = error
            if not sys.stdout.isatty():  # on a terminal, the results show the progress
                progress("Lines", done, len(lines))
    if pending:
        raise pending


def standard_input() -> str:
    data = sys.stdin.buffer.read(4 * limits.TEXT_BYTES + 1)
    if len(data) > 4 * limits.TEXT_BYTES:
        raise InputError("The message on standard input is too long. The limit is 1 MB.")
    return data.decode(encoding_of(data), errors="replace")
