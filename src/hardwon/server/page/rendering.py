"""Fill a template, with every text escaped, and protect its forms."""

import re
import secrets
from typing import Annotated
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Form
from markdown_it import MarkdownIt
from markupsafe import Markup
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from hardwon.core.text.fence import printable
from hardwon.guards.sentences import sentence
from hardwon.guards.triggers import CONDITION_FORMS, NEED_FORMS, TRIGGER_FORMS
from hardwon.rules.story import WHAT_HAPPENED
from hardwon.rules.verdict import describe_effect

_CSRF_COOKIE = "hardwon_csrf"
_HEADLINE_CHARS = 120
_LOCAL_ADDRESS = re.compile(r"/(?![/\\])[!-~]*")
_CSRF = re.compile(r"[0-9a-f]{32}")

_templates = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    finalize=lambda value: printable(value) if type(value) is str else value,
)
# No stored text may be markup, load an image, or hide where a link leads.
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table")
_markdown.disable(["image", "link", "autolink", "reference"])
_templates.filters |= {"sentence": sentence, "fared": describe_effect}
_templates.globals["what_happened"] = WHAT_HAPPENED
_templates.globals["forms"] = {
    "triggers": TRIGGER_FORMS,
    "conditions": CONDITION_FORMS,
    "needs": NEED_FORMS,
}
_templates.filters["markdown"] = lambda text: Markup(_markdown.render(printable(text)))


def headline(text: str) -> str:
    """Return a short title for a text: its first line, without Markdown's marks."""
    first = next(filter(str.strip, text.splitlines()), "").strip()
    plain = re.sub(r"^(?:#+|[-*>]) +|\*\*|`", "", first)
    return plain if len(plain) <= _HEADLINE_CHARS else f"{plain[:_HEADLINE_CHARS].rstrip()}…"


def render(request: Request, template: str, status: int = 200, **values: object) -> Response:
    csrf = request.cookies.get(_CSRF_COOKIE, "")
    csrf = csrf if _CSRF.fullmatch(csrf) else secrets.token_hex(16)
    shared = {
        "csrf": csrf,
        "path": request.scope["path"],
        "asked": dict(request.query_params),
        "here": address_of(request),
        "back": local(request.query_params.get("back", ""), ""),
        "headline": headline,
        "link": lambda path, /, **query: link(request, path, **query),
    }
    html = _templates.get_template(template).render(shared | values)
    response = HTMLResponse(html.encode(errors="replace"), status)
    set_cookie(request, response, _CSRF_COOKIE, csrf)
    return response


def link(request: Request, path: str, /, **query: str | None) -> str:
    """Return a link to another page of the same namespace."""
    wanted = {"namespace": request.query_params.get("namespace"), **query}
    return f"{path}?{urlencode({k: v for k, v in wanted.items() if v})}".removesuffix("?")


def address_of(request: Request) -> str:
    """Return the page's own address, without the notice of what was just done."""
    query = {k: v for k, v in request.query_params.items() if k not in ("done", "changed")}
    return f"{quote(request.scope['path'])}?{urlencode(query)}".removesuffix("?")


def local(address: str, otherwise: str) -> str:
    """Return an address that a form or a link gave, unless it leads to another site."""
    return address if _LOCAL_ADDRESS.fullmatch(address) else otherwise


def set_cookie(request: Request, response: Response, name: str, value: str) -> None:
    is_secure = request.scope["scheme"] == "https"
    response.set_cookie(name, value, httponly=True, samesite="lax", secure=is_secure)


def check_form(request: Request, csrf: Annotated[str, Form()] = "") -> None:
    """Refuse a form unless it gives back the CSRF cookie's value, which no other site can read."""
    expected = request.cookies.get(_CSRF_COOKIE, "")
    if not expected or not secrets.compare_digest(csrf.encode(), expected.encode()):
        raise HTTPException(403, "This form has expired. Go back, reload the page and try again.")
