"""The page's forms: those that change something, and the one that signs a person in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from hardwon.core.choices import Action
from hardwon.core.errors import InputError
from hardwon.core.limits import checked_paths
from hardwon.core.records import Cause, Episode, Lesson, Target
from hardwon.rules import overview
from hardwon.rules.audit import on_recent_calls
from hardwon.rules.editing import GuardOptions, suggested_text, with_guard
from hardwon.rules.library import last_change, new_lesson
from hardwon.rules.operations import library
from hardwon.rules.team.sharing import share
from hardwon.server.auth import TOKEN_COOKIE, identity_of
from hardwon.server.page.frame import (
    MOST_SELECTED,
    PAGE_ITEMS,
    Space,
    backend_of,
    by_id,
    may_share,
    view,
)
from hardwon.server.page.rendering import check_form, link, local, render, set_cookie
from hardwon.store.find import find_a
from hardwon.store.inbox import local_state
from hardwon.store.workspace import Workspace
from hardwon.transfer.operations import memory

Verb = Literal[
    "activate", "retire", "revert", "forget", "share", "personal", "project", "pin", "merge"
]
Text = Annotated[str, Form()]

router = APIRouter()
_CHECKED = [Depends(check_form)]
# So many are played through a guard between two keystrokes.
_PREVIEWED_CALLS = 2000


def _writing(request: Request) -> Workspace:
    return identity_of(request).page_space("write")


Writable = Annotated[Workspace, Depends(_writing)]


@dataclass
class LessonForm:
    text: Text = ""
    cue: Text = ""
    target: Annotated[Target, Form()] = "rules"
    pinned: Annotated[bool, Form()] = False
    paths: Text = ""
    triggers: Text = ""
    action: Annotated[Action, Form()] = "stop"
    version: Annotated[int | None, Form()] = None
    conditions: Text = ""
    needs: Text = ""
    agents_only: Annotated[bool, Form()] = False

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonForm":
        paths, triggers = "\n".join(lesson.paths), "\n".join(map(str, lesson.triggers))
        return cls(
            lesson.text,
            lesson.cue,
            lesson.target,
            lesson.pinned,
            paths,
            triggers,
            lesson.action,
            lesson.version,
            "\n".join(lesson.conditions),
            "\n".join(lesson.needs),
            lesson.agents_only,
        )

    def arguments(self) -> dict[str, Any]:
        """Return the form's fields as the arguments of `teach` or `edit`."""
        on = tuple(filter(str.strip, self.triggers.splitlines()))
        return {
            "text": self.text.replace("\r\n", "\n"),
            "cue": self.cue,
            "pin": self.pinned,
            "target": self.target,
            "paths": tuple(self.paths.splitlines()),
            "on": on,
            "action": self.action if on else None,
            "if_": tuple(self.conditions.splitlines()),
            "needs": tuple(self.needs.splitlines()),
            "agents_only": self.agents_only,
        }


Filled = Annotated[LessonForm, Depends()]


@router.get("/new")
def new_form(request: Request, space: Space) -> Response:
    return view(request, space, "edit", form=LessonForm(), lesson=None)


@router.post("/new", dependencies=_CHECKED)
def add_lesson(request: Request, space: Writable, form: Filled) -> Response:
    try:
        lesson = memory.teach.run(space, **form.arguments())
    except InputError as error:
        return view(request, space, "edit", 400, form=form, lesson=None, problem=str(error))
    return _to_lesson(request, lesson, "add")


@router.get("/lessons/{id}/edit")
def edit_form(request: Request, space: Space, id: str) -> Response:
    lesson = find_a(Lesson, space, id)
    return view(request, space, "edit", form=LessonForm.of(lesson), lesson=lesson)


@router.post("/lessons/{id}/edit", dependencies=_CHECKED)
def edit_lesson(request: Request, space: Writable, id: str, form: Filled) -> Response:
    old = find_a(Lesson, space, id)
    changes, before = form.arguments(), LessonForm.of(old).arguments()
    # Giving a learned guard its own triggers again would make it the person's.
    changes |= {name: None for name in vars(GuardOptions()) if changes[name] == before[name]}
    try:
        lesson = library.edit.run(space, old.id, **changes, version=form.version)
    except InputError as error:
        form.version = old.version  # it now has both texts in view
        return view(request, space, "edit", 400, form=form, lesson=old, problem=str(error))
    return _to_lesson(request, lesson, "edit" if lesson.version > old.version else "same")


@router.post("/preview", dependencies=_CHECKED)
def preview(request: Request, space: Space, form: Filled) -> Response:
    """Say what the form's guard does, and what it would have stopped on this machine."""
    given = form.arguments()
    try:
        options = GuardOptions(**{name: given[name] for name in vars(GuardOptions())})
        draft = with_guard(new_lesson("", "A draft.", "", ""), options)
        draft = replace(draft, paths=checked_paths(given["paths"]))
    except InputError as error:
        return render(request, "preview.html", problem=str(error))
    with local_state(space.settings) as local:
        is_own = draft.guards and identity_of(request).is_in_project
        calls = local.calls.recent(most=_PREVIEWED_CALLS) if is_own else []
    result = on_recent_calls(draft, calls)
    return render(
        request, "preview.html", problem=None, draft=draft, calls=len(calls), result=result
    )


@router.get("/episodes/{id}/promote")
def promote_form(request: Request, space: Space, id: str) -> Response:
    episode = find_a(Episode, space, id)
    return view(request, space, "promote", episode=episode, text=suggested_text(episode))


