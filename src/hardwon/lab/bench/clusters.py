"""Read a table of sentences in clusters of analogous ones."""

import csv
from collections import defaultdict
from pathlib import Path

from hardwon.core import files
from hardwon.core.errors import InputError


def read_clusters(path: Path) -> dict[str, list[str]]:
    reader = csv.reader(files.data_lines(path), delimiter="\t")
    clusters = defaultdict(list)
    try:
        rows = (row for row in reader if any(map(str.strip, row)))
        names = [name.strip().lower() for name in next(rows, [])]
        if not {"cluster", "sentence"} <= set(names):
            raise InputError(
                f"{path}: expected the columns cluster and sentence, with a tab between."
            )
        for row in rows:
            cells = dict(zip(names, map(str.strip, row), strict=False))
            if not cells.get("cluster") or not cells.get("sentence"):
                raise InputError(
                    f"{path} line {reader.line_num}: expected a cluster and a sentence."
                )
            clusters[cells["cluster"]].append(cells["sentence"])
    except csv.Error as error:
        raise InputError(f"{path} line {reader.line_num}: {error}.") from error
    if all(len(sentences) < 2 for sentences in clusters.values()):
        raise InputError(f"{path}: no cluster has a second sentence to look up.")
    return clusters
