"""`hardwon demo`: learn here, then recall in new processes."""

import json
import subprocess
import sys
import tempfile
from typing import Any

import typer

from hardwon import Hardwon, HardwonError
from hardwon.cli.memory import describe_learned
from hardwon.cli.session import Session, command

app = typer.Typer()

_TASK = "The Kelvaro export gives this call a duration of 4500. How long was it?"
_ANSWER = "4500 seconds, which is 1 hour 15 minutes."
_FEEDBACK = "No, that's wrong. Kelvaro counts in tenths of a second, so it was 7.5 minutes."
_MESSAGES = (
    "sum the durations in kelvaro_calls.csv",
    "The Tindrel export gives this call a duration of 900. How long was it?",
    "add a dark theme to the login page",
)


@command(app)
def demo(session: Session) -> None:
    """Learn from one correction and recall it in a new process, in a scratch store."""
    model = session.model or "none"
    with tempfile.TemporaryDirectory(prefix="hardwon-demo-") as store:
        with Hardwon(store, model, "demo") as hardwon:
            learned = hardwon.learn(_TASK, _ANSWER, _FEEDBACK)
        session.warn(learned.degraded)
        lookups = [{"message": text, **_recall_apart(text, store, model)} for text in _MESSAGES]
    lines = [
        "One conversation:",
        *(f"  operator> {_TASK}", f"  agent>    {_ANSWER}", f"  operator> {_FEEDBACK}"),
        describe_learned(learned),
    ]
    for lookup in lookups:
        lines += ["\nA new conversation, in a new process:", f"  operator> {lookup['message']}"]
        lines.append(lookup["card"] or "No card: nothing that is stored bears on it.")
    lines.append("\nIn a project, run `hardwon install` with claude-code, codex, gemini or pi.")
    session.show({"learned": learned, "lookups": lookups}, "\n".join(lines))
    if not lookups[0]["matches"]:
        raise HardwonError("The correction was not recalled.")


def _recall_apart(message: str, store: str, model: str) -> Any:
    options = ["--json", "--store", store, "--model", model, "--namespace", "demo"]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "hardwon", "recall", message, *options], capture_output=True
    )
    if done.returncode:
        raise HardwonError(f"The lookup failed: {done.stderr.decode(errors='replace').strip()}")
    return json.loads(done.stdout)
