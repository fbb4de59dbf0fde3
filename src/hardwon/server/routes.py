"""Make a route of each operation, with its arguments as the route's fields."""

import inspect
from collections.abc import Callable, Iterator
from inspect import Parameter
from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, Security
from fastapi.responses import StreamingResponse
from fastapi.security import HTTPBearer
from pydantic import BaseModel, ConfigDict, create_model

from hardwon.core.json_files import to_json
from hardwon.reflect import operations as runs
from hardwon.rules import story
from hardwon.rules.operations import guards, library, rules
from hardwon.server.auth import identity_of
from hardwon.store import modes
from hardwon.store.backend import NOT_SENT, Operation
from hardwon.store.workspace import Workspace
from hardwon.transfer import index
from hardwon.transfer.operations import conversation, erasure, memory, store
from hardwon.transfer.recall import operations as recall

_GROUPS = {
    "Recall": recall,
    "Memory": memory,
    "Library": library,
    "Rules": rules,
    "Guards": guards,
    "Runs": runs,
    "Store": store,
    "Conversations": story,
    "Erasing": erasure,
    "Switches": modes,
    "Hooks and agents": conversation,
    "The hook's index": index,
}
_LINES_AT_ONCE = 500
_Namespace = Annotated[str | None, Query(description="By default, the token's or the server's.")]


class Refusal(BaseModel):
    error: str


def api_routes(after: Callable[[Workspace], None]) -> APIRouter:
    """Make a route for each operation.

    `after` is told of each namespace that a request has worked in.
    """
    refusals: dict[int | str, Any] = {
        "4XX": {"model": Refusal, "description": "Refused"},
        "5XX": {"model": Refusal, "description": "Failed. A 503 may be sent again"},
    }
    router = APIRouter(dependencies=[Security(HTTPBearer(auto_error=False))], responses=refusals)
    for group, module in _GROUPS.items():
        for name, operation in vars(module).items():
            if isinstance(operation, Operation):
                gives = inspect.signature(operation.run).return_annotation
                router.add_api_route(
                    operation.path,
                    _endpoint(name, operation, after),
                    methods=[operation.method],
                    tags=[group],
                    operation_id=name.rstrip("_"),
                    summary=name.strip("_").replace("_", " ").capitalize(),
                    description=inspect.getdoc(operation.run),
                    response_model=None if operation is store.export else gives,
                    openapi_extra={"x-access": operation.access},
                )
    return router


def _endpoint(
    name: str, operation: Operation[Any, Any], after: Callable[[Workspace], None]
) -> Callable[..., Response]:
    takes_caller = "caller" in inspect.signature(operation.run).parameters

    def endpoint(request: Request, namespace: str | None, **given: Any) -> Response:
        fields = dict(given.pop("body", None) or ())
        identity = identity_of(request)
        space = identity.space(operation.access, fields.pop("namespace", None))
        if takes_caller:
            fields["caller"] = identity.caller()
        result = operation.run(space, **given, **fields)
        if operation.method != "GET":
            after(space)
        if operation is store.export:
            return StreamingResponse(_in_batches(result), media_type="application/jsonl")
        return Response(to_json(result), media_type="application/json")

    vars(endpoint)["__signature__"] = inspect.Signature(_parameters(name, operation))
    return endpoint


def _parameters(name: str, operation: Operation[Any, Any]) -> list[Parameter]:
    def parameter(name: str, kind: object, default: object = Parameter.empty) -> Parameter:
        return Parameter(name, Parameter.KEYWORD_ONLY, annotation=kind, default=default)

    own = inspect.signature(operation.run).parameters.values()
    fields = [p.replace(kind=p.KEYWORD_ONLY) for p in own if p.name not in NOT_SENT]
    shared = [parameter("request", Request), parameter("namespace", _Namespace, None)]
    if operation.method in ("GET", "DELETE"):
        return [*fields, *shared]
    in_path = [p for p in fields if f"{{{p.name}}}" in operation.path]
    in_body: dict[str, Any] = {
        p.name: (p.annotation, ... if p.default is p.empty else p.default)
        for p in fields
        if p not in in_path
    }
    model = create_model(
        f"{name.title().replace('_', '')}Request",
        __config__=ConfigDict(extra="forbid", alias_generator=_in_json, populate_by_name=True),
        **in_body,
        namespace=(str | None, None),
    )
    is_needed = any(default is ... for _, default in in_body.values())
    return [*in_path, *shared, parameter("body", model, Parameter.empty if is_needed else None)]


def _in_json(name: str) -> str:
    """Return a field's name without the underscore that a Python keyword needs."""
    return name.removesuffix("_")


def _in_batches(lines: Iterator[str]) -> Iterator[str]:
    while batch := "".join(f"{line}\n" for line in islice(lines, _LINES_AT_ONCE)):
        yield batch
