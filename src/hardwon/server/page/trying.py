"""The Try page: what the hook would answer to a message or a call."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from hardwon.core.errors import InputError
from hardwon.core.json_files import parse_json, validated
from hardwon.core.redact import redact
from hardwon.core.results import Checked, Recall
from hardwon.core.text.fence import unfenced
from hardwon.core.text.message import own_words
from hardwon.rules.checker import Checker
from hardwon.rules.operations.guards import call_of
from hardwon.rules.overview import briefing_here
from hardwon.rules.stale import stale_here
from hardwon.server.page.frame import Space, backend_of, by_id, view
from hardwon.server.page.rendering import check_form, link
from hardwon.store.inbox import local_state
from hardwon.store.workspace import Workspace
from hardwon.transfer.index import refresh
from hardwon.transfer.recall.lookup import recall

# Proxies refuse a longer address.
_ADDRESS_CHARS = 6000

router = APIRouter()


@dataclass
class Tried:
    message: str = ""
    command: str = ""
    path: str = ""
    text: str = ""
    tool: str = ""
    input: str = ""
    finish: str = ""


async def _form(request: Request) -> FormData:
    return await request.form()


@router.get("/try")
def try_it(request: Request, space: Space, tried: Annotated[Tried, Depends()]) -> Response:
    """A link from another site only fills the form in, since a lookup may call a model."""
    is_ours = request.headers.get("sec-fetch-site", "none") in ("none", "same-origin")
    return _answer(request, space, tried, is_ours)


@router.post("/try", dependencies=[Depends(check_form)])
def send_try(request: Request, space: Space, form: Annotated[FormData, Depends(_form)]) -> Response:
    """Redirect to an address with no secret in it, so that Back returns there."""
    given = {key: redact(str(form.get(key, "")).replace("\r\n", "\n")) for key in vars(Tried())}
    if len(address := link(request, "/try", **given)) > _ADDRESS_CHARS:
        return _answer(request, space, Tried(**given), True)
    return RedirectResponse(address, 303)


def _answer(request: Request, space: Workspace, tried: Tried, runs: bool) -> Response:
    found, checked, problem = None, None, None
    try:
        found = _look_up(space, tried.message) if runs and tried.message else None
        checked = _check(space, tried) if runs and replace(tried, message="") != Tried() else None
    except InputError as error:
        problem = str(error)
    ids = [one.id for one in found.candidates] if found else []
    return view(
        request,
        space,
        "try",
        400 if problem else 200,
        tried=tried,
        found=found,
        checked=checked,
        problem=problem,
        mode=space.store.switches.get().recall,
        told=unfenced(checked.reason) if checked and checked.reason else "",
        known=by_id(space, [*ids, *(checked.lessons if checked else ())]),
    )


def _look_up(space: Workspace, message: str) -> Recall:
    """Look a message up as the hook would: after the briefing, and only if it matches a key."""
    backend, fresh = backend_of(space), space.without(stale_here(space.settings))
    briefed = frozenset(briefing_here(backend).briefed)
    found = recall(fresh, message, once=True, given=briefed, explain=True, dry_run=True)
    with local_state(space.settings) as local:
        refresh(backend, local.index)
        text = redact(own_words(message, space.settings.header_patterns))
        has_a_key = local.index.matching(text, with_candidates=False).keys() - briefed
    if has_a_key or space.models.has("judge"):
        return found
    passed_over = (replace(x, on_card=False, fate="no key matches") for x in found.candidates)
    return replace(found, card=None, candidates=tuple(passed_over))


def _check(space: Workspace, tried: Tried) -> Checked:
    given = parse_json(tried.input, "The arguments") if tried.input else None
    arguments = validated("The arguments", dict[str, Any], given) if tried.input else None
    call = call_of(tried.command, tried.path, tried.text, tried.tool, arguments, bool(tried.finish))
    return Checker().check(backend_of(space), None if tried.finish else call, None, dry_run=True)
