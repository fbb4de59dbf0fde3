"""The bench's commands. They import it only when they run, since it is slow to load."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer.core import TyperGroup

from hardwon import InputError
from hardwon.cli.session import FAILED, Concurrency, MaxCost, Session, command
from hardwon.lab.bench.calibrate import ARMS, calibrated
from hardwon.lab.bench.generate import generate as generate_suite
from hardwon.lab.bench.results import Report
from hardwon.lab.bench.run import Plan, run_arms, run_lookups
from hardwon.lab.bench.suite import read_suite, split, write_suite
from hardwon.lab.bench.tables import read_report, tables, write_page


class _RunsByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_run = args and args[0] not in (*self.commands, "--help", "-h")
        return super().parse_args(ctx, ["run", *args] if is_run else args)


app = typer.Typer()
bench = typer.Typer(
    cls=_RunsByDefault,
    help="Measure whether experience carries over. `bench SUITE` is short for `bench run SUITE`.",
    no_args_is_help=True,
)
app.add_typer(bench, name="bench")

SuiteFile = Annotated[Path, typer.Argument(metavar="SUITE", help="A suite's JSON file.")]
SuiteOut = Annotated[Path, typer.Option(metavar="FILE", help="The suite to write.")]
Subject = Annotated[
    str | None, typer.Option(metavar="SPEC", help="The model or agent that answers.")
]
Folder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Run a command: subject in fresh copies of this.")
]
Repeats = Annotated[
    int, typer.Option("-k", "--repeats", min=1, help="Answers for each item and arm.")
]
Seed = Annotated[int, typer.Option(help="For all that is left to chance.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Reuse no earlier answers.")]
Names = list[str] | None


@command(bench)
def run(
    session: Session,
    suite: SuiteFile,
    subject: Subject = None,
    folder: Folder = None,
    recall_only: Annotated[
        bool, typer.Option("--recall-only", help="Measure lookups alone.")
    ] = False,
    arms: Annotated[Names, typer.Option(metavar="A,B", help="Only these arms.")] = None,
    memory: Annotated[
        Names,
        typer.Option(
            metavar="A,B",
            help="hardwon, messages, notes, nearest, paste, mem0, none or FILE.py:Class.",
        ),
    ] = None,
    families: Annotated[Names, typer.Option(metavar="A,B", help="Only these families.")] = None,
    repeats: Repeats = 2,
    seed: Seed = 0,
    seed_store: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Start each scratch store as a copy of this.")
    ] = None,
    history: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Conversations to replay into each memory.")
    ] = None,
    header: Annotated[
        Path | None, typer.Option(metavar="FILE", help="What a host puts before each message.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The run's folder.")] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Keep the stores and prompts.")] = False,
    fresh: Fresh = False,
    concurrency: Concurrency = 4,
    max_cost: MaxCost = None,
) -> None:
    """Run a suite, or go on with a run that was stopped.

    Example: hardwon bench run suite.json --recall-only
    """

    plan = Plan(
        suite=suite,
        model=session.model,
        subject=subject,
        folder=folder,
        arms=_split(arms),
        memories=_split(memory) or ["hardwon"],
        families=_split(families),
        repeats=repeats,
        seed=seed,
        seed_store=seed_store,
        history=history,
        namespace=session.namespace,
        header=header,
        out=out,
        keep=keep,
        fresh=fresh,
        concurrency=concurrency,
        max_cost=max_cost,
    )
    with session.progress() as progress:
        found = run_lookups(plan, progress) if recall_only else run_arms(plan, progress)[0]
    _show(session, found)
    if any(arm.degraded for arm in found.arms) or (found.recall or {}).get("degraded"):
        session.warn("Some lookups are degraded: a model or the embedder failed. Run this again.")
    if found.reused:
        session.warn(f"{found.reused} results are from an earlier run. --fresh asks again.")
    if found.unfinished or any(not arm.answers for arm in found.arms):
        session.warn(found.unfinished or "An arm has nothing but errors.")
        raise typer.Exit(FAILED)


@command(bench)
def generate(
    session: Session,
    out: SuiteOut,
    seed: Seed = 0,
    families: Annotated[int, typer.Option(min=1, max=1000, help="How many.")] = 12,
    level: Annotated[
        Literal["normal", "easy", "hard"],
        typer.Option(help="easy is for small models, and hard is typed as people type."),
    ] = "normal",
) -> None:
    """Write a suite of local regularities that no model can know.

    Example: hardwon bench generate --seed 1 --out suite.json
    """

    write_suite(out, generate_suite(seed, families, level))
    session.show({"file": out, "families": families}, f"Wrote {families} families to {out}.")


@command(bench)
def calibrate(
    session: Session,
    suite: SuiteFile,
    out: SuiteOut,
    subject: Subject = None,
    folder: Folder = None,
    repeats: Repeats = 2,
    fresh: Fresh = False,
    concurrency: Concurrency = 4,
    max_cost: MaxCost = None,
) -> None:
    """Keep the items that a subject misses alone, and gets with the lesson stated.

    Example: hardwon bench calibrate suite.json --subject claude-cli --out kept.json
    """

    given = read_suite(suite)
    if given.seal:
        raise InputError(f"{suite} is sealed. Calibrate a suite before you seal it.")
    plan = Plan(
        suite=suite,
        model=session.model,
        subject=subject,
        folder=folder,
        arms=ARMS,
        repeats=repeats,
        fresh=fresh,
        concurrency=concurrency,
        max_cost=max_cost,
    )
    with session.progress() as progress:
        found, answers = run_arms(plan, progress)
    if found.unfinished:
        raise InputError(f"Nothing was written, since {found.unfinished}.")
    kept, dropped = calibrated(given, answers)
    count = sum(len(family.items) for family in kept.families)
    if count:
        write_suite(out, kept)
    lines = [f"Dropped {one.item}: {one.why}." for one in dropped]
    lines.append(f"Kept {count} items in {out}." if count else "No item is left to write.")
    session.show(
        {"file": out if count else None, "kept": count, "dropped": dropped}, "\n".join(lines)
    )
    if not count:
        raise typer.Exit(FAILED)


@command(bench)
def seal(
    session: Session,
    suite: SuiteFile,
    out: SuiteOut,
    rest: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="For the other families. Without it, all are sealed."),
    ] = None,
    families: Annotated[Names, typer.Option(metavar="A,B", help="Those to hold out.")] = None,
    share: Annotated[float, typer.Option(min=0, max=1, help="Or this share, by chance.")] = 0.3,
    seed: Seed = 0,
) -> None:
    """Hold out whole families under a hash. Each run against them is counted.

    Example: hardwon bench seal kept.json --out sealed.json
    """

    if (rest and rest.resolve() == out.resolve()) or (families and not rest):
        raise typer.BadParameter("Give --rest, as a file of its own, for the other families.")
    sealed, others = split(read_suite(suite), _split(families), share if rest else 1, seed)
    if rest and not others:
        raise InputError(f"No family would be left for {rest}.")
    write_suite(out, sealed)
    if rest and others:
        write_suite(rest, others)
    held = [family.id for family in sealed.families]
    told = f"Sealed {', '.join(held)} in {out}, under {sealed.seal}."
    session.show({"file": out, "seal": sealed.seal, "families": held, "rest": rest}, told)


@command(bench)
def report(
    session: Session,
    path: Annotated[Path, typer.Argument(help="A run's folder, or its JSON.")],
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write its page here.")] = None,
) -> None:
    """Print the report of an earlier run.

    Example: hardwon bench report my-run
    """

    found = read_report(path)
    if html:
        write_page(found, html)
    _show(session, found)


def _show(session: Session, found: "Report") -> None:

    blocks = [str(table) for table in tables(found) if not table.is_detail]
    if count := found.manifest.sealed_runs:
        blocks.append(f"This is run {count} against the sealed families.")
    session.show(found, "\n\n".join([*blocks, f"The page and each miss are in {found.folder}"]))


def _split(given: Names) -> list[str]:
    names = (name.strip() for part in given or () for name in part.split(","))
    return list(dict.fromkeys(filter(None, names)))
