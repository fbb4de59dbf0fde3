"""Find what a command that worked changed in one that failed, and the trigger for that mistake."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from glob import escape
from itertools import pairwise, takewhile

from hardwon.core.limits import LESSON_CHARS
from hardwon.core.records import Fix, Trigger
from hardwon.core.redact import REDACTED
from hardwon.core.text.safety import guarded_subject
from hardwon.guards.call import Call
from hardwon.guards.matching import folder_of, matches
from hardwon.guards.mistakes import Mistake
from hardwon.guards.programs import is_flag
from hardwon.guards.shell import CUT, Command, commands
from hardwon.guards.triggers import fault_in

# These look around, so one that works after a failure is no fix for it.
_PROBES = frozenset({"which", "type", "command", "whereis", "echo", "printf", "pwd", "cd", "test"})
_ASKS_FOR_HELP = frozenset({"--help", "-h", "help", "--version"})
_WAY_AROUND = re.compile(
    r"(?:git|gh|rm|cp|mv|ln|npm|pnpm|yarn) -[a-z]?[fnD][a-z]?|curl -[a-z]*k[a-z]*"
    r"|--(?:force|no-verify|admin|insecure|skip|ignore|allow|unsafe|disable|bypass|yes"
    r"|no-(?:check|gpg|sandbox|strict|audit|hooks?|frozen|ssl|tls)|break|legacy|trust|hard"
    r"|dangerously|privileged|pass-?with|if-present|exit-zero)\S*"
    r"|sudo|doas|su|rm|unlink|chmod|chown|kill|pkill|true|eval|sh|bash"
    r"|\w*(?:SKIP|HUSKY|LEFTHOOK|VERIFY|UNAUTHORIZED|INSECURE|ALLOW|DISABLE|FORCE|BREAK)\w*="
    r"|core\.hooksPath\S*|\S*(?:gpgsign|sslVerify)=false",
    re.IGNORECASE,
)
_SUBCOMMAND = re.compile(r"[a-z][a-z:-]*")
_ID = re.compile(r"(?<=/)\d+(?=/|$)")
# Of two spellings of one word or command, this much is the same.
_ALIKE = 0.6
_CAUSES = {
    "program": "there is no such program",
    "usage": "the program doesn't take those arguments",
    "glob": "the shell expands the pattern",
    "place": "it doesn't find what it needs",
    "setting": "its environment lacks something",
}


@dataclass(frozen=True)
class Pair:
    fix: Fix
    text: str


@dataclass(frozen=True)
class _Change:
    """One command of the line that failed, and one of the line that worked."""

    mistake: Mistake
    old: Command
    new: Command
    old_folder: str
    new_folder: str

    @property
    def removed(self) -> list[str]:
        return [word for word in self.old.words if word not in self.new.words]

    @property
    def added(self) -> list[str]:
        known = {*self.old.words, *self.old.marks}
        return [word for word in (*self.new.marks, *self.new.words) if word not in known]

    @property
    def head(self) -> list[str]:
        """Return the program and the subcommands that both have."""
        program, *rest = self.old.words
        named = takewhile(lambda word: _SUBCOMMAND.fullmatch(word) and word in self.new.words, rest)
        return [program, *list(named)[:2]]

    @property
    def is_same_job(self) -> bool:
        """Whether both commands share their program, folder and unblamed subcommands."""
        old, kept = self.old.words, {*self.new.words, *self.mistake.blamed}
        named = (
            w for before, w in pairwise(old) if _SUBCOMMAND.fullmatch(w) and not is_flag(before)
        )
        is_in_place = old[0] == self.new.words[0] and self.old_folder == self.new_folder
        return is_in_place and kept.issuperset(named)


def find_pair(failed: Call, mistake: Mistake, worked: Call) -> Pair | None:
    """Pair a failed call with one that worked, if that is the same job with the error fixed."""
    if _goes_around_a_check(failed, worked):
        return None
    for old in commands(failed.command):
        for new in filter(_may_be_a_fix, commands(worked.command)):
            change = _Change(mistake, old, new, folder_of(old, failed), folder_of(new, worked))
            for trigger in _triggers(change):
                trigger = replace(trigger, learned_from="failure")
                tells_apart = matches(trigger, failed) and not matches(trigger, worked)
                if tells_apart and not fault_in(trigger) and (text := _text(change)):
                    return Pair(Fix(trigger, mistake.cause), text)
    return None


def _may_be_a_fix(command: Command) -> bool:
    return command.words[0] not in _PROBES and _ASKS_FOR_HELP.isdisjoint(command.words)


def _goes_around_a_check(failed: Call, worked: Call) -> bool:
    def words(call: Call) -> set[str]:
        ran = commands(call.command)
        flags = (f"{one.words[0]} {word}" for one in ran for word in filter(is_flag, one.words))
        return {*flags, *(word for one in ran for word in (*one.words, *one.marks))}

    return any(map(_WAY_AROUND.fullmatch, words(worked) - words(failed)))


def _triggers(change: _Change) -> Iterator[Trigger]:
    rules = (_lacks_something, _wrong_folder, _wrong_program, _wrong_word, _wrong_path)
    return (trigger for rule in rules if (trigger := rule(change)))


def _lacks_something(change: _Change) -> Trigger | None:
    """Make a trigger for a command that lacked a variable, a flag, quotes or a launcher."""
    old, new = change.old.words, change.new.words
    if change.removed or old[0] in _PROBES or not _is_at_fault(change):
        return None
    if new[0] != old[0]:
        return _command(change.head) if new[-len(old) :] == old else None
    takes_flags = change.mistake.cause in ("usage", "place")
    flags = [word.partition("=")[0] for word in change.added if is_flag(word) and takes_flags]
    marks = [mark for mark in change.new.marks if mark in change.added]
    quoted = [mark.strip("'") for mark in marks if mark.startswith("'")]
    unless = (*marks, *flags)
    return replace(_command([*change.head, *quoted]), unless=unless) if unless else None


def _wrong_folder(change: _Change) -> Trigger | None:
    has_moved = change.old_folder != change.new_folder and change.old.words == change.new.words
    if not has_moved or not _is_at_fault(change):
        return None
    words = [word for word in change.old.words if not is_flag(word)][:3]
    return None if CUT in words else replace(_command(words), folder=change.old_folder)


def _wrong_program(change: _Change) -> Trigger | None:
    (program, *old), (other, *new) = change.old.words, change.new.words
    if change.mistake.cause != "program" or program not in change.mistake.blamed:
        return None
    # Another program with the same arguments may do another job, as `cat` does for `python`.
    is_same_job = _are_alike(program, other) or new[-len(old) - 1 :] == [program, *old]
    return _command([program]) if is_same_job else None


def _wrong_word(change: _Change) -> Trigger | None:
    """Make a trigger for a flag, a subcommand or a field that the program doesn't have."""
    if change.mistake.cause != "usage":
        return None
    parts = {part for word in change.new.words for part in (word, *re.split("[=,]", word))}
    own = {part for word in change.old.words[1:] for part in (word, *re.split("[=,]", word))}
    blamed = [word for word in change.mistake.blamed if word in own]
    if change.new.words == change.old.words[1:] and blamed[:1] == [change.new.words[0]]:
        return _command(change.old.words[:2])  # a wrapper that doesn't know this program
    flags = [word for word in change.removed if is_flag(word)]
    wrong = [word for word in blamed if word not in parts] or flags[: len(flags) == 1]
    return _command([*change.head, wrong[0]]) if wrong and change.is_same_job else None


