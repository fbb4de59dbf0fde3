"""What every command shares: its options, and one way to print, to show progress and to fail."""

import functools
import inspect
import sys
import time
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, is_dataclass
from typing import Annotated, Any, Concatenate, NoReturn, ParamSpec

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, TaskID
from rich.progress import Progress as Bar

from hardwon import BatchPendingError, Hardwon, HardwonError
from hardwon.core.choices import Action
from hardwon.core.config.settings import Settings, load_settings
from hardwon.core.errors import InputError
from hardwon.core.json_files import to_json
from hardwon.core.records import Progress
from hardwon.core.text.fence import printable
from hardwon.guards.triggers import CONDITION_FORMS, NEED_FORMS, TRIGGER_FORMS
from hardwon.hosts.host import Host, host_named
from hardwon.rules.team.receiving import take_notices
from hardwon.store.backend import Backend, Local
from hardwon.store.workspace import Workspace
from hardwon.worker import followed_backend

Arguments = ParamSpec("Arguments")

FAILED, WAITING = 1, 75

Concurrency = Annotated[int, typer.Option(min=1, max=64, help="How many model calls at once.")]
MaxCost = Annotated[
    float | None, typer.Option(min=0, metavar="USD", help="Start no more once this is spent.")
]


@dataclass
class Session:
    store: Annotated[str | None, typer.Option(metavar="DIR|URL", help="The store to use.")] = None
    model: Annotated[str | None, typer.Option(metavar="SPEC", help="The model to use.")] = None
    namespace: Annotated[str | None, typer.Option(help="The part of the store to use.")] = None
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON alone.")] = False

    @functools.cached_property
    def settings(self) -> Settings:
        return load_settings(self.store, self.model, self.namespace)

    @functools.cached_property
    def hardwon(self) -> Hardwon:
        for notice in self.settings.notices:
            self.warn(notice)
        return Hardwon(self.store, self.model, self.namespace)

    @functools.cached_property
    def backend(self) -> Backend:
        """Open the backend, for the commands that work below the Python API."""
        return followed_backend(self.settings)

    @property
    def space(self) -> Workspace:
        """Return the local workspace, for the commands that need the database itself."""
        if not isinstance(self.backend, Local):
            raise InputError("This needs the store itself: a folder or a postgresql:// address.")
        with self.backend.following(writes=False):
            return self.backend.space

    def opened(self) -> AbstractContextManager["Session"]:
        return _ending_cleanly(self)

    def receive_shared(self, already_told: Container[str] = ()) -> None:
        """Take in any change to the repository's shared lessons, and say so."""
        try:
            notices = take_notices(self.backend)
        except (HardwonError, OSError) as error:
            notices = [f"The shared lessons were not read: {error}"]
        for notice in notices:
            self.warn(None if notice in already_told else notice)

    def show(self, result: object, text: str) -> None:
        """Print one result, as a line of JSON or as text for a person."""
        if self.as_json:
            print(to_json(result), flush=True)
        elif text:
            print(printable(text), flush=True)

    def warn(self, text: str | None) -> None:
        if text:
            print(f"hardwon: {printable(text)}", file=sys.stderr)

    def fail(self, error: Exception, code: int = FAILED) -> NoReturn:
        self.warn(str(error))
        self.show({"error": str(error)}, "")
        raise typer.Exit(code)

    @contextmanager
    def progress(self) -> Iterator[Progress]:
        """Show progress as a bar on a terminal, and as an occasional line anywhere else."""

        with bar() if sys.stderr.isatty() else lines() as progress:
            yield progress


def command(
    app: typer.Typer, name: str | None = None
) -> Callable[[Callable[Concatenate[Session, Arguments], None]], Callable[..., None]]:
    """Register a function as a command. A parameter that is a dataclass is a group of options."""

    def register(function: Callable[Concatenate[Session, Arguments], None]) -> Callable[..., None]:
        session, *own = inspect.signature(function).parameters.values()
        groups = {p.name: p.annotation for p in (*own, session) if is_dataclass(p.annotation)}

        @functools.wraps(function)
        def run(**given: Any) -> None:
            for key, group in groups.items():
                given[key] = _group_from(group, given)
            with _ending_cleanly(given[session.name]):
                function(**given)  # type: ignore[call-arg]

        grouped = (p for group in groups.values() for p in _options_of(group))
        listed = (*(p for p in own if p.name not in groups), *grouped)
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in listed]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app.command(name)(run)
        return run

    return register


def _options_of(group: Any) -> Iterable[inspect.Parameter]:
    return inspect.signature(group).parameters.values()


def _group_from(group: Any, given: dict[str, Any]) -> Any:
    """Build a group, taking its options out of those that were given."""
    return group(**{option.name: given.pop(option.name) for option in _options_of(group)})


@contextmanager
def _ending_cleanly(session: Session) -> Iterator[Session]:
    """Turn an error into a message and an exit code, and close the store."""
    try:
        yield session
    except BatchPendingError as pending:
        session.fail(pending, WAITING)
    except BrokenPipeError:
        raise  # the reader has seen enough, and Typer exits quietly
    except (HardwonError, OSError) as error:
        session.fail(error)
    except MemoryError:
        session.fail(HardwonError("There is not enough memory for this input."))
    finally:
        for name in {"hardwon", "backend"} & vars(session).keys():
            getattr(session, name).close()


Id = Annotated[str, typer.Argument(metavar="ID")]
Paths = Annotated[
    list[str] | None,
    typer.Option(
        metavar="GLOB", help="Only for these files. Repeat it for more, or give '' for all."
    ),
]


def _terms(name: str, metavar: str, help: str) -> Any:
    return typer.Option(
        name, metavar=metavar, help=f"{help} Repeat it for more, or give '' for none."
    )


@dataclass(frozen=True)
class GuardFlags:
    """The options that make one guard."""

    on: Annotated[list[str] | None, _terms("--on", "TRIGGER", f"Guard {TRIGGER_FORMS}.")] = None
    if_: Annotated[list[str] | None, _terms("--if", "CONDITION", f"Only if {CONDITION_FORMS}.")] = (
        None
    )
    needs: Annotated[
        list[str] | None, _terms("--needs", "NEED", f"Let it pass after {NEED_FORMS}.")
    ] = None
    action: Annotated[
        Action | None, typer.Option(help="What the guard does. By default, stop the call once.")
    ] = None
    agents_only: Annotated[
        bool | None, typer.Option("--agents-only/--everyone", help="A diff can't show a break.")
    ] = None


Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]


_SECONDS_BETWEEN_LINES = 3.0


@contextmanager
def bar() -> Iterator[Progress]:
    columns = (*Bar.get_default_columns(), MofNCompleteColumn())
    shown = Bar(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    tasks: dict[str, TaskID] = {}

    def progress(doing: str, done: int, total: int | None) -> None:
        if doing not in tasks:
            tasks[doing] = shown.add_task(doing)
            shown.start()
        shown.update(tasks[doing], completed=done, total=total)

    try:
        yield progress
    finally:
        shown.stop()


@contextmanager
def lines() -> Iterator[Progress]:
    last = time.monotonic()

    def progress(doing: str, done: int, total: int | None) -> None:
        nonlocal last
        if time.monotonic() - last > _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            print(f"{doing}: {done:,}" + (f" of {total:,}" if total else ""), file=sys.stderr)

    yield progress


def host_for(agent: str) -> Host:
    try:
        return host_named(agent)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None
