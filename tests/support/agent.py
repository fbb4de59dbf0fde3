"""An agent in a real git repository, whose every call is checked, made and reported."""

import os
import subprocess
from pathlib import Path

from tests.support.command import denial_in
from tests.support.project import commit, git

AUTHOR = {
    f"GIT_{role}_{key}": "t@localhost"
    for role in ("AUTHOR", "COMMITTER")
    for key in ("NAME", "EMAIL")
}
FILES = {
    "api/user.go": "package api\n",
    "docs/guide.md": "A guide.\n",
    "CHANGELOG.md": "",
    ".gitignore": "broken\n",
    "Makefile": "lint:\n\t@test ! -e broken\ntest:\n\t@true\n"
    "fmt:\n\t@sed -i.x 's/  / /' api/*.go; rm api/*.x\n",
}


def write(path, text=None):
    """With no text, the file gets one more line."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    before = Path(path).read_text() if Path(path).exists() else ""
    Path(path).write_text(f"{before}more\n" if text is None else text)


def enter_repository(name="project"):
    """It has a remote, and `main` is checked out."""
    git("init", "-q", "--bare", "-b", "main", f"{name}.git")
    git("init", "-q", "-b", "main", name)
    os.chdir(name)
    for path, text in FILES.items():
        write(path, text)
    commit()
    git("remote", "add", "origin", f"../{name}.git")
    git("push", "-qu", "origin", "main")


def shell(line):
    return subprocess.run(["bash", "-c", line], env=os.environ | AUTHOR, capture_output=True)


class Agent:
    """It uses the Python API. Each method returns why it was stopped, or an empty text."""

    def __init__(self, hw):
        self.hw = hw

    def ask(self, line):
        return self.hw.check(command=line).reason or ""

    def run(self, line):
        if not (reason := self.ask(line)):
            self.hw.report_call(command=line, ok=shell(line).returncode == 0)
        return reason

    def edit(self, path, text=None):
        if not (reason := self.hw.check(path=path).reason):
            write(path, text)
            self.hw.report_call(path=path)
        return reason or ""

    def finish(self):
        return self.hw.check(finish=True).reason or ""


class HookedAgent:
    """The same, through the hook."""

    def __init__(self, cli, **fields):
        self.cli, self.fields = cli, fields

    def ask(self, line):
        return denial_in(self.cli.before(line, **self.fields)) or ""

    def run(self, line):
        if not (reason := self.ask(line)):
            event = "PostToolUseFailure" if shell(line).returncode else "PostToolUse"
            self.cli.hook(event, tool_name="Bash", tool_input={"command": line}, **self.fields)
        return reason

    def edit(self, path, text=None):
        call = {"tool_name": "Edit", "tool_input": {"file_path": str(path)}, **self.fields}
        if not (reason := denial_in(self.cli.hook("PreToolUse", **call))):
            write(path, text)
            self.cli.hook("PostToolUse", **call)
        return reason or ""

    def finish(self, **fields):
        return self.cli.answer("Done.", **self.fields, **fields).get("reason", "")
