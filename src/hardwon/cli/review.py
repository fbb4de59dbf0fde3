"""`hardwon review`: go through what waits for a decision, with one key for each."""

import sys
import textwrap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import typer

from hardwon import InputError, Lesson
from hardwon.cli.describe import guard_lines, guard_record, said_lines, stated_lines, tested_here
from hardwon.cli.selection import get
from hardwon.cli.session import Session, command
from hardwon.core.json_files import serializable
from hardwon.core.results import ForReview
from hardwon.rules import overview as store
from hardwon.rules.operations import library
from hardwon.rules.stale import set_stale, stale_here

app = typer.Typer()

_KEYS = "[k]eep  [e]dit  [p]ersonal  [d]rop  [s]kip  [u]ndo  [q]uit  [?]: "
_HELP = """Each key acts on the first rule shown.
  k  keep it active
  e  change its text, and keep it
  p  keep it for all your projects, not this one alone
  d  drop it: it is retired, so it stays stored and no agent gets it
  s  leave it for later
  u  take back the last key"""
_ADVICE = (
    "In a terminal, `hardwon review` takes one key for each. In a script, "
    "`hardwon lessons activate ID…` keeps some, `retire ID…` drops some, and `edit ID` changes one."
)
_LAST_QUOTES, _TEXT_CHARS = 3, 1200
_QUIT = ("q", "", "\x03", "\x04", "\x1b")


@dataclass(frozen=True)
class _Decision:
    done: str
    undo: Callable[[], object]


_SKIPPED = _Decision("Skipped.", lambda: None)


@command(app)
def review(session: Session) -> None:
    """Keep, edit or drop what waits for you, with one key for each.

    Example: hardwon review
    """
    session.receive_shared()
    for line in store.unsynced(session.backend):
        session.warn(line)
    waiting = store.waiting(session.backend)
    if waiting and sys.stdin.isatty() and sys.stdout.isatty() and not session.as_json:
        go_through(session, waiting)
        return
    listed = [
        {
            **serializable(one.lesson),
            "topic": one.topic,
            "reason": one.reason,
            "other": one.other,
            "diff": one.diff,
        }
        for one in waiting
    ]
    texts = [] if session.as_json else [_described(session, one) for one in waiting]
    session.show(listed, "\n\n".join([*texts, _ADVICE]) if waiting else "Nothing waits for review.")


def go_through(session: Session, waiting: list[ForReview]) -> None:
    """Ask for a decision on each waiting lesson.

    Each decision is stored at once, so leaving at any point loses none.
    """
    decisions: list[_Decision] = []
    while True:
        at = len(decisions)
        if at < len(waiting):
            session.show(None, f"\n{at + 1} of {len(waiting)}: {_described(session, waiting[at])}")
        key = _key(_KEYS if at < len(waiting) else "\nThat was all. [u]ndo, or any key to leave: ")
        if key == "u" and decisions:
            decisions.pop().undo()
            session.show(None, "Taken back.")
        elif key in _QUIT or at == len(waiting):
            decided = sum(decision is not _SKIPPED for decision in decisions)
            session.show(None, f"{decided} decided, and {len(waiting) - decided} left.")
            return
        elif key not in _ACTIONS:
            session.show(None, _HELP)
        else:
            try:
                decisions.append(_ACTIONS[key](session, waiting[at].lesson))
                session.show(None, decisions[-1].done)
            except InputError as error:
                session.warn(str(error))


def _key(prompt: str) -> str:
    print(prompt, end="", flush=True)
    key = ""
    with suppress(KeyboardInterrupt, EOFError):
        key = typer.getchar().lower()
    print(key if key.isprintable() else "")
    return key


def _described(session: Session, item: ForReview) -> str:
    lesson = item.lesson
    kind = "proposal" if item.other else lesson.noun
    lines = [f"{kind} {lesson.id} ({lesson.status}): {item.reason}", _indented(lesson)]
    lines += [f"  Only for: {', '.join(lesson.paths)}"] if lesson.paths else []
    lines += [f"  When: {lesson.cue}"] if lesson.cue else []
    lines += said_lines(replace(lesson, sayings=lesson.sayings[-_LAST_QUOTES:]))
    lines += stated_lines(lesson)
    lines += [f"  Evidence, from {one.worker}: {one.quote}" for one in lesson.evidence[:2]]
    if lesson.triggers:
        lines += guard_lines(lesson, tested_here(session, lesson))
        lines.append(guard_record(session.hardwon.lesson_stats(lesson.id)))
    if item.diff:
        lines += ["  Keeping it writes this:", textwrap.indent(item.diff, "    ")]
    elif other := item.other:
        does = {
            "edit": "change",
            "withdraw": "withdraw",
            "merge": "be merged into",
            "state": "state",
        }[lesson.proposes]
        lines += [f"  It would {does} {other.id}, of {other.last_said[:10]}:", _indented(other)]
        lines += guard_lines(other, None)
        merged = (get(session, Lesson, id) for id in lesson.would_merge)
        lines += (f"  And so would {x.id}:\n{_indented(x)}" for x in merged)
    return "\n".join(lines)


def _indented(lesson: Lesson) -> str:
    """Indent a lesson's text.

    One that awaits approval is never cut, so nothing can hide at its end.
    """
    is_cut = len(lesson.text) > _TEXT_CHARS and not lesson.held
    text = f"{lesson.text[:_TEXT_CHARS]}…" if is_cut else lesson.text
    return "\n".join(f"    {line}" for line in text.splitlines())


def _keep(session: Session, lesson: Lesson) -> _Decision:
    gone = stale_here(session.settings).get(lesson.id)
    changes_before = session.hardwon.lesson_stats(lesson.id).history
    [kept] = store.keep(session.backend, [lesson.id])

    def undo() -> None:
        if gone:
            set_stale(session.settings, lesson.id, gone, True)
        if kept.id != lesson.id or session.hardwon.lesson_stats(kept.id).history != changes_before:
            session.hardwon.revert(lesson.id)

    return _Decision("Kept.", undo)


def _edit(session: Session, lesson: Lesson) -> _Decision:
    shown = get(session, Lesson, lesson.id)
    edited = session.hardwon.edit(shown.id, text=_ask_for_text(shown.text), version=shown.version)
    kept = _keep(session, edited)

    def undo() -> None:
        kept.undo()
        if edited.version > shown.version:
            session.hardwon.undo(edited.id)

    return _Decision("Changed, and kept.", undo)


def _make_personal(session: Session, lesson: Lesson) -> _Decision:
    session.backend.call(library.set_personal, lesson.id, True)
    kept = _keep(session, lesson)

    def undo() -> None:
        kept.undo()
        if lesson.namespace == session.settings.namespace:
            session.backend.call(library.set_personal, lesson.id, False)

    return _Decision("Kept for all your projects.", undo)


def _drop(session: Session, lesson: Lesson) -> _Decision:
    session.hardwon.retire(lesson.id)
    return _Decision("Dropped.", lambda: session.hardwon.revert(lesson.id))


def _ask_for_text(text: str) -> str:
    """Ask the user for a line of text, which starts as `text` where the terminal allows."""
    with suppress(ImportError):  # Windows has no readline
        import readline

        readline.set_startup_hook(lambda: readline.insert_text(" ".join(text.split())))
    try:
        return input("New text: ").strip() or text
    except (KeyboardInterrupt, EOFError):
        raise InputError("It is unchanged.") from None


_ACTIONS: dict[str, Callable[[Session, Lesson], _Decision]] = {
    "k": _keep,
    "e": _edit,
    "p": _make_personal,
    "d": _drop,
    "s": lambda *_: _SKIPPED,
}
