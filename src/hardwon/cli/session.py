"""What every command shares: four options, one way to print, and one way to fail."""

import functools
import inspect
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, is_dataclass
from typing import Annotated, Any, Concatenate, NoReturn, ParamSpec

import typer

from hardwon import BatchPendingError, Episode, Hardwon, HardwonError, Lesson
from hardwon.config.settings import load_settings
from hardwon.records import Progress
from hardwon.text.fence import printable
from hardwon.workspace import Workspace

Arguments = ParamSpec("Arguments")

FAILED, WAITING = 1, 75

Concurrency = Annotated[int, typer.Option(min=1, max=64, help="How many model calls at once.")]
MaxCost = Annotated[
    float | None, typer.Option(min=0, metavar="USD", help="Start no more once this is spent.")
]


@dataclass
class Session:
    store: Annotated[str | None, typer.Option(metavar="DIR", help="The store to use.")] = None
    model: Annotated[str | None, typer.Option(metavar="SPEC", help="The model to use.")] = None
    namespace: Annotated[str | None, typer.Option(help="The part of the store to use.")] = None
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON alone.")] = False

    @functools.cached_property
    def hardwon(self) -> Hardwon:
        for notice in load_settings(self.store, self.model, self.namespace).notices:
            self.warn(notice)
        return Hardwon(self.store, self.model, self.namespace)

    @functools.cached_property
    def space(self) -> Workspace:
        """For the commands that work below the Python API."""
        return Workspace.open(load_settings(self.store, self.model, self.namespace))

    def show(self, result: object, text: str) -> None:
        """Print one result, as a line of JSON or as text for a person."""
        if self.as_json:
            print(json.dumps(result, default=plain), flush=True)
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
        """A bar on a terminal, and a line now and then anywhere else."""
        from hardwon.cli.progress import bar, lines

        with bar() if sys.stderr.isatty() else lines() as progress:
            yield progress


def command(
    app: typer.Typer, name: str | None = None
) -> Callable[[Callable[Concatenate[Session, Arguments], None]], None]:
    """Register a function as a command. Its `Session` comes from the options that all share."""

    def register(function: Callable[Concatenate[Session, Arguments], None]) -> None:
        shared = inspect.signature(Session).parameters

        @functools.wraps(function)
        def run(**given: Any) -> None:
            session = Session(**{key: given.pop(key) for key in shared})
            try:
                function(session, **given)  # type: ignore[call-arg]
            except BatchPendingError as pending:
                session.fail(pending, WAITING)
            except BrokenPipeError:
                raise  # the reader has seen enough, and Typer exits quietly
            except (HardwonError, OSError) as error:
                session.fail(error)
            finally:
                if opened := vars(session).get("hardwon"):
                    opened.close()
                if space := vars(session).get("space"):
                    space.store.close()

        own = list(inspect.signature(function).parameters.values())[1:]
        parameters = [p.replace(kind=p.KEYWORD_ONLY) for p in (*own, *shared.values())]
        vars(run)["__signature__"] = inspect.Signature(parameters)
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app.command(name)(run)

    return register


def plain(value: object) -> Any:
    if isinstance(value, Episode | Lesson):
        return {"kind": value.kind, **asdict(value), "text": value.text}
    if is_dataclass(value) and not isinstance(value, type):
        return vars(value)
    return str(value)
