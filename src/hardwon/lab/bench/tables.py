"""A report as tables for the terminal, and saved as JSON and as one self-contained page."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import get_args

import jinja2

from hardwon.core.files import write_whole
from hardwon.core.json_files import json_document, validated
from hardwon.core.records import Usage
from hardwon.lab.bench import run_folder
from hardwon.lab.bench.results import Answered, ArmScore, Cause, Gain, Report

_BANDS = ("B1", "B2", "B3", "B4", "B5")
_GIVEN_CHARS = 60


@dataclass(frozen=True)
class Table:
    title: str
    head: Sequence[str]
    rows: Sequence[Sequence[object]]
    is_detail: bool = False
    """Too long for the terminal."""

    def __str__(self) -> str:
        lines = [list(map(str, row)) for row in (self.head, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
        return "\n".join([self.title, *padded])


def tables(report: Report) -> list[Table]:
    every = (*_on_arms(report), *_on_misses(report), *_on_recall(report), _on_usage(report))
    return [table for table in every if table.rows]


def label(row: ArmScore | Gain | Answered) -> str:
    return f"{row.arm} ({row.memory})" if row.memory else row.arm


def points(score: float | None, sign: str = "") -> str:
    return "-" if score is None else f"{100 * score:{sign}.0f}"


def _on_arms(report: Report) -> Iterator[Table]:
    yield Table(
        "Score, of 100, and the tokens that a memory added to each prompt",
        (
            "arm",
            "targets",
            *_BANDS,
            "foils",
            "added",
            *("answers", "errors", "tokens", "cost", "lookup"),
        ),
        [
            (
                label(arm),
                *map(points, (arm.score, *map(arm.by_band.get, _BANDS), arm.foil_accuracy)),
                "-" if arm.memory_tokens is None else f"{arm.memory_tokens:,}",
                *(arm.answers, arm.errors, _tokens(arm.usage), _cost(arm.usage)),
                _lookup(arm),
            )
            for arm in report.arms
        ],
    )
    yield Table(
        "Transfer gain, with 95% intervals over families",
        ("arm", "against", "gain", "interval", "pairs worse"),
        [
            (
                *(label(gain), gain.against, points(gain.gain, "+")),
                "one family"
                if gain.low is None
                else f"{points(gain.low, '+')} to {points(gain.high, '+')}",
                f"{gain.worse:.1%} of {gain.pairs}",
            )
            for gain in report.gains
        ],
    )


def _on_misses(report: Report) -> Iterator[Table]:
    causes = Counter((label(miss), miss.cause) for miss in report.misses)
    arms = dict.fromkeys(arm for arm, _ in causes)
    counted = [(arm, *(causes[arm, cause] for cause in get_args(Cause))) for arm in arms]
    yield Table("Misses, by what failed", ("arm", *get_args(Cause)), counted)
    errors = Counter(" ".join(str(answer.error).split())[:160] for answer in report.errors)
    yield Table(
        "Errors, which are in no score",
        ("count", "error"),
        [(n, e) for e, n in errors.most_common(10)],
    )
    each = [(label(m), m.item, m.cause, points(m.score), _given(m)) for m in report.misses]
    yield Table(
        "Each miss", ("arm", "item", "what failed", "score", "answer"), each, is_detail=True
    )


def _on_recall(report: Report) -> Iterator[Table]:
    counts = report.recall_counts
    measures = dict.fromkeys(name for own in counts.values() for name in own)
    rows = [
        (name, *(_rate(*own.get(name, (0, 0))) for own in counts.values())) for name in measures
    ]
    rows += (
        [("median lookup", *(f"{ms:.0f} ms" for ms in report.lookup_ms.values()))] if rows else []
    )
    yield Table("Recall", ("measure", *counts), rows)
    each = [
        (memory, name, message)
        for memory, own in report.recall_misses.items()
        for name, messages in own.items()
        for message in messages
    ]
    yield Table("Each miss", ("memory", "measure", "message"), each, is_detail=True)


def _on_usage(report: Report) -> Table:
    rows = [(kind, u.calls, _tokens(u), _cost(u)) for kind, u in sorted(report.usage.items())]
    return Table("Model calls", ("for", "calls", "tokens", "cost"), rows)


def _rate(count: int, of: int) -> str:
    return f"{count / of:.1%} ({count} of {of})" if of else "-"


def _tokens(usage: Usage) -> str:
    return f"{total:,}" if (total := usage.input_tokens + usage.output_tokens) else "-"


def _cost(usage: Usage) -> str:
    return "unknown" if usage.cost is None else f"${usage.cost:.4f}"


def _lookup(arm: ArmScore) -> str:
    degraded = f", {arm.degraded} degraded" if arm.degraded else ""
    return "-" if arm.lookup_ms is None else f"{arm.lookup_ms:.0f} ms{degraded}"


def _given(miss: Answered) -> str:
    foreseen = (" (the trap)" if miss.band == "foil" else " (naive)") * miss.was_foreseen
    return ("none" if miss.given is None else str(miss.given)[:_GIVEN_CHARS]) + foreseen


def save_report(report: Report) -> None:
    write_whole(
        Path(report.folder, run_folder.REPORT), [json.dumps(asdict(report), indent=1), "\n"]
    )
    write_page(report, Path(report.folder, run_folder.PAGE))


def read_report(path: Path) -> Report:
    """Read a saved report, given the run's folder or its JSON file."""
    file = path / run_folder.REPORT if path.is_dir() else path
    return replace(validated(file, Report, json_document(file)), folder=str(file.parent.absolute()))


def write_page(report: Report, path: Path) -> None:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
    )
    page = environment.get_template("page.html").render(
        report=report,
        manifest={key: value for key, value in vars(report.manifest).items() if value is not None},
        tables=tables(report),
        label=label,
        points=points,
    )
    write_whole(path, [page])
