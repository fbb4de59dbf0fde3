"""A run with one pass and one fail, and what a scripted model says of it."""

import json

BRIEF = "Make the importer read last month's invoices."
PASSED = "The file starts with a BOM, so I opened it as utf-8-sig."
FAILED = "KeyError: the column invoice_id is missing"
CUE = "reading a CSV file that a spreadsheet saved"
LESSON = "Open it as utf-8-sig, or the first column's name keeps the byte order mark."


def transcript(*said):
    return "".join(json.dumps({"role": "assistant", "content": text}) + "\n" for text in said)


def step(id="csv", **fields):
    attempts = [
        {
            "worker": "ann",
            "exit_code": 0,
            "harness": {"AGENTS.md": "a1b2c3d4", "tools": "0a0b0c0d"},
        },
        {"worker": "bob", "exit_code": 1, "harness": {"AGENTS.md": "a1b2c3d4"}},
    ]
    return {"id": id, "brief": BRIEF, "verify": "pytest -q", "attempts": attempts, **fields}


def write_run(folder, *steps, files=None):
    """`files` adds to the two transcripts of each step, or with None takes one away."""
    steps = steps or [step()]
    texts = {}
    for one in steps:
        texts[f"{one['id']}__ann.transcript.jsonl"] = transcript("I will look first.", PASSED)
        texts[f"{one['id']}__bob.transcript.jsonl"] = transcript("I will look first.", FAILED)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "run.json").write_text(json.dumps({"steps": steps}))
    for name, text in {**texts, **(files or {})}.items():
        if text is not None:
            (folder / name).write_text(text)
    return folder.name


def cite(worker, quote, step="csv"):
    return {"worker": worker, "file": f"{step}__{worker}.transcript.jsonl", "quote": quote}


def proposal(step="csv", **fields):
    evidence = [cite("ann", PASSED, step), cite("bob", FAILED, step)]
    row = {"behaviour": "checked the encoding", "worker": "ann", "effect": "the header parsed"}
    lesson = {"cue": CUE, "lesson": LESSON, "target": "brief-note", "confidence": 0.8}
    return {
        "behaviours": [{**row, "citations": evidence[:1], "rating": "helped"}],
        "lesson": {**lesson, "evidence": evidence, **fields},
    }


def proposing(**fields):
    """Answers a request about any step, with that step's own files."""

    def answer(request):
        text = request if isinstance(request, str) else request.text
        return proposal(text.partition("__ann.")[0].split()[-1], **fields)

    return answer


def reflect(hw, store, server, run="r1", **fields):
    """Write a new run, and have the model propose a lesson from it."""
    server.says(proposing(**fields))
    return hw.reflect(write_run(store / "runs" / run, files={"csv__ann.diff": run})).steps[0]
