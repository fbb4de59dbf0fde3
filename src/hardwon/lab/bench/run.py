"""Set up one bench run, do it, and save its report."""

import json
import platform
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from importlib.metadata import version
from pathlib import Path
from typing import get_args

from hardwon.core.config.file import ModelEntry
from hardwon.core.config.settings import Role, Settings, data_folder, load_settings
from hardwon.core.errors import InputError
from hardwon.core.files import write_whole
from hardwon.core.ids import content_id
from hardwon.core.records import Progress
from hardwon.core.redact import redact
from hardwon.hosts.recordings import read_turns
from hardwon.lab.bench import recall_only, results, run_folder
from hardwon.lab.bench.agent import Agent
from hardwon.lab.bench.arms import arms_named
from hardwon.lab.bench.experiment import Design, run_experiment
from hardwon.lab.bench.lab import Lab, ResponseCache, identity
from hardwon.lab.bench.memories import maker_of
from hardwon.lab.bench.results import Answered, Manifest, Report
from hardwon.lab.bench.seed import Seed, copy_seed
from hardwon.lab.bench.suite import Suite, count_run, digest, read_clusters, read_header, read_suite
from hardwon.lab.bench.tables import save_report
from hardwon.models.budget import Budget
from hardwon.models.chain import Chain
from hardwon.store.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class Plan:
    """What the user asked for."""

    suite: Path
    model: str | None = None
    subject: str | None = None
    folder: Path | None = None
    arms: Sequence[str] = ()
    memories: Sequence[str] = ("hardwon",)
    families: Sequence[str] = ()
    repeats: int = 2
    seed: int = 0
    seed_store: Path | None = None
    history: Path | None = None
    namespace: str | None = None
    header: Path | None = None
    out: Path | None = None
    keep: bool = False
    fresh: bool = False
    concurrency: int = 4
    max_cost: float | None = None


def run_arms(plan: Plan, progress: Progress) -> tuple[Report, list[Answered]]:
    suite = read_suite(plan.suite)
    families, arms = suite.only(plan.families), arms_named(plan.arms, suite.families)
    header = read_header(plan.header) if plan.header else None
    if not _settings(plan).chains["subject"]:
        raise InputError("The bench needs a subject. Give --subject or --model, or --recall-only.")
    with _opened(plan, suite.name, digest(suite), suite, progress) as (lab, report):
        subject, folder_hash = _subject(plan, lab, Path(report.folder))
        design = Design(
            suite=suite,
            families=families,
            arms=arms,
            memories=plan.memories,
            repeats=plan.repeats,
            seed=plan.seed,
            subject=subject,
            subject_identity=identity(lab.space.settings, "subject") + (folder_hash or ""),
            header=header,
            prompts=lab.scratch / "prompts" if plan.keep else None,
        )
        answers, left = run_experiment(lab, design)
        lines = (json.dumps(asdict(answer)) + "\n" for answer in answers)
        write_whole(Path(report.folder, run_folder.ANSWERS), lines)
        report = replace(
            report,
            manifest=replace(report.manifest, folder_hash=folder_hash, header=header),
            arms=results.arm_scores(answers),
            gains=list(results.gains(answers, plan.seed)),
            misses=[answer for answer in answers if answer.cause],
            errors=[answer for answer in answers if answer.error],
        )
        return _finished(lab, report, left), answers


def run_lookups(plan: Plan, progress: Progress) -> Report:
    clusters = read_clusters(plan.suite) if plan.suite.suffix.lower() == ".tsv" else {}
    suite = None if clusters else read_suite(plan.suite)
    name, hash = (
        (suite.name, digest(suite)) if suite else (plan.suite.stem, content_id(repr(clusters)))
    )
    with _opened(plan, name, hash, suite, progress, "-recall") as (lab, report):
        probes = [
            probe
            for memory in plan.memories
            for probe in (
                recall_only.suite_probes(lab, memory, suite, suite.only(plan.families), plan.seed)
                if suite
                else recall_only.cluster_probes(lab, memory, clusters)
            )
        ]
        if not lab.space.models.has("judge"):  # threads would only slow each other's lookups
            lab = replace(lab, budget=replace(lab.budget, concurrency=1))
        tallies, left = recall_only.measure(lab, probes, plan.seed)
        report = replace(
            report,
            recall=tallies[plan.memories[0]].rates,
            recall_counts={memory: tally.counts for memory, tally in tallies.items()},
            recall_misses={memory: dict(tally.misses) for memory, tally in tallies.items()},
            lookup_ms={memory: tally.ms for memory, tally in tallies.items()},
        )
        return _finished(lab, report, left)


