"""Run the command line on one store."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

from typer.testing import CliRunner

from hardwon.cli.app import app
from tests.support.outside import processes_naming, wait_until

HARDWON = [sys.executable, "-m", "hardwon"]


class Command:
    def __init__(self, store):
        self.store = store

    def words(self, arguments):
        """With no store, it is the user's default one."""
        return [*map(str, arguments), *(["--store", str(self.store)] if self.store else [])]

    def __call__(self, *arguments, code=0, given=None):
        """In this process, which is quick. Any exception that escapes fails the test."""
        words = self.words(arguments)
        result = CliRunner().invoke(app, words, input=given, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def lines(self, *arguments, **options):
        output = self(*arguments, "--json", **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def apart(self, *arguments, given=b"", **environment):
        """In a process of its own."""
        return subprocess.run(
            [*HARDWON, *self.words(arguments)],
            input=given,
            capture_output=True,
            env={**os.environ, **environment},
            timeout=300,
        )

    def hook(self, event, *flags, session="one", environment=None, **fields):
        payload = {"hook_event_name": event, "session_id": session, "cwd": ".", **fields}
        given = json.dumps(payload).encode()
        done = self.apart("hook", "claude-code", *flags, given=given, **(environment or {}))
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout or "{}")

    def before(self, command, *flags, **fields):
        """Ask about a shell command, as the host does before it runs one."""
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        return self.hook("PreToolUse", *flags, **call, **fields)

    def after(self, command, *flags, **fields):
        call = {"tool_name": "Bash", "tool_input": {"command": command}}
        return self.hook("PostToolUse", *flags, **call, **fields)

    def prompt(self, text, *flags, **fields):
        return self.hook("UserPromptSubmit", *flags, prompt=text, **fields)

    def said(self, text, *flags, **fields):
        """Type a prompt, and return what the user is told of it once the worker has read it."""
        reply = self.prompt(text, *flags, **fields)
        return notices_in(reply, self.settled().answer("Done.", *flags, **fields)) or None

    def settled(self):
        """Wait for the worker, as a user does by reading the agent's answer."""
        for _ in range(3):  # for a moment, a process that is starting has no command line
            wait_until(lambda: not processes_naming(self.store))
            time.sleep(0.03)
        return self

    def answer(self, text, *flags, **fields):
        return self.hook("Stop", *flags, last_assistant_message=text, **fields)


def kill_workers(store):
    """End the workers that this test's hooks have started, wherever they have got to."""
    for id in processes_naming(store):
        with suppress(ProcessLookupError):
            os.kill(int(id), signal.SIGKILL)


def card_in(reply):
    return reply.get("hookSpecificOutput", {}).get("additionalContext")


def denial_in(reply):
    return reply.get("hookSpecificOutput", {}).get("permissionDecisionReason")


def notices_in(*replies):
    """A worker that is already running may be quick enough for the first of them."""
    return "\n".join(reply["systemMessage"] for reply in replies if "systemMessage" in reply)
