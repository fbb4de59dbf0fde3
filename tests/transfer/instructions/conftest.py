import pytest

from tests.support.agent import enter_repository, write
from tests.support.instructions import MODEL, TEXT
from tests.support.project import commit


@pytest.fixture(autouse=True)
def repository(monkeypatch, clean_environment):
    monkeypatch.setenv("HARDWON_EMBEDDER", "none")
    enter_repository()
    write("CLAUDE.md", TEXT)
    commit()


@pytest.fixture
def accepted(cli, hw):
    """The id of the rule against yarn. Every rule of the file is accepted."""
    cli("import", "CLAUDE.md", *MODEL)
    cli("lessons", "activate", "--source", "CLAUDE.md", "--yes")
    return hw.lessons()[0].id
