"""What a bench runs on: a suite of families, a table of analogous sentences, and a header."""

import csv
import hashlib
import json
import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from hardwon.core import files
from hardwon.core.clock import now
from hardwon.core.errors import InputError
from hardwon.core.files import write_whole
from hardwon.core.json_files import json_document, json_lines, validated
from hardwon.core.redact import redact
from hardwon.core.text.fence import CARD, without_blocks
from hardwon.lab.bench.checks import Check, Part

Band = Literal["B1", "B2", "B3", "B4", "B5", "foil"]


class Exchange(Part):
    task: str
    answer: str
    feedback: str

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.task, self.answer, self.feedback


class Turn(Part):
    conversation: str = "1"
    prompt: str = Field(pattern=r"\S")
    answer: str = ""


class Item(Part):
    id: str
    band: Band
    link: Literal["named", "structural"] | None = None
    prompt: str = Field(pattern=r"\S")
    check: Check
    naive: Any = None
    trap: Any = None


class Family(Part):
    id: str
    system: str | None = None
    structure: str = ""
    lesson: str
    episode: Exchange
    turns: list[Turn] = Field(default_factory=list)
    """The experience as it was really typed. If given, it takes the episode's place in each arm."""
    items: list[Item] = Field(min_length=1)

    @property
    def targets(self) -> list[Item]:
        return [item for item in self.items if item.band != "foil"]


class Suite(Part):
    format: Literal[1] = 1
    name: str = "suite"
    seal: str | None = None
    """The hash of its families, if they are held out."""
    families: list[Family] = Field(min_length=1)
    unrelated: list[str] = Field(default_factory=list)

    @model_validator(mode="after")
    def _has_distinct_ids(self) -> Self:
        items = [item for family in self.families for item in family.items]
        for kind, ids in (
            ("family", [f.id for f in self.families]),
            ("item", [i.id for i in items]),
        ):
            if twice := [id for id, count in Counter(ids).items() if count > 1]:
                raise ValueError(f"the {kind} id {twice[0]!r} is used more than once")
        return self

    def only(self, ids: Sequence[str]) -> list[Family]:
        """Return the families with these ids, or all of them if none is given."""
        if unknown := set(ids) - {family.id for family in self.families}:
            raise InputError(f"The suite {self.name} has no family {min(unknown)!r}.")
        return [family for family in self.families if not ids or family.id in ids]


def read_suite(path: Path) -> Suite:
    return validated(path, Suite, json_document(path))


def write_suite(path: Path, suite: Suite) -> None:
    with suppress(OSError, ValueError, AttributeError):
        if json.loads(path.read_bytes()).get("seal") not in (None, suite.seal):
            raise InputError(f"{path} is a sealed suite. Name another file.")
    write_whole(path, [json.dumps(_as_given(suite), ensure_ascii=False, indent=1), "\n"])


def digest(*parts: Part) -> str:
    """Return a hash of the content, however its file was laid out."""
    text = json.dumps(list(map(_as_given, parts)), sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def _as_given(part: Part) -> dict[str, Any]:
    dumped = part.model_dump(exclude_unset=True, exclude_none=True)
    given: dict[str, Any] = json.loads(json.dumps(dumped, default=lambda regex: regex.pattern))
    return given


def split(suite: Suite, ids: Sequence[str], share: float, seed: int) -> tuple[Suite, Suite | None]:
    """Return the sealed families, which are those named or else a share by chance, and the rest."""
    if suite.seal:
        raise InputError(f"The suite {suite.name} is sealed already.")
    every = [family.id for family in suite.families]
    held = suite.only(ids or random.Random(seed).sample(every, max(1, round(share * len(every)))))
    rest = [family for family in suite.families if family not in held]
    changes = {"name": f"{suite.name}-sealed", "families": held, "seal": digest(*held)}
    return suite.model_copy(update=changes), suite.model_copy(
        update={"families": rest}
    ) if rest else None


def count_run(path: Path, suite: Suite, run: str) -> int | None:
    """Return how many runs the sealed suite has had.

    A run that goes on after a stop counts once.
    """
    if not suite.seal:
        return None
    if suite.seal != digest(*suite.families):
        raise InputError(f"{path} has been changed since it was sealed.")
    log = path.with_name(f"{path.name}.runs.jsonl")
    lines = [line for _, line in json_lines(log) if isinstance(line, dict)] if log.exists() else []
    runs = {str(line.get("run")) for line in lines if line.get("seal") == suite.seal}
    if run not in runs:
        with log.open("a", encoding="utf-8") as file:
            file.write(json.dumps({"time": now(), "seal": suite.seal, "run": run}) + "\n")
    return len(runs | {run})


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


_DATE = "2026-01-01"
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_MOMENTS = (
    (r"\b\d{8}T\d{4,6}Z?\b|\b1\d{9}(?:\d{3}|\.\d+)?\b", "2026-01-01T09:00"),
    (r"(?<!\d)(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?\.\d\d?\.\d{4}|\d\d?/\d\d?/\d{2,4})(?!\d)", _DATE),
    (rf"\b(?:(?:{_MONTH} {_DAY}|{_DAY} {_MONTH})(?:,? \d{{4}})?|{_MONTH} \d{{4}})(?![\w:])", _DATE),
    (r"(?<!\d)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[AaPp][Mm]\b|Z|[+-]\d\d:?\d\d)?", "09:00"),
    (r"\b(?:(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|Mon|Tue|Wed|Thu|Fri|Sat|Sun)\b", "Thursday"),
)


def read_header(path: Path) -> str:
    """Read a host's header, without cards or secrets, and with every date and time fixed."""
    text = redact(without_blocks(files.whole(path), CARD))
    for pattern, fixed in _MOMENTS:
        text = re.sub(pattern, fixed, text)
    return text.strip()
