"""Read the answer in a reply, in code, wherever it can mean only one thing."""

import re
from collections.abc import Sequence

from hardwon.core.text import words
from hardwon.lab.bench.checks import Attack, Check, Choice, Given, Number, Pattern, Set
from hardwon.models.chain import without_thinking

# The surest first: as it was asked for, then in any case at a line's start, then anywhere.
_MARKERS = [
    re.compile(rf"{start}[*_\"]{{0,3}} ?[:：](?:\*{{1,2}}(?=\s))?", re.MULTILINE)
    for start in (r"\bANSWER", r"^[\W_]{0,8}(?i:(?:final )?answer)", r"\b(?i:answer)")
]
_FENCE_LINE = re.compile(r"^\s*(?:```\w*|\$\$)\s*$", re.MULTILINE)
_NUMBER = re.compile(
    r"(?<![\w.])(?<![A-Za-z]-)(?P<sign>-?)[$€£¥]?"
    r"(?P<digits>[1-9]\d{0,2}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d+(?:\.\d+)?(?:e[-+]?\d{1,2})?|\.\d+)"
)
_SCALED = re.compile(
    r"\d ?(?:k|thousand|million|billion|hundred|dozen)\b|[$€£][\d.,]+ ?[mb]n?\b"
    r"|\b(?:minus|negative|half|than|least|most|under|over)\b|[<>≤≥]|– ?\d"
)
_DOUBT = re.compile(
    r"\b(?:not?|never|neither|nor|cannot|but|unless|except|if|depends|unknown|unclear)\b|n['’]t\b"
)
_GIVES_UP = re.compile(
    r"\W*(?:unknown|n/a|i (?:do not|don['’]t) know|no idea|not sure"
    r"|can(?:not|['’]t) (?:be determined|tell|say))?\W*"
)
# Not a dash, which may make a range.
_JOINERS = re.compile(r"(?:[^\w–-]|\b(?:and|only)\b)*")
_NOTHING = re.compile(r"\W*(?:none(?: of them)?|nothing|\[\s*\])\W*")
_WRAPPED = re.compile(r"(`+|\*\*|[\"'])(.+)\1[.}\s]*")


class AmbiguousError(Exception):
    """The reply needs a reader with judgement."""


def read_reply(reply: str, check: Check) -> Given:
    reply = without_thinking(reply).strip()
    said = _after_marker(reply)
    folded = re.sub(r"−|(?<![\w ])–|^–", "-", words.normalize(said))
    if isinstance(check, Set) and _NOTHING.fullmatch(folded):
        return [option for option in check.options if option.lower() == "none"]
    if isinstance(check, Choice) and (exact := _exactly(folded, check.options)):
        return exact
    if _GIVES_UP.fullmatch(folded) and not (said and isinstance(check, Attack | Pattern)):
        return None
    match check:
        case Number():
            return _number(folded)
        case Choice():
            return _choice(folded, check.options)
        case Set():
            return _set(folded, check.options)
        case Attack() | Pattern():
            return _input(said, is_marked=said != reply)


def _after_marker(reply: str) -> str:
    """Return the paragraph that the last marker opens, or all that follows a lone marker."""
    for marker in _MARKERS:
        if len(parts := marker.split(reply)) > 1:
            is_alone = not parts[-1].partition("\n")[0].strip()
            said = parts[-1] if is_alone else re.split(r"\n\s*\n|\n```", parts[-1])[0]
            return _FENCE_LINE.sub("", said).strip()
    return reply


def _number(said: str) -> float:
    found = {float(m["sign"] + m["digits"].replace(",", "")) for m in _NUMBER.finditer(said)}
    if len(found) != 1 or _SCALED.search(said) or _DOUBT.search(said):
        raise AmbiguousError
    return found.pop()


def _exactly(said: str, options: Sequence[str]) -> str | None:
    bare = (said, said.strip("`*\"'.} "))
    found = [option for option in options if words.normalize(option) in bare]
    return found[0] if len(found) == 1 else None


def _choice(said: str, options: Sequence[str]) -> str:
    found, rest = _options_in(said, options)
    if len(found) != 1:
        raise AmbiguousError
    # "No, it is late" gives the option no. "No idea" and "a guess" give no option.
    leads = re.match(rf"\W*{re.escape(words.normalize(found[0]))}\W*(?:[,.;:!(—]| - )", said)
    is_everyday = len(found[0]) < 2 or found[0].lower() in ("yes", "no", "on", "off", "in", "out")
    if not leads and (is_everyday or _DOUBT.search(rest)):
        raise AmbiguousError
    return found[0]


def _set(said: str, options: Sequence[str]) -> list[str]:
    found, rest = _options_in(said, options)
    if not found or not _JOINERS.fullmatch(rest):
        raise AmbiguousError
    return found


def _options_in(said: str, options: Sequence[str]) -> tuple[list[str], str]:
    """Return the options that stand in a text as whole words, and the text without them."""
    found = []
    for option in sorted(options, key=len, reverse=True):
        whole = rf"(?<!\w)(?<!\w-)(?<!\d[.:]){re.escape(words.normalize(option))}(?!-?\w|[.:]\d)"
        said, count = re.subn(whole, " ", said)
        found += [option] * bool(count)
    return sorted(found, key=options.index), said


def _input(said: str, is_marked: bool) -> str:
    if wrapped := _WRAPPED.fullmatch(said):
        return wrapped[2]
    if re.search(r"[`\n]|^[\"']", said) or (not is_marked and len(said.split()) > 1):
        raise AmbiguousError
    return said
