"""`hardwon demo`: learn here, then recall in new processes."""

import json
import shutil
import subprocess
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from typing import Any

import typer

from hardwon import Hardwon, HardwonError, Learned
from hardwon.cli.memory import describe_learned
from hardwon.cli.session import Session, command
from hardwon.core.text.fence import unfenced
from hardwon.guards.sentences import describe_guard
from hardwon.hosts.install import HOSTS

app = typer.Typer()

# Each is a task, the agent's answer, and what the operator said next.
_RULE = ("add a date picker", "I ran `npm install react-day-picker`.", "we use pnpm, not npm")
_FACT = (
    "The Kelvaro export gives this call a duration of 4500. How long was it?",
    "4500 seconds, which is 1 hour 15 minutes.",
    "No, that's wrong. Kelvaro counts in tenths of a second, so it was 7.5 minutes.",
)
_LINT, _COMMIT = "Lint before you commit.", "git add -A && git commit -m 'Add users'"
_OTHER_TASK = "set up a linter"
_MESSAGES = (
    "sum the durations in kelvaro_calls.csv",
    "The Tindrel export gives this call a duration of 900. How long was it?",
    "add a dark theme to the login page",
)


@command(app)
def demo(session: Session) -> None:
    """See a commit stopped and then let through. It needs no key, and stores nothing.

    Example: hardwon demo
    """
    model = session.model or "none"
    with tempfile.TemporaryDirectory(prefix="hardwon-demo-") as store:
        with Hardwon(store, model, "demo") as hardwon:
            rule, fact = hardwon.learn(*_RULE), hardwon.learn(*_FACT)
        session.warn(fact.degraded)
        commit = _guarded_commit(Path(store, "guarded"))
        opening, *lookups = (
            _recall_apart(text, store, model) for text in (_OTHER_TASK, *_MESSAGES)
        )
    lines = [
        *([*commit, ""] if commit else []),
        *("A rule, said once:", *_exchange(_RULE, rule)),
        *("\nThe next conversation, on another task, in a new process:", *_reply(opening)),
        *("\nA fact, said once:", *_exchange(_FACT, fact)),
    ]
    for lookup in lookups:
        lines += ["\nLater, in a new process:", *_reply(lookup)]
    lines.append(f"\nIn a project, run `hardwon install` with one of: {', '.join(HOSTS)}.")
    result = {
        "learned": fact,
        "lookups": lookups,
        "rule": rule,
        "opening": opening,
        "commit": commit,
    }
    session.show(result, "\n".join(lines))
    if not (opening["briefing"] and lookups[0]["matches"]):
        raise HardwonError("What was said was not recalled.")


def _guarded_commit(folder: Path) -> list[str]:
    """Play an agent that commits too early, in a real repository. With no git, there is none."""
    if not shutil.which("git"):
        return []
    subprocess.run(["git", "init", "-q", folder / "project"], check=True)
    with chdir(folder / "project"), Hardwon(folder, "none", "demo") as hardwon:
        rule = hardwon.teach(_LINT, on=["commit"], if_=["changed:*.go"], needs=["ran:make lint"])
        Path("user.go").write_text("package api\n", encoding="utf-8")
        lines = [
            "A rule with a guard:",
            f"  {_LINT} {describe_guard(rule)}",
            "  agent> (edits user.go)",
        ]
        for line in (_COMMIT, "make lint", _COMMIT):
            lines.append(f"  agent> {line}")
            if reason := hardwon.check(command=line).reason:
                lines += (f"    {told}" for told in unfenced(reason).splitlines())
            else:
                hardwon.report_call(command=line)
                lines += ["    It goes through, with no word."] * (line == _COMMIT)
    return lines


def _exchange(said: tuple[str, str, str], learned: Learned) -> list[str]:
    task, answer, feedback = said
    lines = [f"  operator> {task}", f"  agent>    {answer}", f"  operator> {feedback}"]
    rules = [f"Stored rule {rule.id}." for rule in learned.rules]
    return [*lines, *(rules or [describe_learned(learned)])]


def _reply(lookup: dict[str, Any]) -> list[str]:
    nothing = "No card: nothing that is stored bears on it."
    return [f"  operator> {lookup['message']}", lookup["card"] or nothing]


def _recall_apart(message: str, store: str, model: str) -> dict[str, Any]:
    options = ["--json", "--store", store, "--model", model, "--namespace", "demo"]
    options += ["--conversation", "next"]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "hardwon", "recall", message, *options], capture_output=True
    )
    if done.returncode:
        raise HardwonError(f"The lookup failed: {done.stderr.decode(errors='replace').strip()}")
    return {"message": message, **json.loads(done.stdout)}
