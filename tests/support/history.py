"""Write past conversations as Claude Code keeps them."""

import json
import re
from itertools import count
from pathlib import Path

from tests.support.agent import write

GO, COMMIT = "api/user.go", "git add -A && git commit -m x"
EDIT = ("Edit", {"file_path": GO, "new_string": "x"})
IDS = count()


def write_history(name, *calls, day="2025-03-04", file=None, **more):
    """Claude Code's transcript. A call is a command, or a tool and its input. `!` fails."""
    head = {"sessionId": name, "cwd": str(Path.cwd()), "gitBranch": "main", **more}
    messages = [("user", f"work on {name}")]
    for call in calls:
        tool, given = ("Bash", {"command": call.lstrip("!")}) if isinstance(call, str) else call
        id, has_failed = f"call{next(IDS)}", call[0] == "!"
        messages.append(
            ("assistant", [{"type": "tool_use", "id": id, "name": tool, "input": given}])
        )
        messages.append(
            (
                "user",
                [
                    {
                        "type": "tool_result",
                        "tool_use_id": id,
                        "is_error": has_failed,
                        "content": "Created." * (tool == "Write"),
                    }
                ],
            )
        )
    records = (
        {**head, "type": by, "timestamp": f"{day}T05:{at:02}:00Z", "message": {"content": content}}
        for at, (by, content) in enumerate([*messages, ("assistant", "Done.")])
    )
    folder = Path.home() / ".claude/projects" / re.sub(r"[^A-Za-z0-9]", "-", str(Path.cwd()))
    write(folder / (file or f"{name}.jsonl"), "".join(f"{json.dumps(one)}\n" for one in records))
    return folder / (file or f"{name}.jsonl")
