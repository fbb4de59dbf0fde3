"""Say why a request failed: as JSON to a program, and as a page to a person."""

import logging

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from hardwon.core.errors import HTTP_STATUS, HardwonError, StoreError
from hardwon.core.json_files import to_json
from hardwon.server.page.rendering import address_of, render

_log = logging.getLogger("uvicorn.error")


def is_for_programs(request: Request) -> bool:
    path: str = request.scope["path"]
    return path.split("/")[1:2] in (["v1"], ["mcp"], ["metrics"], ["health"], ["openapi.json"])


def refusal(request: Request, error: Exception) -> Response:
    status, cause = _told(error)
    if is_for_programs(request):
        response = Response(to_json({"error": cause}), status, media_type="application/json")
    elif status == 401:
        wanted = address_of(request) if request.method == "GET" else "/"
        response = render(request, "sign_in.html", status, problem=None, to=wanted)
    else:
        response = render(request, "problem.html", status, cause=cause)
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


def _told(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return 422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}."
    if isinstance(error, StoreError):  # its message names the database, which is no client's affair
        _log.error("%s", error)
        return 503, "Its store can't be used now. The server's log says why."
    if isinstance(error, HardwonError):
        return next(code for kind, code in HTTP_STATUS.items() if isinstance(error, kind)), str(
            error
        )
    return 500, "The server failed. Its log says why."
