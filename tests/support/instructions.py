"""An instruction file, and a program that stands for the model which reads it."""

import json
import sys
from pathlib import Path

YARN, LINT = "Use pnpm, never yarn.", "Run `make lint` before every commit."
TEXT = f"# Project\n\nThe API is in api/.\n\n## Rules\n\n- {YARN}\n- {LINT}\n- Indent with tabs.\n"
GUARDS = {
    "yarn": {"stop_on": ["command:yarn"]},
    "Yarn": {"stop_on": ["command:yarn"], "rewords": 1},
    "lint": {"stop_on": ["commit"], "needs": ["ran:make lint"]},
    "tabs": {},
}
MODEL = ("--model", f"command:{sys.executable} {__file__}")


def requests():
    log = Path.home() / "requests"
    return log.read_text().split("\0")[:-1] if log.exists() else []


if __name__ == "__main__":
    request = sys.stdin.read()
    with (Path.home() / "requests").open("a") as log:
        log.write(f"{request}\0")
    passages = [json.loads(line) for line in request.splitlines() if line.startswith('{"passage"')]
    found = [
        {"passage": one["passage"], "words": word, **guard}
        for one in passages
        for word, guard in GUARDS.items()
        if word in one["text"]
    ]
    print(json.dumps({"rules": found, "changes": []}))
