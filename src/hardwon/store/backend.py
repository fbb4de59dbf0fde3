"""An operation is one thing that can be asked of a store, written once. A backend carries it out.

`Local` runs it in this process, and `Remote` sends it to a server, which makes a route of it. So
its arguments are the route's fields, and its docstring is the route's description.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, get_args

from hardwon.core.config.settings import Settings
from hardwon.core.errors import InputError
from hardwon.core.limits import checked_text
from hardwon.core.records import Access
from hardwon.hook.local import LocalState
from hardwon.store.workspace import Workspace

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Item = TypeVar("Item")
NOT_SENT = ("space", "caller", "progress")
"""The parameters of an operation that are no fields of its route."""
PAGE_ITEMS = 1000
"""The most on one page of a list."""
# After a write, what else lacks vectors is embedded for at most this long.
CATCH_UP_SECONDS = 2.0


@dataclass(frozen=True)
class Operation(Generic[Arguments, Result]):
    method: str
    path: str
    access: Access
    run: Callable[Concatenate[Workspace, Arguments], Result]
    may_wait: bool
    """Whether it is kept on this machine while its server is down, and sent later."""
    is_redacted: bool


def operation(
    route: str, access: Access | None = None, *, may_wait: bool = False, is_redacted: bool = True
) -> Callable[[Callable[Concatenate[Workspace, Arguments], Result]], Operation[Arguments, Result]]:
    """Declare a function as an operation with a route. By default only a GET is a `read`."""
    method, path = route.split()
    needed = access or ("read" if method == "GET" else "write")
    return lambda run: Operation(method, path, needed, run, may_wait, is_redacted)


class Follower(Protocol):
    """Keeps the store in step with the hook's queue, and the hook's index with the store."""

    def before_use(self) -> None: ...

    def after_write(self, settings: Settings, is_report: bool) -> None: ...

    def local_state(self, settings: Settings) -> LocalState:
        """Return what this machine keeps for a project, on a connection that stays open."""

    def close(self) -> None: ...


class Backend(ABC):
    def __init__(self, settings: Settings, follower: Follower | None) -> None:
        self.settings = settings
        self.follower = follower

    def call(
        self,
        operation: Operation[Arguments, Result],
        /,
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Result:
        with self.following(writes=operation.access == "write", is_report=operation.may_wait):
            result: Result = self._run(operation, args, kwargs)
        return result

    @contextmanager
    def following(self, *, writes: bool, is_report: bool = False) -> Iterator[None]:
        """Use the store with nothing missing that is queued, and publish what the block writes."""
        if self.follower:
            self.follower.before_use()
        yield
        if self.follower and writes:
            self.follower.after_write(self.settings, is_report)

    def within(self, namespace: str | None) -> "Backend":
        return self.under(self.settings.within(namespace), self.follower)

    @abstractmethod
    def under(self, settings: Settings, follower: Follower | None = None) -> "Backend":
        """Return the same store, under other settings."""

    def close(self) -> None:
        if self.follower:
            self.follower.close()

    @abstractmethod
    def _run(
        self, operation: Operation[Any, Any], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any: ...


class Local(Backend):
    """SQLite or PostgreSQL, used from this process."""

    def __init__(self, space: Workspace, follower: Follower | None = None) -> None:
        super().__init__(space.settings, follower)
        self.space = space

    def under(self, settings: Settings, follower: Follower | None = None) -> "Local":
        return Local(replace(self.space, settings=settings), follower)

    def close(self) -> None:
        super().close()
        self.space.store.close()

    def _run(
        self, operation: Operation[Any, Any], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        return operation.run(self.space, *args, **kwargs)


def all_pages(
    page: Callable[[str | None, int], list[Item]],
    id_of: Callable[[Item], str],
    most: int | None = None,
) -> list[Item]:
    """Page through a newest-first list. Returns its last `most` items, or all, oldest first."""
    items: list[Item] = []
    while (wanted := min(PAGE_ITEMS, most - len(items) if most else PAGE_ITEMS)) > 0:
        items += (found := page(id_of(items[-1]) if items else None, wanted))
        if len(found) < wanted:
            break
    return items[::-1]


def page(items: Iterable[Item], limit: int) -> list[Item]:
    if not 1 <= limit <= PAGE_ITEMS:
        raise InputError(f"The limit is from 1 to {PAGE_ITEMS}, not {limit}.")
    return list(islice(items, limit))


def conversation_id(given: str | None) -> str | None:
    return checked_text(given, "conversation id") if given else None


def check_choice(what: str, value: str | None, choices: object) -> None:
    if value is not None and value not in get_args(choices):
        raise InputError(f"The {what} is one of {', '.join(get_args(choices))}, not {value!r}.")
