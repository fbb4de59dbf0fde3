"""Whether a guard's conditions hold at a moment, and which of its needs are unmet.

To add a kind, write its function and list it in `CONDITIONS` or `NEEDS`. What can't be told makes a
condition false and a need met, so that nothing is stopped on a guess.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hardwon.guards.globs import choices, fits
from hardwon.guards.matching import is_command, search
from hardwon.guards.programs import writes_of
from hardwon.guards.shell import Command, commands
from hardwon.guards.stakes import BRANCH_MOMENTS, Stakes
from hardwon.guards.state import Files

REREAD = "reread"
_NOT_KNOWN = ""
_MESSAGE_CHARS = 5000
_GIT_HOOKS = {"git commit": "pre-commit", "git push": "pre-push"}


class Unmet(NamedTuple):
    need: str
    """As it is written."""
    why: str
    """A sentence for the agent. It is empty if no one can tell whether the need is met."""


def values_of(kind: str, terms: Sequence[str]) -> list[str]:
    return [value for own, _, value in (term.partition(":") for term in terms) if own == kind]


def alternatives(value: str) -> list[str]:
    """Return the commands that would each meet a `ran:` need."""
    return [one.strip() for one in value.split("|")]


def hold(conditions: Sequence[str], stakes: Stakes) -> bool:
    """Whether one condition of each kind holds."""
    given = ((holds, values_of(kind, conditions)) for kind, holds in CONDITIONS.items())
    return all(any(holds(value, stakes) for value in values) for holds, values in given if values)


def unmet(needs: Sequence[str], conditions: Sequence[str], stakes: Stakes) -> Iterator[Unmet]:
    for need in needs:
        kind, _, value = need.partition(":")
        if (why := NEEDS[kind](value, stakes, values_of("changed", conditions))) is not None:
            yield Unmet(need, why)


def _if_input(pattern: str, stakes: Stakes) -> bool:
    return search(pattern, stakes.call.command or stakes.call.arguments)


def _if_file(pattern: str, stakes: Stakes) -> bool:
    return any(search(pattern, stakes.call.absolute(one.path)) for one in writes_of(stakes.call))


def _if_message(pattern: str, stakes: Stakes) -> bool:
    text = stakes.message.text[:_MESSAGE_CHARS]
    return bool(text and re.search(pattern, text))


def _if_branch(glob: str, stakes: Stakes) -> bool:
    return any(fits(branch, one) for branch in stakes.branches for one in choices(glob))


def _if_changed(glob: str, stakes: Stakes) -> bool:
    return bool(stakes.matching([glob], stakes.files or set()))


def _ran(value: str, stakes: Stakes, globs: Sequence[str]) -> str | None:
    def is_wanted(command: Command) -> bool:
        return any(is_command(one, command) for one in alternatives(value))

    def at_stake(files: Files) -> Files:
        return stakes.matching(globs, files) if globs else files

    before, named = stakes.moment.before, " or ".join(f"`{one}`" for one in alternatives(value))
    in_line = [at for at, command in enumerate(before) if is_wanted(command)]
    written = at_stake(stakes.written_by(before[in_line[-1] + 1 :] if in_line else before))
    if in_line and not written:
        return None
    if stakes.files is None:
        return _NOT_KNOWN
    files = at_stake(stakes.files)
    last = stakes.checkout.last_run(is_wanted, files)
    changed = (written & files) | (last.changed_since if last and not in_line else set())
    if not last:
        return _NOT_KNOWN
    if not changed and (in_line or (last.has_run and not last.has_failed)):
        return None
    if _git_runs_it(stakes, is_wanted, files):
        return None
    if changed:
        return f"{named} has not run since {_listed(changed)} changed."
    return (
        f"The last command line that ran {named} failed."
        if last.has_run
        else f"{named} has not run."
    )


def _git_runs_it(stakes: Stakes, is_wanted: Callable[[Command], bool], files: Files) -> bool:
    """Whether git's own hook is about to run a command, or at a turn's end, has just done so."""
    name = None if stakes.parsed.has("--no-verify") else _GIT_HOOKS.get(stakes.parsed.name)
    if stakes.moment.name == "finish" and files.isdisjoint(stakes.checkout.uncommitted()):
        name = _GIT_HOOKS["git commit"]
    return any(map(is_wanted, commands(stakes.checkout.git_hook(name)))) if name else False


def _changed(glob: str, stakes: Stakes, _: Sequence[str]) -> str | None:
    is_of_branch = stakes.moment.name in BRANCH_MOMENTS
    if stakes.matching([glob], stakes.files or set()):
        return None
    if stakes.files is None or (is_of_branch and not stakes.checkout.knows_whole_branch()):
        return _NOT_KNOWN
    is_commit = stakes.moment.name == "commit"
    where = "this branch" if is_of_branch else "this commit" if is_commit else "this turn"
    return f"There is no change to {glob} in {where}."


def _message(pattern: str, stakes: Stakes, _: Sequence[str]) -> str | None:
    if _if_message(pattern, stakes):
        return None
    why = f"The message does not match the pattern `{pattern}`."
    return why if stakes.message.is_whole else _NOT_KNOWN


def _committed(_: str, stakes: Stakes, __: Sequence[str]) -> str | None:
    own = stakes.files if stakes.moment.name == "commit" else None
    left = stakes.checkout.uncommitted() - stakes.committed_earlier - (own or set())
    return f"The changes to {_listed(left)} are not committed." if left else None


def _reread(_: str, __: Stakes, ___: Sequence[str]) -> str:
    return "Check your work against this rule."


def _listed(files: Files) -> str:
    first, *others = sorted(files)
    more = f"{len(others)} more files" if others[1:] else "".join(others)
    return f"{first} and {more}" if more else first


CONDITIONS: dict[str, Callable[[str, Stakes], bool]] = {
    "input": _if_input,
    "file": _if_file,
    "message": _if_message,
    "branch": _if_branch,
    "changed": _if_changed,
}
"""Those that need no git come first."""

NEEDS: dict[str, Callable[[str, Stakes, Sequence[str]], str | None]] = {
    "ran": _ran,
    "changed": _changed,
    "message": _message,
    "committed": _committed,
    REREAD: _reread,
}
"""Each is given its value, the stakes, and the globs of the guard's `changed:` conditions.

It returns None if it is met, and otherwise why not.
"""
