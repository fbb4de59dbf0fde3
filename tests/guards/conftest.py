import pytest

from tests.support.agent import Agent, HookedAgent, enter_repository


@pytest.fixture
def repository(monkeypatch, clean_environment):
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    enter_repository()


@pytest.fixture
def agent(repository, hw):
    return Agent(hw)


@pytest.fixture
def hooked(repository, cli):
    return HookedAgent(cli)
