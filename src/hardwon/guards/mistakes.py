"""Tell a command that was written wrongly, or run in the wrong place, from work that failed."""

import json
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from hardwon.core.checksum import checksum
from hardwon.guards.shell import commands

Cause = Literal["program", "usage", "glob", "place", "setting"]

_UNKNOWN = r"unknown|unrecogni[sz]ed|unexpected|invalid|illegal|no such|unsupported|bad|missing"
_CAUSES: dict[Cause, str] = {
    "program": (
        r"(?i)command not found|command '\S+' not found|^\S*sh: (?:\d+: )?\S+ not found"
        r"|is not recognized as|no version is set for"
    ),
    "glob": (r"no matches found: "),
    "usage": (
        rf"(?i)(?:{_UNKNOWN}) (?:\w+ )?(?:flag|option|argument|(?:sub)?command|choice|switch|field"
        r"|task|script|target|predicate)|(?:script|command|task|recipe) (?:\S+ )?not found"
        r"|is not an? [\w-]+ command|no rule to make target|flag provided but not defined"
        r"|accepts (?:at most )?\d+ arg|must come before|arguments? (?:is|are) required"
        r"|required (?:flag|option|argument)|^usage:"
    ),
    "place": (
        r"(?i)no such file or directory|is a directory|not a git repository|\benoent\b|\b404\b"
        r"|(?:not|n't|cannot) (?:find|read|locate) [\w `'.-]{0,30}(?:\.json|\.toml|main module)"
        r"|no configuration file|no makefile found|pathspec .* did not match"
        r"|no [\w.]+ (?:was )?found"
    ),
    "setting": (
        r"(?i:no module named|environment variable)|\b[A-Z][A-Z_]{3,}['\"]? (?:is not|must be) set"
        r"|KeyError: '[A-Z_]{4,}'"
    ),
}
# The command ran as it should, and found a fault in the work or was refused by a check.
_WORK_FAILED = (
    r"(?m)^(?:--- FAIL|FAIL(?:ED)?\b|not ok\b|=== RUN)|\b[1-9]\d* (?:failed|failing)\b"
    r"|AssertionError|^\S+\.\w+[:(]\d+[:,]\d+|error(?:\[E\d+\]| TS\d+)"
    r"|(?i:pre-commit|husky|lint-staged|hook (?:declined|failed)|permission denied|\.lock\b)"
)
_ADVICE = r"(?i)\b(?:run|try|use|execute|instead|should|must|please|hint)\b"
_WORD = r"[^\s'\"`‘’“”,;()<>\[\]]+"
_ERROR_CHARS = 4000
_MOST_ADVISED = 200


class Mistake(NamedTuple):
    """Why a command failed. It holds none of the error's text."""

    cause: Cause
    blamed: Sequence[str]
    """The command's own words that the error names, the likeliest first."""
    advised: Sequence[int]
    """A hash of each word that the error told the agent to use."""

    @classmethod
    def from_json(cls, text: str) -> "Mistake":
        return cls(**json.loads(text))

    def advises(self, word: str) -> bool:
        return checksum(word) in self.advised


def diagnose(command: str, error: str) -> Mistake | None:
    """Return the mistake that an error shows in the command itself, or None if it shows none."""
    error = (
        error if len(error) <= 2 * _ERROR_CHARS else error[:_ERROR_CHARS] + error[-_ERROR_CHARS:]
    )
    if not command or re.search(_WORK_FAILED, error):
        return None
    lines = error.split("\n")
    advice = (word for line in lines if re.search(_ADVICE, line) for word in _words_in(line))
    advised = [checksum(word) for word in dict.fromkeys(advice)][:_MOST_ADVISED]
    for cause, pattern in _CAUSES.items():
        if line := next((line for line in lines if re.search(pattern, line)), None):
            return Mistake(cause, _blamed(command, line), advised)
    return None


def _words_in(line: str) -> list[str]:
    return [word.rstrip(".:") or word for word in re.findall(_WORD, line)]


def _blamed(command: str, line: str) -> list[str]:
    """List the command's words that an error line blames.

    An error names the program first, and what is wrong with it last.
    """
    named = [] if line.lower().startswith("usage:") else _words_in(line.replace("-- ", "-"))
    words = [word for one in commands(command) for word in one.words]
    parts = {part for word in words for part in (word, word.partition("=")[0], *word.split(","))}
    spellings = (spelling for word in reversed(named) for spelling in (word, f"--{word}"))
    return list(dict.fromkeys(spelling for spelling in spellings if spelling in parts))
