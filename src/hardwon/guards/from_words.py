"""Give an announced rule a guard, if it bans by name a command that the agent has just run."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import replace
from glob import escape
from itertools import takewhile

from hardwon.core.records import LearnedGuard, Trigger
from hardwon.core.text.words import is_stop_word
from hardwon.guards.call import Call
from hardwon.guards.matching import matches
from hardwon.guards.programs import SAME_PROGRAMS, is_flag
from hardwon.guards.shell import RUNNERS, Command, commands
from hardwon.guards.triggers import fault_in

# What follows one of these, up to the end of its clause, is banned.
_BAN = re.compile(
    r"(?i)\b(?:never|do not|don'?t|not|stop|avoid|no(?: more)?(?! use\b)|instead of|rather than) "
    r"(.+?)(?=(?<!\s)[.;:!?,](?:\s|$)|\s[-–—]\s|\s(?:but|use|just)\s|\n|$)"
)
_CONDITION = re.compile(
    r"(?i)\b(?:if|when|while|unless|until|before|after|except|for|yet|without(?! ask)|existing)\b"
)
_FILLER = re.compile(
    r"(?i)ever|use|using|run|running|pass|passing|call|do|to|the|a|an|any|with|on|in|into|here|this"
    r"|repo|project|directly|straight|again|anymore|please|pls|command|flag|without|asking|me|or"
)
_CODE = re.compile(r"`([^`\n]+)`")
_ASKED_FOR = re.compile(r"(?i)\b(?:use|run) ([^,;`]+?)(?=[,;`]|\.(?:\s|$)|$)")
# No rule bans the whole of one of these.
_DO_EVERYTHING = frozenset({"*", "git", "gh", "bash", "sh", "go", "cargo", "cd"})
_SUBCOMMAND = re.compile(r"[a-z][a-z-]*")


def find_guard(rule: str, just_ran: Sequence[Call]) -> LearnedGuard | None:
    """Return the guard for a rule, or None unless every word of a ban is in one recent command."""
    rule = rule.replace("’", "'")
    ran = [command for call in reversed(just_ran) for command in commands(call.command)]
    bans = (_CONDITION.split(ban, maxsplit=1)[0] for ban in _BAN.findall(rule))
    found = dict.fromkeys(trigger for ban in bans for trigger in _commands_in(ban, ran))
    triggers = tuple(one for one in found if not fault_in(one) and not asks_for(rule, one))
    if not triggers:
        return None
    if _CONDITION.search(rule):
        return LearnedGuard(triggers, "remind", "the rule holds only in some cases")
    return LearnedGuard(triggers)


def asks_for(rule: str, trigger: Trigger) -> bool:
    """Whether a rule tells the agent to run a command that a trigger matches."""
    wanted = _BAN.sub("", rule.replace("’", "'"))
    ordered = re.findall(r"(?i)\balways (.+)", wanted)
    asked = (*_CODE.findall(wanted), *_ASKED_FOR.findall(wanted), *ordered)
    bare = replace(trigger, unless=(*trigger.unless, *RUNNERS))
    return any(matches(bare, Call(command=command.rstrip("."))) for command in asked)


def is_too_wide(trigger: Trigger, words: str) -> bool:
    """Whether a trigger stops more than the command that a rule's quote and its text both name."""
    if trigger.kind != "command":
        return False
    if trigger.pattern in _DO_EVERYTHING:
        return True
    following = re.findall(rf"(?i)(?<![\w-]){re.escape(trigger.pattern)} ([\w-]+|\.(?!\w))", words)
    telling = [
        w.lower() for w in following if not (_FILLER.fullmatch(w) or is_stop_word(w.lower()))
    ]
    return len(telling) == len(following) > len(set(telling))


def runners_asked_for(rule: str, trigger: Trigger) -> list[str]:
    """Return the runners through which a rule asks for a program, as in "use `uv run pytest`"."""
    wanted = _BAN.sub("", rule.replace("’", "'").replace("python3", "python")).replace("`", " ")
    named = (
        x
        for x in (*RUNNERS, *SAME_PROGRAMS)
        if re.search(rf"(?<![\w-]){re.escape(x)}(?![\w-])", wanted)
    )
    return list(named) if trigger.kind == "command" else []


def _commands_in(ban: str, ran: Sequence[Command]) -> Iterator[Trigger]:
    for choice in re.split(r"\s(?:or|and)\s", ban):
        named = [word for word in _tokens(choice) if not _FILLER.fullmatch(word)]
        fitting = (_words_of(command, named) for command in ran if named)
        if pattern := next(filter(None, fitting), None):
            yield Trigger("command", shlex.join(map(escape, pattern)), learned_from="words")


def _words_of(command: Command, named: Sequence[str]) -> list[str] | None:
    """Return the command's own spelling of these words, with the subcommands that lead to them."""
    program, *rest = command.words

    def spelled(word: str) -> str | None:
        forms = (word, word.lower(), f"--{word.lower()}", re.sub(r"(?i)e?s$|ing$", "", word))
        return next((form for form in forms if form in command.words), None)

    own = list(map(spelled, named))
    if not all(own):
        return None
    if own == [program]:
        return [program]
    leading = list(takewhile(_SUBCOMMAND.fullmatch, rest))[:2]
    last = max((at for at, word in enumerate(leading) if word in own), default=0)
    has_one = leading and (set(own) & {*leading} or any(is_flag(str(word)) for word in own))
    kept = {*own, *(leading[: last + 1] if has_one else ())}
    is_loose = not {program, *leading} & {*own} and not any(is_flag(str(word)) for word in own)
    return None if is_loose else [program, *dict.fromkeys(w for w in rest if w in kept)]


def _tokens(text: str) -> list[str]:
    return [word.rstrip(".") or word for word in re.findall(r"[^\s`'\",;:!?()]+", text)]
