"""Find the acts in a call, however they are spelled: a commit, a push, and so on."""

import functools
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from hardwon.guards.call import Call
from hardwon.guards.programs import Parsed, does_nothing, parse
from hardwon.guards.shell import Command, commands
from hardwon.guards.state import TRUNKS, Checkout

MomentName = Literal["commit", "push", "pr", "merge", "release", "finish"]
MOMENTS: tuple[str, ...] = get_args(MomentName)

# How a command opens, without its flags, for each moment.
_COMMANDS: dict[MomentName, tuple[str, ...]] = {
    "commit": ("git commit", "git merge", "git cherry-pick", "git revert", "git am", "git rebase"),
    "push": ("git push",),
    "pr": ("gh pr create", "gh pr new", "glab mr create", "hub pull-request"),
    "merge": ("git merge", "gh pr merge", "glab mr merge"),
    "release": (
        *(f"{name} publish" for name in ("npm", "pnpm", "yarn", "yarn npm", "bun", "changeset")),
        *(f"{name} publish" for name in ("cargo", "uv", "poetry", "hatch", "pdm", "flit", "vsce")),
        *("twine upload", "gem push", "goreleaser release", "git push"),
        *("gh release create", "glab release create"),
    ),
}
# How a tool's name ends, as in `mcp__github__create_pull_request`.
_TOOLS: dict[MomentName, tuple[str, ...]] = {
    "pr": ("create_pull_request", "create_merge_request"),
    "merge": ("merge_pull_request", "merge_merge_request"),
    "release": ("create_release",),
}
_GIVE_UP = ("--abort", "--quit", "--skip", "--snapshot", "--disable-auto")
_MAKE_NO_COMMIT = ("--no-commit", "--ff-only", "--squash")


class Moment(NamedTuple):
    """A place in a call at which a guard may apply."""

    name: MomentName | Literal[""]
    """Empty for one that a trigger of another kind has matched."""
    folder: str = ""
    """From the call's own."""
    command: Command | None = None
    before: tuple[Command, ...] = ()
    """The commands that come earlier in the same line."""


class Ref(NamedTuple):
    """What a push sends, and the name that it gets."""

    source: str
    name: str
    is_tag: bool = False


def may_have(call: Call) -> list[str]:
    """Return the moments that a call may have, going by its words alone. It needs no parser."""
    words = set(re.findall(r"[\w-]+", re.sub(r"[\"'\\]", "", call.command.lower())))
    said = (n for n, each in _COMMANDS.items() if any(words >= {*one.split()} for one in each))
    return [*said, *_of_tool(call)]


@functools.lru_cache(maxsize=16)
def moments(call: Call) -> tuple[Moment, ...]:
    """Return what may be a moment in a call, in order. `really_is` has the last word."""
    line = commands(call.command) if may_have(call) else ()
    found = (
        Moment(name, parse(command).folder, command, line[:at])
        for at, command in enumerate(line)
        for name in _of_command(command)
    )
    return (*found, *map(Moment, _of_tool(call)))


def really_is(moment: Moment, checkout: Checkout) -> bool:
    """Whether a command is that moment, where this depends on what its names stand for."""
    parsed = parse(moment.command) if moment.command else None
    if parsed and (parsed.name, moment.name) == ("git push", "release"):
        sends_tags = parsed.has("--tags", "--follow-tags")
        has_a_tag = sends_tags or any(ref.is_tag and ref.source for ref in pushed(moment, checkout))
        return has_a_tag and not parsed.has("--delete")
    if parsed and parsed.name == "git merge":
        if moment.name == "merge":  # bringing the default branch in is not the branch's merge
            return bool(parsed.operands) and not all(map(checkout.is_trunk, parsed.operands))
        own = f"/{branch_at(moment, checkout)}"  # catching up with its remote makes no commit
        return not any(one.endswith(own) for one in parsed.operands)
    return True


def branch_at(moment: Moment, checkout: Checkout) -> str | None:
    """Return the branch that is checked out when a line gets to a moment."""
    return _switched_to(moment) or checkout.branch()


def pushed(moment: Moment, checkout: Checkout) -> list[Ref]:
    """Return what a `git push` sends. With no branch named, the checkout says where it goes."""
    parsed = parse(moment.command or Command(("",)))
    if specs := [one.lstrip("+") for one in parsed.operands[1:] if one != "tag"]:
        return [_ref(spec, moment, checkout) for spec in specs]
    if parsed.has("--tags"):
        return []
    target = None if _switched_to(moment) else checkout.push_target()
    names = [target[1] if target else branch_at(moment, checkout)]
    names += TRUNKS if parsed.has("--all", "--mirror") else ()
    return [Ref("HEAD", name or "") for name in names]


def new_branch(parsed: Parsed) -> str | None:
    """Return the branch that a command checks out, if it surely does."""
    if parsed.name not in ("git switch", "git checkout"):
        return None
    made = parsed.values("-c", "-C", "-b", "-B", "--create", "--force-create", "--orphan")
    is_branch = parsed.name == "git switch" or not re.search(r"\.\w*$|/$", "".join(parsed.operands))
    named = parsed.operands if is_branch and len(parsed.operands) == 1 else ()
    return next(iter(made or named), None)


def _switched_to(moment: Moment) -> str | None:
    earlier = (parse(one) for one in reversed(moment.before) if "--" not in one.words)
    here = (one for one in earlier if one.folder == moment.folder)
    return next(filter(None, map(new_branch, here)), None)


def _ref(spec: str, moment: Moment, checkout: Checkout) -> Ref:
    source, colon, name = spec.partition(":")
    name = name if colon else source
    if name in ("HEAD", "@") or re.search(r"--show-current|--abbrev-ref HEAD", spec):
        return Ref("HEAD", branch_at(moment, checkout) or "")
    tagged = (one.operands[:1] for one in map(parse, moment.before) if one.name == "git tag")
    is_tag = name.startswith("refs/tags/") or (source,) in tagged or checkout.is_tag(source)
    return Ref(source, re.sub(r"^refs/(?:heads|tags)/", "", name), is_tag)


def _of_command(command: Command) -> Iterator[MomentName]:
    parsed = parse(command)
    if does_nothing(command) or parsed.has(*_GIVE_UP):
        return
    # A flag that is not in the tables may have taken the first operand as its value.
    skips = range(2 if parsed.options and not parsed.name.startswith("git ") else 1)
    openings = [" ".join([parsed.name.lower(), *parsed.operands[at:], ""]) for at in skips]
    for name, each in _COMMANDS.items():
        is_named = any(opening.startswith(f"{one} ") for one in each for opening in openings)
        if is_named and (name != "commit" or _makes_a_commit(parsed)):
            yield name


def _makes_a_commit(parsed: Parsed) -> bool:
    if parsed.name == "git rebase":
        return parsed.has("--continue")
    only_applies = parsed.name in ("git cherry-pick", "git revert") and parsed.has("-n")
    return not (only_applies or (parsed.has(*_MAKE_NO_COMMIT) and parsed.name != "git commit"))


def _of_tool(call: Call) -> list[MomentName]:
    return [name for name, ends in _TOOLS.items() if call.tool.replace("-", "_").endswith(ends)]
