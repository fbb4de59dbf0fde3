import shutil
import tempfile

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.support.browser import page_at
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


QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as home:
        options = {"executable_path": chromium, "args": QUIET, "env": {"HOME": home}}
        with playwright.chromium.launch(**options) as browser:
            yield browser


@pytest.fixture
def page(browser, url):
    with page_at(browser, url) as page:
        yield page
