"""A real git repository, whose verify command passes if `answer` holds 42."""

import json
import os
import subprocess
from pathlib import Path

VERIFY = ("--verify", "sh check.sh")
GOOD, BAD = (
    "good=echo I worked it out; echo 42 > answer",
    "bad=echo I only guessed; echo 7 > answer",
)


def git(*arguments):
    author = ("-c", "user.name=t", "-c", "user.email=t@localhost")
    return subprocess.check_output(["git", *author, *arguments], text=True)


def commit():
    git("add", "-A")
    git("commit", "-qm", "Change")


def enter_project():
    """The brief is `../brief.md`."""
    Path("brief.md").write_text("Write the Quorvane checksum to the file answer.")
    Path("project/tests").mkdir(parents=True)
    os.chdir("project")
    Path("check.sh").write_text("echo expected 42; grep -qx 42 answer\n")
    Path("tests/cases.txt").write_text("one\n")
    Path("AGENTS.md").write_text("Be brief.\n")
    git("init", "-q")
    commit()


def state():
    files = {p: p.read_bytes() for p in Path().rglob("*") if p.is_file() and ".git" not in p.parts}
    return files, git("status", "--porcelain"), git("worktree", "list"), git("for-each-ref")


def candidate(hw, text):
    """A lesson as reflection leaves it."""
    path = Path(os.environ["HOME"], "candidate.md")
    fields = {"id": f"c{len(hw.lessons())}", "status": "candidate", "author": "reflection"}
    path.write_text(f"---\n{json.dumps(fields)}\n---\n{text}\n")
    hw.import_(path)
    return hw.lessons()[-1].id
