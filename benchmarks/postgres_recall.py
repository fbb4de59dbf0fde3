"""Recall on PostgreSQL, directly and through a server, and how often it agrees with SQLite.

python -m benchmarks.postgres_recall POSTGRES_BIN [SIZE]
"""

import json
import sys

from benchmarks import corpus, timing
from benchmarks.stores import SCRATCH, copied, filled
from hardwon import Hardwon
from tests.support.postgres import Cluster, sql
from tests.support.serving import serve_command

_LOOKUPS = 400
_SETTINGS = ("shared_buffers=2GB", "maintenance_work_mem=1GB", "max_wal_size=4GB")


def _fill(url: str, size: int) -> None:
    """As a large import should be done: with the graph built afterwards."""
    with Hardwon(url) as hardwon:
        hardwon.mode()
    [(index,)] = sql(url, "SELECT indexdef FROM pg_indexes WHERE indexname = 'vectors_by_nearness'")
    sql(url, "DROP INDEX hardwon.vectors_by_nearness")
    filled(url, size)
    for statement in (index, "VACUUM ANALYZE", "CHECKPOINT"):
        sql(url, statement)


def measure(url: str, size: int) -> dict[str, object]:
    messages = corpus.questions(size, 3 * _LOOKUPS)
    with (
        copied(filled(SCRATCH / f"sqlite-{size}", size)) as folder,
        Hardwon(folder, "none") as local,
        Hardwon(url, "none") as direct,
        serve_command(url) as server,
    ):
        figures = {
            "direct": timing.percentiles(direct.recall, messages[:_LOOKUPS]),
            "served": timing.percentiles(Hardwon(server.url).recall, messages[_LOOKUPS:-_LOOKUPS]),
        }
        firsts = [
            [hw.recall(m).matches[:1] for hw in (local, direct)] for m in messages[-_LOOKUPS:]
        ]
    sizes = "pg_database_size(current_database()), pg_relation_size('hardwon.vectors_by_nearness')"
    [(whole, graph)] = sql(url, f"SELECT {sizes}")
    same = sum(ours == theirs for ours, theirs in firsts)
    return figures | {
        "same first match": f"{same}/{_LOOKUPS}",
        "MB": whole >> 20,
        "graph MB": graph >> 20,
    }


if __name__ == "__main__":
    size = int(sys.argv[2]) if sys.argv[2:] else 100_000
    with Cluster(sys.argv[1], *_SETTINGS) as cluster:
        _fill(url := cluster.new_database(), size)
        print(json.dumps({"size": size, **measure(url, size)}))
