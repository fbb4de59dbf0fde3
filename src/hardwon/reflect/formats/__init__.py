"""Read recorded attempts: hardwon's own run folder, and what other tools write."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from hardwon.core import files
from hardwon.core.errors import InputError
from hardwon.core.runs import Run
from hardwon.reflect.formats import (
    folder,
    harbor,
    inspect_ai,
    swe_agent,
    tau2_bench,
    tau_bench,
    terminal_bench,
)

Reader = Callable[[Path, Sequence[Path]], Iterator[Run]]
"""Given what the user named and the files in it, yields the runs of its own format."""

# In this order, since a Harbor job holds its agents' own trajectories too.
_READERS: tuple[Reader, ...] = (
    folder.read,
    terminal_bench.read,
    harbor.read,
    swe_agent.read,
    inspect_ai.read,
    tau2_bench.read,
    tau_bench.read,
)


def read_runs(path: Path) -> Iterator[Run]:
    if not path.exists():
        raise InputError(f"{path}: No such file or directory.")
    files.check_size(path)
    found = _files_in(path) if path.is_dir() else [path]
    for read in _READERS:
        runs = read(path, found)
        if first := next(runs, None):
            yield first
            yield from runs
            return
    raise InputError(
        f"{path} holds no attempts that hardwon reads: a run folder, tau-bench, tau2-bench or "
        "terminal-bench results, "
        "an Inspect log, Harbor trials, or SWE-agent or mini-swe-agent trajectories."
    )


def _files_in(root: Path) -> list[Path]:
    records = (p for p in root.rglob("*") if p.suffix.lower() in (".json", ".eval", ".traj"))
    return sorted(files.inside(root, p) for p in records if p.is_file() and p.name[0] != ".")
