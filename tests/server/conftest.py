import httpx
import pytest

from tests.support.serving import serving


@pytest.fixture
def url(store):
    with serving(store) as served:
        yield served


@pytest.fixture
def http(url):
    with httpx.Client(base_url=url, timeout=60) as client:
        yield client


@pytest.fixture
def issue(cli):
    """Make a token, and give its secret."""

    def issue(author, namespace="team", access="write"):
        flags = ("--namespace", namespace, "--access", access)
        return cli.json("tokens", "create", author, *flags)["token"]

    return issue
