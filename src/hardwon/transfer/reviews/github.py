"""Read a repository's review comments through the user's own `gh`."""

import re
import shutil
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from urllib.parse import quote

from hardwon.core import processes
from hardwon.core.errors import HardwonError, InputError
from hardwon.core.json_files import parse_json, validated

_REPOSITORY = "repos/{owner}/{repo}"
_SECONDS, _LONGEST_WAIT, _TRIES = 60, 60, 3
# These are the best guess at write access, for a user whom GitHub won't tell.
_OF_THE_TEAM = ("OWNER", "MEMBER", "COLLABORATOR")


@dataclass(frozen=True)
class User:
    login: str
    type: str = "User"


@dataclass(frozen=True)
class Comment:
    id: int
    body: str
    html_url: str
    created_at: datetime
    path: str = ""
    user: User | None = None
    author_association: str = "NONE"


@dataclass(frozen=True)
class _Reply:
    status: int
    headers: dict[str, str]
    body: str


class GitHub:
    def __init__(self) -> None:
        if not shutil.which("gh"):
            raise InputError("This needs GitHub's `gh`, signed in with `gh auth login`.")
        self._permissions: dict[str, str | None] = {}

    def pages(self, since: str) -> Iterator[list[Comment]]:
        """Yield the comments that were written or edited since a time, by their ids."""
        for page in count(1):
            query = f"per_page=100&page={page}" + f"&since={quote(since)}" * bool(since)
            reply = _ask(f"{_REPOSITORY}/pulls/comments?{query}")
            if reply.status != 200:
                raise InputError(f"GitHub answered {reply.status}: {reply.body[:200]}")
            yield validated(
                "GitHub's reply", list[Comment], parse_json(reply.body, "GitHub's reply")
            )
            if 'rel="next"' not in reply.headers.get("link", ""):
                return

    def is_by_a_writer(self, comment: Comment) -> bool:
        """Whether a person wrote a comment, and they may push to the repository."""
        if not (user := comment.user) or user.type != "User" or user.login.endswith("[bot]"):
            return False
        if user.login not in self._permissions:
            reply = _ask(f"{_REPOSITORY}/collaborators/{quote(user.login, safe='')}/permission")
            given = parse_json(reply.body, "GitHub's reply") if reply.status == 200 else None
            self._permissions[user.login] = (
                given.get("permission") if isinstance(given, dict) else None
            )
        if permission := self._permissions[user.login]:
            return permission in ("admin", "maintain", "write")
        return comment.author_association in _OF_THE_TEAM

    @property
    def has_guessed(self) -> bool:
        return None in self._permissions.values()


def _ask(path: str) -> _Reply:
    """Make one request. A short rate limit is waited out, and a long one is an error."""
    for tries_left in reversed(range(_TRIES)):
        reply = _request(path)
        if (wait := _seconds_to_wait(reply)) is None:
            break
        if wait > _LONGEST_WAIT or not tries_left:
            raise HardwonError(
                f"GitHub's rate limit is reached. Run this again in {wait // 60 + 1} min, "
                "and it goes on from where it stopped."
            )
        time.sleep(wait)
    return reply


def _request(path: str) -> _Reply:
    plain = {"NO_COLOR": "1", "CLICOLOR_FORCE": None, "GH_FORCE_TTY": None, "GH_PAGER": ""}
    done = processes.run(["gh", "api", "--include", path], "", _SECONDS, environment=plain)
    head, _, body = done.output.replace("\r\n", "\n").partition("\n\n")
    if not (status := re.match(r"HTTP/\S+ (\d+)", head)) or int(status[1]) >= 500:
        raise HardwonError(f"gh failed: {done.errors.strip()[:400] or 'it gave no answer in time'}")
    fields = (line.partition(": ") for line in head.splitlines()[1:])
    return _Reply(int(status[1]), {name.lower(): value for name, _, value in fields}, body)


def _seconds_to_wait(reply: _Reply) -> int | None:
    if reply.status not in (403, 429):
        return None
    after, reset = (reply.headers.get(name, "") for name in ("retry-after", "x-ratelimit-reset"))
    if after.isdecimal():
        return int(after)
    if reply.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
        return max(int(reset) - int(time.time()), 0) + 1
    return _LONGEST_WAIT if reply.status == 429 or "rate limit" in reply.body else None
