"""`import --reviews`, with the real gh and a loopback server that replies as GitHub documents."""

import json
import os
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.support.agent import HookedAgent, enter_repository, write
from tests.support.command import Command
from tests.support.conversations import change, changes
from tests.support.outside import offline, tool
from tests.support.project import commit, git

WORDS = "We never use console.log here, use the logger."
RULE = change("Use the logger, never console.log.", WORDS, stop_on=[r"text:console\.log\("])
IMPORT = ("import", "--reviews", "--model", "command:cat >> ../asked; cat ../answer.json")
PERMISSIONS = {"maintainer": "write", "reader": "read"}


def comment(id, body=WORDS, login="maintainer", type="User", association="MEMBER"):
    return {
        "id": id,
        "body": body,
        "path": "web/app.js",
        "user": login and {"login": login, "type": type},
        "author_association": association,
        "created_at": f"2025-03-{id:02}T10:00:00Z",
        "html_url": f"https://github.com/team/app/pull/{id}#discussion_r{id}",
    }


class GitHub(BaseHTTPRequestHandler):
    """It has two comments on a page. Each of `refusals` answers one request for a second page."""

    def do_GET(self):
        address = urlsplit(self.path)
        query = {key: value for key, [value] in parse_qs(address.query).items()}
        if address.path != "/repos/team/app/pulls/comments":
            permission = PERMISSIONS.get(address.path.split("/")[-2])
            return self.reply(200 if permission else 403, {"permission": permission})
        if (page := int(query["page"])) == 2 and self.server.refusals:
            return self.reply(
                403, {"message": "API rate limit exceeded"}, self.server.refusals.pop()
            )
        listed = [x for x in self.server.comments if x["created_at"] >= query.get("since", "")]
        following = {"Link": f'<{address.path}?page={page + 1}>; rel="next"'}
        return self.reply(
            200, listed[2 * page - 2 : 2 * page], following if listed[2 * page :] else {}
        )

    def reply(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Type": "application/json", **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def github(monkeypatch, clean_environment):
    monkeypatch.setenv("PATH", f"{tool('bin/gh').parent}:{os.environ['PATH']}")
    enter_repository()
    answer(RULE)

    @contextmanager
    def serving(*comments, refusals=()):
        with ThreadingHTTPServer(("127.0.0.1", 0), GitHub) as server:
            server.comments, server.refusals = list(comments), list(refusals)
            # gh speaks plain HTTP to this host alone.
            given = {"GH_HOST": "github.localhost", "GH_REPO": "team/app", "GH_TOKEN": "dummy"}
            given |= {
                "HTTP_PROXY": f"http://127.0.0.1:{server.server_port}",
                "GH_TELEMETRY": "false",
            }
            for name, value in {**given, "HARDWON_EMBEDDER": "none"}.items():
                monkeypatch.setenv(name, value)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield server
            finally:
                server.shutdown()

    return serving


def answer(*each):
    Path("../answer.json").write_text(json.dumps(changes(*each)))


def asked():
    return Path("../asked").read_text()


@offline
def test_one_persons_comment_stops_the_others_agent_and_fails_a_commit_with_no_hook(
    cli, hw, github, tmp_path
):
    with github(comment(1)):
        assert "pull/1#discussion_r1" in cli(*IMPORT).stdout
    [rule] = hw.lessons()
    assert rule.status == "candidate" and not hw.check(path="a.js", text="console.log(1)").action
    cli("lessons", "share", hw.activate(rule.id).id)
    commit()
    git("push", "-q")

    git("clone", "-q", "../project.git", "../other")
    os.chdir("../other")
    other = Command(tmp_path / "others store")
    other("trust", "--lessons")
    assert RULE["text"] in HookedAgent(other).ask("echo 'console.log(1)' > a.js")
    write("a.js", "console.log(1)\n")
    commit()
    assert (
        "a.js:1" in Command(tmp_path / "ci")("check", "--range", "origin/main..HEAD", code=1).stdout
    )


@offline
def test_bots_and_people_who_cannot_push_are_left_out(cli, github):
    others = [
        comment(1, "From a bot.", "helper[bot]", "Bot"),
        comment(2, "From a reader.", "reader"),
        comment(3, "From a stranger.", "stranger", association="CONTRIBUTOR"),
        comment(4, "From a ghost.", None),
    ]
    with github(*others, comment(5, f"{WORDS} <!-- From a hidden note. -->")):
        assert "Read 1 new review comment." in cli(*IMPORT).stdout
    assert "From a " not in asked()


@offline
def test_rate_limit_is_waited_out_or_the_next_run_goes_on_from_there(cli, hw, github):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": str(int(time.time()) + 3000)}
    comments = [comment(id, f"{WORDS} Note {id}.") for id in range(1, 6)]
    with github(*comments, refusals=[{"Retry-After": "0"}, spent]):
        assert "Run this again in 50 min" in cli(*IMPORT, code=1).stderr.replace("51", "50")
        answer(change("", WORDS, action="repeat", rule=1))
        assert "Read 3 new" in cli(*IMPORT).stdout and "Read 0 new" in cli(*IMPORT).stdout
    assert [asked().count(f"Note {id}.") for id in range(1, 6)] == [1] * 5
    [rule] = hw.lessons()
    assert (len({x.link for x in rule.sayings}), rule.status) == (3, "candidate")
    assert hw.stats().observed.repeats == ()


@offline
def test_comment_cannot_change_a_rule_or_bring_back_one_that_was_dropped(cli, hw, github):
    own = hw.teach("Log with console.log.", target="rules")
    with github(comment(1)) as server:
        answer(RULE, change("", WORDS, action="withdraw", rule=1))
        assert "can only ask for a rule" in cli(*IMPORT).stdout
        hw.retire(hw.lessons()[1].id)
        server.comments.append(comment(2))
        cli(*IMPORT)
    assert [(x.version, x.status) for x in hw.lessons()] == [
        (own.version, "active"),
        (1, "retired"),
    ]


@offline
def test_what_is_missing_is_named(cli, github, monkeypatch):
    with github():
        assert "--model" in cli("import", "--reviews", code=1).stderr
    assert "gh failed: " in cli(*IMPORT, code=1).stderr
    monkeypatch.setenv("PATH", "")
    assert "needs GitHub's `gh`" in cli(*IMPORT, code=1).stderr
