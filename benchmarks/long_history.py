"""The hook with and without a ledger of a million rows and a transcript of 200 MB.

python -m benchmarks.long_history
"""

import json
import os
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from benchmarks import corpus, timing
from benchmarks.stores import SCRATCH, copied, filled
from hardwon import Hardwon
from hardwon.core.ids import random_id
from hardwon.store import Store

_SIZE, _ROWS, _TRANSCRIPT_BYTES, _PROCESSES = 10_000, 1_000_000, 200 * 2**20, 21


def _lengthen(folder: Path, messages: list[str]) -> Path:
    with Hardwon(folder, "none") as hardwon:
        ids = [hardwon.recall(message).lookup_id for message in messages]
    with closing(Store(folder, timeout=1)) as store, store.transaction():
        real = [store.ledger.get("default", id) for id in ids]
        for at in range(_ROWS):
            row = real[at % len(real)]
            store.ledger.append(replace(row, id=random_id(), conversation=f"old-{at // 20}"))
    turn = (("user", messages[0]), ("assistant", " ".join(messages)))
    lines = "".join(json.dumps({"type": by, "message": {"content": t}}) + "\n" for by, t in turn)
    (transcript := folder / "transcript.jsonl").write_text(
        lines * (_TRANSCRIPT_BYTES // len(lines))
    )
    os.sync()
    return transcript


if __name__ == "__main__":
    store, messages = (
        filled(SCRATCH / f"sqlite-{_SIZE}", _SIZE),
        corpus.questions(_SIZE, _PROCESSES),
    )
    with copied(store) as new, copied(store) as old:
        path = str(_lengthen(old, messages))
        runs = [
            (timing.prompt(new, m), timing.prompt(old, m, transcript_path=path)) for m in messages
        ]
    without, with_them = map(timing.typical, zip(*runs, strict=True))
    print(json.dumps({"without": without, "with": with_them}))