def _model(plan: Plan) -> str | None:
    """Choose the model for hardwon's own roles.

    A whole agent named by --model is only the subject.
    """
    return "none" if plan.folder and plan.model and not plan.subject else plan.model


def _settings(plan: Plan) -> Settings:
    settings = load_settings("scratch", _model(plan), "default")
    spec = plan.subject or plan.model
    subject = (ModelEntry(spec),) if spec and spec != "none" else settings.chains["subject"]
    return replace(settings, chains={**settings.chains, "subject": subject})


@contextmanager
def _opened(
    plan: Plan, name: str, hash: str, suite: Suite | None, progress: Progress, kind: str = ""
) -> Iterator[tuple[Lab, Report]]:
    """Set up a bench run, and yield its lab and a report that has only its manifest."""
    for memory in plan.memories:
        maker_of(memory)
    if suite:
        suite.only(plan.families)
    history = tuple(read_turns(plan.history)) if plan.history else ()
    asked = repr((plan.arms, plan.memories, plan.families, plan.repeats, plan.seed, plan.subject))
    settings, budget = _settings(plan), Budget(plan.concurrency, plan.max_cost)
    unique = content_id(hash, identity(settings, *get_args(Role)))[:8]
    out = (plan.out or run_folder.default_folder(f"{name}{kind}-{unique}")).absolute()
    with (
        run_folder.claimed(out, plan.fresh) as run,
        tempfile.TemporaryDirectory(prefix="hardwon-") as temporary,
    ):
        sealed_runs = count_run(plan.suite, suite, content_id(run, kind, asked)) if suite else None
        scratch = out / run_folder.KEPT if plan.keep else Path(temporary)
        lab = Lab(
            space=Workspace.open(replace(settings, store=scratch)),
            model=_model(plan),
            scratch=scratch,
            replays=(out if settings.chains["distill"] else scratch) / run_folder.REPLAYS,
            seed=replace(_seed(plan, Path(temporary, "seed")), history=history),
            responses=ResponseCache(out / run_folder.RECEIPTS, budget.meter),
            budget=budget,
            progress=progress,
        )
        manifest = Manifest(
            suite=name,
            suite_hash=hash,
            sealed_runs=sealed_runs,
            versions=_versions(plan),
            models={
                role: [redact(e.spec) for e in c]
                for role, c in settings.chains.items()
                if c and role != "reflect"
            },
            embedder=settings.embedder,
            output_tokens=settings.output_tokens,
            seed=plan.seed,
            repeats=plan.repeats,
            seed_store_hash=lab.seed.digest if plan.seed_store or history else None,
        )
        yield lab, Report(manifest=manifest, folder=str(out))


def _seed(plan: Plan, into: Path) -> Seed:
    if not plan.seed_store:
        return Seed()
    is_users = plan.seed_store.resolve() == data_folder().resolve()
    namespace = plan.namespace or (load_settings().namespace if is_users else "default")
    return copy_seed(plan.seed_store, namespace, into)


def _subject(plan: Plan, lab: Lab, out: Path) -> tuple[Chain, str | None]:
    settings = lab.space.settings
    if not plan.folder:
        return lab.space.models.chain("subject"), None
    scheme, _, command = settings.chains["subject"][0].spec.partition(":")
    if scheme != "command":
        raise InputError("--folder is for a whole agent. Give it as --subject command:CMD.")
    agent = Agent(command, plan.folder, lab.scratch / "folder", [plan.suite, out])
    return Chain([(scheme, agent)], settings.output_tokens), agent.digest


def _versions(plan: Plan) -> dict[str, str]:
    packages = ["hardwon", "onnxruntime", "pydantic-ai-slim"]
    packages += ["mem0ai"] if "mem0" in plan.memories else []
    return {"python": platform.python_version(), **{name: version(name) for name in packages}}


def _finished(lab: Lab, report: Report, left: int) -> Report:
    report = replace(
        report,
        unfinished=f"{left} are left to do: {lab.budget.exhausted_reason}" if left else None,
        usage={kind: usage for kind, usage in lab.responses.usage.items() if usage.calls},
        reused=lab.responses.reused,
    )
    save_report(report)
    if not left and not report.errors:
        Path(report.folder, run_folder.UNFINISHED).unlink()
    return report
