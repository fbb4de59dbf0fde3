"""Who a request is from, and the one namespace that it may touch."""

import re
from dataclasses import dataclass, replace
from datetime import timedelta
from urllib.parse import unquote

from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection

from hardwon.core.clock import ago
from hardwon.core.records import OPERATOR, Access, Token, checked_person
from hardwon.store.workspace import Caller, Workspace

TOKEN_COOKIE = "hardwon_token"


@dataclass(frozen=True)
class Identity:
    home: Workspace
    """The server's own."""
    token: Token | None
    request: HTTPConnection

    @property
    def access(self) -> Access:
        return self.token.access if self.token else "write"

    def space(self, needed: Access, namespace: str | None = None) -> Workspace:
        """Check the request's rights, and return its workspace.

        The body or query may name a namespace.
        """
        named = {*self.request.query_params.getlist("namespace"), namespace} - {None}
        if self.token and named - {self.token.namespace}:
            raise HTTPException(403, f"This token is for the namespace {self.token.namespace}.")
        if len(named) > 1:
            raise HTTPException(400, "The request names two namespaces.")
        if needed == "write" and self.access != "write":
            raise HTTPException(403, "This token may only read.")
        if self.token:
            namespace, author = self.token.namespace, self.token.author
        else:
            claimed = unquote(self.request.headers.get("hardwon-author", OPERATOR))
            namespace, author = next(iter(named), None), checked_person(claimed)
        settings = replace(self.home.settings.within(namespace), author=author, also_recall=())
        return replace(self.home, settings=settings, is_served=True)

    def caller(self) -> Caller:
        headers = self.request.headers
        age = re.fullmatch(r"[0-9]{1,8}(?:\.[0-9]+)?", headers.get("hardwon-age", ""))
        waited = timedelta(seconds=float(age[0]) if age else 0)
        return Caller(
            has_token=self.token is not None,
            may_write=self.access == "write",
            idempotency_key=headers.get("idempotency-key"),
            # Dated on arrival, so that slow work on it can't make it newer than it is.
            queued_at=ago(waited) if waited else None,
        )

    def page_space(self, needed: Access) -> Workspace:
        """Return the page's workspace.

        With no token the user owns the store, and has personal lessons.
        """
        space = self.space(needed)
        if self.token:
            return space
        own = self.home.settings
        settings = replace(space.settings, also_recall=own.also_recall, author=own.author)
        return replace(space, settings=settings)

    @property
    def is_in_project(self) -> bool:
        """Whether the user owns the server, and is viewing the project that it runs in."""
        return not self.token and self.space("read").namespace == self.home.namespace


def identify(
    home: Workspace, request: HTTPConnection, secret: str | None, is_exposed: bool
) -> Identity | None:
    """Identify a request, or return None if it needs a token.

    Once any is issued, one always is needed.
    """
    tokens = home.store.tokens
    if token := tokens.find(secret) if secret else None:
        return Identity(home, token, request)
    return None if is_exposed or tokens.any_issued() else Identity(home, None, request)


def identity_of(request: HTTPConnection) -> Identity:
    identity: Identity = request.state.identity
    return identity
