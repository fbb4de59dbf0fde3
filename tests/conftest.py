"""Every test runs in an empty home, in a folder of its own, with none of the user's settings."""

import inspect
import os

import pytest
from huggingface_hub.constants import HF_HUB_CACHE
from hypothesis import HealthCheck, settings

from hardwon import Hardwon
from hardwon.core.config.settings import DEFAULT_EMBEDDER
from hardwon.core.config.trust import config_folder
from hardwon.models.embedder import Embedder
from tests.support.command import Command
from tests.support.model_server import ModelServer
from tests.support.outside import tool
from tests.support.postgres import Cluster, sql
from tests.support.serving import serving

KEPT = ("PATH", "SYSTEMROOT", "TMPDIR", "PYTEST_")
NO_SKIPS = bool(os.environ.get("HARDWON_TEST_NO_SKIPS"))

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart():
    Embedder(DEFAULT_EMBEDDER).embed(["Fetched once, while the network's settings are still here."])


def pytest_generate_tests(metafunc):
    """The conformance suite: a marked test runs on each store, unless it reads SQLite's folder."""
    marker = metafunc.definition.get_closest_marker("conformance")
    own = inspect.signature(metafunc.function).parameters
    if marker and "address" in metafunc.fixturenames and "store" not in own:
        metafunc.parametrize("address", ["sqlite", "postgres", *marker.args], indirect=True)


def pytest_collection_modifyitems(items):
    """Start the slow tests first, so that the run doesn't end with one worker busy."""
    items.sort(key=lambda item: not item.get_closest_marker("slow"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if NO_SKIPS and report.skipped:
        report.outcome, report.longrepr = "failed", f"No test may skip here: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def clean_environment(tmp_path_factory, tmp_path, monkeypatch):
    for name in list(os.environ):
        if not name.startswith(KEPT):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("HF_HUB_CACHE", HF_HUB_CACHE)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("LANG", "C.UTF-8")
    # Starting numpy's threads costs each of the tests' many processes a fifth of a second.
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture(scope="session")
def cluster():
    with Cluster(tool("postgres/bin"), "fsync=off") as running:
        yield running


@pytest.fixture
def postgres(cluster):
    """The address of an empty database."""
    url = cluster.new_database()
    yield url
    sql(cluster.url(), f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


@pytest.fixture
def address(request, store):
    """Where `hw`, `cli` and `modelled` keep things. See `pytest_generate_tests`."""
    kind = getattr(request, "param", "sqlite")
    if kind == "served":
        with serving(store) as url:
            yield url
    else:
        yield store if kind == "sqlite" else request.getfixturevalue("postgres")


@pytest.fixture
def hw(address):
    with Hardwon(address) as hardwon:
        yield hardwon


@pytest.fixture
def cli(address):
    return Command(address)


@pytest.fixture
def server(monkeypatch, clean_environment):
    # The deadline covers importing a provider's client, which is slow on a busy machine.
    config_folder().mkdir(parents=True)
    (config_folder() / "config.toml").write_text("recall_deadline = 60")
    with ModelServer() as running:
        monkeypatch.setenv("HARDWON_BASE_URL", f"{running.url}/v1")
        yield running


@pytest.fixture
def modelled(address, server):
    """The same store as `hw`, with a scripted model behind the real client."""
    with Hardwon(address, "openai-compatible:scripted") as hardwon:
        yield hardwon
