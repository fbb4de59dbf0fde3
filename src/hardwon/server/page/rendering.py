"""Fill a template, with every text escaped, and protect its forms."""

import re
import secrets
from typing import Annotated
from urllib.parse import urlencode

import jinja2
from fastapi import Form
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from hardwon.text.fence import printable

_CSRF_COOKIE = "hardwon_csrf"
_CSRF = re.compile(r"[0-9a-f]{32}")

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)


def render(request: Request, template: str, status: int = 200, **values: object) -> Response:
    csrf = request.cookies.get(_CSRF_COOKIE, "")
    csrf = csrf if _CSRF.fullmatch(csrf) else secrets.token_hex(16)
    shared = {
        "csrf": csrf,
        "path": request.scope["path"],
        "asked": dict(request.query_params),
        "link": lambda path, **query: link(request, path, **query),
    }
    html = _templates.get_template(template).render(shared | values)
    response = HTMLResponse(html.encode(errors="replace"), status)
    set_cookie(request, response, _CSRF_COOKIE, csrf)
    return response


def link(request: Request, path: str, **query: str | None) -> str:
    """To another page of the same namespace."""
    wanted = {"namespace": request.query_params.get("namespace"), **query}
    return f"{path}?{urlencode({k: v for k, v in wanted.items() if v})}".removesuffix("?")


def set_cookie(request: Request, response: Response, name: str, value: str) -> None:
    is_secure = request.scope["scheme"] == "https"
    response.set_cookie(name, value, httponly=True, samesite="lax", secure=is_secure)


def check_form(request: Request, csrf: Annotated[str, Form()] = "") -> None:
    """A form must give back what the cookie holds, which no other site can read."""
    expected = request.cookies.get(_CSRF_COOKIE, "")
    if not expected or not secrets.compare_digest(csrf.encode(), expected.encode()):
        raise HTTPException(403, "This form has expired. Go back, reload the page and try again.")
