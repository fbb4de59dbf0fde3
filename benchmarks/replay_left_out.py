"""Replay each project with weights that were fitted on the other projects alone.

    python benchmarks/replay_left_out.py OUT A.jsonl,B.jsonl C.jsonl ...
    python benchmarks/replay_quality.py --played OUT A.jsonl B.jsonl C.jsonl ...

Files that share a repository or a person are joined by commas, and left out together.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def replay_group(group: list[Path], others: list[Path], out: Path) -> None:
    """Training writes its weights into the package that it imports, so that is a copy."""
    with tempfile.TemporaryDirectory() as copy:
        shutil.copytree(ROOT / "src/hardwon", Path(copy, "hardwon"))
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join([copy, str(ROOT)])}

        def run(*arguments: object) -> bytes:
            command = [sys.executable, "-m", *map(str, arguments)]
            return subprocess.check_output(command, env=environment)

        for trainer in ("train_reports", "train_rules"):
            run(f"training.{trainer}", *others)
        for file in group:
            (out / file.name).write_bytes(run("hardwon", "replay", file, "--json"))
            print(f"Replayed {file.stem}.", file=sys.stderr)


if __name__ == "__main__":
    (out := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    groups = [[Path(name) for name in joined.split(",")] for joined in sys.argv[2:]]
    for group in groups:
        if not all((out / file.name).exists() for file in group):
            others = [file for other in groups if other is not group for file in other]
            replay_group(group, others, out)
