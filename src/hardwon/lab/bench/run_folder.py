"""The folder in which a bench run keeps its receipts and its report."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from hardwon.core.errors import InputError
from hardwon.core.files import write_whole
from hardwon.core.ids import random_id
from hardwon.core.runs import safe_name

RECEIPTS, KEPT, ANSWERS = "receipts.jsonl", "kept", "answers.jsonl"
REPORT, PAGE = "report.json", "report.html"
UNFINISHED, REPLAYS = "unfinished", "replays"
FILES = (RECEIPTS, KEPT, ANSWERS, REPORT, PAGE, UNFINISHED, REPLAYS)
MARK = ".hardwon-bench"


def default_folder(name: str) -> Path:
    return platformdirs.user_state_path("hardwon", appauthor=False) / "bench" / safe_name(name)


@contextmanager
def claimed(folder: Path, is_fresh: bool) -> Iterator[str]:
    """Lock the folder, and give the run's id, which is the last run's if that was not finished."""
    is_taken = not (folder / MARK).exists() and any((folder / name).exists() for name in FILES)
    if is_taken or folder.is_file():
        raise InputError(f"{folder} has files that a bench run would replace. Name a new folder.")
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    (folder / MARK).touch()
    try:
        with FileLock(folder / f"{MARK}.lock", timeout=0):
            for name in (KEPT, REPLAYS) if is_fresh else (KEPT,):
                shutil.rmtree(folder / name, ignore_errors=True)
            for name in (RECEIPTS, UNFINISHED) if is_fresh else ():
                (folder / name).unlink(missing_ok=True)
            if not (marker := folder / UNFINISHED).exists():
                write_whole(marker, [random_id()])
            yield marker.read_text(encoding="utf-8")
    except Timeout as error:
        raise InputError(f"Another bench run is using {folder}.") from error
