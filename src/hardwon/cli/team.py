"""The commands for a shared store: serve, tokens and authors."""

from pathlib import Path
from typing import Annotated

import typer

from hardwon.cli.describe import show_forgotten
from hardwon.cli.session import Session, command
from hardwon.core.errors import InputError
from hardwon.core.records import Access, Token, checked_person

app = typer.Typer()
tokens = typer.Typer(help="Make, list and revoke the server's tokens.", no_args_is_help=True)
authors = typer.Typer(help="See who wrote what, or forget one's entries.", no_args_is_help=True)
app.add_typer(tokens, name="tokens")
app.add_typer(authors, name="authors")

Author = Annotated[str, typer.Argument(metavar="AUTHOR")]


@command(app)
def serve(
    session: Session,
    port: Annotated[int, typer.Option(min=0, max=65535, help="With 0, any free one.")] = 8600,
    host: Annotated[str, typer.Option(help="Any but loopback needs tokens.")] = "127.0.0.1",
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Another name that clients use.")
    ] = None,
    rate: Annotated[float, typer.Option(min=0.01, help="Requests a second, per client.")] = 100,
    tls_cert: Annotated[Path | None, typer.Option(metavar="FILE", help="For HTTPS.")] = None,
    tls_key: Annotated[Path | None, typer.Option(metavar="FILE", help="Its key.")] = None,
) -> None:
    """Serve the JSON API, MCP and a page to review what was learned.

    Example: hardwon serve --port 8600
    """
    if bool(tls_cert) != bool(tls_key):
        raise typer.BadParameter("Give both --tls-cert and --tls-key.")
    try:
        from hardwon.server import listen
        from hardwon.server.policy import Policy
    except ModuleNotFoundError as error:
        raise InputError(
            "This needs the extra `server`. In hardwon's folder: uv tool install '.[server]'"
        ) from error

    def announce(url: str) -> None:
        namespace = session.settings.namespace
        session.show({"url": url}, f"Serving {namespace} at {url}. The API is at {url}/docs.")

    policy = Policy(host, tuple(name.lower() for name in allow_host or ()), rate)
    tls = (tls_cert, tls_key) if tls_cert and tls_key else None
    listen.serve(session.space, policy, port, tls, announce)


@command(tokens)
def create(
    session: Session,
    author: Author,
    access: Annotated[Access, typer.Option(help="With write, it may also read.")] = "write",
) -> None:
    """Make a token for one author in one --namespace. Its secret is shown only now.

    Example: hardwon tokens create ana --namespace billing
    """
    space = session.space
    token, secret = space.store.tokens.issue(checked_person(author), space.namespace, access)
    session.warn(f"{_describe(token)}. Set it as HARDWON_TOKEN. It can't be shown again.")
    session.show({**vars(token), "token": secret}, secret)


@command(tokens, "list")
def list_tokens(session: Session) -> None:
    """List the tokens of every namespace.

    Example: hardwon tokens list
    """
    found = session.space.store.tokens.all()
    none = "No tokens. `hardwon tokens create AUTHOR` makes one."
    session.show(found, "\n".join(map(_describe, found)) or none)


@command(tokens)
def revoke(session: Session, id: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Refuse a token from now on, on every server.

    Example: hardwon tokens revoke 7f3a
    """
    if not (token := session.space.store.tokens.revoke(id)):
        raise InputError("No token has that id. `hardwon tokens list` has them.")
    session.show(token, _describe(token))


@command(authors, "list")
def list_authors(session: Session) -> None:
    """List who has written here, and how much.

    Example: hardwon authors list
    """
    found = [{"author": a, "experiences": n} for a, n in session.hardwon.authors().items()]
    lines = (f"{one['experiences']:>7,}  {one['author']}" for one in found)
    session.show(found, "\n".join(lines) or "No one has written here yet.")


@command(authors, "forget")
def forget_author(session: Session, author: Author) -> None:
    """Erase all that one person, and their agents, wrote in this namespace.

    Example: hardwon authors forget ana
    """
    show_forgotten(session, session.hardwon.forget_author(author))


def _describe(token: Token) -> str:
    state = f", revoked on {token.revoked[:10]}" if token.revoked else ""
    return f"Token {token.id}: {token.author} may {token.access} {token.namespace}{state}"
