"""How many calls a lookup makes with a model, and how much of each prompt is the last one's.

The real client talks to a scripted server, since only the requests are measured.

python -m benchmarks.model_calls
"""

import json
import os
import tempfile
from itertools import pairwise
from pathlib import Path

from benchmarks import corpus
from hardwon import Hardwon
from hardwon.store.export import export_lines
from tests.support.model_server import ModelServer

_LOOKUPS = 20


def _alike(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def measure(size: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch, ModelServer() as server:
        os.environ["HARDWON_BASE_URL"] = f"{server.url}/v1"
        server.says({"restatement": "A problem.", "verdicts": []})
        (file := Path(scratch, "all.jsonl")).write_text(
            "\n".join(export_lines(corpus.experiences(size)))
        )
        with Hardwon(Path(scratch, "store"), "openai-compatible:scripted") as hardwon:
            hardwon.import_(file)
            for message in corpus.questions(size, _LOOKUPS):
                hardwon.recall(message)
        prompts = [request.text for request in server.requests]
    shares = (_alike(last, this) / len(this) for last, this in pairwise(prompts))
    return {"calls a lookup": len(prompts) / _LOOKUPS, "least prefix": round(min(shares), 3)}


if __name__ == "__main__":
    for size in (1, 10, 100, 250, 1000):
        print(json.dumps({"size": size, **measure(size)}), flush=True)