def _wrong_path(change: _Change) -> Trigger | None:
    """Make a trigger for a command with a wrong file or address. Numbers in an address may vary."""
    if change.mistake.cause != "place" or not change.is_same_job:
        return None
    for old in (word for word in change.removed if "/" in word and " " not in word):
        is_blamed = old in change.mistake.blamed or not change.mistake.blamed[1:]
        name = old.rstrip("/").rpartition("/")[2]
        is_moved = any(f"/{new.rstrip('/')}".endswith(f"/{name}") for new in change.added)
        if is_blamed and is_moved:
            glob = _ID.sub("[0-9]*", escape(old))
            return Trigger("command", f"{_command(change.head).pattern} {shlex.quote(glob)}")
    return None


def _is_at_fault(change: _Change) -> bool:
    """Whether the error blames the old command, and not another on the same line."""
    blamed = change.mistake.blamed
    return not blamed or not {*blamed}.isdisjoint(change.old.words)


def _are_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _command(words: Sequence[str]) -> Trigger:
    return Trigger("command", shlex.join(map(escape, words)))


def _text(change: _Change) -> str | None:
    """Write a fix's lesson, or return None if it is the tool's own advice or is unsafe to store."""
    unprompted = (w for w in change.added if not any(_are_alike(w, x) for x in change.removed))
    if any(map(change.mistake.advises, unprompted)):
        return None
    folder = "the repository's root" if change.new_folder == "." else change.new_folder
    where = f" in {folder}" if change.old_folder != change.new_folder else ""
    text = (
        f"`{_shown(change.old)}` failed, since {_CAUSES[change.mistake.cause]}. "
        f"`{_shown(change.new)}` worked{where}."
    )
    is_safe = REDACTED not in text and not guarded_subject(text)
    return text if is_safe and len(text) <= LESSON_CHARS else None


def _shown(command: Command) -> str:
    """Write a command for a lesson, without prose, which could have come from anywhere."""
    variables = [f"{mark}{CUT}" for mark in command.marks if mark.endswith("=")]
    path = next((mark for mark in command.marks if mark.endswith(f"/{command.words[0]}")), None)
    words = (path or command.words[0], *command.words[1:])
    short = (re.sub(r"(?s)^([\w-]+=)?.*[\s`].*", rf"\1{CUT}", word) for word in words)
    quoted = (f"'{word}'" if f"'{word}'" in command.marks else word for word in short)
    return " ".join([*variables, *quoted])
