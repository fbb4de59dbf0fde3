"""`hardwon check`: try the guards on a call, or hold git's changes to them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer

from hardwon.cli.describe import shortened
from hardwon.cli.session import FAILED, Session, command
from hardwon.core import files
from hardwon.core.config.repository import find_root
from hardwon.core.errors import InputError, StoreError
from hardwon.core.json_files import parse_json, validated
from hardwon.core.records import Lesson
from hardwon.core.results import BrokenGuard, CheckedChanges
from hardwon.core.text.fence import unfenced
from hardwon.hook.database import STORE_FILE
from hardwon.rules.audit import rules_here
from hardwon.rules.checker import Checker
from hardwon.rules.operations.guards import call_of
from hardwon.rules.team.gate import Gate

app = typer.Typer()

_TEXT_CHARS = 100


@command(app)
def check(
    session: Session,
    line: Annotated[str, typer.Argument(metavar="[COMMAND]", help="A command line.")] = "",
    path: Annotated[str, typer.Option(help="A file that would be written.")] = "",
    text: Annotated[str, typer.Option(help="The text that would be written.")] = "",
    tool: Annotated[str, typer.Option(help="A tool's name.")] = "",
    input: Annotated[str, typer.Option(metavar="JSON", help="That tool's arguments.")] = "",
    finish: Annotated[
        bool, typer.Option("--finish", help="The end of a turn that made the uncommitted changes.")
    ] = False,
    staged: Annotated[bool, typer.Option("--staged", help="Check git's staged changes.")] = False,
    message: Annotated[
        Path | None, typer.Option(metavar="FILE", help="With --staged, the commit's message.")
    ] = None,
    range_: Annotated[
        str, typer.Option("--range", metavar="A..B", help="Check these commits.")
    ] = "",
) -> None:
    """Try a call against the guards, or check git's changes. Nothing is run or recorded.

    With --staged or --range, it exits with 1 if a guard that stops or blocks is broken.

    Example: hardwon check "git push --force"
    """
    is_of_a_call = any((line, path, text, tool, input, finish))
    if sum((is_of_a_call, staged, bool(range_))) > 1 or (message and not staged):
        raise typer.BadParameter("Give a call, or --staged with any --message, or --range.")
    if staged or range_:
        _check_changes(session, range_, message)
        return
    session.receive_shared()
    given = validated("--input", dict[str, Any], parse_json(input, "--input")) if input else None
    call = call_of(line, path, text, tool, given, finish)
    checked = Checker().check(session.backend, None if finish else call, None, dry_run=True)
    session.show(checked, unfenced(checked.reason) if checked.reason else "No guard matches.")


def _check_changes(session: Session, commits: str, message: Path | None) -> None:
    if not (root := find_root(Path.cwd())):
        raise InputError("This checks git's changes, and this folder is in no repository.")
    gate = Gate(root, _own_rules(session))
    text = _message_in(message) if message else None
    result = gate.range(commits) if commits else gate.staged(text)
    for problem in dict.fromkeys(gate.problems):
        session.warn(problem)
    session.show(result, "\n".join(_report(result, {x.id: x.text for x in gate.lessons})))
    if result.fails:
        raise typer.Exit(FAILED)


def _own_rules(session: Session) -> list[Lesson]:
    """Return the store's active rules, if there is a store."""
    if session.settings.is_local_store and not (session.settings.folder / STORE_FILE).exists():
        return []
    try:
        return [lesson for lesson in rules_here(session.backend) if lesson.status == "active"]
    except StoreError as error:
        session.warn(f"Only the shared guards were checked: {error}")
        return []


def _message_in(path: Path) -> str:
    """Return a message as git will store it, without its comments and the diff below them."""
    above = re.split(r"(?m)^# -+ >8 -+$", files.whole(path))[0]
    return re.sub(r"(?m)^#(?:[ \t].*)?$\n?", "", above).strip()


def _report(result: CheckedChanges, texts: dict[str, str]) -> Iterator[str]:
    for one in result.broken:
        yield f"{'Reminder' if one.action == 'remind' else 'Broken'}: {_described(one)}"
        yield from [_annotation(one)] if os.environ.get("GITHUB_ACTIONS") == "true" else ()
    yield from (f"Skipped by its trailer: {_described(one)}" for one in result.skipped)
    for id in result.unchecked:
        text = shortened(texts[id], _TEXT_CHARS)
        yield f"Not checked in full, since it needs more than git shows: {text} [{id}]"
    if stops := [one.id for one in result.broken if one.action == "stop"]:
        yield f"If a rule does not apply, end the commit's message with `Hardwon-Skip: {stops[0]}`."
    elif not result.fails:
        yield "No guard is broken." if texts else "There are no guards to check."


def _described(one: BrokenGuard) -> str:
    file = one.file and f"{one.file}:{one.line}" if one.line else one.file
    place = " in ".join(filter(None, (file, one.commit and f"commit {one.commit[:10]}")))
    return " ".join(f"{place}{':' * bool(place)} {one.text} {one.why} [{one.id}]".split())


def _annotation(one: BrokenGuard) -> str:
    """Return the line with which GitHub Actions marks a place in a pull request."""

    def escaped(value: object, special: str) -> str:
        return re.sub(f"[%\r\n{special}]", lambda found: f"%{ord(found[0]):02X}", str(value))

    fields = {"file": one.file, "line": one.line, "title": "hardwon"}
    given = ",".join(f"{key}={escaped(value, ':,')}" for key, value in fields.items() if value)
    level = "warning" if one.action == "remind" else "error"
    return f"::{level} {given}::{escaped(_described(one), '')}"
