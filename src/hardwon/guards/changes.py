"""Test guards on a set of changes, with no conversation: a commit, or a branch's own."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from hardwon.guards.call import Call, Write
from hardwon.guards.findings import Finding, ReadyGuard, at_call
from hardwon.guards.given import Given, GivenCheckout, GivenWork
from hardwon.guards.matching import search

Added = Mapping[str, Sequence[tuple[int, str]]]
"""Each changed file, with the number and the text of each line that it gains."""

# A call that makes each moment, for the hook's own engine to judge.
_CALLS = {
    "commit": "git commit -F message",
    "push": "git push",
    "pr": "gh pr create",
    "merge": "gh pr merge",
}


class Known(NamedTuple):
    """What is known of some changes, beside their files and lines."""

    moments: tuple[str, ...]
    branch: str | None = None
    has_messages: bool = False


class _Changed(GivenCheckout):
    message: str | None = None

    def text_of(self, path: str) -> str | None:
        return self.message


def testable(guard: ReadyGuard, known: Known) -> Iterator[ReadyGuard]:
    """Yield a guard for each trigger that changes can show, with the needs that they can."""
    for trigger in guard.triggers:
        is_moment = trigger.kind == "moment"
        kinds = {"changed", *["file"] * (not is_moment), *["branch"] * bool(known.branch)}
        kinds |= {"message"} if known.has_messages and trigger.pattern == "commit" else set()
        needs = tuple(need for need in guard.needs if _kind(need) in kinds)
        # "Never push" is for agents. A person's commit or push is no break of it.
        is_about_changes = needs if guard.needs else guard.conditions or not is_moment
        is_seen = (
            trigger.pattern in known.moments if is_moment else trigger.kind in ("path", "text")
        )
        if is_seen and is_about_changes and kinds.issuperset(map(_kind, guard.conditions)):
            yield guard._replace(triggers=(trigger,), needs=needs)


def in_files(
    guard: ReadyGuard, root: str, added: Added, known: Known
) -> Iterator[tuple[str, int | None, Finding]]:
    """Yield each file, and for a guard on text each line, that breaks a guard on edits."""
    work, [trigger] = GivenWork(_Changed(root, Given(known.branch, tuple(added)))), guard.triggers
    for path, lines in added.items():
        call = Call(
            "Edit", writes=(Write(path, "\n".join(text for _, text in lines)),), cwd=root, root=root
        )
        for found in (one for one in at_call([guard], call, work) if one.is_broken):
            matching = [
                at for at, text in lines if trigger.kind == "text" and search(trigger.pattern, text)
            ]
            yield from ((path, at or None, found) for at in matching or [0])


def at_moment(
    guard: ReadyGuard, root: str, files: Sequence[str], known: Known, message: str | None = None
) -> list[Finding]:
    """Return how committing or handing in these files would break a guard on a moment."""
    checkout = _Changed(root, Given(known.branch, tuple(files)))
    checkout.message = message
    call = Call("bash", _CALLS[guard.triggers[0].pattern], cwd=root, root=root)
    return [found for found in at_call([guard], call, GivenWork(checkout)) if found.is_broken]


def skipped_by(message: str) -> list[str]:
    """Return the ids, or their starts, that a commit's `Hardwon-Skip:` trailers name."""
    values = re.findall(r"(?im)^Hardwon-Skip:(.*)", message)
    return [id for value in values for id in re.findall(r"\b[0-9a-f]{4,16}\b", value)]


def _kind(term: str) -> str:
    return term.partition(":")[0]
