"""A small suite, and a scripted subject that knows only what its prompt tells it."""

import json
import re
from pathlib import Path

PORTS = {"Velmora": 4101, "Tindrel": 5202, "Zephra": 6303}
SUBJECT = ("--subject", "openai-compatible:subject")


def family(system, port):
    def item(id, band, prompt, value, **more):
        check = {"kind": "number", "value": value}
        return {"id": f"{system}-{id}", "band": band, "prompt": prompt, "check": check, **more}

    return {
        "id": system,
        "system": system,
        "structure": "a port",
        "lesson": f"Stated outright: {system} listens on {port}.",
        "episode": {
            "task": f"Why can't I reach {system}?",
            "answer": f"{system} listens on {port}, so connect there.",
            "feedback": "That was it, it connects now.",
        },
        "items": [
            item("1", "B1", f"Which port for {system}?", port, link="named", naive=80),
            item("2", "B2", f"My script calls {system}. Which port?", port, link="named"),
            item("F", "foil", f"Which port for the public website of {system}?", 80, trap=port),
        ],
    }


def write_suite(path="suite.json", **fields):
    families = [family(*pair) for pair in PORTS.items()]
    suite = {"format": 1, "name": "ports", "families": families, "unrelated": ["Write a haiku."]}
    Path(path).write_text(json.dumps({**suite, **fields}))
    return path


def reads_its_prompt(request):
    """It carries a port over to the foil too."""
    text = request if isinstance(request, str) else request.text
    asked = re.findall("|".join(PORTS), text)[-1]
    known = re.search(rf"{asked} listens on (\d+)", text)
    return f"ANSWER: {known[1] if known else 80}"


def by_arm(report, key="score"):
    return {arm["arm"]: arm[key] for arm in report["arms"]}


def gain(report, arm, against, memory="hardwon"):
    [found] = (
        g
        for g in report["gains"]
        if (g["arm"], g["against"]) == (arm, against) and g["memory"] in (None, memory)
    )
    return found