@router.post("/episodes/{id}/promote", dependencies=_CHECKED)
def promote(request: Request, space: Writable, id: str, form: Filled) -> Response:
    lesson = library.promote.run(space, id, form.target, form.arguments()["text"])
    return _to_lesson(request, lesson, "add")


@router.get("/forget/{ids}")
def confirm_forgetting(request: Request, space: Space, ids: str) -> Response:
    items = list(by_id(space, ids.split(",")[:MOST_SELECTED]).values())
    return view(request, space, "forget", items=items)


@router.get("/merge/{ids}")
def choose_words(request: Request, space: Space, ids: str) -> Response:
    found = dict.fromkeys(find_a(Lesson, space, id) for id in ids.split(",")[:PAGE_ITEMS])
    return view(request, space, "merge", items=list(found))


@router.post("/experiences/{ids}/{verb}", dependencies=_CHECKED)
def act(request: Request, space: Writable, ids: str, verb: Verb, back: Text = "") -> Response:
    """Act on the experiences that the address names, and go back with a notice."""
    return _act(request, space, ids.split(","), verb, back)


@router.post("/selected/{verb}", dependencies=_CHECKED)
def act_on_selected(
    request: Request,
    space: Writable,
    verb: Verb,
    ids: Annotated[list[str] | None, Form()] = None,
    back: Text = "",
) -> Response:
    if not (ids := [id for given in ids or () for id in given.split(",")]):
        raise InputError("No row was selected. Go back, and tick some.")
    if verb in ("forget", "merge"):
        return RedirectResponse(link(request, f"/{verb}/{quote(','.join(ids))}", back=back), 303)
    return _act(request, space, ids, verb, back)


def _act(request: Request, space: Workspace, ids: list[str], verb: Verb, back: str) -> Response:
    back = local(back, link(request, "/lessons"))
    if verb == "forget":
        # What is gone already is passed over, since the form may have been sent twice.
        there = list(by_id(space, ids))
        if there and (rest := library.forget_many.run(space, there).still_said_by):
            back = link(request, "/remaining", ids=",".join(rest[:PAGE_ITEMS]), back=back)
        return _redirect(back, verb, ids)
    lessons = [find_a(Lesson, space, id) for id in ids]
    if verb == "share":
        if not may_share(request):
            raise InputError("Only a server that runs in the repository, with no tokens, shares.")
        shared = [one.lesson for one in share(space.settings, lessons) if not one.passed_over]
        library.activate_many.run(space, shared)  # it is kept
        return _redirect(back, verb, shared)
    before = [_state(space, lesson) for lesson in lessons]
    _CHANGES[verb](space, [lesson.id for lesson in lessons])
    lessons = [find_a(Lesson, space, id) for id in ids]
    after = [_state(space, lesson) for lesson in lessons]
    # Undoing must not reach an earlier change of a lesson that this left as it was.
    pairs = zip(lessons, before, after, strict=True)
    changed = list(dict.fromkeys(lesson.id for lesson, old, new in pairs if old != new))
    return _redirect(back, verb, changed) if changed else _redirect(back, "same", ids)


def _state(space: Workspace, lesson: Lesson) -> tuple[object, ...]:
    return lesson.id, lesson.namespace, lesson.version, last_change(space, lesson)


def _revert(space: Workspace, ids: list[str]) -> None:
    for lesson in (find_a(Lesson, space, id) for id in ids):
        last = last_change(space, lesson)
        changes = [(last.time, last.cause is Cause.UNDONE)] if last else []
        changes += [(edit.until, bool(edit.undoes)) for edit in lesson.versions[-1:]]
        if changes and not max(changes)[1]:  # the form may have been sent twice
            overview.revert(backend_of(space), lesson.id)


def _merge(space: Workspace, ids: list[str]) -> None:
    if len(set(ids)) > 1:  # the form may have been sent twice
        library.merge.run(space, ids[0], ids[1:])


_CHANGES: dict[Verb, Callable[[Workspace, list[str]], object]] = {
    "activate": lambda space, ids: overview.keep(backend_of(space), ids),
    "retire": library.retire_many.run,
    "revert": _revert,
    "pin": lambda space, ids: [library.edit.run(space, id, pin=True) for id in ids],
    "merge": _merge,
    "personal": lambda space, ids: [library.set_personal.run(space, id, True) for id in ids],
    "project": lambda space, ids: [library.set_personal.run(space, id, False) for id in ids],
}


def _to_lesson(request: Request, lesson: Lesson, done: str) -> Response:
    address = link(request, f"/lessons/{lesson.id}", back=request.query_params.get("back"))
    return _redirect(address, done, [lesson.id])


def _redirect(address: str, done: str, ids: list[str]) -> Response:
    page, mark, place = address.partition("#")
    notice = urlencode({"done": done, "changed": ",".join(ids)})
    return RedirectResponse(f"{page}{'&' if '?' in page else '?'}{notice}{mark}{place}", 303)


@router.get("/sign-in")
def ask(request: Request) -> Response:
    return render(request, "sign_in.html", problem=None, to="/")


@router.post("/sign-in", dependencies=[Depends(check_form)])
def sign_in(
    request: Request, token: Annotated[str, Form()] = "", to: Annotated[str, Form()] = ""
) -> Response:
    if not request.app.state.home.store.tokens.find(token.strip()):
        return render(
            request, "sign_in.html", 401, problem="That token is unknown or revoked.", to=to
        )
    response = RedirectResponse(local(to, "/"), 303)
    set_cookie(request, response, TOKEN_COOKIE, token.strip())
    return response


@router.post("/sign-out", dependencies=[Depends(check_form)])
def sign_out() -> Response:
    response = RedirectResponse("/", 303)
    response.delete_cookie(TOKEN_COOKIE)
    return response
