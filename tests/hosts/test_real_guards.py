"""With each real agent CLI, a commit waits for its check, and a turn is sent back once."""

import os
from pathlib import Path

import pytest

from tests.support.agent import AUTHOR, FILES, write
from tests.support.hosts import SETUPS, say, shell_call, use
from tests.support.model_server import ModelServer
from tests.support.outside import offline
from tests.support.project import commit, git

pytestmark = pytest.mark.slow

COMMIT = "git add api && git commit -m 'Add users'"
SENT_BACK = "`make test` has not run since api/user.go changed."


@pytest.mark.parametrize("host", SETUPS)
@offline
def test_commit_is_stopped_until_its_check_has_run_and_the_turn_is_sent_back_once(
    cli, hw, monkeypatch, host
):
    Path("project").mkdir()
    os.chdir("project")
    for name, value in AUTHOR.items():
        monkeypatch.setenv(name, value)
    with ModelServer() as server:
        use(host, server, monkeypatch)
        for path, text in FILES.items():
            write(path, text)
        commit()
        cli("install", host)
        hw.teach("Lint first.", on=["commit"], if_=["changed:*.go"], needs=["ran:make lint"])
        hw.teach(
            "Always run the tests.", on=["finish"], if_=["changed:*.go"], needs=["ran:make test"]
        )
        lines = ("echo more >> api/user.go", COMMIT, "make lint", COMMIT)
        server.says(*(shell_call(host, line) for line in lines), "Done.")
        say(host, "from now on, use tabs")

    *_, stopped, _, committed, sent_back = texts = [request.text for request in server.requests]
    assert len(texts) == 6 and "`make lint` has not run since api/user.go changed." in stopped
    assert git("log", "--format=%s").split("\n") == ["Add users", "Change", ""]
    assert SENT_BACK in sent_back and SENT_BACK not in committed
    assert cli.settled() and hw.stats().messages == 1
    assert [lesson.source for lesson in hw.lessons()] == ["taught", "taught", "said"]
    hw.teach("Test first.", on=["commit"], needs=["ran:make test"])
    found = {rule.text: (rule.broken, rule.applied) for rule in hw.audit().rules}
    assert found == {"Lint first.": (0, 1), "Test first.": (1, 1), "Always run the tests.": (1, 1)}
    cli.store = Path("../fresh")
    assert [x["text"] for x in cli.json("import", "--history", host)["found"]] == [
        hw.lessons()[2].text
    ]
