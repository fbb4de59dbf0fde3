"""The whole `hardwon import` process for a register, beside embedding its lessons alone.

python -m benchmarks.import_speed [LESSONS]
"""

import json
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import corpus, floor, timing
from hardwon import Lesson

if __name__ == "__main__":
    size = int(sys.argv[1]) if sys.argv[1:] else 10_000
    texts = [x.text for x in corpus.experiences(2 * size) if isinstance(x, Lesson)]
    embed, started = floor.embedder(str(timing.embedder_folder())), time.perf_counter()
    for text in texts:
        embed(text)
    alone = time.perf_counter() - started
    with tempfile.TemporaryDirectory() as scratch:
        register = Path(scratch, "lessons.jsonl")
        register.write_text("".join(json.dumps({"lesson": text}) + "\n" for text in texts))
        took = timing.process(
            "-m", "hardwon", "import", register, "--store", Path(scratch, "store")
        )
    figures = {"embedding alone, s": alone, "import, s": took.ms / 1e3, "MB": took.megabytes}
    print(json.dumps({"lessons": len(texts), **{k: round(v, 1) for k, v in figures.items()}}))
