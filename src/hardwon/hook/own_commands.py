"""Keep an agent from lifting a guard for itself. A command in its shell is its own word."""

from collections.abc import Callable, Container, Sequence

from hardwon.core.text.announcements import may_announce
from hardwon.guards.call import Call
from hardwon.guards.matching import searched_text
from hardwon.guards.programs import is_flag
from hardwon.guards.shell import commands
from hardwon.hook.briefing import wording_of

ONLY_THE_USER = (
    "- Only the operator may retire, weaken, accept or trust a rule, or switch hardwon off. "
    "They can type `hardwon drop ID` or `hardwon keep ID` as a prompt, or run this command in "
    "their own terminal."
)

# These only read, or add what changes no rule.
_HARMLESS = frozenset(
    {
        *("", "status", "stats", "log", "doctor", "recall", "check", "export", "replay", "demo"),
        *("distill", "consolidate", "enrich", "mcp", "bench", "run", "tasks", "lessons", "runs"),
        *("lessons list", "lessons show", "lessons reflect", "lessons sync", "episodes list"),
        *("episodes show", "authors list", "tokens list", "runs list", "runs show", "runs import"),
    }
)
_GROUPS = ("lessons", "episodes", "authors", "tokens", "runs")
_TAKE_A_VALUE = ("--store", "--model", "--namespace")
_TEACHES_MORE = ("--on", "--action", "--path", "--target", "--if", "--needs", "--agents-only")


def lifts_a_guard(call: Call, wordings: Callable[[], Container[int]]) -> bool:
    """Whether a call runs a hardwon command that only a person may. `wordings` has the rules'."""
    if "hardwon" not in searched_text("command", call):
        return False
    own = (command.words[1:] for command in commands(call.command) if command.words[0] == "hardwon")
    return any(not _is_harmless(words, wordings) for words in own)


def _is_harmless(words: Sequence[str], wordings: Callable[[], Container[int]]) -> bool:
    flags = {word.partition("=")[0] for word in words if is_flag(word)}
    pairs = zip(("", *words), words, strict=False)
    operands = [word for before, word in pairs if not is_flag(word) and before not in _TAKE_A_VALUE]
    name = " ".join(operands[: 2 if operands and operands[0] in _GROUPS else 1])
    if name in _HARMLESS or _only_shows(words):
        return True
    if name == "mode":
        values = {*operands[1:], *(word.partition("=")[2] for word in words if is_flag(word))}
        return values.isdisjoint(["off", "shadow"]) and "$" not in "".join(words)
    if name == "teach":  # teaching a known rule again can change it
        is_hidden = "$" in "".join(words) and not flags.isdisjoint(_TEACHES_MORE)
        known = wordings()
        return not is_hidden and all(wording_of(word) not in known for word in operands[1:])
    if name == "learn":
        return not any(may_announce(word.partition("=")[2] or word) for word in words)
    return (name, True) in {
        ("review", "--json" in flags),
        ("audit", "--json" in flags and flags.isdisjoint(["--yes", "-y"])),
        ("lessons prove", "--keep-status" in flags),
    }


def _only_shows(words: Sequence[str]) -> bool:
    """Whether there is a flag for help or a dry run, which is not another flag's value."""
    given = words[: [*words, "--"].index("--")]
    pairs = zip(("", *given), given, strict=False)
    return any(
        word in ("-h", "--help", "--version", "--dry-run")
        and (not is_flag(before) or before in ("--json", "--yes", "-y", "--user"))
        for before, word in pairs
    )
